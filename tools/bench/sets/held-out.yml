---
# A queue worker that delivers notifications. Nobody may tune on this set: it shows how far the
# figures of the tuned one carry over.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: $app-dispatcher
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
  annotations:
    iam.example.com/identity: "notifications/$app"
automountServiceAccountToken: true
---
apiVersion: v1
kind: Secret
metadata:
  name: $app-credentials
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
type: Opaque
stringData:
  BROKER_URL: "amqps://$app:not-a-real-password@broker.example.com:5671/notifications"
  SMTP_PASSWORD: "not-a-real-password"
  signing-keys.json: |
    {
      "active": "primary",
      "keys": {"primary": "not-a-real-key", "previous": "not-a-real-key-either"}
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: $app-config
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
data:
  dispatcher.yaml: |
    queue:
      name: $app.outbound
      prefetch: 50
    channels:
      email:
        relay: smtp.example.com:587
        from: "Notifications <no-reply@example.com>"
      webhook:
        timeout: 10s
        signingKeys: /var/run/secrets/dispatcher/signing-keys.json
    retry:
      attempts: 8
      backoff: [5s, 30s, 5m, 1h]
  footer.txt: |-
    You get this message because of your notification settings.
    Change them at https://account.example.com/notifications
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: $app-leader-election
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  resourceNames:
  - $app-digest
  verbs:
  - get
  - update
  - patch
- apiGroups:
  - ""
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: $app-leader-election
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
subjects:
- kind: ServiceAccount
  name: $app-dispatcher
roleRef:
  kind: Role
  name: $app-leader-election
  apiGroup: rbac.authorization.k8s.io
---
apiVersion: v1
kind: Service
metadata:
  name: $app-admin
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
  annotations:
    prometheus.io/scrape: "true"
    prometheus.io/port: "9464"
spec:
  type: ClusterIP
  ports:
  - name: grpc
    port: 9000
    targetPort: grpc
    protocol: TCP
    appProtocol: kubernetes.io/h2c
  - name: http-metrics
    port: 9464
    targetPort: 9464
    protocol: TCP
  selector:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: $app-dispatcher
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
  annotations:
    example.com/runbook: https://runbooks.example.com/notifications/dispatcher
spec:
  # The QueueScaler owns the replica count.
  revisionHistoryLimit: 3
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: dispatcher
      app.kubernetes.io/instance: $app
  template:
    metadata:
      labels:
        app.kubernetes.io/name: dispatcher
        app.kubernetes.io/instance: $app
        app.kubernetes.io/part-of: notifications
      annotations:
        kubectl.kubernetes.io/default-container: dispatcher
    spec:
      serviceAccountName: $app-dispatcher
      terminationGracePeriodSeconds: 90
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: dispatcher
        image: "registry.example/notifications/dispatcher:v3.8.$revision"
        imagePullPolicy: IfNotPresent
        args:
        - --config=/etc/dispatcher/dispatcher.yaml
        - --leader-lease=$app-digest
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef:
              resource: limits.memory
        - name: BROKER_URL
          valueFrom:
            secretKeyRef:
              name: $app-credentials
              key: BROKER_URL
        - name: SMTP_PASSWORD
          valueFrom:
            secretKeyRef:
              name: $app-credentials
              key: SMTP_PASSWORD
        - name: OTEL_TRACES_SAMPLER_ARG
          value: "0.05"
        ports:
        - name: grpc
          containerPort: 9000
          protocol: TCP
        - name: http-metrics
          containerPort: 9464
          protocol: TCP
        readinessProbe:
          grpc:
            port: 9000
          initialDelaySeconds: 5
          periodSeconds: 10
        livenessProbe:
          httpGet:
            path: /healthz
            port: http-metrics
          periodSeconds: 20
          timeoutSeconds: 3
          failureThreshold: 3
        resources:
          requests:
            cpu: 250m
            memory: 384Mi
          limits:
            cpu: "2"
            memory: 1Gi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop:
            - ALL
        volumeMounts:
        - name: config
          mountPath: /etc/dispatcher
          readOnly: true
        - name: signing-keys
          mountPath: /var/run/secrets/dispatcher
          readOnly: true
        - name: tmp
          mountPath: /tmp
      - name: telemetry
        image: "registry.example/platform/telemetry-agent:1.14.2"
        args:
        - --upstream=traces.example.com:4317
        resources:
          requests:
            cpu: 20m
            memory: 64Mi
          limits:
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
      nodeSelector:
        kubernetes.io/os: linux
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/instance: $app
      volumes:
      - name: config
        configMap:
          name: $app-config
      - name: signing-keys
        secret:
          secretName: $app-credentials
          items:
          - key: signing-keys.json
            path: signing-keys.json
      - name: tmp
        emptyDir:
          sizeLimit: 256Mi
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: $app-dispatcher
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: dispatcher
      app.kubernetes.io/instance: $app
  policyTypes:
  - Ingress
  - Egress
  ingress:
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring
    ports:
    - port: http-metrics
  - from:
    - podSelector: {}
    ports:
    - port: grpc
  egress:
  - to:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: kube-system
    ports:
    - port: 53
      protocol: UDP
    - port: 53
      protocol: TCP
  - ports:
    - port: 443
    - port: 587
    - port: 4317
    - port: 5671
    - port: 6443
---
apiVersion: bench.kubewright.test/v1
kind: Queue
metadata:
  name: $app-outbound
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
spec:
  name: $app.outbound
  brokerRef:
    name: shared
  vhost: notifications
  type: quorum
  arguments:
    x-delivery-limit: 8
    x-dead-letter-exchange: notifications.dead
  bindings:
  - exchange: events
    routingKey: "$app.order.*"
  - exchange: events
    routingKey: "$app.account.#"
---
apiVersion: bench.kubewright.test/v1
kind: QueueScaler
metadata:
  name: $app-dispatcher
  labels:
    app.kubernetes.io/name: dispatcher
    app.kubernetes.io/instance: $app
    app.kubernetes.io/part-of: notifications
spec:
  targetRef:
    name: $app-dispatcher
  minReplicas: 2
  maxReplicas: 20
  cooldown: 5m
  triggers:
  - name: backlog
    queue: $app-outbound
    metric: ReadyMessages
    target: 500
    connectionSecretRef:
      name: $app-credentials
      key: BROKER_URL
