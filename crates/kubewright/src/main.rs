//! Manage Kubernetes and OpenShift from Ansible and the command line.

fn main() {}
