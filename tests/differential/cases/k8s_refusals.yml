- case: the server refuses a create
  quick: true
  tasks:
    - k8s: {kind: ConfigMap, name: Not_Valid, namespace: $ns}
      phrase: Failed to create object
    - k8s: {api_version: nowhere.test/v1, kind: Gizmo, name: one, namespace: $ns}
      phrase: Failed to find exact match for nowhere.test/v1.Gizmo
      differs: {prediction: [check task.failed]}

- case: the server refuses other writes
  given: [settings]
  tasks:
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {"bad key": x}}}
      phrase: Failed to patch object
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, force: true, definition: {data: {"bad key": x}}}
      phrase: Failed to replace object
    - k8s: {kind: ConfigMap, name: numbers, namespace: $ns, definition: {data: {count: 3}}}
      phrase: Failed to create object
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns-missing}
      phrase: Failed to create object
      differs: {prediction: [check task.failed]}
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, impersonate_user: nobody}
      phrase: Failed to retrieve requested object

- case: options that exclude each other
  files: {files/$ns.yml: "kind: ConfigMap\n", templates/$ns.j2: "kind: ConfigMap\n"}
  tasks:
    - k8s: {src: $ns.yml, definition: {kind: ConfigMap}}
      phrase: "parameters are mutually exclusive: resource_definition|src"
    - k8s: {src: $ns.yml, template: $ns.j2}
      phrase: parameters are mutually exclusive
    - k8s: {definition: {kind: ConfigMap}, template: $ns.j2}
      phrase: "parameters are mutually exclusive: template|resource_definition"
    - k8s: {kind: ConfigMap, name: one, namespace: $ns, apply: true, merge_type: merge}
      phrase: "parameters are mutually exclusive: merge_type|apply"
    - k8s: {kind: ConfigMap, name: one, generate_name: one-, namespace: $ns}
      phrase: "parameters are mutually exclusive: name|generate_name"

- case: options that are wrong
  tasks:
    - k8s: {kind: ConfigMap, name: one, namespace: $ns, colour: red}
      phrase: Unsupported parameters for
    - k8s: {kind: ConfigMap, name: one, namespace: $ns, state: latest}
      phrase: "value of state must be one of: present, absent, patched"
    - k8s: {kind: ConfigMap, name: one, namespace: $ns, merge_type: json}
      phrase: value of merge_type must be one or more of
    - k8s: {kind: ConfigMap, name: one, namespace: $ns, wait_timeout: soon}
      phrase: unable to convert to int

- case: input that is incomplete
  files: {files/$ns.yml: "kind: [ConfigMap\n"}
  tasks:
    - k8s: {name: one, namespace: $ns}
    - k8s: {kind: ConfigMap, namespace: $ns}
      phrase: name or generateName is required
      differs: {nameless: [task.reason]}
    - k8s: {src: $ns-missing.yml}
      phrase: Could not find or access
    - k8s: {src: $ns.yml}
      phrase: Failed to load resource definition
    - k8s: {definition: "kind: [ConfigMap"}
      phrase: Failed to load resource definition
    - k8s: {definition: just words}
      phrase: Failed to load resource definition

- case: no namespace anywhere
  tasks:
    - k8s: {kind: ConfigMap, name: $ns, definition: {data: {a: b}}}
      differs: {no-namespace: [task.failed, stored.ConfigMap]}
    - k8s: {kind: ConfigMap, name: $ns, state: absent}
      differs: {no-namespace: [task.changed, task.result]}
