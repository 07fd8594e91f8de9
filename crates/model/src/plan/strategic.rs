//! A strategic merge patch, worked out here for when the server cannot be asked or would get it wrong.

use serde_json::{Value, json};

use crate::json::drop_nulls;
use crate::shape::{Shape, UNKNOWN};
use crate::{Object, Resource};

pub(super) fn replace_directive() -> Value {
    json!({ "$patch": "replace" })
}

pub(super) fn is_directive(entry: &Value) -> bool {
    entry.get("$patch").is_some()
}

/// The named entries in their order, each made by `update` if it has a live twin. Order matters to variables and
/// init containers, so every other live entry stays after the one that it followed.
pub(super) fn combine(
    live: &[Value],
    named: &[Value],
    shape: &Shape,
    update: impl Fn(&Value, &Value) -> Value,
) -> Vec<Value> {
    let (mut twins, mut followers) = (vec![None; named.len()], vec![Vec::new(); named.len()]);
    let (mut entries, mut last_paired) = (Vec::new(), None);
    for entry in live {
        let Some(key) = shape.twin(entry, named).map(|twin| shape.key_of(twin)) else {
            last_paired.map_or(&mut entries, |index| &mut followers[index]).push(entry.clone());
            continue;
        };
        // Entries that repeat a key pair off in turn.
        let is_free =
            |index: &usize| twins[*index].is_none() && shape.key_of(&named[*index]) == key;
        if let Some(index) = (0..named.len()).find(is_free) {
            (twins[index], last_paired) = (Some(entry), Some(index));
        }
    }
    for ((entry, twin), followers) in named.iter().zip(twins).zip(followers) {
        entries.push(twin.map_or_else(|| entry.clone(), |twin| update(twin, entry)));
        entries.extend(followers);
    }
    entries.retain(|entry| entry["$patch"] != "delete");
    entries.iter_mut().for_each(|entry| drop_nulls(entry, true));
    entries
}

pub(super) fn merge_entries(live: &[Value], named: &[Value], shape: &Shape) -> Vec<Value> {
    combine(live, named, shape, |twin, entry| merge(twin, entry, shape))
}

/// What a strategic patch does, as far as [`Shape`] knows.
pub(super) fn predict(live: &Value, patch: &Value) -> Value {
    merge(live, patch, if Resource::is_stable(live) { Shape::of(live) } else { &UNKNOWN })
}

fn merge(live: &Value, patch: &Value, shape: &Shape) -> Value {
    match patch {
        Value::Object(fields) => {
            let mut merged = live.as_object().cloned().unwrap_or_default();
            for (key, value) in fields {
                match value {
                    Value::Null => merged.remove(key),
                    empty
                        if empty.is_blank() && !merged.contains_key(key) && !empty.is_string() =>
                    {
                        None
                    }
                    _ => merged.insert(key.clone(), merge(&live[key], value, shape.field(key))),
                };
            }
            merged.into()
        }
        Value::Array(entries) if entries.contains(&replace_directive()) => {
            entries.iter().filter(|entry| !is_directive(entry)).cloned().collect()
        }
        Value::Array(entries) if shape.merge_key().is_some() => {
            merge_entries(live.list(&[]), entries, shape).into()
        }
        _ if shape.stores_as(patch, live) => live.clone(),
        _ => patch.clone(),
    }
}
