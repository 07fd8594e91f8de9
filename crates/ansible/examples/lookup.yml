- name: Name the shop's Services
  ansible.builtin.debug:
    msg: "{{ services | map(attribute='metadata.name') }}"
  vars:
    services: "{{ query('kubewright.core.k8s', kind='Service', namespace=project, label_selector='app=shop') }}"

- name: Go on only where the namespace exists
  ansible.builtin.assert:
    that: query('kubewright.core.k8s', kind='Namespace', resource_name=project) | length == 1
