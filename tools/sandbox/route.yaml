# A compact stand-in for OpenShift's Route API. KUBEWRIGHT_ROUTE_CRD names another.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routes.route.openshift.io
spec:
  group: route.openshift.io
  scope: Namespaced
  names: {kind: Route, plural: routes, singular: route}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Host, type: string, jsonPath: ".status.ingress[0].host"}
        - {name: Admitted, type: string, jsonPath: ".status.ingress[0].conditions[0].status"}
        - {name: Service, type: string, jsonPath: .spec.to.name}
        - {name: TLS, type: string, jsonPath: .spec.tls.termination}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            status: &anything {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              required: [to]
              x-kubernetes-validations:
                - message: a passthrough Route cannot have a path
                  rule: "!has(self.tls) || self.tls.termination != 'passthrough' || !has(self.path)"
              properties:
                host: &host
                  type: string
                  maxLength: 253
                  pattern: '^[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?(\.[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?)*$'
                subdomain: *host
                path: {type: string, pattern: ^/}
                wildcardPolicy: {type: string, enum: [None, Subdomain], default: None}
                httpHeaders: *anything
                port:
                  type: object
                  required: [targetPort]
                  properties:
                    targetPort: {x-kubernetes-int-or-string: true}
                to: &backend
                  type: object
                  required: [kind, name]
                  properties:
                    kind: {type: string, enum: [Service], default: Service}
                    name: {type: string, minLength: 1}
                    weight: {type: integer, minimum: 0, maximum: 256, default: 100}
                alternateBackends:
                  type: array
                  maxItems: 3
                  items: *backend
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, kind]
                tls:
                  type: object
                  required: [termination]
                  x-kubernetes-validations:
                    - message: a passthrough Route cannot hold certificates or a key
                      rule: >-
                        self.termination != 'passthrough'
                        || !(has(self.certificate) || has(self.key) || has(self.caCertificate))
                    - message: a passthrough Route cannot allow plain HTTP
                      rule: >-
                        self.termination != 'passthrough' || !has(self.insecureEdgeTerminationPolicy)
                        || self.insecureEdgeTerminationPolicy != 'Allow'
                    - message: only a reencrypt Route can have a destination CA
                      rule: self.termination == 'reencrypt' || !has(self.destinationCACertificate)
                    - message: certificate and externalCertificate exclude each other
                      rule: "!has(self.certificate) || !has(self.externalCertificate)"
                  properties:
                    termination: {type: string, enum: [edge, passthrough, reencrypt]}
                    insecureEdgeTerminationPolicy: {type: string, enum: [Allow, None, Redirect, ""]}
                    certificate: {type: string}
                    key: {type: string}
                    caCertificate: {type: string}
                    destinationCACertificate: {type: string}
                    externalCertificate:
                      type: object
                      x-kubernetes-map-type: atomic
                      properties:
                        name: {type: string}
