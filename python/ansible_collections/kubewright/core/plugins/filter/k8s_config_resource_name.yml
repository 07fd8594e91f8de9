# Generated from crates/ansible. Do not edit.
DOCUMENTATION:
  author: The kubewright project
  description:
  - Lets a workload refer to such an object, and so roll out whenever its content changes. It needs no cluster.
  name: k8s_config_resource_name
  options:
    _input:
      description: The definition of a ConfigMap or a Secret.
      required: true
      type: dict
  short_description: Give the name that append_hash gives a ConfigMap or Secret
EXAMPLES: |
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
RETURN:
  _value:
    description: The name, with the hash appended.
    type: str
