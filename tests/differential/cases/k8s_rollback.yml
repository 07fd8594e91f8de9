- case: roll a Deployment back
  quick: true
  given: [deployment, deployment-revised]
  tasks:
    - k8s_rollback: {api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns}
      differs: {rollback-annotations: [body.1], rollback-check: [check task.rollback_info.0.resources]}

- case: roll a DaemonSet back
  given: [node, daemon-set, daemon-set-revised]
  tasks:
    - k8s_rollback: {api_version: apps/v1, kind: DaemonSet, name: agent, namespace: $ns}
      differs: {rollback-check: [check task.rollback_info.0.resources]}

- case: roll back an annotated Deployment
  given:
    - deployment
    - deployment-revised
    - {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: $ns, annotations: {example.com/owner: tills}}}
  tasks:
    - k8s_rollback: {api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns}
      differs: {rollback-annotations: [body.1, example.com/owner], rollback-check: [check task.rollback_info.0.resources]}

- case: roll back by selector
  given: [deployment, deployment-revised]
  tasks:
    - k8s_rollback: {api_version: apps/v1, kind: Deployment, namespace: $ns, label_selectors: [app=shop], field_selectors: [metadata.name=shop]}
      differs: {rollback-selector: [real task.failed, real stored.Deployment], rollback-annotations: [body.1], rollback-check: [check task.rollback_info.0.resources]}

- case: nothing to roll back
  given: [deployment, node, daemon-set, settings]
  tasks:
    - k8s_rollback: {api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns}
      phrase: No rollout history found for resource
    - k8s_rollback: {api_version: apps/v1, kind: DaemonSet, name: agent, namespace: $ns}
      phrase: No rollout history found for resource
    - k8s_rollback: {api_version: apps/v1, kind: Deployment, name: missing, namespace: $ns}
    - k8s_rollback: {kind: ConfigMap, name: settings, namespace: $ns}
      phrase: Cannot perform rollback on resource of kind ConfigMap
    - k8s_rollback: {kind: Gizmo, name: settings, namespace: $ns}
      differs: {rollback-kind: [task.failed]}
