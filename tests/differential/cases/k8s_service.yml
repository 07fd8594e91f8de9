- case: a Service from options
  quick: true
  tasks:
    - k8s_service: &plain {state: present, name: shop, namespace: $ns, ports: [{port: 8443, protocol: TCP}], selector: {app: shop}}
    - k8s_service: {<<: *plain, selector: {app: till}}
    - k8s_service: {state: absent, name: shop, namespace: $ns}

- case: a Service from a bare spec, repeated and removed
  tasks:
    - k8s_service: &inline {name: shop, namespace: $ns, inline: {spec: {ports: [{port: 8443, protocol: TCP}], selector: {app: shop}}}}
    - k8s_service: *inline
    - k8s_service: {state: absent, name: missing, namespace: $ns}

- case: each type
  tasks:
    - k8s_service: {name: inner, namespace: $ns, type: ClusterIP, ports: [{port: 80}], selector: {app: shop}}
    - k8s_service: &node-port {name: node, namespace: $ns, type: NodePort, ports: [{port: 80}], selector: {app: shop}}
    - k8s_service: *node-port
    - k8s_service: {name: balanced, namespace: $ns, type: LoadBalancer, ports: [{port: 80, targetPort: web}], selector: {app: shop}}
    - k8s_service: {name: outer, namespace: $ns, type: ExternalName, definition: {spec: {externalName: shop.example.com}}}
    - k8s_service: {name: headless, namespace: $ns, resource_definition: {spec: {clusterIP: None}}, selector: {app: shop}}

- case: type changes
  given: [service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, type: NodePort, ports: [{name: http, port: 80}], selector: {app: shop}}
    - k8s_service: {name: shop, namespace: $ns, type: ClusterIP, ports: [{name: http, port: 80}], selector: {app: shop}}

- case: options over a file
  files:
    files/$ns.yml: |
      apiVersion: v1
      kind: Service
      metadata: {name: other, namespace: elsewhere, labels: {app: shop}}
      spec: {sessionAffinity: ClientIP, selector: {track: stable}, ports: [{port: 1}]}
  tasks:
    - k8s_service: {name: shop, namespace: $ns, src: $ns.yml, selector: {app: shop}, ports: [{port: 80}]}

- case: omitted options on a live Service
  quick: true
  given: [two-port-service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, ports: [{name: http, port: 80}]}
      differs: {omitted: [task.changed, spec.type, spec.selector, spec.ports, spec.externalTrafficPolicy]}

- case: omitted ports on a live Service
  given: [service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, selector: {app: till}}
      phrase: Failed to patch object
      differs: {omitted: [task.failed, spec.selector]}

- case: unlisted ports and selector keys stay
  given: [two-port-service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, type: NodePort, ports: [{name: http, port: 80, targetPort: 8080}], selector: {app: shop}}

- case: a named port is renumbered
  given: [two-port-service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, type: NodePort, ports: [{name: http, port: 81}], selector: {app: shop}}
      differs: {port-pairing: [spec.ports]}

- case: one number for two protocols
  tasks:
    - k8s_service: &dns
        name: names
        namespace: $ns
        apply: true
        selector: {app: names}
        ports: [{name: udp, port: 53, protocol: UDP}, {name: tcp, port: 53, protocol: TCP}]
      differs: {last-applied: [last-applied-configuration]}
    - k8s_service: *dns
      differs: {two-protocols: [task.changed, spec.ports], last-applied: [last-applied-configuration]}

- case: ports and selector values of the wrong type
  tasks:
    - k8s_service: {name: shop, namespace: $ns, ports: [{port: "80", targetPort: "8080"}], selector: {release: 7}}
      phrase: Failed to create object
      differs: {port-types: [task.failed, stored.Service]}

- case: merge types
  given: [service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, merge_type: [strategic-merge], ports: [{name: admin, port: 81}], selector: {app: shop}}
    - k8s_service: {name: shop, namespace: $ns, merge_type: [json], ports: [{name: debug, port: 82}], selector: {app: shop}}
    - k8s_service: {name: shop, namespace: $ns, merge_type: [merge], ports: [{name: only, port: 83}], selector: {app: shop}}

- case: apply on a Service
  tasks:
    - k8s_service: &applied
        name: shop
        namespace: $ns
        apply: true
        type: ClusterIP
        ports: [{name: http, port: 80}, {name: admin, port: 81}]
        selector: {app: shop, track: stable}
    - k8s_service: *applied
    - k8s_service: {<<: *applied, ports: [{name: http, port: 80}], selector: {app: shop}}

- case: force on a Service
  given: [service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, force: true, ports: [{name: web, port: 8000}], selector: {app: till}}

- case: Services that are refused
  tasks:
    - k8s_service: {name: shop, namespace: $ns, selector: {app: shop}}
      phrase: Failed to create object
    - k8s_service: {name: shop, namespace: $ns, ports: [{port: 70000}]}
      phrase: Failed to create object
    - k8s_service: {name: shop, ports: [{port: 80}]}
      phrase: missing required arguments
    - k8s_service: {name: shop, namespace: $ns, type: Headless}
      phrase: value of type must be one of
    - k8s_service: {name: shop, namespace: $ns, template: shop.j2}
      phrase: "'template' is only a supported parameter"

- case: documented exclusions
  files: {files/$ns.yml: "spec: {ports: [{port: 1}]}\n"}
  tasks:
    - k8s_service: {name: shop, namespace: $ns, src: $ns.yml, definition: {spec: {ports: [{port: 2}]}}}
      differs: {service-exclusions: [task.failed, stored.Service]}

- case: several documents for one Service
  tasks:
    - k8s_service: {name: shop, namespace: $ns, definition: [{spec: {ports: [{port: 1}]}}, {spec: {ports: [{port: 2}]}}]}
      differs: {service-documents: [task.failed, stored.Service]}

- case: a Service becomes a name
  given: [two-port-service]
  tasks:
    - k8s_service:
        name: shop
        namespace: $ns
        type: ExternalName
        selector: {app: shop}
        ports: [{name: http, port: 80}]
        definition: {spec: {externalName: shop.example.com}}

- case: force keeps the addresses
  given: [two-port-service]
  tasks:
    - k8s_service: {name: shop, namespace: $ns, force: true, type: NodePort, selector: {app: shop}, ports: [{name: http, port: 80}]}

- case: a definition as text, with metadata
  given: [service]
  tasks:
    - k8s_service:
        name: shop
        namespace: $ns
        definition: |
          apiVersion: v1
          kind: Service
          metadata: {annotations: {example.com/owner: tills}, labels: {app: null}}
          spec: {type: LoadBalancer, externalTrafficPolicy: Local, selector: {app: shop}, ports: [{name: http, port: 80}]}
