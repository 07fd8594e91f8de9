---
# A stateless web application. Profile and tune on this set.
apiVersion: v1
kind: ServiceAccount
metadata: {name: $app, labels: {app: $app, team: shop}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: $app, labels: {app: $app, team: shop}}
rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: $app, labels: {app: $app, team: shop}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: $app}
subjects:
  - {kind: ServiceAccount, name: $app}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: $app, labels: {app: $app, team: shop}}
data:
  LOG_LEVEL: info
  WORKERS: "4"
  settings.ini: |
    [server]
    listen = 8080
    timeout = 30

    [cache]
    size = 512
---
apiVersion: v1
kind: Secret
metadata: {name: $app, labels: {app: $app, team: shop}}
stringData: {username: $app-user, password: not-a-real-password}
---
apiVersion: v1
kind: Service
metadata: {name: $app, labels: {app: $app, team: shop}}
spec:
  selector: {app: $app}
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: metrics, port: 9090}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: $app, labels: {app: $app, team: shop}}
spec:
  replicas: 2
  selector:
    matchLabels: {app: $app}
  template:
    metadata:
      labels: {app: $app}
    spec:
      serviceAccountName: $app
      containers:
        - name: web
          image: registry.example/shop/web:1.$revision
          args: [--config, /etc/web/settings.ini]
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9090}
          env:
            - {name: MODE, value: production}
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: $app, key: password}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: 0.5, memory: 512Mi}
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
          livenessProbe:
            tcpSocket: {port: 8080}
            initialDelaySeconds: 15
          volumeMounts:
            - {name: settings, mountPath: /etc/web, readOnly: true}
      volumes:
        - name: settings
          configMap: {name: $app}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: $app, labels: {app: $app, team: shop}}
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: $app}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: $app, labels: {app: $app, team: shop}}
spec:
  podSelector:
    matchLabels: {app: $app}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {protocol: TCP, port: 8080}
---
apiVersion: bench.kubewright.test/v1
kind: Monitor
metadata: {name: $app, labels: {app: $app, team: shop}}
spec:
  selector: {app: $app}
  endpoints:
    - {port: metrics, path: /metrics, interval: 30s}
