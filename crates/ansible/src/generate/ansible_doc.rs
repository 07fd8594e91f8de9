//! The pages that `ansible-doc` shows.

use kubewright_formats::yaml;
use serde_json::{Value, json};

use super::{NOTICE, by_name, described, without_unset};
use crate::spec::{Opt, Plugin, Spec, Type};

pub(super) const AUTHOR: &str = "The kubewright project";

/// A module's file holds only its page, since the action plugin does the work.
pub(super) fn module(spec: &Spec) -> String {
    let mut documentation = documentation(spec);
    documentation["module"] = spec.name.into();
    documentation["attributes"] = json!({
        "check_mode": { "description": "Predicts the outcome without writing.", "support": "full" },
        "async": { "description": "Runs in the background under the async keyword.", "support": "full" },
    });
    let block = |name, text: &str| format!("\n{name} = r\"\"\"\n{}\n\"\"\"\n", text.trim());
    [
        format!("\"\"\"{NOTICE}\"\"\"\n\n# ruff: noqa: E501\n"),
        block("DOCUMENTATION", &yaml::to_string(&documentation)),
        block("EXAMPLES", spec.examples),
        block("RETURN", &yaml::to_string(&returns(spec))),
    ]
    .concat()
}

/// The YAML file beside a lookup or a filter.
pub(super) fn sidecar(spec: &Spec) -> Value {
    let (plugin, name) = spec.plugin();
    let mut documentation = documentation(spec);
    documentation["name"] = name.into();
    if plugin == Plugin::Filter {
        // Ansible's name for the value before the pipe.
        let input = spec.options.first().map(entry);
        documentation["options"] = json!({ "_input": input });
    }
    json!({ "DOCUMENTATION": documentation, "EXAMPLES": spec.examples, "RETURN": returns(spec) })
}

fn documentation(spec: &Spec) -> Value {
    json!({
        "short_description": spec.summary.replace('`', ""),
        "description": spec.description.iter().map(|text| markup(text)).collect::<Vec<_>>(),
        "author": AUTHOR,
        "options": by_name(&spec.options, entry),
    })
}

fn entry(option: &Opt) -> Value {
    without_unset(json!({
        "description": markup(&described(option)),
        "type": option.kind.name(),
        "elements": option.elements.map(Type::name),
        "required": option.required,
        "aliases": option.aliases,
        "choices": option.choices,
        "default": option.default,
        "suboptions": by_name(&option.options, entry),
    }))
}

fn returns(spec: &Spec) -> Value {
    let entry = |kind, doc| json!({ "type": kind, "description": markup(doc) });
    spec.returns.iter().map(|&(key, kind, doc)| (key, entry(kind, doc))).collect()
}

/// Rewrites `code` in Ansible's markup, where only `V()` can hold a closing bracket.
fn markup(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ if part.contains(')') => format!("V({})", part.replace('\\', r"\\").replace(')', r"\)")),
        _ => format!("C({part})"),
    };
    text.split('`').enumerate().map(part).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_becomes_markup_that_survives_brackets() {
        assert_eq!(super::markup("`a`, or `k in (a,b)`."), r"C(a), or V(k in (a,b\)).");
    }
}
