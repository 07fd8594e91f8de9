- case: look up a list
  quick: true
  given: [settings, limits]
  tasks:
    - lookup: {kind: ConfigMap, namespace: $ns, label_selector: app=shop}
    - filter: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: grün}}

- case: look up in each way
  given: [settings, limits, deployment]
  files: {files/$ns.yml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: $ns}}\n"}
  tasks:
    - lookup: {api_version: v1, kind: Namespace, resource_name: $ns}
    - lookup: {kind: Deployment, namespace: $ns}
    - lookup: {kind: ConfigMap, field_selector: "metadata.namespace=$ns,metadata.name=limits"}
    - lookup: {kind: ConfigMap, namespace: $ns, resource_name: settings, label_selector: tier=back}
    - lookup: {kind: ConfigMap, namespace: $ns, resource_name: missing}
    - lookup: {resource_definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: $ns}}}
    - lookup: {src: $dir/files/$ns.yml}
    - lookup: {cluster_info: version}
    - lookup: {cluster_info: api_groups}

- case: lookups that are refused
  tasks:
    - lookup: {kind: Gizmo}
    - lookup: {namespace: $ns}
      phrase: no Kind specified
    - lookup: {cluster_info: weather, kind: ConfigMap, namespace: $ns, resource_name: missing}

- case: names from content
  tasks:
    - filter: {apiVersion: v1, kind: ConfigMap, metadata: {name: empty, namespace: $ns}}
    - filter: {apiVersion: v1, kind: Secret, type: Opaque, metadata: {name: login}, data: {pin: MTIzNA==}}
    - filter: {apiVersion: v1, kind: ConfigMap, metadata: {}}
      phrase: must have a metadata.name key
    - filter: {apiVersion: v1, kind: Service, metadata: {name: shop}}
