- case: everyday kinds, created and repeated
  tasks:
    - k8s: &everyday
        namespace: $ns
        definition:
          - apiVersion: batch/v1
            kind: CronJob
            metadata: {name: nightly}
            spec:
              schedule: "0 3 * * *"
              suspend: true
              jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "report:1", args: []}]}}}}
          - apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: stock, labels: {}}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1.5Gi}}}
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: readers, creationTimestamp: null}
            roleRef: {kind: ClusterRole, name: view}
            subjects: [{kind: User, name: reader}, {kind: ServiceAccount, name: robot, namespace: $ns}]
          - apiVersion: networking.k8s.io/v1
            kind: Ingress
            metadata: {name: shop, annotations: {example.com/empty: ""}}
            spec: {defaultBackend: {service: {name: shop, port: {number: 80}}}}
    - k8s: *everyday
    - k8s: {<<: *everyday, apply: true}
    - k8s: {<<: *everyday, apply: true}
    - k8s: {<<: *everyday, apply: true, server_side_apply: {field_manager: tills, force_conflicts: true}}

- case: waits for each kind that has a readiness
  given: [node]
  tasks:
    - k8s: &wait
        namespace: $ns
        wait: true
        wait_sleep: 1
        definition:
          apiVersion: v1
          kind: Pod
          metadata: {name: probe}
          spec: &pod {automountServiceAccountToken: false, nodeSelector: {case: $ns}, containers: [{name: main, image: "probe:1"}]}
    - k8s:
        <<: *wait
        definition:
          apiVersion: apps/v1
          kind: DaemonSet
          metadata: {name: agent}
          spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}, spec: *pod}}
    - k8s:
        <<: *wait
        definition:
          apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: ledger}
          spec: {selector: {matchLabels: {app: ledger}}, template: {metadata: {labels: {app: ledger}}, spec: *pod}}
    - k8s:
        <<: *wait
        definition: {apiVersion: batch/v1, kind: Job, metadata: {name: report}, spec: {template: {spec: {<<: *pod, restartPolicy: Never}}}}
    - k8s:
        <<: *wait
        definition:
          apiVersion: batch/v1
          kind: Job
          metadata: {name: doomed}
          spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: [{name: main, image: "report:crash"}]}}}
      differs: {failed-job: [real task.failed]}

- case: an object that was read is written back
  given: [deployment, service]
  tasks:
    - k8s:
        definition: >-
          {{ query('kubernetes.core.k8s', kind='Deployment', namespace='$ns') | first
          | combine({'spec': {'replicas': 2}}, recursive=true) }}
    - k8s: {definition: "{{ query('kubernetes.core.k8s', kind='Service', namespace='$ns') }}"}
    - k8s: {force: true, definition: "{{ query('kubernetes.core.k8s', kind='Service', namespace='$ns') }}"}

- case: nulls, blanks and numbers
  given: [settings, limits, gadget]
  tasks:
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {metadata: {labels: {tier: null}}, data: {}}}
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {data: null}}
    - k8s: {kind: ConfigMap, name: limits, namespace: $ns, definition: {metadata: {annotations: {}, finalizers: []}}}
    - k8s: {kind: ConfigMap, name: 2024, namespace: $ns, definition: {}}
    - k8s: {kind: ConfigMap, name: blank, namespace: $ns, definition: ""}
    - k8s: {kind: ConfigMap, name: listless, namespace: $ns, definition: []}
    - k8s: {kind: ConfigMap, name: hollow, namespace: $ns, definition: {data: {a: null, b: ""}}}
      differs: {omitted: [data.a]}
    - k8s: {kind: ConfigMap, name: counted, namespace: $ns, definition: {metadata: {labels: {release: 7}}}}
    - k8s: {api_version: differential.test/v1, kind: Gadget, name: dial, namespace: $ns, definition: {spec: {size: 1.0, parts: []}}}
    - k8s: {kind: Namespace, name: $ns-extra, namespace: $ns}

- case: a bare labels line
  given: [settings]
  tasks:
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {metadata: {labels: null}}}

- case: immutable fields and stale versions
  given: [deployment, settings]
  tasks:
    - k8s: {api_version: apps/v1, kind: Deployment, name: shop, namespace: $ns, definition: {spec: {selector: {matchLabels: {app: till}}}}}
      phrase: field is immutable
    - k8s: {kind: ConfigMap, name: settings, namespace: $ns, definition: {metadata: {resourceVersion: "1"}, data: {size: small}}}
      phrase: the object has been modified

- case: strategic directives
  given: [deployment]
  tasks:
    - k8s: &shop
        api_version: apps/v1
        kind: Deployment
        name: shop
        namespace: $ns
        definition: {spec: {template: {spec: {containers: [{name: main, env: [{name: MODE, $$patch: delete}, {name: NEW, value: "1"}]}]}}}}
    - k8s: *shop
    - k8s: {<<: *shop, definition: {spec: {strategy: {$$retainKeys: [type], type: Recreate}}}}

- case: a change of rollout strategy
  given: [deployment]
  tasks:
    - k8s: {<<: *shop, definition: {spec: {strategy: {type: Recreate}}}}
      phrase: Failed to patch object
    - k8s: {<<: *shop, definition: {spec: {strategy: {type: Recreate, rollingUpdate: null}}}}

- case: a Service through the general module
  given: [two-port-service]
  tasks:
    - k8s: &service {kind: Service, name: shop, namespace: $ns, definition: {spec: {ports: [{name: admin, port: 81}]}}}
    - k8s: *service
    - k8s: {<<: *service, definition: {spec: {type: ClusterIP}}}
    - k8s: {<<: *service, force: true}

- case: a first apply on a Service that has other ports
  given: [two-port-service]
  tasks:
    - k8s: {<<: *service, apply: true}
      differs: {unlisted-ports: [spec.ports]}
