//! The modules of the kubewright.core Ansible collection.

pub mod connection;
pub mod generate;
pub mod spec;

/// Every module, the lookup and the filter.
pub fn specs() -> Vec<spec::Spec> {
    Vec::new()
}
