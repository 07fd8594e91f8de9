//! The modules of the kubewright.core Ansible collection.
