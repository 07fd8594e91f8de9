//! Everything that follows from the modules' declarations: the collection and its reference pages.
//!
//! The repository holds the output, which `tests/generated.rs` keeps current. Takeover makes the
//! same collection at run time, so that it needs nothing but the binary.

mod ansible_doc;
mod argument_spec;
mod reference;
mod sources;

use serde_json::{Map, Value, json};

use crate::spec::{Opt, Plugin, Spec};

/// The collection's name.
pub const COLLECTION: &str = "kubewright.core";
/// The version of the collection, and of the binary that goes with it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const NOTICE: &str = "Generated from crates/ansible. Do not edit.";

/// A file's relative path, and its text.
pub type File = (String, String);

/// Every file of the collection but the binary.
pub fn collection(specs: &[Spec]) -> Vec<File> {
    let mut files = generated_part(specs);
    files.extend(sources::FILES.iter().map(|&(path, text)| (path.into(), text.into())));
    files
}

/// The files of the collection that nobody edits.
pub fn generated_part(specs: &[Spec]) -> Vec<File> {
    let mut files = vec![
        ("galaxy.yml".into(), yaml_file(&galaxy())),
        ("meta/runtime.yml".into(), yaml_file(&runtime(specs))),
        (
            "plugins/plugin_utils/version.py".into(),
            format!("\"\"\"{NOTICE}\"\"\"\n\nVERSION = \"{VERSION}\"\n"),
        ),
    ];
    for spec in specs {
        let declared = format!("{:#}\n", argument_spec::of(spec));
        files.push((format!("plugins/plugin_utils/specs/{}.json", spec.name), declared));
        let (plugin, name) = spec.plugin();
        let folder = plugin.folder();
        if plugin == Plugin::Module {
            files.push((format!("plugins/{folder}/{name}.py"), ansible_doc::module(spec)));
            files.push((format!("plugins/action/{name}.py"), action(name)));
        } else {
            let page = yaml_file(&ansible_doc::sidecar(spec));
            files.push((format!("plugins/{folder}/{name}.yml"), page));
        }
    }
    files
}

/// The manual's page for each module, and their index.
pub fn reference_pages(specs: &[Spec]) -> Vec<File> {
    reference::pages(specs)
}

/// Each module has its own action: with a shared one, `module_defaults` leak between modules.
fn action(name: &str) -> String {
    format!(
        r#""""{NOTICE}"""

from ..plugin_utils.action import Action
from ..plugin_utils.arguments import Spec


class ActionModule(Action):
    spec = Spec("{name}")
"#
    )
}

fn runtime(specs: &[Spec]) -> Value {
    let modules = specs.iter().filter(|spec| spec.plugin().0 == Plugin::Module);
    let routing: Map<_, _> = modules
        .map(|spec| (spec.name.into(), json!({ "action_plugin": spec.full_name() })))
        .collect();
    json!({
        "requires_ansible": ">=2.16.0",
        "action_groups": { "k8s": routing.keys().collect::<Vec<_>>() },
        "plugin_routing": { "modules": routing },
    })
}

fn galaxy() -> Value {
    json!({
        "namespace": "kubewright",
        "name": "core",
        "version": VERSION,
        "description": "Fast, careful modules for Kubernetes and OpenShift",
        "authors": [ansible_doc::AUTHOR],
        "readme": "README.md",
        "license": [env!("CARGO_PKG_LICENSE")],
        "tags": ["cloud", "infrastructure", "kubernetes", "openshift"],
    })
}

fn yaml_file(value: &Value) -> String {
    format!("# {NOTICE}\n{}", kubewright_formats::yaml::to_string(value))
}

/// An object with an entry for each option.
fn by_name(options: &[Opt], entry: fn(&Opt) -> Value) -> Value {
    options.iter().map(|option| (option.name, entry(option))).collect()
}

/// Leaves out the entries of an object that say nothing.
fn without_unset(mut object: Value) -> Value {
    if let Some(entries) = object.as_object_mut() {
        entries.retain(|key, value| match value {
            Value::Null => false,
            _ if key == "default" => true,
            Value::Bool(set) => *set,
            Value::Array(list) => !list.is_empty(),
            Value::Object(map) => !map.is_empty(),
            _ => true,
        });
    }
    object
}

/// An option's description, with its environment variables.
fn described(option: &Opt) -> String {
    match option.env.as_slice() {
        [] => option.doc.into(),
        variables => format!("{} Falls back to `{}`.", option.doc, variables.join("`, then `")),
    }
}
