# Generated from crates/ansible. Do not edit.
action_groups:
  k8s:
  - k8s
  - k8s_cluster_info
  - k8s_drain
  - k8s_info
  - k8s_json_patch
  - k8s_restart
  - k8s_rollback
  - k8s_scale
  - k8s_service
  - k8s_taint
  - kubernetes
  - oc_service
  - openshift_k8s
  - openshift_route
  - trace
plugin_routing:
  modules:
    k8s:
      action_plugin: kubewright.core.k8s
    k8s_cluster_info:
      action_plugin: kubewright.core.k8s_cluster_info
    k8s_drain:
      action_plugin: kubewright.core.k8s_drain
    k8s_info:
      action_plugin: kubewright.core.k8s_info
    k8s_json_patch:
      action_plugin: kubewright.core.k8s_json_patch
    k8s_restart:
      action_plugin: kubewright.core.k8s_restart
    k8s_rollback:
      action_plugin: kubewright.core.k8s_rollback
    k8s_scale:
      action_plugin: kubewright.core.k8s_scale
    k8s_service:
      action_plugin: kubewright.core.k8s_service
    k8s_taint:
      action_plugin: kubewright.core.k8s_taint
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
