//! What can go wrong. Playbooks match on the first words of these messages, so those stay as they are.

use std::fmt;
use std::time::Duration;

use kubewright_client::ApiError;
use kubewright_model::{Identity, Invalid, route};
use serde_json::Value;

use crate::Outcome;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Retrieve,
    Create,
    Patch,
    Apply,
    Replace,
    Delete,
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Step::Retrieve => "Failed to retrieve requested object",
            Step::Create => "Failed to create object",
            Step::Patch => "Failed to patch object",
            Step::Apply => "Failed to apply object",
            Step::Replace => "Failed to replace object",
            Step::Delete => "Failed to delete object",
        })
    }
}

/// May echo a secret: show it only through [`crate::Engine::redact`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Client(#[from] kubewright_client::Error),
    #[error(transparent)]
    Input(#[from] Invalid),
    #[error("{object}: {cause}")]
    Object { object: Box<Identity>, cause: Invalid },
    #[error("{step}: {object}: {source}{}", hint(object, source))]
    Request { step: Step, object: Box<Identity>, source: Box<kubewright_client::Error> },
    #[error("{object} was not found")]
    Missing { object: Box<Identity> },
    #[error(
        "Failed to find exact match for {api_version}.{kind} by [kind, name, singularName, shortNames]: {}",
        unknown_kind(api_version, kind, served_as)
    )]
    UnknownKind { api_version: String, kind: String, served_as: Option<String> },
    #[error("{}", unmet(.0))]
    Wait(Box<Unmet>),
}

/// A wait that ended without reaching its goal.
#[derive(Debug)]
pub struct Unmet {
    pub object: Identity,
    /// Completes "waiting for it to ...".
    pub goal: String,
    pub seen: String,
    /// Otherwise the object can never get there.
    pub timed_out: bool,
    pub waited: Duration,
    pub last: Option<Value>,
}

impl Error {
    pub fn invalid(cause: impl ToString) -> Error {
        Error::Input(Invalid::new(cause))
    }

    pub fn about(object: Identity, cause: impl ToString) -> Error {
        Error::Object { object: Box::new(object), cause: Invalid::new(cause) }
    }

    pub fn request(step: Step, object: Identity, source: kubewright_client::Error) -> Error {
        Error::Request { step, object: Box::new(object), source: Box::new(source) }
    }

    pub fn client(&self) -> Option<&kubewright_client::Error> {
        match self {
            Error::Client(source) => Some(source),
            Error::Request { source, .. } => Some(source),
            _ => None,
        }
    }

    /// The server's refusal, if that is what this is.
    pub fn api(&self) -> Option<&ApiError> {
        self.client()?.api()
    }

    pub fn code(&self) -> Option<u16> {
        self.client()?.code()
    }

    /// The server is out of reach or refuses the login, so every other object would fail too.
    pub fn is_fatal(&self) -> bool {
        self.client()
            .is_some_and(|source| source.code().map_or(source.is_transient(), |code| code == 401))
    }
}

fn hint(object: &Identity, source: &kubewright_client::Error) -> String {
    let refusal = source.api().filter(|_| object.group == route::GROUP);
    refusal
        .and_then(|refusal| route::hint(&refusal.message))
        .map(|hint| format!(" {hint}"))
        .unwrap_or_default()
}

fn unknown_kind(api_version: &str, kind: &str, served_as: &Option<String>) -> String {
    match served_as {
        Some(other) => format!("the server has {kind} only as {other}. Use that apiVersion"),
        None if api_version == route::API_VERSION => {
            "the cluster has no Route API. Is it an OpenShift cluster?".into()
        }
        None => {
            "the server has no such kind. Check its spelling, and that its CRD is installed".into()
        }
    }
}

fn unmet(unmet: &Unmet) -> String {
    let Unmet { object, goal, seen, waited, .. } = unmet;
    if unmet.timed_out {
        let (kind, name, seconds) = (&object.kind, &object.name, waited.as_secs());
        format!(
            "\"{kind}\" \"{name}\": Timed out waiting on resource to {goal}, after {seconds} s. Last seen: {seen}"
        )
    } else {
        format!("{object} will not {goal}: {seen}")
    }
}

/// An error, and what was done to the object before it.
#[derive(Debug)]
pub struct Failure {
    pub error: Error,
    pub done: Option<Box<Outcome>>,
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure { error: error.into(), done: None }
    }
}
