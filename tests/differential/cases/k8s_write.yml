- case: create, repeat, change and delete
  quick: true
  tasks:
    - k8s: &create
        definition:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings, namespace: $ns}
          data: {colour: green, size: large}
    - k8s: *create
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, inline: {data: {colour: red, size: null}}}
    - k8s: &delete {state: absent, api_version: v1, kind: ConfigMap, name: settings, namespace: $ns}
    - k8s: *delete

- case: a Namespace from options alone, then labelled
  tasks:
    - k8s: {api: v1, kind: Namespace, name: $ns-extra, state: present}
    - k8s: {state: patched, kind: Namespace, name: $ns-extra, definition: {metadata: {labels: {team: tills}}}}

- case: a Service from a definition, then removed
  tasks:
    - k8s:
        resource_definition:
          apiVersion: v1
          kind: Service
          metadata: {name: shop, namespace: $ns, labels: {app: shop}}
          spec:
            selector: {app: shop}
            ports: [{name: web, protocol: TCP, port: 8443, targetPort: 9443}]
    - k8s: {state: absent, version: v1, kind: Service, name: shop, namespace: $ns}

- case: the document beats the options
  tasks:
    - k8s:
        kind: Secret
        api_version: apps/v1
        name: ignored
        namespace: ignored
        definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: $ns}}

- case: kinds by plural, short name and a version without its group
  given: [settings, deployment]
  tasks:
    - k8s: {kind: configmaps, name: settings, namespace: $ns, definition: {data: {colour: blue}}}
    - k8s: {kind: cm, name: settings, namespace: $ns, state: absent}
    - k8s: {kind: Deployment, name: shop, namespace: $ns, state: absent}

- case: patched
  given: [settings]
  tasks:
    - k8s: {state: patched, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {shape: round}}}
    - k8s: {state: patched, kind: ConfigMap, name: missing, namespace: $ns, definition: {data: {shape: round}}}
      phrase: was not found but will not be created

- case: patched with apply on a missing object
  tasks:
    - k8s: {state: patched, apply: true, kind: ConfigMap, name: missing, namespace: $ns}
      differs: {patched: [task.changed, task.method, task.result, task.diff, stored.ConfigMap]}

- case: force replaces
  given: [settings]
  tasks:
    - k8s: &force {force: true, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {only: this}}}
    - k8s: *force
    - k8s: {force: true, kind: ConfigMap, name: fresh, namespace: $ns}

- case: force on a custom resource
  given: [gadget]
  tasks:
    - k8s: {force: true, api_version: differential.test/v1, kind: Gadget, name: dial, namespace: $ns, definition: {spec: {size: 2}}}
      differs: {force-custom: [task.failed, stored.Gadget]}

- case: merge types on a built-in kind
  given: [deployment]
  tasks:
    - k8s:
        merge_type: strategic-merge
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        definition: {spec: {template: {spec: {containers: [{name: helper, image: "helper:1"}]}}}}
    - k8s:
        merge_type: [merge]
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        definition: {spec: {template: {spec: {containers: [{name: alone, image: "alone:1"}]}}}}

- case: merge types on a custom resource
  given: [gadget]
  tasks:
    - k8s: {api_version: differential.test/v1, kind: Gadget, name: dial, namespace: $ns, definition: {spec: {parts: [hand]}}}
    - k8s: {merge_type: [strategic-merge], api_version: differential.test/v1, kind: Gadget, name: dial, namespace: $ns, definition: {spec: {size: 3}}}
      phrase: Failed to patch object

