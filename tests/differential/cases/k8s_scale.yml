- case: scale up
  quick: true
  given: [deployment]
  tasks:
    - k8s_scale: {api_version: v1, kind: Deployment, name: shop, namespace: $ns, replicas: 3, wait_timeout: 40, wait_sleep: 1}

- case: scale under preconditions
  given: [deployment]
  tasks:
    - k8s_scale: &shop {kind: Deployment, name: shop, namespace: $ns, replicas: 1, wait_sleep: 1}
    - k8s_scale: {<<: *shop, replicas: 2, current_replicas: 5}
      phrase: current replicas 5 does not match with actual 1
    - k8s_scale: {<<: *shop, replicas: 2, resource_version: "1"}
      phrase: expected resource version 1 does not match with actual
    - k8s_scale: {<<: *shop, replicas: 0, current_replicas: 1}

- case: scale what a document names
  given: [deployment, stateful-set]
  files: {files/$ns.yml: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: $ns}, spec: {replicas: 9}}\n"}
  tasks:
    - k8s_scale: {src: $ns.yml, replicas: 2, wait: false}
    - k8s_scale: {resource_definition: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: ledger, namespace: $ns}}, replicas: 2, wait_sleep: 1}

- case: scale by label
  given: [deployment, second-deployment]
  tasks:
    - k8s_scale: &labelled {kind: Deployment, namespace: $ns, label_selectors: [app=shop], replicas: 2, continue_on_error: true, wait_sleep: 1}
    - k8s_scale: *labelled
    - k8s_scale: {<<: *labelled, current_replicas: 7, replicas: 3}
      phrase: current replicas 7 does not match with actual 2
    - k8s_scale: {<<: *labelled, label_selectors: [app=none]}
    - k8s_scale: {kind: Deployment, namespace: $ns, replicas: 1, wait: false}

- case: scale Jobs
  given: [job, second-job]
  tasks:
    - k8s_scale: {api_version: batch/v1, kind: job, name: report, namespace: $ns, replicas: 2}
    - k8s_scale: {api_version: batch/v1, kind: Job, name: report, namespace: $ns, replicas: 4}
    - k8s_scale: {api_version: batch/v1, kind: Job, namespace: $ns, label_selectors: [app=batch], replicas: 3}
      differs: {scale-jobs: [task.changed]}

- case: scaling that is refused
  given: [settings, limits, deployment]
  tasks:
    - k8s_scale: {kind: Deployment, name: missing, namespace: $ns, replicas: 2}
      phrase: Failed to retrieve requested object
    - k8s_scale: {kind: Gizmo, name: missing, namespace: $ns, replicas: 2}
    - k8s_scale: {kind: Deployment, name: shop, namespace: $ns, replicas: -1}
      phrase: Scale request failed
      differs: {check-mode: [check task.failed]}
    - k8s_scale: {kind: ConfigMap, name: settings, namespace: $ns, replicas: 2}
      phrase: Failed to retrieve the available count
    - k8s_scale: {kind: ConfigMap, namespace: $ns, label_selectors: [app=shop], replicas: 2, continue_on_error: true}
      phrase: Failed to retrieve the available count

- case: scaling that never becomes ready
  given:
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: shop, namespace: $ns}
      spec:
        selector: {matchLabels: {app: shop}}
        template:
          metadata: {labels: {app: shop}}
          spec: {containers: [{name: main, image: "shop:unready"}]}
  tasks:
    - k8s_scale: &unready {kind: Deployment, name: shop, namespace: $ns, replicas: 2, wait_timeout: 1, wait_sleep: 1}
      phrase: Resource scaling timed out
      differs: {changed-on-failure: [real task.changed]}
    - k8s_scale: *unready
