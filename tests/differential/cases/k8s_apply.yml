- case: apply adds, keeps and drops keys
  quick: true
  tasks:
    - k8s: &first {apply: true, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {colour: grün, size: large}}}
    - k8s: {apply: true, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {colour: red}}}

- case: apply adopts an object and repeats
  given: [settings]
  tasks:
    - k8s: *first
    - k8s: *first

- case: apply drops a whole map
  given: [settings]
  tasks:
    - k8s: {apply: true, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {shape: round}}}
    - k8s: {apply: true, kind: ConfigMap, name: settings, namespace: $ns}
      differs: {apply-map: [data.colour, data.size]}

- case: apply on keyed lists
  given: [deployment]
  tasks:
    - k8s: &workload
        apply: true
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        definition:
          spec:
            template:
              spec:
                containers:
                  - {name: main, image: "shop:1", env: [{name: A, value: a}, {name: B, value: b}], ports: [{containerPort: 80}]}
                  - {name: helper, image: "helper:1"}
    - k8s: *workload
    - k8s:
        <<: *workload
        definition:
          spec: {template: {spec: {containers: [{name: main, image: "shop:2", env: [{name: B, value: c}]}]}}}

- case: apply on a custom resource and a Secret
  tasks:
    - k8s: {apply: true, api_version: differential.test/v1, kind: Gadget, name: dial, namespace: $ns, definition: {spec: {size: 1, parts: [a, b]}}}
    - k8s: {apply: true, api_version: differential.test/v1, kind: Gadget, name: dial, namespace: $ns, definition: {spec: {parts: [b]}}}
    - k8s: &secret {apply: true, kind: Secret, name: login, namespace: $ns, definition: {stringData: {phrase: open-sesame}}}
      differs: {secrets: [diff.after.data, diff.after.metadata.annotations]}
    - k8s: *secret

- case: server-side apply
  quick: true
  tasks:
    - k8s: &server
        apply: true
        server_side_apply: {field_manager: tills}
        namespace: $ns
        definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: green, size: large}}

- case: server-side apply repeats and drops keys
  tasks:
    - k8s: *server
    - k8s: *server
    - k8s: {<<: *server, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}}

- case: server-side apply meets another manager
  given: [settings]
  tasks:
    - k8s: &conflict
        apply: true
        server_side_apply: {field_manager: tills}
        kind: ConfigMap
        name: settings
        namespace: $ns
        definition: {data: {colour: red}}
      phrase: Failed to apply object
    - k8s: {<<: *conflict, server_side_apply: {field_manager: tills, force_conflicts: true}}
    - k8s: {<<: *conflict, server_side_apply: {field_manager: stock}}
    - k8s: {<<: *conflict, apply: false, definition: {data: {colour: blue}}}
    - k8s: {<<: *conflict, server_side_apply: {force_conflicts: true}}
      phrase: missing required arguments

- case: apply is refused
  given: [settings]
  tasks:
    - k8s: {apply: true, kind: ConfigMap, name: Not_Valid, namespace: $ns}
      phrase: Failed to apply object
    - k8s: {apply: true, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {"bad key": x}}}
      phrase: Failed to apply object
