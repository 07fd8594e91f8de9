- name: Deploy the shop, and wait until it has rolled out
  kubewright.core.k8s:
    namespace: "{{ project }}"
    apply: true
    wait: true
    definition:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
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
                image: shop:1.4

- name: Scale it, and wait for a field
  kubewright.core.k8s:
    kind: Deployment
    name: shop
    namespace: "{{ project }}"
    state: patched
    definition:
      spec:
        replicas: 2
    wait_fields:
      - path: status.readyReplicas
        value: 2

- name: Generate a password once
  kubewright.core.k8s:
    kind: Secret
    name: database
    namespace: "{{ project }}"
    create_only: true
    definition:
      stringData:
        password: "{{ lookup('ansible.builtin.password', '/dev/null') }}"

- name: Make a ConfigMap from a file, and name it by its content
  kubewright.core.k8s:
    kind: ConfigMap
    name: web
    namespace: "{{ project }}"
    from_files:
      - web.conf
    append_hash: true

- name: Apply a folder of manifests, and delete what it no longer holds
  kubewright.core.k8s:
    src: manifests
    namespace: "{{ project }}"
    apply: true
    parallel: true
    apply_set:
      name: shop-manifests
      prune: true

- name: Delete the Jobs of a label
  kubewright.core.k8s:
    api_version: batch/v1
    kind: Job
    namespace: "{{ project }}"
    state: absent
    label_selectors:
      - purpose=migration
