//! From settings and kubeconfig files to one server and one user.

mod entries;
mod kubeconfig;
mod overrides;
mod section;
mod service_account;
mod source;

pub(crate) use kubeconfig::parse;
pub(crate) use overrides::resolve;

use serde_json::Value;

use crate::auth::User;
use crate::net::Endpoint;
use crate::tls::PemSource;

/// A cluster with a user for it, as a kubeconfig's context or a Pod's service account gives them.
pub(crate) struct Profile {
    pub cluster: Cluster,
    pub user: User,
    pub namespace: Option<String>,
    pub kubeconfig: Option<String>,
    pub context: Option<String>,
    /// Where it came from, for messages: `context "dev" of kubeconfig /home/me/.kube/config`.
    pub origin: String,
}

#[derive(Clone)]
pub(crate) struct Cluster {
    pub server: Endpoint,
    pub authority: Option<PemSource>,
    pub insecure: bool,
    pub server_name: Option<String>,
    pub proxy_url: Option<String>,
    pub no_compression: bool,
    /// What the cluster's entry has to tell an exec plugin.
    pub exec_config: Value,
}

impl Cluster {
    fn at(server: Endpoint) -> Self {
        Self {
            server,
            authority: None,
            insecure: false,
            server_name: None,
            proxy_url: None,
            no_compression: false,
            exec_config: Value::Null,
        }
    }
}
