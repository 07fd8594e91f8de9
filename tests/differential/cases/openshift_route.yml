- case: a plain Route
  quick: true
  given: [service]
  tasks:
    - openshift_route: &plain {service: shop, namespace: $ns, annotations: {example.com/balance: even}}
    - openshift_route: *plain
    - openshift_route: {state: absent, name: shop, namespace: $ns}

- case: a Route with every plain field
  given: [service]
  tasks:
    - openshift_route: &whole
        svc: shop
        name: front
        namespace: $ns
        hostname: www.$ns.example.com
        path: /basket
        port: http
        labels: {app: shop}
        wildcard_policy: Subdomain
        termination: insecure
    - openshift_route: {<<: *whole, path: /till}
    - openshift_route: {state: absent, service: front, namespace: $ns, wait: true, wait_sleep: 1}
    - openshift_route: {state: absent, name: front, namespace: $ns}

- case: the port comes from the Service
  given:
    - apiVersion: v1
      kind: Service
      metadata: {name: unnamed, namespace: $ns}
      spec: {ports: [{port: 80, targetPort: 8080}]}
    - apiVersion: v1
      kind: Service
      metadata: {name: mixed, namespace: $ns}
      spec: {ports: [{name: udp, port: 53, protocol: UDP}, {name: tcp, port: 53}]}
    - apiVersion: v1
      kind: Service
      metadata: {name: datagrams, namespace: $ns}
      spec: {ports: [{port: 53, protocol: UDP}]}
  tasks:
    - openshift_route: {service: unnamed, namespace: $ns}
    - openshift_route: {service: mixed, namespace: $ns}
    - openshift_route: {service: datagrams, namespace: $ns}
      phrase: Failed to create object
      differs: {route-udp: [task.failed, stored.Route/datagrams]}
    - openshift_route: {service: later, namespace: $ns, port: web}

- case: a port by number
  given: [service]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, port: 8080}
      differs: {route-port: [targetPort]}

- case: edge termination
  quick: true
  given: [service]
  tasks:
    - openshift_route:
        service: shop
        namespace: $ns
        hostname: $ns.example.com
        termination: edge
        tls: {certificate: $certificate, key: $key, ca_certificate: $authority, insecure_policy: redirect}
        wait: true
        wait_sleep: 1
        wait_timeout: 20
      differs: {route-wait: [check task.failed], route-key: [task.result.spec.tls.key]}

- case: other terminations
  given: [service]
  tasks:
    - openshift_route: {service: shop, name: edge, namespace: $ns, termination: edge}
    - openshift_route: {service: shop, name: edge, namespace: $ns, termination: edge, tls: {insecure_policy: allow}}
    - openshift_route: {service: shop, name: edge, namespace: $ns, termination: edge, tls: {insecure_policy: disallow}}
    - openshift_route: {service: shop, name: through, namespace: $ns, termination: passthrough, tls: {insecure_policy: redirect}}
    - openshift_route: {service: shop, name: again, namespace: $ns, termination: reencrypt, tls: {destination_ca_certificate: $authority}}

- case: reencrypt with an insecure policy
  given: [service]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, termination: reencrypt, tls: {insecure_policy: redirect}}
      differs: {reencrypt-policy: [task.failed, stored.Route]}

- case: omitted options on a live Route
  given: [service, route]
  tasks:
    - openshift_route: {service: shop, namespace: $ns}
      differs: {omitted: [task.changed, metadata.labels, spec.tls]}

- case: an explicit insecure removes TLS
  given: [service, route]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, labels: {app: shop}, termination: insecure}

- case: force on a Route
  given: [service, route]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, hostname: $ns.example.com, force: true}
      differs: {force-custom: [task.failed, metadata.labels, spec.tls]}

- case: an insecure policy at the top level
  given: [service]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, insecure_policy: allow}
      phrase: Unsupported parameters for
      differs: {top-level-policy: [task.failed, stored.Route]}

- case: a certificate without termination
  given: [service]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, tls: {certificate: $certificate, key: $key}}
      differs: {certificate-alone: [task.failed, stored.Route]}

- case: a condition on a Route
  given: [service]
  tasks:
    - openshift_route: {service: shop, name: never, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Blessed, reason: Never}}
      phrase: Timed out waiting on resource
      differs: {changed-on-failure: [real task.changed]}
    - openshift_route: {service: shop, namespace: $ns, wait: true, wait_sleep: 1, wait_timeout: 3, wait_condition: {type: Admitted, status: "True"}}
      phrase: Timed out waiting on resource
      differs: {route-condition: [real task.failed]}

- case: Routes that are refused
  given: [service]
  tasks:
    - openshift_route: {namespace: $ns, name: shop}
      phrase: "'service' must be provided"
    - openshift_route: {namespace: $ns, service: missing}
      phrase: You need to provide the 'port' argument
      differs: {route-no-service: [check task.failed]}
    - openshift_route: {namespace: $ns, service: shop, impersonate_user: nobody}
      phrase: Failed to retrieve service to be exposed
    - openshift_route: {namespace: $ns, service: shop, name: Not_Valid}
      phrase: Failed to create object
    - openshift_route: {namespace: $ns, service: shop, termination: passthrough, tls: {certificate: $certificate, key: $key}}
      phrase: "'tls.certificate' is not supported with passthrough routes"
    - openshift_route: {namespace: $ns, service: shop, termination: passthrough, tls: {insecure_policy: allow}}
      phrase: "'redirect' is the only supported insecureEdgeTerminationPolicy"
    - openshift_route: {namespace: $ns, service: shop, termination: edge, tls: {destination_ca_certificate: $authority}}
      phrase: "'destination_certificate' is only valid for reencrypt routes"
    - openshift_route: {namespace: $ns, state: absent}
      differs: {route-nameless: [task.failed]}

- case: changes to a live Route
  given: [service, route]
  tasks:
    - openshift_route: &live
        service: shop
        namespace: $ns
        labels: {app: shop}
        termination: edge
        tls: {insecure_policy: redirect}
      differs: {changed: [task.changed]}
    - openshift_route: {<<: *live, hostname: new.$ns.example.com, annotations: {example.com/timeout: 5s}}
    - openshift_route: {<<: *live, name: shop, service: till, port: web}
    - openshift_route: {<<: *live, termination: passthrough}
    - openshift_route: {<<: *live, wildcard_policy: Subdomain}
      phrase: immutable

- case: a certificate by path
  given: [service]
  tasks:
    - openshift_route: {service: shop, namespace: $ns, termination: reencrypt, tls: {destination_ca_certificate: $ca_file}}
      differs: {pem-path: [destinationCACertificate]}

- case: a Route that the router rejects
  given: [service, route]
  tasks:
    - openshift_route: {service: shop, name: rival, namespace: $ns, hostname: $ns.example.com, wait: true, wait_sleep: 1, wait_timeout: 1}
      differs: {route-wait: [task.failed]}
