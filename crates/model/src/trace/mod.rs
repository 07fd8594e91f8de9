//! Why traffic does, or does not, get from a Route through its Services to their Pods.
//!
//! The diagnosis rests on the objects alone. Nothing is dialled.

mod certificate;
mod endpoints;
mod link;
mod nearest;
pub mod pod;
mod ports;
mod route;
mod service;
mod start;

use std::time::SystemTime;

use serde_json::Value;

pub use endpoints::SERVICE_LABEL;
pub use link::{Code, Link, Problem, State, Trace};
pub use route::{backends, serving};
pub use service::selector_of;
pub use start::Start;

/// The objects of one namespace that a trace can pass through. Unrelated ones are ignored, except
/// to suggest what a wrong name or selector may have meant.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub namespace: String,
    pub services: Vec<Value>,
    pub slices: Vec<Value>,
    /// `None` if the user may not list them. The slices still tell which are ready.
    pub pods: Option<Vec<Value>>,
    pub external_certificate: ExternalCertificate,
    pub now: SystemTime,
}

/// The Secret that a Route's `tls.externalCertificate` names.
#[derive(Clone, Debug)]
pub enum ExternalCertificate {
    Found(Value),
    Missing,
    Forbidden,
}

pub fn route(route: &Value, around: &Surroundings) -> Link {
    Link { namespace: Some(around.namespace.clone()), ..route::trace(route, around) }
}

pub fn service(name: &str, around: &Surroundings) -> Link {
    let link = service::trace(name, service::Entry::Direct, around);
    Link { namespace: Some(around.namespace.clone()), ..link }
}

/// A port's name or number.
fn port_text(port: &Value) -> String {
    crate::scalar_text(port).unwrap_or_default()
}
