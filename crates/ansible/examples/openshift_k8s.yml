- name: Deploy the shop, and leave its image to the trigger from then on
  kubewright.core.openshift_k8s:
    namespace: "{{ project }}"
    definition:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
        annotations:
          image.openshift.io/triggers: >-
            [{"from": {"kind": "ImageStreamTag", "name": "shop:latest"},
            "fieldPath": "spec.template.spec.containers[0].image"}]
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
              - name: shop
                image: shop:latest
