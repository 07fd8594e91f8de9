//! Playbooks match the phrases of community.okd's errors, which name options that only the module has.

use crate::Invalid;

#[derive(Debug, Default, Clone, Copy)]
pub enum Wording {
    /// The cause alone.
    #[default]
    Plain,
    /// The original module's phrase, then the cause.
    Module,
}

impl Wording {
    pub(super) fn refusal(self, phrase: &str, cause: &str) -> Invalid {
        match self {
            Self::Plain => Invalid::new(cause),
            Self::Module => Invalid(format!("{phrase}: {cause}")),
        }
    }
}
