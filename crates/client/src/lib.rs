//! Connections to a Kubernetes API server.
//!
//! [`Settings`] and a [`Machine`] say where the cluster is and who we are. A [`Client`] sends
//! [`Request`]s there, and retries those that are safe to retry. It knows nothing of kinds.

mod auth;
pub mod backoff;
mod client;
mod config;
mod error;
mod fetch;
mod journal;
mod machine;
mod net;
mod observations;
mod request;
mod settings;
mod status;
mod tls;

pub use client::{Client, Watch};
pub use error::{ApiError, Error, Result};
pub use http::Method;
pub use machine::{Machine, is_content};
pub use request::{Reply, Request};
pub use secrecy::SecretString;
pub use settings::{Kubeconfig, Pem, Precedence, ProxyHeaders, Settings, Summary};
