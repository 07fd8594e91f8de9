//! Errors: a cause, perhaps a hint, and what a caller may do next.

use std::fmt;

use http::StatusCode;
use serde_json::Value;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) kind: Kind,
    cause: String,
    hint: Option<String>,
    outcome_unknown: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Bad settings, a bad file or a reply that makes no sense. Trying again will not help.
    Invalid,
    /// The server's certificate was not accepted.
    Untrusted,
    /// The server provably did not take the request.
    Unsent,
    /// The connection broke after the request left.
    Interrupted,
    Timeout,
    Api(Box<ApiError>),
}

/// A reply with a status other than 2xx.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message} ({code} {})", self.phrase())]
pub struct ApiError {
    pub code: u16,
    /// The `reason` of the `Status`, such as `AlreadyExists`.
    pub reason: String,
    pub message: String,
    /// The `Status` object, or null when the reply was something else.
    pub status: Value,
}

impl ApiError {
    /// The HTTP phrase, such as `Not Found`.
    pub fn phrase(&self) -> &'static str {
        let status = StatusCode::from_u16(self.code).ok();
        status.and_then(|status| status.canonical_reason()).unwrap_or("Unknown Status")
    }
}

impl Error {
    pub(crate) fn new(kind: Kind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), hint: None, outcome_unknown: false }
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, cause)
    }

    /// Adds a sentence to the hint.
    pub(crate) fn with_hint(mut self, hint: impl fmt::Display) -> Self {
        self.hint = Some(match self.hint {
            Some(earlier) => format!("{earlier} {hint}"),
            None => hint.to_string(),
        });
        self
    }

    /// Puts what was being done in front of the cause.
    pub(crate) fn during(mut self, activity: impl fmt::Display) -> Self {
        self.cause = format!("{activity}: {}", self.cause);
        self
    }

    pub(crate) fn with_unknown_outcome(mut self) -> Self {
        self.outcome_unknown = true;
        self
    }

    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub fn api(&self) -> Option<&ApiError> {
        match &self.kind {
            Kind::Api(error) => Some(error),
            _ => None,
        }
    }

    pub fn code(&self) -> Option<u16> {
        self.api().map(|error| error.code)
    }

    /// A real write that may or may not have happened. Only reading the object can tell.
    pub fn outcome_unknown(&self) -> bool {
        self.outcome_unknown
    }

    /// Whether the same request may well succeed later.
    pub fn is_transient(&self) -> bool {
        match &self.kind {
            Kind::Invalid | Kind::Untrusted => false,
            Kind::Unsent | Kind::Interrupted | Kind::Timeout => true,
            // Server-side apply answers 500 for an unknown or mistyped field.
            Kind::Api(error) if error.message.starts_with("failed to create typed") => false,
            Kind::Api(error) => matches!(error.code, 429 | 500 | 502..),
        }
    }

    /// Whether `KUBEWRIGHT_REQUEST_TIMEOUT` passed.
    pub fn is_timeout(&self) -> bool {
        matches!(self.kind, Kind::Timeout)
    }
}

impl From<ApiError> for Error {
    fn from(error: ApiError) -> Self {
        let cause = error.to_string();
        Self::new(Kind::Api(Box::new(error)), cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hint {
            Some(hint) => write!(f, "{}. {hint}", self.cause.trim_end_matches('.')),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// The innermost cause of a library's error, which is the one that tells a user something.
pub(crate) fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
