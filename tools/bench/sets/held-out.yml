---
# A stateful application, written in other habits. Never tune on this set: it shows how far the
# figures of the other one carry over.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: $app
  annotations: {example.com/role: database}
automountServiceAccountToken: false
imagePullSecrets:
  - name: registry
---
apiVersion: v1
kind: Secret
metadata: {name: $app}
type: kubernetes.io/basic-auth
data: {username: cG9zdGdyZXM=}
stringData: {password: not-a-real-password}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: $app}
binaryData: {seed.bin: AAECAwQFBgc=}
data:
  init.sql: |
    CREATE TABLE orders (id bigint PRIMARY KEY, total numeric NOT NULL);
---
apiVersion: v1
kind: Service
metadata: {name: $app}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/instance: $app}
  ports:
    - {name: sql, port: 5432, protocol: TCP}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: $app
  labels: {app.kubernetes.io/instance: $app, app.kubernetes.io/component: database}
spec:
  serviceName: $app
  selector:
    matchLabels: {app.kubernetes.io/instance: $app}
  template:
    metadata:
      labels: {app.kubernetes.io/instance: $app}
    spec:
      securityContext: {runAsNonRoot: true, fsGroup: 999}
      initContainers:
        - name: prepare
          image: registry.example/tools/shell:3
          command: [sh, -c, mkdir -p /data/db]
      containers:
        - name: database
          image: registry.example/data/database:16.$revision
          envFrom:
            - secretRef: {name: $app}
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          resources:
            requests: {cpu: 1, memory: 1.5Gi}
          startupProbe:
            exec: {command: [ready, --quiet]}
            failureThreshold: 30
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: scratch, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: $app}
spec:
  schedule: 17 3 * * *
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: vacuum
              image: registry.example/data/database:16.1
              args: [vacuum, --host, $app]
              resources:
                limits: {cpu: 1000m, memory: 256M}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: $app}
spec:
  selector:
    matchExpressions:
      - {key: agent, operator: In, values: [$app]}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 25%}
  template:
    metadata:
      labels: {agent: $app}
    spec:
      tolerations:
        - {operator: Exists, effect: NoSchedule}
      containers:
        - name: agent
          image: registry.example/tools/agent:2.4
          securityContext:
            capabilities: {drop: [ALL]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: $app}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: $app}
  maxReplicas: 5
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: $app}
spec:
  tls:
    - {hosts: [$app.example.com], secretName: $app-tls}
  rules:
    - host: $app.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: $app, port: {name: sql}}
---
apiVersion: bench.kubewright.test/v1
kind: Backup
metadata: {name: $app}
spec:
  schedule: "@daily"
  targets:
    - {name: data, size: 10Gi}
    - {name: logs, compress: false}
