- name: Have a Service to expose
  kubewright.core.k8s_service:
    name: shop
    namespace: "{{ project }}"
    ports:
      - name: http
        port: 80

- name: Expose it over HTTPS, and wait for a router to admit the Route
  kubewright.core.openshift_route:
    service: shop
    namespace: "{{ project }}"
    termination: edge
    tls:
      insecure_policy: redirect
    wait: true
  register: route

- name: Show its address
  ansible.builtin.debug:
    msg: https://{{ route.result.spec.host }}

- name: Send a tenth of the traffic to the next release, and keep TLS
  kubewright.core.openshift_route:
    service: shop
    namespace: "{{ project }}"
    weight: 90
    alternate_backends:
      - name: shop-next
        weight: 10

- name: Delete the Route
  kubewright.core.openshift_route:
    name: shop
    namespace: "{{ project }}"
    state: absent
