//! From the task's options to its documents, and from each document to the objects that it stands for.

use std::path::PathBuf;

use kubewright_engine::source::files_in;
use kubewright_engine::{Engine, Error, Filter, stable_kind};
use kubewright_formats::selector::Selector;
use kubewright_model::{Object, config_data, manifest};
use serde_json::{Value, json};

use crate::options::input;
use crate::report::Failed;
use crate::task::Task;

/// What becomes of one document.
pub enum Document {
    Object(Value),
    /// `label_selectors` rules it out, as this message says.
    Filtered(String),
    /// The live objects that a delete by selector found.
    Matches(Vec<Value>),
}

pub async fn read(task: &Task, engine: &Engine) -> Result<Vec<Document>, Failed> {
    let (absent, selector) = (task.text("state") == "absent", input::selector(task)?);
    let given = input::documents(task, engine).await?;
    // An empty name is most often an empty variable. Read as no name, it would delete every match.
    let has_empty_name = |object: &Value| {
        object.name().is_empty() && (task.args["name"] == "" || object["metadata"]["name"] == "")
    };
    if absent && given.as_deref().unwrap_or(&[Value::Null]).iter().any(has_empty_name) {
        return Err(Failed::new("the name is empty, so it is unclear what should be absent"));
    }
    let delete_all =
        absent && task.flag("delete_all") && given.is_none() && task.text("name").is_empty();
    if given.is_none() && task.text("kind").is_empty() {
        return Err(Failed::new(
            "'kind' option is required to specify the resource type, unless a definition is given",
        ));
    }
    let mut objects = given.unwrap_or_else(|| vec![json!({})]);
    if !task.args["from_files"].is_blank() && objects.len() != 1 {
        return Err(Failed::new(format!(
            "from_files needs one ConfigMap or Secret, but there are {} documents",
            objects.len()
        )));
    }
    objects.iter_mut().try_for_each(|object| complete(task, object))?;

    let mut documents = Vec::with_capacity(objects.len());
    for object in objects {
        match &selector {
            _ if delete_all => documents.extend(
                matches(task, engine, &object, selector.as_ref())
                    .await?
                    .into_iter()
                    .map(Document::Object),
            ),
            None => documents.push(Document::Object(object)),
            Some(selector) if absent && object.name().is_empty() => {
                documents
                    .push(Document::Matches(matches(task, engine, &object, Some(selector)).await?));
            }
            Some(selector) if absent => documents.push(match live(engine, &object).await? {
                Some(live) if !selector.matches(live.labels()) => filtered(&object),
                _ => Document::Object(object),
            }),
            Some(selector) if object.labels().is_blank() || !selector.matches(object.labels()) => {
                documents.push(filtered(&object))
            }
            Some(_) => documents.push(Document::Object(object)),
        }
    }
    if documents.len() > 1 && !task.flag("continue_on_error") {
        require_identities(&documents)?;
    }
    Ok(documents)
}

/// A document that can never be written fails the task before the others change anything.
fn require_identities(documents: &[Document]) -> Result<(), Failed> {
    documents.iter().zip(1..).try_for_each(|(document, number)| match document {
        Document::Object(object) => manifest::require_identity(object)
            .map_err(|cause| Failed::new(format!("document {number}: {cause}"))),
        _ => Ok(()),
    })
}

fn complete(task: &Task, object: &mut Value) -> Result<(), Failed> {
    input::defaults(task).fill(object);
    // Hashes, files and the order of writes go by the kind, which may be spelt `cm`.
    stable_kind(object.api_version(), object.kind()).inspect(|resource| resource.stamp(object));
    if object.name().is_empty() {
        object.fill(&["metadata", "generateName"], task.text("generate_name"));
    }
    for (key, path) in data_files(task)? {
        config_data::add_file(object, &key, task.machine.read(&path)?)?;
    }
    if task.flag("append_hash") && config_data::holds_data(object) {
        object.set(&["metadata", "name"], config_data::hashed_name(object)?);
    }
    Ok(())
}

/// The keys and paths of `from_files`.
fn data_files(task: &Task) -> Result<Vec<(String, PathBuf)>, Failed> {
    let path = |given: &Value| match given.as_str() {
        Some(text) => Ok(task.machine.expand(text)),
        None => Err(Failed::new(
            "from_files must be a path, a list of paths, or a dictionary of keys and paths",
        )),
    };
    if let Value::Object(keys) = &task.args["from_files"] {
        return keys.iter().map(|(key, given)| Ok((key.clone(), path(given)?))).collect();
    }
    let mut files = Vec::new();
    for given in task.list("from_files").iter().filter(|given| !given.is_blank()) {
        let path = path(given)?;
        files.extend(if path.is_dir() { files_in(&path, false, |_| true)? } else { vec![path] });
    }
    Ok(files
        .into_iter()
        .map(|file| (file.file_name().unwrap_or_default().to_string_lossy().into(), file))
        .collect())
}

fn filtered(object: &Value) -> Document {
    let (kind, name, namespace) = (object.kind(), object.name(), object.namespace());
    Document::Filtered(format!(
        "resource 'kind={kind},name={name},namespace={namespace}' filtered by label_selectors."
    ))
}

async fn live(engine: &Engine, object: &Value) -> Result<Option<Value>, Error> {
    match engine.resolve(object.api_version(), object.kind()).await {
        Err(Error::UnknownKind { .. }) => Ok(None),
        resource => {
            let resource = resource?;
            engine.get(&resource, engine.namespace_of(&resource, object), object.name()).await
        }
    }
}

/// References to the live objects of a document's kind, in its namespace or else in all.
async fn matches(
    task: &Task,
    engine: &Engine,
    object: &Value,
    selector: Option<&Selector>,
) -> Result<Vec<Value>, Failed> {
    let resource = match engine.resolve(object.api_version(), object.kind()).await {
        Err(error @ Error::UnknownKind { served_as: None, .. }) => {
            engine.warn(format!("There is nothing to delete. {error}."));
            return Ok(Vec::new());
        }
        resource => resource?,
    };
    // As with a name, an empty variable must not widen a delete.
    if resource.namespaced && object.namespace().is_empty() && task.args["namespace"] == "" {
        return Err(Failed::new("the namespace is empty. Omit it to delete in all namespaces"));
    }
    if task.texts("label_selectors").iter().any(|part| part.trim().is_empty()) {
        return Err(Failed::new(
            "label_selectors has an empty entry, which would match every object",
        ));
    }
    let filter = Filter { metadata_only: true, ..selector.map(Filter::labels).unwrap_or_default() };
    let found = engine.list(&resource, object.namespace(), &filter).await?;
    Ok(found.iter().map(|live| resource.reference(live.namespace(), live.name())).collect())
}
