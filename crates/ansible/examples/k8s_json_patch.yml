- name: Have an object to patch
  kubewright.core.k8s:
    kind: ConfigMap
    name: switches
    namespace: "{{ project }}"
    definition:
      data:
        checkout: old
        banner: sale

- name: Change a value only if it is the expected one
  kubewright.core.k8s_json_patch:
    kind: ConfigMap
    name: switches
    namespace: "{{ project }}"
    patch:
      - op: test
        path: /data/checkout
        value: old
      - op: replace
        path: /data/checkout
        value: new

- name: Remove a key, whether or not it is still there
  kubewright.core.k8s_json_patch:
    kind: ConfigMap
    name: switches
    namespace: "{{ project }}"
    ignore_missing: true
    patch:
      - op: remove
        path: /data/banner
