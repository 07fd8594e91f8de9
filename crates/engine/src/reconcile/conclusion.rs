//! What the states before and after a write say about it.

use kubewright_model::plan::{self, Strategy};
use kubewright_model::{Object, change};
use serde_json::Value;

use super::{Action, Outcome, Target};
use crate::{Error, Result};

pub(super) fn conclude(target: &Target, before: Option<Value>, after: Option<Value>) -> Outcome {
    let strategy = &target.intent.strategy;
    let action = match (&before, &after) {
        (_, None) => Action::Absent,
        _ if strategy.is_delete() => Action::Deleted,
        (None, _) => Action::Created,
        (Some(was), Some(is)) if change::is_update(was, is, &target.resource, strategy) => {
            Action::Updated
        }
        _ => Action::Unchanged,
    };
    target.outcome(action, before.filter(|_| action != Action::Unchanged), after)
}

/// After a lost reply, most writes are simply planned again. These two kinds would be done twice that way.
pub(super) fn settled_after_doubt(
    target: &Target,
    before: &Option<Value>,
    live: &Option<Value>,
) -> Option<Result<Outcome>> {
    let was = before.as_ref()?;
    match (&target.intent.strategy, live) {
        (Strategy::Delete(_), Some(is)) if is.uid() == was.uid() => {
            is.is_terminating().then(|| Ok(conclude(target, before.clone(), live.clone())))
        }
        (Strategy::Delete(_), _) => Some(Ok(conclude(target, before.clone(), before.clone()))),
        (Strategy::JsonPatch { .. }, Some(is)) if change::differs(was, is) => {
            let planned =
                plan::plan(&target.resource, was, Some(was), &target.intent.strategy).ok()?.write?;
            let expected = planned.predict(Some(was)).ok()?;
            Some(if change::shows(is, was, &expected) {
                Ok(conclude(target, before.clone(), live.clone()))
            } else {
                Err(Error::about(
                    target.id.clone(),
                    "the reply to the patch was lost and the object has changed since, so it may or may not have been applied",
                ))
            })
        }
        _ => None,
    }
}
