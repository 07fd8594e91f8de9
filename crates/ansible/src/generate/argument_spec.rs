//! What the action plugin gives to Ansible's validator.

use serde_json::{Value, json};

use super::{by_name, without_unset};
use crate::spec::{Opt, Spec, Type};

pub(super) fn of(spec: &Spec) -> Value {
    json!({
        "options": by_name(&spec.options, entry),
        "mutually_exclusive": spec.mutually_exclusive,
        "required_one_of": spec.required_one_of,
        "replaces": spec.replaces,
    })
}

fn entry(option: &Opt) -> Value {
    without_unset(json!({
        "type": validated_as(option.kind),
        "elements": option.elements.map(validated_as),
        "required": option.required,
        "aliases": option.aliases,
        "choices": option.choices,
        "default": option.default,
        "no_log": option.secret,
        "options": by_name(&option.options, entry),
        // The validator ignores these two. The plugin reads them.
        "controller_file": option.controller_file,
        "template": option.template,
    }))
}

/// The validator would expand a `path` with the controller's home folder.
fn validated_as(kind: Type) -> &'static str {
    if kind == Type::Path { Type::Str } else { kind }.name()
}
