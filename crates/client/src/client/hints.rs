//! Tells a user which configuration led to a failure.

use crate::Error;
use crate::auth::{Credential, Login};
use crate::config::Profile;
use crate::error::Kind;

pub struct Hints {
    /// Where the server's address came from.
    server: Option<String>,
    /// Who we were to it.
    user: String,
    basic: bool,
}

impl Hints {
    pub fn new(profile: &Profile) -> Self {
        let Profile { user, context, origin, .. } = profile;
        let mut who = match context {
            _ if user.is_anonymous() => {
                format!("No credentials were sent: {origin} comes with none")
            }
            Some(context) => {
                format!("The credentials came from {}, in context {context:?}", user.origin)
            }
            None => format!("The credentials came from {}", user.origin),
        };
        if let Some(name) = &user.impersonation.user {
            who += &format!(", and the request impersonated {name:?}");
        }
        Self {
            server: context.as_ref().map(|_| format!("The connection was set up from {origin}.")),
            user: who + ".",
            basic: matches!(user.login, Login::Basic { .. }),
        }
    }

    pub fn add(&self, error: Error, credential: &Credential) -> Error {
        match (error.code(), &self.server) {
            (Some(401 | 403), _) => self.add_user(error, credential),
            (None, Some(server)) if !matches!(error.kind, Kind::Interrupted) => {
                error.with_hint(server)
            }
            _ => error,
        }
    }

    fn add_user(&self, error: Error, credential: &Credential) -> Error {
        // A server without basic authentication takes the request for an anonymous one.
        let unknown = error.code() == Some(401) || error.cause().contains("system:anonymous");
        let error = error.with_hint(&self.user);
        match credential.identity.as_ref().and_then(|identity| identity.expired.as_ref()) {
            Some(date) => {
                error.with_hint(format_args!("The client certificate expired on {date}."))
            }
            None if unknown && self.basic => {
                error.with_hint("Current API servers accept no passwords, so use a token.")
            }
            None => error,
        }
    }
}
