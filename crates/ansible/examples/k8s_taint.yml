- name: Keep a Node for the Pods that tolerate its taint
  kubewright.core.k8s_taint:
    name: "{{ node }}"
    taints:
      - key: example.com/gpu
        value: large
        effect: NoSchedule

- name: Remove the taint, whatever its effect
  kubewright.core.k8s_taint:
    name: "{{ node }}"
    state: absent
    taints:
      - key: example.com/gpu
