//! What a task or a command line says about the connection.

use std::path::PathBuf;

use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;

/// Each field that is set overrides the kubeconfig.
#[derive(Clone, Default)]
pub struct Settings {
    pub kubeconfig: Option<Kubeconfig>,
    pub context: Option<String>,
    pub host: Option<String>,
    pub api_key: Option<SecretString>,
    pub username: Option<String>,
    pub password: Option<SecretString>,
    pub validate_certs: Option<bool>,
    pub ca_cert: Option<Pem>,
    pub client_cert: Option<Pem>,
    pub client_key: Option<Pem>,
    pub proxy: Option<String>,
    pub no_proxy: Option<String>,
    pub proxy_headers: ProxyHeaders,
    /// Write refreshed OIDC tokens back to the kubeconfig.
    pub persist_config: bool,
    pub impersonate_user: Option<String>,
    pub impersonate_groups: Vec<String>,
    pub user_agent: Option<String>,
    /// Use `host` and these settings alone, and read no kubeconfig.
    pub standalone: bool,
    pub precedence: Precedence,
}

/// Secrets have no equality of their own. The pattern names every field, so none can be forgotten.
impl PartialEq for Settings {
    fn eq(&self, other: &Settings) -> bool {
        fn essence(settings: &Settings) -> impl PartialEq {
            let Settings {
                kubeconfig,
                context,
                host,
                api_key,
                username,
                password,
                validate_certs,
                ca_cert,
                client_cert,
                client_key,
                proxy,
                no_proxy,
                proxy_headers:
                    ProxyHeaders { proxy_basic_auth, basic_auth, user_agent: proxy_agent },
                persist_config,
                impersonate_user,
                impersonate_groups,
                user_agent,
                standalone,
                precedence,
            } = settings;
            let secrets = [api_key, password, proxy_basic_auth, basic_auth];
            (
                secrets.map(|secret| secret.as_ref().map(ExposeSecret::expose_secret)),
                [
                    context,
                    host,
                    username,
                    proxy,
                    no_proxy,
                    proxy_agent,
                    impersonate_user,
                    user_agent,
                ],
                [ca_cert, client_cert, client_key],
                (
                    kubeconfig,
                    validate_certs,
                    persist_config,
                    impersonate_groups,
                    standalone,
                    precedence,
                ),
            )
        }
        essence(self) == essence(other)
    }
}

impl PartialEq for Pem {
    fn eq(&self, other: &Pem) -> bool {
        match (self, other) {
            (Pem::File(one), Pem::File(other)) => one == other,
            (Pem::Text(one), Pem::Text(other)) => one.expose_secret() == other.expose_secret(),
            _ => false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Kubeconfig {
    /// One path, or several joined by `:`.
    Paths(String),
    Inline(Value),
}

/// Certificates or a key.
#[derive(Clone, Debug)]
pub enum Pem {
    File(PathBuf),
    /// PEM text, or the same in base64.
    Text(SecretString),
}

#[derive(Clone, Debug, Default)]
pub struct ProxyHeaders {
    /// `user:password`, for the `Proxy-Authorization` header.
    pub proxy_basic_auth: Option<SecretString>,
    /// `user:password`, for the `Authorization` header that the proxy sees.
    pub basic_auth: Option<SecretString>,
    pub user_agent: Option<String>,
}

/// Whose habits decide between several sources of configuration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precedence {
    /// A kubeconfig beats the Pod's service account, and the first `current-context` wins.
    #[default]
    Kubectl,
    /// The service account beats a kubeconfig that the task does not name, and among files that
    /// it does name the last `current-context` wins. Existing playbooks rely on both.
    Modules,
}

/// How a client is connected. It holds no secret.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Summary {
    pub host: String,
    pub username: Option<String>,
    pub proxy: Option<String>,
    pub cert_file: Option<String>,
    pub ssl_ca_cert: Option<String>,
    pub verify_ssl: bool,
    pub kubeconfig: Option<String>,
    pub context: Option<String>,
}
