# Generated from crates/ansible. Do not edit.
action_groups:
  k8s:
  - k8s
  - k8s_service
  - kubernetes
  - oc_service
  - openshift_k8s
  - openshift_route
  - trace
plugin_routing:
  modules:
    k8s:
      action_plugin: kubewright.core.k8s
    k8s_service:
      action_plugin: kubewright.core.k8s_service
    kubernetes:
      action_plugin: kubewright.core.kubernetes
    oc_service:
      action_plugin: kubewright.core.oc_service
    openshift_k8s:
      action_plugin: kubewright.core.openshift_k8s
    openshift_route:
      action_plugin: kubewright.core.openshift_route
    trace:
      action_plugin: kubewright.core.trace
requires_ansible: ">=2.16.0"
