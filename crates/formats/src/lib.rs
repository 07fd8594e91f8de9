//! Readers for the text formats that kubewright accepts. Nothing here does I/O.

pub mod certificate;
pub mod field_path;
pub mod jsonpath;
pub mod limits;
pub mod port;
pub mod quantity;
pub mod selector;
pub mod text;
pub mod yaml;

/// A short expression, such as a selector or a path, that does not parse.
#[derive(Clone, Debug, thiserror::Error)]
#[error("invalid {what} {text:?}: {cause}")]
pub struct SyntaxError {
    what: &'static str,
    text: String,
    cause: String,
}

impl SyntaxError {
    fn new(what: &'static str, text: &str, cause: impl Into<String>) -> Self {
        Self { what, text: text.chars().take(200).collect(), cause: cause.into() }
    }
}
