//! The fields that a server-side apply removes, for when the server cannot be asked.

use serde_json::Value;

use super::ownership::{is_apply_by, managers, step_into, steps};
use crate::Object;

/// Removes from `object` what only `manager`'s last apply owns, and `desired` no longer has.
pub fn remove_released(object: &mut Value, desired: &Value, manager: &str) {
    let (ours, others): (Vec<_>, Vec<_>) =
        managers(object).iter().cloned().partition(|entry| is_apply_by(entry, manager));
    let others: Vec<_> = others.iter().map(|entry| &entry["fieldsV1"]).collect();
    ours.iter().for_each(|entry| release(object, desired, &entry["fieldsV1"], &others));
}

fn release(object: &mut Value, desired: &Value, owned: &Value, others: &[&Value]) {
    for (step, owned) in steps(owned) {
        let Some(stored) = step_into(object, step) else { continue };
        let index = object.list(&[]).iter().position(|entry| std::ptr::eq(entry, stored));
        let wanted = step_into(desired, step);
        let others: Vec<_> = others.iter().filter_map(|set| set.get(step)).collect();
        let goes = wanted.is_none() && others.is_empty();
        let (wanted, field) = (wanted.unwrap_or(&Value::Null), &step["f:".len()..]);
        match (&mut *object, index) {
            (Value::Array(entries), Some(index)) if goes => drop(entries.remove(index)),
            (Value::Array(entries), Some(index)) => {
                release(&mut entries[index], wanted, owned, &others)
            }
            _ if goes => drop(object.unset(&[field])),
            _ => release(&mut object[field], wanted, owned, &others),
        }
    }
}
