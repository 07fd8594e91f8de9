- name: Send port 80 to the shop's Pods
  kubewright.core.k8s_service:
    name: shop
    namespace: "{{ project }}"
    selector:
      app: shop
    ports:
      - name: http
        port: 80
        targetPort: 8080

- name: Open it on every node, and keep its ports and selector
  kubewright.core.k8s_service:
    name: shop
    namespace: "{{ project }}"
    type: NodePort

- name: Keep a Service exactly as its definition says
  kubewright.core.k8s_service:
    name: dns
    namespace: "{{ project }}"
    apply: true
    definition:
      spec:
        selector:
          app: dns
        ports:
          - name: dns-udp
            port: 53
            protocol: UDP
          - name: dns-tcp
            port: 53

- name: Delete a Service
  kubewright.core.k8s_service:
    name: dns
    namespace: "{{ project }}"
    state: absent
