//! Who we are to the server.

mod authenticator;
mod exec;
mod impersonation;
mod oidc;
mod token_store;

pub(crate) use authenticator::{Authenticator, Credential};
pub(crate) use exec::Exec;
pub(crate) use impersonation::Impersonation;
pub(crate) use oidc::Oidc;

use std::path::PathBuf;

use secrecy::{ExposeSecret, SecretString};

use crate::tls::PemSource;

#[derive(Clone, Default)]
pub(crate) struct User {
    pub login: Login,
    /// A client certificate and its key.
    pub certificate: Option<(PemSource, PemSource)>,
    pub impersonation: Impersonation,
    /// Where the credentials came from, for messages.
    pub origin: String,
}

#[derive(Clone, Default)]
pub(crate) enum Login {
    #[default]
    None,
    Token(SecretString),
    TokenFile(PathBuf),
    Basic {
        username: String,
        password: SecretString,
    },
    Exec(Exec),
    Oidc(Box<Oidc>),
}

impl User {
    pub fn is_anonymous(&self) -> bool {
        matches!(self.login, Login::None) && self.certificate.is_none()
    }
}

impl Login {
    /// From `user:password`.
    pub fn basic(login: &SecretString) -> Self {
        let (username, password) = login.expose_secret().split_once(':').unwrap_or_default();
        Self::Basic { username: username.into(), password: password.into() }
    }
}
