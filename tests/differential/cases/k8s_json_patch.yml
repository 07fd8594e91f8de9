- case: several operations
  quick: true
  given: [pod]
  tasks:
    - k8s_json_patch:
        kind: Pod
        name: probe
        namespace: $ns
        patch:
          - {op: add, path: /metadata/labels/track, value: canary}
          - {op: replace, path: /spec/containers/0/image, value: "probe:2"}

- case: each operation
  given: [settings]
  tasks:
    - k8s_json_patch: &settings
        api_version: v1
        kind: ConfigMap
        name: settings
        namespace: $ns
        patch: [{op: test, path: /data/colour, value: green}, {op: copy, from: /data/colour, path: /data/trim}]
    - k8s_json_patch: *settings
    - k8s_json_patch: {<<: *settings, patch: [{op: move, from: /data/trim, path: /data/edge}], hidden_fields: [data.size]}
    - k8s_json_patch: &remove {<<: *settings, patch: [{op: remove, path: /data/edge}]}
    - k8s_json_patch: *remove
      phrase: Failed to patch existing object
    - k8s_json_patch: {<<: *settings, patch: [{op: test, path: /data/colour, value: red}]}
      phrase: Failed to patch existing object
    - k8s_json_patch: {<<: *settings, patch: [{op: add, path: /data/bad key, value: x}]}
      phrase: Failed to patch existing object
    - k8s_json_patch: {<<: *settings, patch: [{op: juggle, path: /data}]}
      phrase: Failed to patch existing object
    - k8s_json_patch: {<<: *settings, name: missing}
      phrase: Failed to retrieve requested object
    - k8s_json_patch: {<<: *settings, kind: Gizmo}
    - k8s_json_patch: {<<: *settings, impersonate_user: nobody}
      phrase: Failed to retrieve requested object

- case: a patch with a wait
  given: [deployment]
  tasks:
    - k8s_json_patch: &waited
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        patch: [{op: replace, path: /spec/replicas, value: 2}]
        wait: true
        wait_sleep: 1
        wait_timeout: 30
    - k8s_json_patch:
        <<: *waited
        patch: [{op: replace, path: /spec/replicas, value: 1}]
        wait_timeout: 1
        wait_condition: {type: Available, status: "False", reason: Never}
      phrase: Resource update timed out
