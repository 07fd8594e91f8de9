//! Definitions that were read from a server, as by `kubectl get -o yaml` or `k8s_info`.

use serde_json::Value;

use crate::plan::{LAST_APPLIED, Strategy};
use crate::workload::history::REVISION;
use crate::{Object, Resource};

const ANNOTATIONS: [&str; 2] = ["metadata", "annotations"];

/// Removes what the server wrote, so that an export equals a clean definition.
///
/// A `resourceVersion` with no `uid` beside it was put there on purpose, and stays as a precondition.
pub fn clean(object: &mut Value) {
    if !object.uid().is_empty() {
        object.unset(&["status"]);
        for field in ["uid", "resourceVersion", "deletionTimestamp", "deletionGracePeriodSeconds"] {
            object.unset(&["metadata", field]);
        }
        if let Some(Value::Object(map)) = object.at_mut(&ANNOTATIONS) {
            map.retain(|key, _| key != LAST_APPLIED && key != REVISION);
        }
        if object.at(&ANNOTATIONS).is_blank() {
            object.unset(&ANNOTATIONS);
        }
    }
    for field in ["managedFields", "generation", "selfLink"] {
        object.unset(&["metadata", field]);
    }
    // Generators write `creationTimestamp: null`, which other tools keep in the last-applied annotation.
    if !object.at(&["metadata", "creationTimestamp"]).is_null() {
        object.unset(&["metadata", "creationTimestamp"]);
    }
}

/// As [`clean`], unless the definition is an edited copy of `live`. That keeps its version as a precondition,
/// so that it cannot undo what another wrote since it was read, and whatever else the write would lose.
pub fn clean_for(
    definition: &mut Value,
    live: Option<&Value>,
    resource: &Resource,
    strategy: &Strategy,
) {
    let is_copy = live.is_some_and(|live| !live.uid().is_empty() && live.uid() == definition.uid());
    let kept = [
        (&["metadata", "resourceVersion"][..], true),
        (&["status"], !resource.separate_status),
        (&["metadata", "annotations", LAST_APPLIED], *strategy == Strategy::Replace),
    ]
    .map(|(path, keep)| (path, (is_copy && keep).then(|| definition.at(path).clone())));
    clean(definition);
    kept.into_iter().for_each(|(path, value)| definition.set_given(path, value));
}
