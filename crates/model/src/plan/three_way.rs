//! Client-side apply: a merge patch from the last definition, the new one and the live object.

use serde_json::{Map, Value};

use super::{PatchType, Verb, Write, last_applied, normalized};
use crate::json::drop_nulls;
use crate::service::{self, PortPolicy};
use crate::shape::{Nature, Shape};
use crate::{Invalid, Object};

pub(super) fn plan(
    mut desired: Value,
    definition: &Value,
    live: &Value,
    warnings: &mut Vec<String>,
) -> Result<Option<Write>, Invalid> {
    let mut last = last_definition(live);
    desired.unset(&last_applied::PATH);
    // `annotations: null` would remove our own record along with the rest.
    if desired.at(&last_applied::PATH[..2]).is_blank() {
        desired.unset(&last_applied::PATH[..2]);
    }
    warnings.extend(service::unlisted(&desired, live, &last));
    service::fit(&mut desired, live, PortPolicy::KeepUnlisted(&last));
    if desired.is("", "Service") && !desired.at(&["spec", "ports"]).is_null() {
        // Fitting paired the ports by name, and its list is final.
        last.unset(&["spec", "ports"]);
    }
    let mut patch = Value::from(diff_maps(&last, &desired, live, Shape::of(live))?);
    last_applied::record(&mut patch, definition, Some(live));
    Ok((!patch.is_blank()).then(|| Write {
        depends_on_live: true,
        ..Write::new(Verb::Patch(PatchType::Merge), patch)
    }))
}

/// What the last apply set, less the fields that only identify the object.
pub(super) fn last_definition(live: &Value) -> Value {
    let mut last = normalized(&last_applied::read(live));
    for field in [
        "namespace",
        "resourceVersion",
        "uid",
        "creationTimestamp",
        "generation",
        "managedFields",
        "selfLink",
    ] {
        last.unset(&["metadata", field]);
    }
    if last["status"] != live["status"] {
        last.unset(&["status"]);
    }
    last.unset(&last_applied::PATH);
    last
}

/// The merge patch that removes what `last` set and `desired` does not, and sets what differs from `live`.
pub(super) fn diff_maps(
    last: &Value,
    desired: &Value,
    live: &Value,
    shape: &Shape,
) -> Result<Map<String, Value>, Invalid> {
    let mut patch = Map::new();
    for (key, was) in last.entries(&[]).filter(|(key, _)| desired.get(key).is_none()) {
        if let Some(removal) = removal(was, &live[key], shape.field(key)) {
            patch.insert(key.clone(), removal);
        }
    }
    for (key, wanted) in desired.entries(&[]) {
        let (current, shape) = (&live[key], shape.field(key));
        let change = match (wanted, current) {
            (Value::Object(_), Value::Object(_)) => {
                Some(Value::from(diff_maps(&last[key], wanted, current, shape)?))
                    .filter(|inner| !inner.is_blank())
            }
            (Value::Array(entries), Value::Array(stored)) => {
                let merged = merge_list(key, &last[key], entries, stored, shape)?.into();
                (!shape.stores_as(&merged, current)).then_some(merged)
            }
            _ => (!shape.stores_as(wanted, current)).then(|| wanted.clone()),
        };
        patch.extend(change.map(|change| (key.clone(), change)));
    }
    Ok(patch)
}

/// The patch that takes out of `live` what `last` put in, and leaves what others added.
fn removal(last: &Value, live: &Value, shape: &Shape) -> Option<Value> {
    let remainder = match (last, live) {
        (Value::Null, _) | (_, Value::Null) => return None,
        (Value::Object(fields), Value::Object(stored)) if shape.nature != Nature::OnePiece => {
            let patch: Map<_, _> = fields
                .iter()
                .filter_map(|(key, was)| {
                    Some((key.clone(), removal(was, &live[key], shape.field(key))?))
                })
                .collect();
            if stored.keys().all(|key| patch.get(key).is_some_and(Value::is_null)) {
                return Some(Value::Null);
            }
            return (!patch.is_empty()).then(|| patch.into());
        }
        (Value::Array(entries), Value::Array(stored)) if shape.merge_key().is_some() => {
            stored.iter().filter(|entry| shape.twin(entry, entries).is_none()).cloned().collect()
        }
        _ => Value::Null,
    };
    Some(if remainder.is_blank() { Value::Null } else { remainder })
        .filter(|remainder| remainder != live)
}

fn merge_list(
    field: &str,
    last: &Value,
    desired: &[Value],
    live: &[Value],
    shape: &Shape,
) -> Result<Vec<Value>, Invalid> {
    // The first apply that names a list takes it over whole.
    let (named_before, last) = (last.is_array(), last.list(&[]));
    if field == "finalizers" {
        let kept = live.iter().filter(|name| desired.contains(name) || !last.contains(name));
        return Ok(kept
            .chain(desired.iter().filter(|name| !live.contains(name)))
            .cloned()
            .collect());
    }
    let Some(key) = shape.merge_key().filter(|_| named_before) else {
        return Ok(desired.to_vec());
    };
    let mut merged = Vec::new();
    for entry in desired {
        if shape.key_of(entry).is_none() {
            return Err(Invalid(format!(
                "an entry of {field} has no {key}, by which apply pairs it with the live one"
            )));
        }
        let repeated = shape.twin(entry, desired).is_some_and(|first| !std::ptr::eq(first, entry));
        let mut result = entry.clone();
        if let (Some(was), Some(current), false) =
            (shape.twin(entry, last), shape.twin(entry, live), repeated)
        {
            result = current.clone();
            json_patch::merge(&mut result, &diff_maps(was, entry, current, shape)?.into());
        }
        drop_nulls(&mut result, true);
        merged.push(result);
    }
    // Entries of others keep their places: a variable may refer to one before it, and moving one restarts Pods.
    for (index, entry) in live.iter().enumerate() {
        if shape.twin(entry, last).is_none() && shape.twin(entry, desired).is_none() {
            let follows_all =
                live[index..].iter().all(|later| shape.twin(later, desired).is_none());
            merged.insert(
                if follows_all { merged.len() } else { index.min(merged.len()) },
                entry.clone(),
            );
        }
    }
    Ok(merged)
}
