//! Decisions about Kubernetes objects, with no I/O.
//!
//! Objects stay [`serde_json::Value`], because typed structs drop the fields that they do not know.

pub mod applyset;
pub mod change;
pub mod config_data;
pub mod export;
pub mod image_triggers;
mod json;
pub mod manifest;
pub mod node;
mod object;
pub mod order;
pub mod plan;
mod resource;
pub mod route;
pub mod secrets;
pub mod service;
mod shape;
pub mod trace;
pub mod wait;
pub mod workload;

pub use json::{overlay, scalar_text};
pub use object::{Identity, Object};
pub use resource::Resource;

/// The field manager of every write, unless the user names another. Clusters store it: never rename it.
pub const MANAGER: &str = "kubewright";

/// Why what the user asked for cannot be done.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A definition that was fitted to the live object, with what the user should hear about it.
#[derive(Debug, Default)]
pub struct Tailored {
    pub object: serde_json::Value,
    pub warnings: Vec<String>,
}

impl From<serde_json::Value> for Tailored {
    fn from(object: serde_json::Value) -> Self {
        Self { object, warnings: Vec::new() }
    }
}
