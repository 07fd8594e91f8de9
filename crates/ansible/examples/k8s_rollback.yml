- name: Roll out two releases
  kubewright.core.k8s:
    namespace: "{{ project }}"
    wait: true
    definition:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
        labels:
          part-of: store
      spec:
        selector:
          matchLabels:
            app: shop
        template:
          metadata:
            labels:
              app: shop
          spec:
            containers:
              - name: web
                image: registry.example.com/shop:{{ item }}
  loop: [1, 2]

- name: Go back to the first
  kubewright.core.k8s_rollback:
    kind: Deployment
    name: shop
    namespace: "{{ project }}"
