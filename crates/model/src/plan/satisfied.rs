//! The proof that a patch would change nothing. It may doubt, but must never be wrong.

use serde_json::Value;

use crate::Object;
use crate::shape::Shape;

/// `lists_merge` says that the server pairs the entries of keyed lists, as it does for a strategic patch.
pub(super) fn satisfies(desired: &Value, live: &Value, shape: &Shape, lists_merge: bool) -> bool {
    // The one struct that a strategic patch replaces whole.
    let selector = ["spec", "selector"];
    let replaced = desired.is("policy", "PodDisruptionBudget") && !desired.at(&selector).is_null();
    (!replaced || desired.at(&selector) == live.at(&selector))
        && holds(desired, live, shape, lists_merge)
}

fn holds(desired: &Value, live: &Value, shape: &Shape, lists_merge: bool) -> bool {
    match (desired, live) {
        (Value::Object(fields), Value::Object(stored)) => {
            fields.iter().all(|(key, value)| match stored.get(key) {
                Some(current) => {
                    !value.is_null() && holds(value, current, shape.field(key), lists_merge)
                }
                // A directive such as `$retainKeys` is never stored, so it ends the proof here.
                None => shape.field(key).stores_as(value, &Value::Null),
            })
        }
        (Value::Array(entries), Value::Array(stored))
            if lists_merge && shape.merge_key().is_some() =>
        {
            // A patch puts the entries that it names in its own order, and leaves the others where they are.
            let mut rest = stored.iter();
            desired == live
                || entries.iter().all(|entry| {
                    shape.twin(entry, stored).is_some_and(|twin| {
                        !shape.repeats(entry, stored)
                            && rest.any(|next| std::ptr::eq(next, twin))
                            && holds(entry, twin, shape, lists_merge)
                    })
                })
        }
        _ => shape.stores_as(desired, live),
    }
}
