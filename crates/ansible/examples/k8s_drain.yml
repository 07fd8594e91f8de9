- name: Empty a Node for maintenance, within ten minutes
  kubewright.core.k8s_drain:
    name: "{{ node }}"
    delete_options:
      ignore_daemonsets: true
      delete_emptydir_data: true
      wait_timeout: 600

- name: Let Pods back
  kubewright.core.k8s_drain:
    name: "{{ node }}"
    state: uncordon
