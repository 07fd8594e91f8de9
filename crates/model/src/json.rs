//! Operations on JSON that know nothing of Kubernetes.

use serde_json::Value;

/// Lays `top` over `base`: maps key by key, anything else whole. Unlike a merge patch it keeps nulls.
pub fn overlay(base: &mut Value, top: Value) {
    match (base, top) {
        (Value::Object(base), Value::Object(top)) => {
            for (key, value) in top {
                overlay(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, top) => *base = top,
    }
}

/// A string, number or boolean as the text that a user typed.
pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// Turns a map's numbers and booleans into strings, as labels and selectors need. Nulls stay: they remove a key.
pub(crate) fn stringify_values(map: &mut Value) {
    for value in map.as_object_mut().into_iter().flat_map(|map| map.values_mut()) {
        if let Some(text) = scalar_text(value) {
            *value = text.into();
        }
    }
}

pub(crate) fn drop_nulls(value: &mut Value, inside_lists: bool) {
    match value {
        Value::Object(map) => map.retain(|_, value| {
            drop_nulls(value, inside_lists);
            !value.is_null()
        }),
        Value::Array(items) if inside_lists => {
            items.iter_mut().for_each(|item| drop_nulls(item, inside_lists))
        }
        _ => {}
    }
}

/// Compact JSON with sorted keys, as Python writes it: only printable ASCII is left unescaped.
pub(crate) fn as_python_writes(value: &Value) -> String {
    escape(&value.to_string(), |character| character > '~')
}

/// Compact JSON with sorted keys, as Go writes it: safe to embed in HTML.
pub(crate) fn as_go_writes(value: &Value) -> String {
    escape(&value.to_string(), |character| {
        matches!(character, '<' | '>' | '&' | '\u{2028}' | '\u{2029}')
    })
}

fn escape(json: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if needs_escape(character) {
            escaped.extend(
                character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")),
            );
        } else {
            escaped.push(character);
        }
    }
    escaped
}
