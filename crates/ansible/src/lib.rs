//! The modules of the kubewright.core Ansible collection.

pub mod spec;
