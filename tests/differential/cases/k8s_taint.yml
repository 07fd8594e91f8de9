- case: taint a node
  quick: true
  given: [node]
  tasks:
    - k8s_taint: &gpu {state: present, name: $ns, taints: [{key: gpu, effect: NoSchedule}]}

- case: add, change and remove taints
  given: [node]
  tasks:
    - k8s_taint: *gpu
    - k8s_taint: *gpu
    - k8s_taint: {name: $ns, taints: [{key: gpu, value: large, effect: NoSchedule}, {key: gpu, value: large, effect: PreferNoSchedule}]}
    - k8s_taint: {name: $ns, taints: [{key: gpu, value: small, effect: NoSchedule}]}
    - k8s_taint: {name: $ns, taints: [{key: gpu, value: large, effect: PreferNoSchedule}]}
    - k8s_taint: {name: $ns, taints: [{key: gpu, effect: NoSchedule}]}
    - k8s_taint: {name: $ns, taints: [{key: disk, effect: NoExecute}]}
    - k8s_taint: {state: absent, name: $ns, taints: [{key: disk, value: other, effect: NoExecute}]}
    - k8s_taint: {state: absent, name: $ns, taints: [{key: disk}]}
    - k8s_taint: {state: absent, name: $ns, taints: [{key: gpu}]}

- case: replace taints
  given: [node]
  tasks:
    - k8s_taint: *gpu
    - k8s_taint: {name: $ns, replace: true, taints: [{key: disk, effect: NoSchedule}, {key: zone, effect: NoSchedule}]}
    - k8s_taint: {name: $ns, replace: true, taints: [{key: disk, effect: NoSchedule}]}
      differs: {taint-replace: [task.changed, check task.result, spec.taints.1]}

- case: taints that are refused
  given: [node]
  tasks:
    - k8s_taint: {name: $ns-missing, taints: [{key: gpu, effect: NoSchedule}]}
      phrase: has not been found
    - k8s_taint: {name: $ns, taints: [{key: gpu}]}
      phrase: Failed to patch node due to
      differs: {check-mode: [check task.failed]}
    - k8s_taint: {name: $ns, taints: [{key: not a key, effect: NoSchedule}]}
      phrase: Failed to patch node due to
      differs: {check-mode: [check task.failed]}
    - k8s_taint: {name: $ns, taints: [{key: gpu, effect: Sometimes}]}
      differs: {check-mode: [check task.failed]}
      phrase: Sometimes
    - k8s_taint: {name: $ns, taints: [{effect: NoSchedule}]}
      phrase: Failed to patch node due to
      differs: {check-mode: [check task.failed]}
    - k8s_taint: {name: $ns, taints: [{key: gpu, effect: NoSchedule}], impersonate_user: nobody}
      phrase: Failed to retrieve node
