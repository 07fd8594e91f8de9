- name: Have a Service whose Pods do not exist yet
  kubewright.core.k8s_service:
    name: checkout
    namespace: "{{ project }}"
    selector:
      app: checkout
    ports:
      - port: 80

- name: Follow it to its Pods
  kubewright.core.trace:
    service: checkout
    namespace: "{{ project }}"
  register: path

- name: Say what is broken, and how to fix it
  ansible.builtin.debug:
    msg: "{{ item.object }}: {{ item.message }}. To fix it, {{ item.fix }}."
  loop: "{{ path.problems }}"
  when: not path.whole
