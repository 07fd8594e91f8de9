- case: delete by label
  quick: true
  given: [settings, limits]
  tasks:
    - k8s: {state: absent, kind: ConfigMap, namespace: $ns, label_selectors: [tier=front]}

- case: delete by a label that nothing has, or that several have
  given: [settings, limits]
  tasks:
    - k8s: {state: absent, kind: ConfigMap, namespace: $ns, label_selectors: [tier=none]}
    - k8s: {state: absent, kind: ConfigMap, namespace: $ns, label_selectors: [app=shop], wait: true, wait_sleep: 1}

- case: delete by label in every namespace
  given:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: marked, namespace: $ns, labels: {case: $ns}}}
  tasks:
    - k8s: {state: absent, kind: ConfigMap, label_selectors: [case=$ns]}

- case: delete by name with labels that do not match
  given: [settings]
  tasks:
    - k8s: {state: absent, kind: ConfigMap, name: settings, namespace: $ns, label_selectors: [tier=back]}
      differs: {delete-by-label: [task.changed, task.method, task.msg, task.result, stored.ConfigMap/settings]}

- case: delete_all
  given: [deployment, second-deployment, settings, limits]
  tasks:
    - k8s: {delete_all: true, api_version: apps/v1, kind: Deployment, namespace: $ns}
      phrase: name or generateName is required
      differs: {nameless: [task.reason]}
    - k8s: {state: absent, delete_all: true, api_version: apps/v1, kind: Deployment, namespace: $ns}
    - k8s: {state: absent, delete_all: true, api_version: apps/v1, kind: Deployment, namespace: $ns}
    - k8s: {state: absent, all: true, kind: ConfigMap, namespace: $ns, label_selectors: [tier=back]}
    - k8s: {state: absent, delete_all: true, namespace: $ns}
      phrase: "'kind' option is required"
    - k8s: {state: absent, kind: ConfigMap, namespace: $ns}
      differs: {absent-nameless: [task.failed]}

- case: delete options
  given: [settings, deployment, pod]
  tasks:
    - k8s: {state: absent, kind: ConfigMap, name: settings, namespace: $ns, delete_options: {preconditions: {uid: someone-else}}}
      phrase: Failed to delete object
      differs: {check-delete: [check task.failed]}
    - k8s: {state: absent, kind: ConfigMap, name: settings, namespace: $ns, delete_options: {preconditions: {resourceVersion: "1"}}}
      phrase: Failed to delete object
      differs: {check-delete: [check task.failed]}
    - k8s: {state: absent, kind: Pod, name: probe, namespace: $ns, delete_options: {gracePeriodSeconds: 0}}
      differs: {check-mode: [check task.result.metadata.deletionGracePeriodSeconds]}
    - k8s: {state: absent, api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns, delete_options: {propagationPolicy: Background}}

- case: delete a kind that the server lacks
  tasks:
    - k8s: {state: absent, api_version: nowhere.test/v1, kind: Gizmo, name: one, namespace: $ns}
      phrase: Failed to find exact match for nowhere.test/v1.Gizmo
      differs: {absent-kind: [task.failed]}
    - k8s: {state: absent, api_version: apps/v1beta1, kind: Deployment, name: one, namespace: $ns}
      phrase: Failed to find exact match for
