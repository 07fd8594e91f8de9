//! Objects as data: `-o json`, `-o yaml` and `-o name`.

use kubewright_formats::text::is_printable;
use kubewright_formats::yaml;
use kubewright_model::{Identity, Object, secrets};
use serde_json::{Value, json};

use super::{Line, PLAIN, Terminal};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Json,
    Yaml,
    Name,
}

/// Prints the objects as a `List` or, if just one was asked for, that one alone.
pub fn print(
    terminal: &Terminal,
    format: Format,
    mut objects: Vec<Value>,
    alone: bool,
    show_secrets: bool,
) {
    if format == Format::Name {
        return terminal
            .print(objects.iter().map(|object| Line::new(PLAIN, name(&object.identity()))));
    }
    for object in &mut objects {
        object.unset(&["metadata", "managedFields"]);
        // What only a dry run has made up must not end up in a saved manifest.
        if object.resource_version().is_empty() && object.unset(&["metadata", "uid"]).is_some() {
            object.unset(&["metadata", "creationTimestamp"]);
            object.unset(&["status"]);
        }
        if !show_secrets {
            secrets::mask(object);
        }
    }
    let document = match alone {
        true => objects.pop(),
        false => Some(json!({"apiVersion": "v1", "kind": "List"})).map(|mut list| {
            list.set(&["items"], objects);
            list
        }),
    };
    if let Some(document) = document {
        let text =
            if format == Format::Json { json(&document) } else { yaml::to_string(&document) };
        terminal.data(text.as_bytes());
    }
}

/// As kubectl writes it: `deployment.apps/web`.
pub fn name(object: &Identity) -> String {
    let separator = if object.group.is_empty() { "" } else { "." };
    format!("{}{separator}{}/{}", object.kind.to_lowercase(), object.group, object.name)
}

/// JSON itself escapes only the first 32 control characters.
pub fn json(value: &Value) -> String {
    let mut escaped = String::new();
    for c in format!("{value:#}\n").chars() {
        match is_printable(c) || c == '\n' {
            true => escaped.push(c),
            false => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
        }
    }
    escaped
}
