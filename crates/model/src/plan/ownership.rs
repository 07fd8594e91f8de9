//! Reading `managedFields`, and the proof that a server-side apply would change nothing.
//!
//! A field set names map keys as `f:name`, entries of keyed lists as `k:{key}` and of sets as `v:value`.
//! `.` stands for the node itself, and `{}` for a value that is owned whole.

use serde_json::Value;

use crate::shape::Shape;
use crate::{Object, Resource};

/// Structs and maps that are owned whole, and so show no fields in a field set.
const ATOMIC: [&str; 14] = [
    "configMapKeyRef",
    "fieldRef",
    "labelSelector",
    "namespaceSelector",
    "nodeSelector",
    "objectSelector",
    "podSelector",
    "requiredDuringSchedulingIgnoredDuringExecution",
    "resourceFieldRef",
    "roleRef",
    "secretKeyRef",
    "secretRef",
    "selector",
    "scopeSelector",
];

/// Structs and maps of the built-in kinds whose fields are owned one by one, so that applying `{}` leaves them all.
const GRANULAR: [&str; 8] = [
    "annotations",
    "data",
    "labels",
    "resources",
    "securityContext",
    "spec",
    "strategy",
    "updateStrategy",
];

pub(super) fn managers(live: &Value) -> &[Value] {
    live.list(&["metadata", "managedFields"])
}

pub(super) fn is_apply_by(entry: &Value, manager: &str) -> bool {
    entry["manager"] == manager && entry["operation"] == "Apply" && entry["subresource"].is_blank()
}

pub fn written_by(live: &Value, manager: &str) -> bool {
    managers(live).iter().any(|entry| entry["manager"] == manager)
}

pub fn owns_label(live: &Value, manager: &str, label: &str) -> bool {
    let path = ["fieldsV1", "f:metadata", "f:labels", &format!("f:{label}")];
    managers(live).iter().any(|entry| entry["manager"] == manager && !entry.at(&path).is_null())
}

/// The part of `value` that a step of a field set names.
pub(super) fn step_into<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match step.split_once(':')? {
        ("f", name) => value.get(name),
        _ => Some(&value[position(value.as_array()?, step)?]),
    }
}

fn position(entries: &[Value], step: &str) -> Option<usize> {
    let (form, key) = step.split_once(':')?;
    let key: Value = serde_json::from_str(key).ok()?;
    // The only key field with a default among the built-in kinds. A custom one is matched if it is given.
    let has = |entry: &Value, field: &String, value: &Value| match entry.get(field) {
        Some(given) => given == value,
        None => field == "protocol" && value == "TCP",
    };
    entries.iter().position(|entry| match form {
        "v" => *entry == key,
        _ => key.entries(&[]).all(|(field, value)| has(entry, field, value)),
    })
}

/// Whether `manager` owns exactly the fields of `desired`, with the same values. It may doubt, but must never be wrong.
pub(super) fn already_applied(desired: &Value, live: &Value, manager: &str) -> bool {
    // A definition that only names its object owns nothing, and so has no entry.
    let ours =
        managers(live).iter().find(|entry| is_apply_by(entry, manager)).unwrap_or(&Value::Null);
    let (owned, shape) = (&ours["fieldsV1"], Shape::of(live));
    let proof = Proof {
        stable: Resource::is_stable(live),
        others: managers(live)
            .iter()
            .filter(|entry| !std::ptr::eq(*entry, ours))
            .map(|entry| &entry["fieldsV1"])
            .collect(),
    };
    // Nobody owns the fields that identify an object.
    (ours.is_null() || ours["apiVersion"] == desired["apiVersion"])
        && proof.fields(desired, live, owned, shape, &["apiVersion", "kind", "metadata"])
        && proof.below("f:metadata").fields(
            &desired["metadata"],
            &live["metadata"],
            &owned["f:metadata"],
            shape.field("metadata"),
            &["name", "namespace"],
        )
}

struct Proof<'a> {
    stable: bool,
    /// What other managers own at this place.
    others: Vec<&'a Value>,
}

impl Proof<'_> {
    fn below(&self, step: &str) -> Self {
        Proof {
            stable: self.stable,
            others: self.others.iter().filter_map(|set| set.get(step)).collect(),
        }
    }

    fn fields(
        &self,
        desired: &Value,
        live: &Value,
        owned: &Value,
        shape: &Shape,
        skipped: &[&str],
    ) -> bool {
        let wanted =
            desired.entries(&[]).filter(|(name, _)| !skipped.contains(&name.as_str())).count();
        let mut steps = steps(owned)
            .filter(|(step, _)| !step.get(2..).is_some_and(|name| skipped.contains(&name)));
        let mut matched = 0;
        steps.all(|(step, owned)| {
            matched += 1;
            let Some(name) = step.strip_prefix("f:") else { return false };
            desired.get(name).is_some_and(|desired| {
                self.below(step).value(name, desired, &live[name], owned, shape.field(name))
            })
        }) && matched == wanted
    }

    fn value(
        &self,
        name: &str,
        desired: &Value,
        live: &Value,
        owned: &Value,
        shape: &Shape,
    ) -> bool {
        match (desired, steps(owned).next()) {
            (_, None) => self.whole(name, desired, live, shape),
            (Value::Object(_), _) => self.fields(desired, live, owned, shape, &[]),
            (Value::Array(entries), _) => self.entries(entries, live.list(&[]), owned, shape),
            _ => false,
        }
    }

    /// A value that is owned whole. An empty map or list that an earlier apply set looks just the same.
    fn whole(&self, name: &str, desired: &Value, live: &Value, shape: &Shape) -> bool {
        match desired.as_object() {
            Some(fields)
                if fields.is_empty()
                    && self.stable
                    && GRANULAR.contains(&name)
                    && live.is_object() =>
            {
                return true;
            }
            Some(fields) if !fields.is_empty() && !ATOMIC.contains(&name) => return false,
            _ => {}
        }
        if !desired.is_blank() && self.others.iter().any(|set| steps(set).next().is_some()) {
            return false;
        }
        shape.stores_as(desired, live)
    }

    fn entries(&self, desired: &[Value], live: &[Value], owned: &Value, shape: &Shape) -> bool {
        let mut places = Vec::with_capacity(desired.len());
        for (step, owned) in steps(owned) {
            let (Some(wanted), Some(stored)) = (position(desired, step), position(live, step))
            else {
                return false;
            };
            let (entry, twin) = (&desired[wanted], &live[stored]);
            let same = match steps(owned).next() {
                None => entry == twin,
                Some(_) => self.below(step).fields(entry, twin, owned, shape, &[]),
            };
            if !same {
                return false;
            }
            places.push((wanted, stored));
        }
        // An apply also puts its entries in order.
        places.sort_unstable();
        places.iter().map(|place| place.0).eq(0..desired.len())
            && places.is_sorted_by_key(|place| place.1)
    }
}

pub(super) fn steps(set: &Value) -> impl Iterator<Item = (&String, &Value)> {
    set.entries(&[]).filter(|(step, _)| *step != ".")
}
