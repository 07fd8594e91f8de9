- case: the OpenShift module on ordinary objects
  files:
    files/$ns.yml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: from-file}, data: {a: b}}\n"
    templates/$ns.j2: "{apiVersion: v1, kind: ConfigMap, metadata: {name: from-file}, data: {a: '{{ 2 + 2 }}'}}\n"
  tasks:
    - okd_k8s: {src: $ns.yml, namespace: $ns, validate: {fail_on_error: true, strict: true, version: "1.34"}}
    - okd_k8s: {template: $ns.j2, namespace: $ns, merge_type: [merge], wait: true, wait_sleep: 1, wait_timeout: 5}
    - okd_k8s: {api_version: v1, kind: ConfigMap, name: from-file, namespace: $ns, force: true}
    - okd_k8s: {kind: ConfigMap, name: hashed, namespace: $ns, append_hash: true, apply: true, resource_definition: {data: {a: b}}}
    - okd_k8s: {kind: ConfigMap, name: missing, namespace: $ns, state: patched}
      phrase: was not found but will not be created
    - okd_k8s:
        namespace: $ns
        continue_on_error: true
        definition: [{kind: ConfigMap, metadata: {name: Not_Valid}}, {kind: ConfigMap, metadata: {name: valid}}]
      phrase: Failed to create object
    - okd_k8s:
        state: absent
        kind: ConfigMap
        name: valid
        namespace: $ns
        delete_options: {gracePeriodSeconds: 0, propagationPolicy: Background, preconditions: {uid: other, resourceVersion: "1"}}
      phrase: Failed to delete object
      differs: {check-delete: [check task.failed]}
    - okd_k8s: {state: absent, kind: ConfigMap, name: valid, namespace: $ns}

- case: the OpenShift module waits for a condition
  given: [deployment]
  tasks:
    - okd_k8s:
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        wait: true
        wait_condition: {type: Available, status: "True", reason: MinimumReplicasAvailable}

- case: a Project is requested
  tasks:
    - okd_k8s: {definition: {apiVersion: project.openshift.io/v1, kind: Project, metadata: {name: $ns-extra}}}
      differs: {prediction: [check task.result]}

- case: a missing Project is patched
  tasks:
    - okd_k8s: {state: patched, definition: {apiVersion: project.openshift.io/v1, kind: Project, metadata: {name: $ns-extra}}}
      differs: {patched: [task.changed, task.method, task.result, stored.ProjectRequest]}

- case: a trigger's image stays in a DeploymentConfig
  quick: true
  given:
    - apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      metadata: {name: shop, namespace: $ns}
      spec:
        template: {spec: {containers: [{name: main, image: "shop@resolved"}, {name: helper, image: "helper:1"}]}}
        triggers:
          - type: ImageChange
            imageChangeParams:
              containerNames: [main]
              from: {kind: ImageStreamTag, name: "shop:latest", namespace: images}
              lastTriggeredImage: shop@resolved
  tasks:
    - okd_k8s:
        definition:
          apiVersion: apps.openshift.io/v1
          kind: DeploymentConfig
          metadata: {name: shop, namespace: $ns}
          spec:
            template: {spec: {containers: [{name: main, image: shop}, {name: helper, image: "helper:2"}]}}
            triggers:
              - type: ImageChange
                imageChangeParams: {containerNames: [main], from: {kind: ImageStreamTag, name: "shop:latest"}}

- case: a trigger's image stays in an annotated Deployment
  given:
    - deployment
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
        namespace: $ns
        annotations:
          image.openshift.io/triggers: >-
            [{"from": {"kind": "ImageStreamTag", "name": "shop:latest"},
            "fieldPath": "spec.template.spec.containers[?(@.name==\"main\")].image"}]
  tasks:
    - okd_k8s:
        definition:
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: shop, namespace: $ns}
          spec: {template: {spec: {containers: [{name: main, image: placeholder}]}}}
