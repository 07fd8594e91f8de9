//! A scalar's value, given its style and its tag. Only YAML's own tags are known, so none runs code.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use granit_parser::{ScalarStyle, Tag};
use serde_json::Value;

use super::Dialect;
use super::scalar::{self, Plain};

pub(super) const UNKNOWN: &str = "unsupported tag; quote a value that starts with '!'";

pub(super) fn fits_a_collection(tag: &Tag) -> bool {
    matches!(tag.core_suffix(), Some("map" | "seq"))
}

pub(super) fn value(
    text: Cow<str>,
    style: ScalarStyle,
    tag: Option<&Tag>,
    dialect: Dialect,
) -> Result<Value, &'static str> {
    let plain = || scalar::resolve(&text, dialect);
    let tag = tag.map(|tag| tag.suffix_in_namespace("tag:yaml.org,2002:").unwrap_or_default());
    let resolved = match tag.as_deref() {
        None if matches!(style, ScalarStyle::Plain { .. }) => plain(),
        None | Some("str" | "timestamp" | "value") => None,
        Some("binary") => {
            return binary(&text).ok_or("!!binary must hold UTF-8 text as base64; remove the tag");
        }
        Some(tag @ ("null" | "bool" | "int" | "float")) => Some(match (tag, plain()) {
            ("null", Some(it @ Plain::Null))
            | ("bool", Some(it @ Plain::Bool(_)))
            | ("int", Some(it @ Plain::Integer(_)))
            | ("float", Some(it @ Plain::Float(_))) => it,
            ("float", Some(Plain::Integer(integer))) => Plain::Float(integer as f64),
            _ => return Err("the value does not fit its tag"),
        }),
        Some(_) => return Err(UNKNOWN),
    };
    match resolved {
        None => Ok(text.into_owned().into()),
        Some(plain) => {
            plain.value(dialect).ok_or("JSON cannot hold infinity or NaN; quote the value")
        }
    }
}

fn binary(text: &str) -> Option<Value> {
    let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()?;
    String::from_utf8(bytes).ok().map(Value::from)
}
