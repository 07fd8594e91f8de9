---
- name: Create the service account
  kubernetes.core.k8s: {kind: ServiceAccount, name: "{{ app }}", namespace: "{{ target }}"}

- name: Let it read its settings
  kubernetes.core.k8s: {template: rbac.yml.j2, namespace: "{{ target }}"}

- name: Write the settings
  kubernetes.core.k8s:
    namespace: "{{ target }}"
    definition:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: "{{ app }}"}
      data: {LOG_LEVEL: info, COMPONENT: "{{ app }}"}

- name: Look for the password
  kubernetes.core.k8s_info: {kind: Secret, name: "{{ app }}", namespace: "{{ target }}"}
  register: password

- name: Store a password if there is none
  kubernetes.core.k8s:
    namespace: "{{ target }}"
    definition:
      apiVersion: v1
      kind: Secret
      metadata: {name: "{{ app }}"}
      stringData: {password: not-a-real-password}
  when: password.resources | length == 0
  no_log: true

- name: Deploy
  kubernetes.core.k8s: {template: deployment.yml.j2, namespace: "{{ target }}", apply: true}

- name: Create the Service
  kubernetes.core.k8s_service:
    name: "{{ app }}"
    namespace: "{{ target }}"
    selector: {app: "{{ app }}"}
    ports: [{name: http, port: 80, targetPort: http}]

- name: Expose it
  community.okd.openshift_route: {service: "{{ app }}", namespace: "{{ target }}", termination: edge}

- name: Record the release
  kubernetes.core.k8s_json_patch:
    api_version: apps/v1
    kind: Deployment
    name: "{{ app }}"
    namespace: "{{ target }}"
    patch: [{op: add, path: /metadata/labels/release, value: spring}]

- name: Scale up
  kubernetes.core.k8s_scale:
    api_version: apps/v1
    kind: Deployment
    name: "{{ app }}"
    namespace: "{{ target }}"
    replicas: 3
    wait: false

- name: Read it back
  kubernetes.core.k8s_info:
    api_version: apps/v1
    kind: Deployment
    namespace: "{{ target }}"
    label_selectors: ["app={{ app }}"]
  register: deployed

- name: Check it
  ansible.builtin.assert: {that: "deployed.resources[0].spec.replicas == 3", quiet: true}
