# Objects that a case can ask for by name under `given`.
settings:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, namespace: $ns, labels: {app: shop, tier: front}}
  data: {colour: green, size: large}
limits:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: limits, namespace: $ns, labels: {app: shop, tier: back}}
  data: {requests: "40"}
service:
  apiVersion: v1
  kind: Service
  metadata: {name: shop, namespace: $ns, labels: {app: shop}}
  spec:
    selector: {app: shop}
    ports: [{name: http, port: 80, targetPort: 8080}]
two-port-service:
  apiVersion: v1
  kind: Service
  metadata: {name: shop, namespace: $ns}
  spec:
    type: NodePort
    selector: {app: shop, track: stable}
    ports: [{name: http, port: 80}, {name: metrics, port: 9090}]
deployment: &deployment
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop, namespace: $ns, labels: {app: shop}}
  spec:
    replicas: 1
    selector: {matchLabels: {app: shop}}
    template:
      metadata: {labels: {app: shop}}
      spec: {containers: [{name: main, image: "shop:1", env: [{name: MODE, value: live}]}]}
deployment-revised:
  <<: *deployment
  spec: {template: {spec: {containers: [{name: main, image: "shop:2"}]}}}
second-deployment:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: till, namespace: $ns, labels: {app: shop}}
  spec:
    replicas: 1
    selector: {matchLabels: {part: till}}
    template:
      metadata: {labels: {part: till}}
      spec: {containers: [{name: main, image: "till:1"}]}
stateful-set:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: ledger, namespace: $ns}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ledger}}
    template:
      metadata: {labels: {app: ledger}}
      spec: {containers: [{name: main, image: "ledger:1"}]}
node:
  apiVersion: v1
  kind: Node
  metadata: {name: $ns, labels: {case: $ns}}
daemon-set: &daemon-set
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent, namespace: $ns}
  spec:
    selector: {matchLabels: {app: agent}}
    template:
      metadata: {labels: {app: agent}}
      spec:
        nodeSelector: {case: $ns}
        containers: [{name: main, image: "agent:1"}]
daemon-set-revised:
  <<: *daemon-set
  spec: {template: {spec: {containers: [{name: main, image: "agent:2"}]}}}
job: &job
  apiVersion: batch/v1
  kind: Job
  metadata: {name: report, namespace: $ns, labels: {app: batch}}
  spec:
    suspend: true
    parallelism: 1
    template:
      spec: {restartPolicy: Never, containers: [{name: main, image: "report:1"}]}
second-job:
  <<: *job
  metadata: {name: stocktake, namespace: $ns, labels: {app: batch}}
pod:
  apiVersion: v1
  kind: Pod
  metadata: {name: probe, namespace: $ns, labels: {app: probe}}
  spec: {automountServiceAccountToken: false, containers: [{name: main, image: "probe:1"}]}
gadget:
  apiVersion: differential.test/v1
  kind: Gadget
  metadata: {name: dial, namespace: $ns}
  spec: {size: 1, parts: [knob, face]}
route:
  apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: shop, namespace: $ns, labels: {app: shop}}
  spec:
    host: $ns.example.com
    to: {kind: Service, name: shop}
    port: {targetPort: http}
    tls: {termination: edge, insecureEdgeTerminationPolicy: Redirect}
