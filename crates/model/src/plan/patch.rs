//! Patching with the whole definition.

use serde_json::{Value, json};

use super::satisfied::satisfies;
use super::{PatchType, Verb, Write};
use crate::json::drop_nulls;
use crate::service::{self, PortPolicy};
use crate::shape::{Shape, UNKNOWN};
use crate::{Object, Resource};

pub(super) fn plan(
    mut desired: Value,
    live: &Value,
    types: &[PatchType],
    warnings: &mut Vec<String>,
) -> Option<Write> {
    let (&first, others) = types.split_first()?;
    let strategic = first == PatchType::Strategic;
    let is_service = desired.is("", "Service");
    let mut keeps_unlisted_ports = strategic;
    if let Some(Value::Array(ports)) = desired.at_mut(&["spec", "ports"]).filter(|_| is_service) {
        keeps_unlisted_ports &= !ports.contains(&replace_directive());
        ports.retain(|port| *port != replace_directive());
    }
    let policy = if keeps_unlisted_ports {
        warnings.extend(service::unlisted(&desired, live, &Value::Null));
        PortPolicy::KeepUnlisted(&Value::Null)
    } else {
        PortPolicy::Exact
    };
    service::fit(&mut desired, live, policy);

    let shape = Shape::of(&desired);
    let lists_merge = strategic && Resource::is_stable(&desired);
    // A Service's fitted ports are the whole new list.
    let ports = Some(desired.at(&["spec", "ports"])).filter(|ports| is_service && !ports.is_null());
    if ports.is_none_or(|ports| ports == live.at(&["spec", "ports"]))
        && satisfies(&desired, live, shape, lists_merge)
    {
        return None;
    }
    let as_type = |patch_type| {
        let mut write = Write::new(Verb::Patch(patch_type), desired.clone());
        write.depends_on_live = ports.is_some();
        if patch_type == PatchType::Strategic && lists_merge {
            if let Some(Value::Array(ports)) =
                write.body.at_mut(&["spec", "ports"]).filter(|_| is_service)
            {
                ports.push(replace_directive());
            }
            write.depends_on_live |= spell_out_ambiguous_lists(&mut write.body, live, shape);
        }
        write
    };
    let mut write = as_type(first);
    write.fallbacks.extend(others.iter().map(|&other| (415, as_type(other))));
    if strategic && others.first() == Some(&PatchType::Merge) {
        let mut body = desired.clone();
        keep_unnamed_entries(&mut body, live, shape, is_service);
        write.fallbacks.push((
            422,
            Write { depends_on_live: true, ..Write::new(Verb::Patch(PatchType::Merge), body) },
        ));
    }
    Some(write)
}

fn replace_directive() -> Value {
    json!({ "$patch": "replace" })
}

fn is_directive(entry: &Value) -> bool {
    entry.get("$patch").is_some()
}

/// The server mixes up entries that share a merge key, such as TCP and UDP ports or a repeated variable.
/// Such a list is merged here and sent whole.
fn spell_out_ambiguous_lists(patch: &mut Value, live: &Value, shape: &Shape) -> bool {
    match (patch, shape.merge_key()) {
        (Value::Object(map), _) => map.iter_mut().fold(false, |any, (key, value)| {
            any | spell_out_ambiguous_lists(value, &live[key], shape.field(key))
        }),
        (Value::Array(entries), Some(key)) if !entries.iter().any(is_directive) => {
            let live = live.list(&[]);
            let clashes = |entry: &Value| {
                let mut others = entries.iter().chain(live);
                others.any(|other| {
                    other[key] == entry[key] && shape.key_of(other) != shape.key_of(entry)
                }) || shape.repeats(entry, entries)
                    || shape.repeats(entry, live)
            };
            if !live.is_empty() && entries.iter().any(clashes) {
                *entries = merge_entries(live, entries, shape);
                entries.push(replace_directive());
                return true;
            }
            entries.iter_mut().fold(false, |any, entry| {
                any | shape
                    .twin(entry, live)
                    .is_some_and(|twin| spell_out_ambiguous_lists(entry, twin, shape))
            })
        }
        _ => false,
    }
}

/// Turns a refused strategic patch into a merge patch: the entries that it names replace their live twins whole,
/// and the other live entries stay.
fn keep_unnamed_entries(patch: &mut Value, live: &Value, shape: &Shape, ports_are_complete: bool) {
    let Value::Object(map) = patch else { return };
    for (key, value) in map.iter_mut().filter(|(key, _)| !(ports_are_complete && *key == "ports")) {
        let (live, shape) = (&live[key], shape.field(key));
        match value {
            Value::Array(entries) => *entries = swap_entries(live.list(&[]), entries, shape, key),
            _ => keep_unnamed_entries(value, live, shape, ports_are_complete),
        }
    }
}

fn swap_entries(live: &[Value], named: &[Value], shape: &Shape, field: &str) -> Vec<Value> {
    if field == "finalizers" {
        return live
            .iter()
            .chain(named.iter().filter(|name| !live.contains(name)))
            .cloned()
            .collect();
    }
    if shape.merge_key().is_none() {
        return named.to_vec();
    }
    combine(live, named, shape, |twin, entry| {
        // A container is more than its own entry: its other variables, mounts and ports are live entries too.
        let is_container = shape.field("env").merge_key().is_some();
        let mut swapped = entry.clone();
        if is_container {
            keep_unnamed_entries(&mut swapped, twin, shape, false);
            swap_probes(twin, swapped, shape)
        } else {
            swapped
        }
    })
}

/// The live container under `patch`, where a probe that the patch names replaces the live one, handler and all.
fn swap_probes(live: &Value, patch: Value, shape: &Shape) -> Value {
    let mut container = live.clone();
    for (key, _) in patch
        .entries(&[])
        .filter(|(key, _)| shape.field(key).nature == crate::shape::Nature::OnePiece)
    {
        container.unset(&[key]);
    }
    json_patch::merge(&mut container, &patch);
    container
}

/// The named entries in their order, each made by `update` if it has a live twin. Order matters to variables and
/// init containers, so every other live entry stays after the one that it followed.
fn combine(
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

fn merge_entries(live: &[Value], named: &[Value], shape: &Shape) -> Vec<Value> {
    combine(live, named, shape, |twin, entry| merge(twin, entry, shape))
}

/// What a strategic patch does, as far as [`Shape`] knows.
pub(super) fn predict_strategic(live: &Value, patch: &Value) -> Value {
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
