- name: Have a Deployment to restart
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

- name: Replace its Pods, and wait until the new ones are ready
  kubewright.core.k8s_restart:
    kind: Deployment
    name: shop
    namespace: "{{ project }}"
    wait: true

- name: Restart every Deployment of the store
  kubewright.core.k8s_restart:
    kind: Deployment
    namespace: "{{ project }}"
    label_selectors:
      - part-of=store
