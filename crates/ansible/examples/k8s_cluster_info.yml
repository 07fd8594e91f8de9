- name: Describe the cluster
  kubewright.core.k8s_cluster_info:
  register: cluster

- name: Say what it is
  ansible.builtin.debug:
    msg:
      - "{{ cluster.version.server.kubernetes.gitVersion }}"
      - "{{ 'with Routes' if 'route.openshift.io/v1' in cluster.apis else 'without Routes' }}"
