# Generated from crates/ansible. Do not edit.
action_groups:
  k8s: []
plugin_routing:
  modules: {}
requires_ansible: ">=2.16.0"
