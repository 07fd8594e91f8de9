//! Objects as data: `-o json`, `-o yaml` and `-o name`.

use kubewright_formats::text::printable_json;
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
    let document = objects.pop_if(|_| alone).unwrap_or_else(|| {
        let mut list = json!({"apiVersion": "v1", "kind": "List"});
        list.set(&["items"], objects);
        list
    });
    let text = if format == Format::Json { json(&document) } else { yaml::to_string(&document) };
    terminal.data(text.as_bytes());
}

/// As kubectl writes it: `deployment.apps/web`.
pub fn name(object: &Identity) -> String {
    let separator = if object.group.is_empty() { "" } else { "." };
    format!("{}{separator}{}/{}", object.kind.to_lowercase(), object.group, object.name)
}

pub fn json(value: &Value) -> String {
    printable_json(&format!("{value:#}\n"))
}
