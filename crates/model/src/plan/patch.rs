//! Patching with the whole definition.

use serde_json::Value;

use super::satisfied::satisfies;
use super::strategic::{combine, is_directive, merge_entries, replace_directive};
use super::{PatchType, Verb, Write};
use crate::service::{self, PortPolicy};
use crate::shape::{Nature, Shape};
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
    for (key, _) in
        patch.entries(&[]).filter(|(key, _)| shape.field(key).nature == Nature::OnePiece)
    {
        container.unset(&[key]);
    }
    json_patch::merge(&mut container, &patch);
    container
}