- case: a value that becomes a reference
  given: [deployment]
  tasks:
    - k8s:
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        definition:
          spec:
            template:
              spec:
                containers:
                  - {name: main, image: "shop:1", env: [{name: MODE, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}

- case: quantities and stringData that the server rewrites
  tasks:
    - k8s: &quota {kind: ResourceQuota, name: ceiling, namespace: $ns, definition: {spec: {hard: {cpu: 0.5, memory: 1024Mi}}}}
    - k8s: *quota
    - k8s: &secret {kind: Secret, name: login, namespace: $ns, definition: {stringData: {phrase: open-sesame}}}
    - k8s: *secret
    - k8s: {kind: Secret, name: login, namespace: $ns, definition: {stringData: {phrase: close-sesame}}}
      differs: {secrets: [diff.before.data, diff.after.data]}

- case: append_hash
  quick: true
  tasks:
    - k8s: {append_hash: true, kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {greeting: "grüß <dich> 🙂"}}}

- case: append_hash on other kinds and on delete
  tasks:
    - k8s: &hashed {append_hash: true, kind: Secret, name: login, namespace: $ns, definition: {type: Opaque, data: {pin: MTIzNA==}}}
    - k8s: {<<: *hashed, state: absent}
    - k8s: {append_hash: true, kind: ServiceAccount, name: robot, namespace: $ns}

- case: append_hash over stringData
  tasks:
    - k8s: {append_hash: true, kind: Secret, name: login, namespace: $ns, definition: {stringData: {pin: "8642"}}}
      differs: {hash: [result.metadata.name, stored.Secret]}

- case: generated names
  tasks:
    - k8s:
        generate_name: probe-
        namespace: $ns
        definition:
          apiVersion: v1
          kind: Pod
          spec: {automountServiceAccountToken: false, containers: [{name: main, image: "probe:1"}]}
    - k8s: {generate_name: ignored-, kind: ConfigMap, namespace: $ns, definition: {metadata: {generateName: batch-}}}
    - k8s: {generate_name: ignored-, kind: ConfigMap, namespace: $ns, definition: {metadata: {name: named}}}
      differs: {generate-name: [generateName]}
    - k8s: {generate_name: gone-, kind: ConfigMap, namespace: $ns, state: absent}
    - k8s: {generate_name: applied-, kind: ConfigMap, namespace: $ns, apply: true}
      phrase: name is required to apply

- case: hidden fields
  given: [settings]
  tasks:
    - k8s:
        kind: ConfigMap
        name: settings
        namespace: $ns
        definition: {metadata: {annotations: {example.com/note: kept}}, data: {colour: red}}
        hidden_fields: [metadata.managedFields, "metadata.annotations[example.com/note]", data.size, no.such.field]
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {data: {size: small}}, hidden_fields: [data.size, metadata.managedFields]}
      phrase: No meaningful diff was generated
      differs: {check-mode: [check phrase, check task.changed]}

- case: waits that end well
  tasks:
    - k8s:
        wait: true
        wait_sleep: 1
        wait_timeout: 30
        definition:
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: shop, namespace: $ns}
          spec:
            replicas: 2
            selector: {matchLabels: {app: shop}}
            template:
              metadata: {labels: {app: shop}}
              spec: {containers: [{name: main, image: "shop:1"}]}
    - k8s:
        definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: $ns}, spec: {paused: true}}
        wait: true
        wait_sleep: 1
        wait_condition: {type: Progressing, status: Unknown, reason: DeploymentPaused}
    - k8s: {state: absent, api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns, wait: true, wait_sleep: 1}
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, wait: true}
    - k8s: {kind: ConfigMap, name: missing, namespace: $ns, wait: true, state: absent}

- case: waits that time out
  given:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: held, namespace: $ns, finalizers: [example.com/hold]}}
  tasks:
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Ready, status: true}}
      phrase: Timed out waiting on resource
    - k8s: {state: absent, kind: ConfigMap, name: held, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 1}
      phrase: Timed out waiting on resource

- case: validation
  tasks:
    - k8s: {kind: ConfigMap, name: sound, namespace: $ns, definition: {data: {a: b}}, validate: {fail_on_error: true}}
    - k8s: {kind: ConfigMap, name: refused, namespace: $ns, definition: {dta: {a: b}}, validate: {fail_on_error: true, strict: true}}
      phrase: resource definition validation error
    - k8s: {kind: ConfigMap, name: warned, namespace: $ns, definition: {dta: {a: b}}, validate: {fail_on_error: false, strict: true}}
      phrase: resource definition validation error
    - k8s: {kind: ConfigMap, name: lax, namespace: $ns, definition: {dta: {a: b}}, validate: {fail_on_error: true, strict: false, version: "1.34"}}
      phrase: unknown field

- case: a misspelt field
  tasks:
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {dta: {a: b}}}
      phrase: unknown field
