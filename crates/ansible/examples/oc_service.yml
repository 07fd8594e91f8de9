- name: Give the registry a Service
  kubewright.core.oc_service:
    name: registry
    namespace: "{{ project }}"
    selector:
      app: registry
    ports:
      - name: registry
        port: 5000
    session_affinity: ClientIP

- name: Read it
  kubewright.core.oc_service:
    name: registry
    namespace: "{{ project }}"
    state: list
  register: registry

- name: Show its address
  ansible.builtin.debug:
    var: registry.module_results.clusterip

- name: Delete it
  kubewright.core.oc_service:
    name: registry
    namespace: "{{ project }}"
    state: absent
