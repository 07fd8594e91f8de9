//! What a failed write means for the next step.

use kubewright_model::Object;
use kubewright_model::plan::{Strategy, Verb};

use super::Intent;
use crate::Error;

/// The server has no code for "this field cannot change", only these phrases.
const IMMUTABLE: [&str; 7] = [
    "immutable",
    "may not change",
    "cannot change",
    "may not be changed",
    "updates to statefulset spec",
    "Forbidden: updates to",
    "cannot be changed",
];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    /// The write may or may not have happened.
    LostReply,
    /// Somebody else created, changed or deleted the object since it was read.
    Conflict,
    /// The server has not caught up with a new namespace or CRD.
    Early,
    Immutable,
    Forbidden,
    NoNamespace,
    Final,
}

impl Refusal {
    pub fn of(error: &Error, verb: Verb, intent: &Intent) -> Refusal {
        if error.client().is_some_and(|source| source.outcome_unknown() && !source.is_timeout()) {
            return Refusal::LostReply;
        }
        let Some(refusal) = error.api() else { return Refusal::Final };
        let (message, details) = (&refusal.message, &refusal.status["details"]);
        let has_own_precondition = match &intent.strategy {
            Strategy::Delete(options) => {
                options.entries(&["preconditions"]).any(|(_, value)| !value.is_null())
            }
            _ => verb != Verb::Create && !intent.object.resource_version().is_empty(),
        };
        match refusal.code {
            403 if message.contains("error looking up service account")
                && message.contains("/default:") =>
            {
                Refusal::Early
            }
            403 => Refusal::Forbidden,
            404 if details["kind"] == "namespaces" && intent.object.kind() != "Namespace" => {
                Refusal::NoNamespace
            }
            404 if details["name"].is_blank() => Refusal::Early,
            404 if verb != Verb::Create => Refusal::Conflict,
            409 if has_own_precondition || conflicting_managers(error).next().is_some() => {
                Refusal::Final
            }
            409 => Refusal::Conflict,
            422 if IMMUTABLE.iter().any(|phrase| message.contains(phrase)) => Refusal::Immutable,
            _ => Refusal::Final,
        }
    }
}

/// The managers whose fields a server-side apply would have changed.
pub(super) fn conflicting_managers(error: &Error) -> impl Iterator<Item = &str> {
    let causes =
        error.api().into_iter().flat_map(|refusal| refusal.status.list(&["details", "causes"]));
    causes
        .filter(|cause| cause["reason"] == "FieldManagerConflict")
        .map(|cause| cause.text(&["message"]).split('"').nth(1).unwrap_or_default())
}
