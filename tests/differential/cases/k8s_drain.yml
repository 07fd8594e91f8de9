- case: cordon and uncordon
  given: [node]
  tasks:
    - k8s_drain: {state: cordon, name: $ns}
    - k8s_drain: {state: cordon, name: $ns}
    - k8s_drain: {state: uncordon, name: $ns}
    - k8s_drain: {state: uncordon, name: $ns}
    - k8s_drain: {name: $ns}
    - k8s_drain: {name: $ns}
    - k8s_drain: {name: $ns-missing}
      phrase: Node $ns-missing not found

- case: drain by force
  quick: true
  given:
    - node
    - &loose
      apiVersion: v1
      kind: Pod
      metadata: {name: loose, namespace: $ns, labels: {app: loose}}
      spec: &spec {nodeName: $ns, automountServiceAccountToken: false, containers: [{name: main, image: "loose:1"}]}
  tasks:
    - k8s_drain: {state: drain, name: $ns, delete_options: {force: true, wait_timeout: 20, wait_sleep: 1}}

- case: a Pod with no owner
  given: [node, *loose]
  tasks:
    - k8s_drain: {name: $ns, delete_options: {terminate_grace_period: 600}}
      phrase: cannot delete Pods not managed by
    - k8s_drain: {name: $ns, pod_selectors: ["app!=loose", "app!=other"]}
    - k8s_drain: {name: $ns, label_selectors: [app=loose], delete_options: {force: true, disable_eviction: true, terminate_grace_period: 1}}

- case: Pods of a DaemonSet
  given: [node, daemon-set]
  tasks:
    - k8s_drain: {name: $ns}
      phrase: cannot delete DaemonSet-managed Pods
    - k8s_drain: {name: $ns, delete_options: {ignore_daemonsets: true}}

- case: a Pod with local data
  given:
    - node
    - &scratch {<<: *loose, spec: {<<: *spec, volumes: [{name: scratch, emptyDir: {}}]}}
  tasks:
    - k8s_drain: {name: $ns, delete_options: {force: true}}
      phrase: cannot delete Pods with local storage
    - k8s_drain: {name: $ns, delete_options: {force: true, delete_emptydir_data: true}}

- case: a Pod with local data and no owner
  given: [node, *scratch]
  tasks:
    - k8s_drain: {name: $ns, delete_options: {delete_emptydir_data: true}}
      differs: {drain-ownerless: [task.failed, stored.Node, stored.Pod/loose]}

- case: a mirror Pod
  given:
    - node
    - {<<: *loose, metadata: {name: static, namespace: $ns, annotations: {kubernetes.io/config.mirror: abc}}}
  tasks:
    - k8s_drain: {name: $ns}
      phrase: cannot delete mirror Pods

- case: a budget forbids the eviction
  given:
    - node
    - *loose
    - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: keep, namespace: $ns}, spec: {minAvailable: 1, selector: {matchLabels: {app: loose}}}}
  tasks:
    - k8s_drain: {name: $ns, delete_options: {force: true, wait_timeout: 1, wait_sleep: 1}}
      phrase: Failed to delete pod $ns/loose due to
      differs: {changed-on-failure: [real task.changed]}

- case: a Pod that never goes
  given:
    - node
    - {<<: *loose, metadata: {name: held, namespace: $ns, finalizers: [example.com/hold]}}
  tasks:
    - k8s_drain: {name: $ns, delete_options: {force: true, wait_timeout: 1, wait_sleep: 1}}
      phrase: timeout reached while pods were still running
      differs: {drain-timeout: [real task.failed]}
