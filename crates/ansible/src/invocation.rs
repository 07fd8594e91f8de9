//! The task's arguments as the result repeats them, with no secret.

use kubewright_client::is_content;
use kubewright_engine::source::without_credentials;
use kubewright_model::plan::LAST_APPLIED;
use kubewright_model::secrets::{self, MASK};
use kubewright_model::{Object, manifest};
use serde_json::Value;

use crate::spec::Opt;

/// What Ansible itself shows for a `no_log` option.
const NO_LOG: &str = "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER";

pub fn masked(mut args: Value, options: &[Opt]) -> Value {
    let kind = args.kind().to_string();
    for option in options {
        let Some(value) = args.get_mut(option.name).filter(|value| !value.is_blank()) else {
            continue;
        };
        match option.name {
            _ if option.secret => *value = NO_LOG.into(),
            "kubeconfig" if value.as_str().is_none_or(is_content) => *value = MASK.into(),
            "resource_definition" | "inline_data" => mask_definition(value, &kind),
            "patch" | "wait_fields"
                if kind.is_empty()
                    || secrets::may_hold_secrets(&serde_json::json!({ "kind": kind })) =>
            {
                *value = MASK.into()
            }
            _ if value.is_object() && !option.options.is_empty() => {
                *value = masked(value.take(), &option.options)
            }
            _ => mask_text(value),
        }
    }
    args
}

fn mask_definition(definition: &mut Value, default_kind: &str) {
    match definition {
        Value::Array(documents) => {
            documents.iter_mut().for_each(|document| mask_definition(document, default_kind))
        }
        Value::Object(_) => {
            // The kind may come from an option, or from the list that holds the document.
            manifest::Defaults { kind: default_kind, ..Default::default() }.fill(definition);
            let item_kind = definition.kind().trim_end_matches("List").to_string();
            if let Some(items @ Value::Array(_)) = definition.get_mut("items") {
                mask_definition(
                    items,
                    if item_kind.is_empty() { default_kind } else { &item_kind },
                );
            }
            secrets::mask(definition);
            mask_strays(definition);
        }
        // Text may be malformed, so there is no telling where its secrets are.
        Value::String(_) => *definition = MASK.into(),
        _ => {}
    }
}

/// A misspelt kind or field does not make a secret less of one.
fn mask_strays(definition: &mut Value) {
    let is_sensitive = secrets::may_hold_secrets(definition);
    let is_config_map = definition.kind() == "ConfigMap";
    for (field, value) in definition.as_object_mut().into_iter().flatten() {
        let is_stray = match field.as_str() {
            "apiVersion" | "kind" | "type" | "immutable" | "spec" | "status" => false,
            "metadata" => {
                let copy = value.at_mut(&["annotations", LAST_APPLIED]);
                copy.into_iter().for_each(|copy| *copy = MASK.into());
                false
            }
            "data" if is_config_map => false,
            "data" | "stringData" => !is_sensitive,
            _ => is_sensitive,
        };
        if is_stray {
            *value = MASK.into();
        }
    }
}

/// A file's content may stand in for its path, and a URL may hold a password or a signed query.
fn mask_text(value: &mut Value) {
    match value {
        Value::String(text) if is_content(text) || text.starts_with("LS0tLS1CRUdJT") => {
            *value = MASK.into()
        }
        Value::String(text) if text.contains("://") => *text = without_credentials(text),
        Value::String(text)
            if text.rsplit_once('@').is_some_and(|(user, _)| user.contains(':')) =>
        {
            *value = MASK.into()
        }
        Value::Array(entries) => entries.iter_mut().for_each(mask_text),
        _ => {}
    }
}
