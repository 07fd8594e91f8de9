//! The content of ConfigMaps and Secrets: files as keys, `stringData`, and names that follow the content.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::json::as_python_writes;
use crate::{Invalid, Object};

pub fn holds_data(object: &Value) -> bool {
    matches!(object.kind(), "ConfigMap" | "Secret")
}

/// Adds a file's bytes under `key`.
pub fn add_file(object: &mut Value, key: &str, content: Vec<u8>) -> Result<(), Invalid> {
    if ["data", "binaryData", "stringData"].iter().any(|field| !object.at(&[field, key]).is_null())
    {
        return Err(Invalid(format!("{} would get the key {key:?} twice", object.identity())));
    }
    match (object.kind(), std::str::from_utf8(&content)) {
        ("Secret", _) => object.set(&["data", key], BASE64_STANDARD.encode(content)),
        ("ConfigMap", Ok(text)) => object.set(&["data", key], text),
        ("ConfigMap", Err(_)) => object.set(&["binaryData", key], BASE64_STANDARD.encode(content)),
        _ => {
            return Err(Invalid(format!(
                "{} is not a ConfigMap or a Secret, so it holds no files",
                object.identity()
            )));
        }
    }
    Ok(())
}

/// A ConfigMap has a key as text or as bytes, never both. So setting it in one map removes it from the other.
pub(crate) fn displace_keys(patch: &mut Value, live: &Value) {
    for (old, new) in [("data", "binaryData"), ("binaryData", "data")] {
        for (key, _) in live.entries(&[old]).filter(|_| live.is("", "ConfigMap")) {
            if !patch.at(&[new, key]).is_null() && patch.at(&[old, key]).is_null() {
                patch.set(&[old, key], Value::Null);
            }
        }
    }
}

/// Moves a Secret's `stringData` into `data`, as the server would. What is not text stays, for the server to refuse.
pub(crate) fn fold_string_data(object: &mut Value) {
    if !object.is("", "Secret") || !matches!(object["data"], Value::Null | Value::Object(_)) {
        return;
    }
    let Some(strings) = object["stringData"].as_object() else { return };
    let encode = |value: &Value| match value {
        Value::String(text) => Some(Value::from(BASE64_STANDARD.encode(text))),
        Value::Null => Some(Value::Null),
        _ => None,
    };
    let folded: Option<Vec<_>> =
        strings.iter().map(|(key, value)| Some((key.clone(), encode(value)?))).collect();
    let Some(folded) = folded else { return };
    object.unset(&["stringData"]);
    for (key, value) in folded {
        object.set(&["data", &key], value);
    }
}

/// The object's name with a hash of its content appended. Clusters hold these names: the recipe is fixed.
pub fn hashed_name(object: &Value) -> Result<String, Invalid> {
    let name = Some(object.name())
        .filter(|name| !name.is_empty())
        .unwrap_or(object.text(&["metadata", "generateName"]));
    if !holds_data(object) || name.is_empty() {
        return Err(Invalid::new(
            "only a ConfigMap or a Secret that has metadata.name can be named by its content",
        ));
    }
    let field = |name: &str| object.get(name).cloned().unwrap_or_else(|| "".into());
    let mut content = json!({ "data": field("data"), "kind": object.kind(), "name": name });
    if object.kind() == "Secret" {
        content.set(&["type"], field("type"));
    }
    for more in ["stringData", "binaryData"] {
        content.set_given(&[more], field(more));
    }
    let digest = format!("{:x}", Sha256::digest(as_python_writes(&content)));
    // As in kubectl, these digits are swapped so that no hash spells a word.
    let swapped = |digit| "013ae".find(digit).map_or(digit, |index| char::from(b"ghkmt"[index]));
    Ok(format!("{name}-{}", digest.chars().take(10).map(swapped).collect::<String>()))
}
