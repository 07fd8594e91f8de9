//! The annotation in which a three-way apply remembers its definition. kubectl and kubernetes.core share it.

use serde_json::Value;

use crate::Object;
use crate::json::{as_go_writes, as_python_writes, drop_nulls};

pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
pub(super) const PATH: [&str; 3] = ["metadata", "annotations", LAST_APPLIED];

/// The definition of the last apply, or null.
pub(super) fn read(live: &Value) -> Value {
    live.annotation(LAST_APPLIED)
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_default()
}

/// Sets the annotation on `target`, unless the live one says the same. An object keeps the format that it has.
pub(super) fn record(target: &mut Value, definition: &Value, live: Option<&Value>) {
    if live.is_some_and(|live| essence(read(live)) == essence(definition.clone())) {
        return;
    }
    let mut definition = definition.clone();
    definition.unset(&PATH);
    // Only kubectl ends it with a newline.
    let text = if live
        .and_then(|live| live.annotation(LAST_APPLIED))
        .is_some_and(|text| text.ends_with('\n'))
    {
        definition.set(
            &PATH[..2],
            Value::from(definition.at(&PATH[..2]).as_object().cloned().unwrap_or_default()),
        );
        as_go_writes(&definition) + "\n"
    } else {
        as_python_writes(&definition)
    };
    target.set(&PATH, text);
}

/// A definition less what the tools record differently.
fn essence(mut definition: Value) -> Value {
    // A null set nothing, and kubernetes.core records one for each option that a task omits.
    drop_nulls(&mut definition, false);
    definition.unset(&PATH);
    definition.unset(&["metadata", "namespace"]);
    definition.unset(&["metadata", "resourceVersion"]);
    if definition.at(&PATH[..2]).is_blank() {
        definition.unset(&PATH[..2]);
    }
    definition
}
