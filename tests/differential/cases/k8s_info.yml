- case: read one and many
  quick: true
  given: [settings, limits, service]
  tasks:
    - k8s_info: {api_version: v1, kind: Service, name: shop, namespace: $ns}
    - k8s_info: {kind: ConfigMap, namespace: $ns, label_selectors: ["app = shop", "tier in (front, back)"]}

- case: narrow and trim what is read
  given: [settings, limits, deployment, gadget]
  tasks:
    - k8s_info: {kind: ConfigMap, namespace: $ns, field_selectors: [metadata.name=limits]}
    - k8s_info: {kind: ConfigMap, field_selectors: [metadata.namespace=$ns], label_selectors: [app]}
    - k8s_info: {kind: ConfigMap, name: settings, namespace: $ns, label_selectors: [tier=back]}
    - k8s_info: {kind: ConfigMap, name: settings, namespace: $ns, hidden_fields: [data.size, metadata.labels]}
    - k8s_info: {kind: ConfigMap, namespace: $ns, label_selectors: [app], metadata_only: true}
    - k8s_info: {kind: ConfigMap, name: settings, namespace: $ns, metadata_only: true}
    - k8s_info: {kind: Deployment, namespace: $ns}
    - k8s_info: {api: differential.test/v1, kind: Gadget, namespace: $ns}
    - k8s_info: {kind: Namespace, name: $ns, namespace: ignored}

- case: read by name with no namespace
  given:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: $ns, namespace: $ns}}
  tasks:
    - k8s_info: {kind: ConfigMap, name: $ns}
      differs: {info-by-name: [task.resources]}

- case: read what is not there
  tasks:
    - k8s_info: {kind: ConfigMap, name: missing, namespace: $ns}
    - k8s_info: {kind: ConfigMap, namespace: $ns-missing}
    - k8s_info: {version: nowhere.test/v1, kind: Gizmo}
      phrase: Failed to find API for resource with apiVersion
    - k8s_info: {kind: ConfigMap, namespace: $ns, impersonate_user: nobody}
      phrase: is forbidden
    - k8s_info: {kind: ConfigMap, namespace: $ns, label_selectors: ["app in shop"]}
      differs: {selectors: [task.failed]}
    - k8s_info: {kind: ConfigMap, namespace: $ns, field_selectors: [data.size=large]}
      differs: {selectors: [task.failed]}
    - k8s_info: {namespace: $ns}
      phrase: missing required arguments

- case: read with a wait
  given: [deployment, second-deployment, settings]
  tasks:
    - k8s_info: {kind: Deployment, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 20}
    - k8s_info: {kind: Deployment, name: shop, namespace: $ns, wait: true, wait_condition: {type: Available, status: true, reason: MinimumReplicasAvailable}}
    - k8s_info: {kind: Pod, name: later, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 1}
    - k8s_info: {kind: ConfigMap, name: settings, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Ready}}
      phrase: Failed to gather information about ConfigMap(s) even after waiting

- case: cluster information
  tasks:
    - k8s_cluster_info: {}
    - k8s_cluster_info: {invalidate_cache: false}
