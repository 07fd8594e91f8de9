- name: Read one object, which may not exist
  kubewright.core.k8s_info:
    kind: ConfigMap
    name: settings
    namespace: "{{ project }}"
  register: settings

- name: List the shop's running Pods in every namespace, without their bookkeeping
  kubewright.core.k8s_info:
    kind: Pod
    label_selectors:
      - app in (shop, till)
    field_selectors:
      - status.phase=Running
    hidden_fields:
      - metadata.managedFields

- name: Wait for a field to have a value
  kubewright.core.k8s_info:
    kind: Namespace
    name: "{{ project }}"
    wait_fields:
      - path: status.phase
        value: Active
