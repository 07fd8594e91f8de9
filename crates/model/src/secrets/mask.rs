//! Where objects hold secrets, and hiding them there.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::plan::LAST_APPLIED;
use crate::{Invalid, Object};

pub const MASK: &str = "(hidden by kubewright)";
const MASK_BEFORE: &str = "(hidden by kubewright: before)";
const MASK_AFTER: &str = "(hidden by kubewright: after)";
const ROUTE_TLS: [&str; 2] = ["spec", "tls"];
const PRIVATE_KEY: &str = "PRIVATE KEY";

/// The paths at which an object holds secrets.
pub(super) fn secret_paths(object: &Value) -> Vec<Vec<String>> {
    let owned = |path: &[&str]| path.iter().map(|key| key.to_string()).collect::<Vec<_>>();
    let mut paths = Vec::new();
    let is = |singular| is_kind(object, singular);
    if is("secret") {
        for field in ["data", "stringData"] {
            match &object[field] {
                Value::Object(map) => paths.extend(map.keys().map(|key| owned(&[field, key]))),
                _ => paths.push(owned(&[field])),
            }
        }
    } else if is("route") {
        // A certificate's file may hold its key too.
        let keys = object
            .entries(&ROUTE_TLS)
            .filter(|(field, pem)| *field == "key" || pem.text(&[]).contains(PRIVATE_KEY));
        paths.extend(keys.map(|(field, _)| owned(&[&ROUTE_TLS[..], &[field]].concat())));
    } else if is("tokenreview") {
        paths.push(owned(&["spec", "token"]));
    } else if object.get("metadata").is_none() {
        return paths;
    }
    // These annotations repeat the object's secrets.
    let copies = [LAST_APPLIED, "openshift.io/token-secret.value", "kapp.k14s.io/original"];
    let has_copy = |key: &&str| {
        let holds = |word| object.annotation(key).is_some_and(|copy| copy.contains(word));
        // Another kind, such as a Template, may hold a whole Secret or Route.
        is("secret")
            || holds(PRIVATE_KEY)
            || holds(r#""key""#) && (is("route") || holds(r#""Route""#))
            || holds(r#""Secret""#) && (holds(r#""data""#) || holds(r#""stringData""#))
    };
    paths.extend(
        copies.into_iter().filter(has_copy).map(|key| owned(&["metadata", "annotations", key])),
    );
    paths.retain(|path| !object.at(&borrowed(path)).is_null());
    paths
}

pub(super) fn borrowed(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

/// Users' documents may spell the kind in any way that discovery allows.
fn is_kind(object: &Value, singular: &str) -> bool {
    let kind = object.kind().split('.').next().unwrap_or_default();
    kind.strip_suffix(['s', 'S']).unwrap_or(kind).eq_ignore_ascii_case(singular)
}

pub fn may_hold_secrets(object: &Value) -> bool {
    is_kind(object, "secret") || is_kind(object, "route")
}

/// Hides the secrets of every object anywhere in `value`.
pub fn mask(value: &mut Value) {
    for path in secret_paths(value) {
        value.set(&borrowed(&path), MASK);
    }
    match value {
        Value::Object(map) => map.values_mut().for_each(mask),
        Value::Array(items) => items.iter_mut().for_each(mask),
        _ => {}
    }
}

/// Hides the secrets of two states of one object, so that a diff still shows which of them changed.
pub fn mask_pair(before: &mut Value, after: &mut Value) {
    let mut changed = secret_paths(before);
    changed.retain(|path| {
        let path = borrowed(path);
        !after.at(&path).is_null() && before.at(&path) != after.at(&path)
    });
    for (state, marker) in [(before, MASK_BEFORE), (after, MASK_AFTER)] {
        mask(state);
        for path in &changed {
            state.set(&borrowed(path), marker);
        }
    }
}

/// A masked value must never be stored as if it were the secret.
pub fn refuse_mask(value: &Value) -> Result<(), Invalid> {
    if contains_mask(value) {
        return Err(Invalid(format!(
            "it holds the text {MASK} in place of a secret. Give the real value, or leave the field out to keep it"
        )));
    }
    Ok(())
}

fn contains_mask(value: &Value) -> bool {
    let is_mask =
        |text: &[u8]| [MASK, MASK_BEFORE, MASK_AFTER].iter().any(|mask| mask.as_bytes() == text);
    match value {
        Value::String(text) => {
            is_mask(text.as_bytes())
                || text.starts_with("KGhpZGRl")
                    && BASE64_STANDARD.decode(text).is_ok_and(|plain| is_mask(&plain))
        }
        Value::Array(items) => items.iter().any(contains_mask),
        Value::Object(map) => map.values().any(contains_mask),
        _ => false,
    }
}
