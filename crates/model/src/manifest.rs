//! From parsed documents to objects that are fit to write.

use serde_json::Value;

use crate::{Invalid, Object, export, scalar_text};

/// What options give to documents that lack it. Empty text gives nothing.
#[derive(Debug, Default, Clone, Copy)]
pub struct Defaults<'a> {
    pub api_version: &'a str,
    pub kind: &'a str,
    pub name: &'a str,
    pub namespace: &'a str,
}

impl Defaults<'_> {
    pub fn fill(&self, object: &mut Value) {
        object.fill(&["apiVersion"], self.api_version);
        object.fill(&["kind"], self.kind);
        object.fill(&["metadata", "namespace"], self.namespace);
        object.fill(&["metadata", "name"], self.name);
    }
}

/// The objects in the documents of a file or a text, with exports cleaned.
pub fn objects(documents: Vec<Value>) -> Result<Vec<Value>, Invalid> {
    let mut objects = flattened(documents)?;
    objects.iter_mut().for_each(export::clean);
    Ok(objects)
}

/// The objects in some documents: lists are flattened, and empty documents skipped.
pub fn flattened(documents: Vec<Value>) -> Result<Vec<Value>, Invalid> {
    let mut objects = Vec::with_capacity(documents.len());
    for (index, document) in documents.into_iter().enumerate() {
        flatten(document, &mut objects)
            .map_err(|cause| Invalid(format!("document {}: {cause}", index + 1)))?;
    }
    Ok(objects)
}

fn flatten(mut document: Value, objects: &mut Vec<Value>) -> Result<(), String> {
    if document.is_blank() {
        return Ok(());
    }
    if let Value::Array(items) = document {
        return items.into_iter().try_for_each(|item| flatten(item, objects));
    }
    if !document.is_object() {
        return Err("it is plain text or a number, not a Kubernetes object".into());
    }
    // A custom kind may end in `List` too, but then it has a name and no items.
    let is_list = document.get("items").is_some() || document.name().is_empty();
    let Some(item_kind) =
        document.kind().strip_suffix("List").filter(|_| is_list).map(String::from)
    else {
        check_metadata(&mut document)?;
        objects.push(document);
        return Ok(());
    };
    let mut items = document.unset(&["items"]).unwrap_or_default();
    for item in items.as_array_mut().into_iter().flatten().filter(|item| item.is_object()) {
        Defaults { api_version: document.api_version(), kind: &item_kind, ..Defaults::default() }
            .fill(item);
    }
    flatten(items, objects)
}

fn check_metadata(object: &mut Value) -> Result<(), String> {
    for path in [&["metadata"][..], &["metadata", "labels"], &["metadata", "annotations"]] {
        if !matches!(object.at(path), Value::Null | Value::Object(_)) {
            return Err(format!("{} must be a map", path.join(".")));
        }
    }
    // Read as missing, `namespace: 2024` would send the object to the default namespace.
    for path in [&["apiVersion"][..], &["kind"], &["metadata", "name"], &["metadata", "namespace"]]
    {
        match object.at(path) {
            Value::Null | Value::String(_) => {}
            other if scalar_text(other).is_some() => {
                return Err(format!(
                    "{} must be text, but YAML reads it as {other}. Put it in quotes",
                    path.join(".")
                ));
            }
            _ => return Err(format!("{} must be text", path.join("."))),
        }
    }
    Ok(())
}

/// A question to the server, such as a TokenReview. It is answered and never stored, so it needs no name.
pub fn is_review(object: &Value) -> bool {
    let group = object.group();
    object.kind().ends_with("Review")
        && (group.ends_with(".k8s.io") || group.ends_with(".openshift.io"))
}

/// Refuses an object that does not say what and which it is.
pub fn require_identity(object: &Value) -> Result<(), Invalid> {
    if object.kind().is_empty() {
        return Err(Invalid::new("the object has no kind"));
    }
    let is_named =
        !object.name().is_empty() || !object.text(&["metadata", "generateName"]).is_empty();
    if !is_named && !is_review(object) {
        return Err(Invalid(format!(
            "the {} has no metadata.name: name or generateName is required",
            object.kind()
        )));
    }
    Ok(())
}
