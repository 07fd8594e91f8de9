//! The modules of the kubewright.core Ansible collection.
//!
//! The action plugin sends one task as JSON on standard input, and reads its result from standard output.

mod call;
pub mod connection;
pub mod generate;
mod invocation;
mod modules;
mod options;
mod report;
mod selection;
mod serve;
pub mod spec;
mod task;

pub use modules::specs;
pub use serve::{serve_attended, serve_detached};
