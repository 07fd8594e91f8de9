- name: Show the name under which this content is stored
  ansible.builtin.debug:
    msg: "{{ settings | kubewright.core.k8s_config_resource_name }}"
  vars:
    settings:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        theme: dark
