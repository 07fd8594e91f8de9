- name: Have a Deployment to scale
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
                image: registry.example.com/shop:1

- name: Run three Pods, and wait until they are ready
  kubewright.core.k8s_scale:
    kind: Deployment
    name: shop
    namespace: "{{ project }}"
    replicas: 3

- name: Stop every Deployment of the store
  kubewright.core.k8s_scale:
    kind: Deployment
    namespace: "{{ project }}"
    label_selectors:
      - part-of=store
    replicas: 0
    wait: false
