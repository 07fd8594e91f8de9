//! Which objects a task is about.

use kubewright_engine::source::Reader;
use kubewright_engine::{Engine, Error};
use kubewright_formats::selector::Selector;
use kubewright_formats::yaml::{self, Dialect};
use kubewright_model::Object;
use kubewright_model::manifest::{self, Defaults};
use serde_json::Value;

use crate::report::Failed;
use crate::spec::{Opt, Type};
use crate::task::Task;

pub fn target_options() -> Vec<Opt> {
    vec![
        Opt::str(
            "api_version",
            "The API version, such as `apps/v1`. `v1` also finds the kinds of other groups.",
        )
        .aliases(&["api", "version"])
        .default("v1"),
        Opt::str("kind", "The kind, or its plural, singular or short name."),
        Opt::str("name", "The object's name."),
        Opt::str("namespace", "The object's namespace."),
    ]
}

pub fn definition_options() -> Vec<Opt> {
    vec![
        Opt::raw("resource_definition", "An object, YAML text with any number of documents, or a list of either.")
            .aliases(&["definition", "inline"]),
        Opt::raw(
            "src",
            "A YAML or JSON file, a folder of them, an HTTP or HTTPS URL, or a list of these. On a local connection, \
             paths are searched like the source of `copy` and may be vault-encrypted. On any other, they are on the host.",
        )
        .controller_file(),
    ]
}

pub fn label_selectors_option(doc: &'static str) -> Opt {
    Opt::list("label_selectors", Type::Str, doc)
}

pub fn hidden_fields_option() -> Opt {
    Opt::list(
        "hidden_fields",
        Type::Str,
        "Fields to leave out of the result and the diff, such as `metadata.managedFields`, `spec.ports[0]` or \
         `metadata.annotations[example.com/key]`. A change to hidden fields alone is written, but not reported.",
    )
}

/// What `api_version`, `kind`, `name` and `namespace` give to documents that lack them.
pub fn defaults(task: &Task) -> Defaults<'_> {
    Defaults {
        api_version: task.text("api_version"),
        kind: task.text("kind"),
        name: task.text("name"),
        namespace: task.text("namespace"),
    }
}

/// All of `label_selectors` as one, or `None` if they select nothing in particular.
pub fn selector(task: &Task) -> Result<Option<Selector>, Failed> {
    let mut parts = task.texts("label_selectors");
    parts.retain(|part| !part.trim().is_empty());
    let selector = (!parts.is_empty()).then(|| parts.join(",").parse()).transpose();
    selector.map_err(|cause| Failed::new(format!("label_selectors: {cause}")))
}

/// The objects of `resource_definition` or `src`, or `None` if neither is given.
pub async fn documents(task: &Task, engine: &Engine) -> Result<Option<Vec<Value>>, Failed> {
    match (&task.args["resource_definition"], task.args["src"].is_null() || task.args["src"] == "")
    {
        (Value::Null, true) => Ok(None),
        (Value::Null, false) => files(task, engine, "src").await.map(Some),
        // The options name an object, and an empty definition adds nothing to it.
        (empty, _)
            if empty.is_blank()
                && !task.text("kind").is_empty()
                && !task.text("name").is_empty() =>
        {
            Ok(None)
        }
        _ => inline(task, "resource_definition").map(Some),
    }
}

/// The objects of an option that holds objects, YAML text, or a list of either.
pub fn inline(task: &Task, option: &str) -> Result<Vec<Value>, Failed> {
    let mut documents = Vec::new();
    for entry in task.list(option) {
        match entry {
            Value::String(text) => {
                documents.extend(
                    yaml::inline_documents(text)
                        .map_err(|cause| unloadable(format!("{option}: {cause}")))?,
                );
            }
            object => documents.push(object.clone()),
        }
    }
    // Text is taken for a saved file. An object may have been read a moment ago, and its version then matters.
    let is_text = task.list(option).iter().any(Value::is_string);
    let objects =
        if is_text { manifest::objects(documents) } else { manifest::flattened(documents) };
    objects.map_err(|cause| unloadable(format!("{option}: {cause}")))
}

/// The objects of an option that holds paths or URLs.
pub async fn files(task: &Task, engine: &Engine, option: &str) -> Result<Vec<Value>, Failed> {
    let reader = Reader { machine: &task.machine, dialect: Dialect::Ansible, recursive: false };
    let mut objects = Vec::new();
    for location in task.list(option) {
        if !location.is_string() || location.is_blank() {
            return Err(unloadable(format!("{option} must be a path, a URL or a list of them")));
        }
        let sources = reader
            .read(engine.client(), location.text(&[]))
            .await
            .map_err(|cause: Error| unloadable(cause))?;
        objects.extend(sources.into_iter().flat_map(|source| source.objects));
    }
    Ok(objects)
}

fn unloadable(cause: impl std::fmt::Display) -> Failed {
    Failed::new(format!("Failed to load resource definition: {cause}"))
}
