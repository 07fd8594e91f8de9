//! What counts as a change, and how one is shown.

use serde_json::{Map, Value, json};

use crate::plan::Strategy;
use crate::shape::Shape;
use crate::{Object, Resource, secrets};

const BOOKKEEPING: [&str; 3] = ["managedFields", "resourceVersion", "generation"];

/// Whether a write that led from `before` to `after` counts as a change.
pub fn is_update(before: &Value, after: &Value, resource: &Resource, strategy: &Strategy) -> bool {
    differs(before, after)
        // Without a subresource of its own, `status` is a field like any other.
        || !resource.separate_status && before["status"] != after["status"]
        || matches!(strategy, Strategy::ServerSide { .. }) && ownership_differs(before, after)
}

/// Whether two states of an object differ outside `status` and the server's bookkeeping.
pub fn differs(before: &Value, after: &Value) -> bool {
    let differ_at = |path: &[&str], ignored: &[&str]| {
        let significant = |object| {
            Value::entries(object, path).filter(|(key, _)| !ignored.contains(&key.as_str()))
        };
        !significant(before).eq(significant(after))
    };
    differ_at(&[], &["status", "metadata"]) || differ_at(&["metadata"], &BOOKKEEPING)
}

/// Whether `object` shows every change that leads from `before` to `expected`, whatever else has changed.
pub fn shows(object: &Value, before: &Value, expected: &Value) -> bool {
    match (before, expected) {
        _ if before == expected => true,
        (Value::Object(old), Value::Object(new)) => old
            .keys()
            .chain(new.keys())
            .all(|key| shows(&object[key], &before[key], &expected[key])),
        // The server may have added defaults to what is new.
        (_, Value::Object(new)) => {
            new.iter().all(|(key, value)| shows(&object[key], &Value::Null, value))
        }
        (_, Value::Array(new)) => {
            let stored = object.list(&[]);
            stored.len() == new.len()
                && (0..new.len()).all(|index| shows(&stored[index], &before[index], &new[index]))
        }
        _ => object == expected,
    }
}

/// Whether any field has another owner.
fn ownership_differs(before: &Value, after: &Value) -> bool {
    let owners = |object: &Value| {
        let entries = object.list(&["metadata", "managedFields"]).iter();
        let mut owners: Vec<_> = entries
            .filter(|entry| entry["subresource"] != "status")
            .map(|entry| (entry, owned_fields(entry)))
            .filter(|(_, fields)| !fields.is_blank())
            .map(|(entry, fields)| {
                json!([entry["manager"], entry["operation"], fields]).to_string()
            })
            .collect();
        owners.sort();
        owners
    };
    owners(before) != owners(after)
}

/// The server records `annotations: {}` as owned only once the object has annotations, which is no change.
fn owned_fields(entry: &Value) -> Value {
    let mut fields = entry["fieldsV1"].clone();
    for path in [&["f:metadata", "f:annotations"][..], &["f:metadata", "f:labels"], &["f:metadata"]]
    {
        if fields.at(path).is_blank() {
            fields.unset(path);
        }
    }
    fields
}

/// Both states whole, but masked and without what [`differs`] ignores. A missing object is `{}`.
pub fn masked_states(before: Option<&Value>, after: Option<&Value>) -> (Value, Value) {
    let [mut before, mut after] = [before, after].map(|state| {
        let mut state = state.cloned().unwrap_or_else(|| json!({}));
        state.unset(&["status"]);
        for field in BOOKKEEPING {
            state.unset(&["metadata", field]);
        }
        state
    });
    secrets::mask_pair(&mut before, &mut after);
    (before, after)
}

/// Only the keys that differ. Keyed lists show their differing entries, and other lists appear whole.
pub fn narrow(before: &Value, after: &Value) -> (Value, Value) {
    narrow_value(before, after, Shape::of(after))
}

fn narrow_value(before: &Value, after: &Value, shape: &Shape) -> (Value, Value) {
    match (before, after) {
        (Value::Object(old), Value::Object(new)) => {
            let only_in = |one: &Map<String, Value>, other: &Map<String, Value>| -> Map<_, _> {
                one.iter()
                    .filter(|(key, _)| !other.contains_key(*key))
                    .map(|(k, v)| (k.clone(), v.clone()))
                    .collect()
            };
            let (mut left, mut right) = (only_in(old, new), only_in(new, old));
            for (key, was) in old {
                if let Some(is) = new.get(key).filter(|is| *is != was) {
                    let (was, is) = narrow_value(was, is, shape.field(key));
                    left.insert(key.clone(), was);
                    right.insert(key.clone(), is);
                }
            }
            (left.into(), right.into())
        }
        (Value::Array(old), Value::Array(new)) => {
            narrow_keyed(old, new, shape).unwrap_or_else(|| (before.clone(), after.clone()))
        }
        _ => (before.clone(), after.clone()),
    }
}

/// `None` where the list is not keyed, or only its order changed.
fn narrow_keyed(old: &[Value], new: &[Value], shape: &Shape) -> Option<(Value, Value)> {
    let key = shape.merge_key()?;
    let side = |entries: &[Value], others: &[Value]| -> Vec<Value> {
        let narrowed = entries.iter().filter_map(|entry| match shape.twin(entry, others) {
            None => Some(entry.clone()),
            Some(twin) if twin == entry => None,
            Some(twin) => {
                let mut own = narrow_value(entry, twin, shape).0;
                own.set(&[key], entry[key].clone());
                Some(own)
            }
        });
        narrowed.collect()
    };
    let (left, right) = (side(old, new), side(new, old));
    (left != right).then(|| (left.into(), right.into()))
}
