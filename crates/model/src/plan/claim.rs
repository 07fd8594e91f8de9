//! Which parts of a live object an apply answers for, written as the definition that would have set them.

use serde_json::{Map, Value};

use super::ownership::{step_into, steps};
use crate::shape::Shape;
use crate::{Object, service};

/// An entry of these lists has a name and one source, so a new source rules out the old.
const CHOICES: [&str; 2] = ["env", "volumes"];

/// What `earlier` set, what `desired` names, and the live parts that cannot stay beside those.
pub(super) fn claimed(earlier: &Value, desired: &Value, live: &Value) -> Value {
    let mut claim = widen("", earlier, desired, live, Shape::of(desired));
    let ports = claim.at_mut(&["spec", "ports"]).and_then(Value::as_array_mut);
    ports.into_iter().for_each(|ports| ports.extend(service::superseded(desired, live).cloned()));
    claim
}

/// What `desired` names, and what its manager owns with the field set `ours` and shares with none of `others`.
pub(super) fn held(desired: &Value, live: &Value, ours: &Value, others: &[&Value]) -> Value {
    widen("", &owned_alone(live, ours, others), desired, &Value::Null, Shape::of(desired))
}

fn widen(field: &str, earlier: &Value, desired: &Value, live: &Value, shape: &Shape) -> Value {
    match desired {
        Value::Object(fields) => {
            let mut claim = earlier.as_object().cloned().unwrap_or_default();
            for (name, wanted) in fields {
                let part = widen(name, &earlier[name], wanted, &live[name], shape.field(name));
                claim.insert(name.clone(), part);
            }
            claim.into()
        }
        Value::Array(entries) if shape.merge_key().is_some() => {
            let named = entries.iter().map(|entry| {
                let [was, is] = [earlier, live]
                    .map(|list| shape.twin(entry, list.list(&[])).unwrap_or(&Value::Null));
                let is_replaced = CHOICES.contains(&field) && !is.is_null();
                if is_replaced { is.clone() } else { widen("", was, entry, is, shape) }
            });
            let dropped = earlier.list(&[]).iter().filter(|it| shape.twin(it, entries).is_none());
            named.chain(dropped.cloned()).collect()
        }
        _ if earlier.is_null() => desired.clone(),
        _ => earlier.clone(),
    }
}

fn owned_alone(live: &Value, ours: &Value, others: &[&Value]) -> Value {
    let (mut fields, mut entries) = (Map::new(), Vec::new());
    for (step, node) in steps(ours) {
        let Some(stored) = step_into(live, step) else { continue };
        let others: Vec<_> = others.iter().filter_map(|set| set.get(step)).collect();
        let is_leaf = steps(node).next().is_none();
        let field = step.strip_prefix("f:");
        let is_shared = |set: &&Value| is_leaf || field.is_none() && set.get(".").is_some();
        if others.iter().any(is_shared) {
            continue;
        }
        let mut part = if is_leaf { stored.clone() } else { owned_alone(stored, node, &others) };
        if let Some(Ok(key)) = step.strip_prefix("k:").map(serde_json::from_str) {
            crate::overlay(&mut part, key);
        }
        match field {
            Some(name) => drop(fields.insert(name.into(), part)),
            None => entries.push(part),
        }
    }
    if live.is_array() { entries.into() } else { fields.into() }
}
