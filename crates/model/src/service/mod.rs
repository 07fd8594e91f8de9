//! Services: building one from options, and changing one without losing its ports or addresses.

mod fit;
mod ports;

use serde_json::{Value, json};

pub use fit::remove_other_selector_keys;
pub(crate) use fit::{coerce_types, fit, keep_addresses, superseded, unlisted};
pub(crate) use ports::PortPolicy;

use crate::{Invalid, Object, overlay};

/// What a task or a command says of a Service. Whatever is blank stays as it is.
#[derive(Debug, Default, Clone)]
pub struct ServiceOptions {
    pub name: String,
    pub namespace: String,
    pub service_type: String,
    pub ports: Vec<Value>,
    pub selector: Value,
    pub labels: Value,
    pub annotations: Value,
}

impl ServiceOptions {
    /// The definition, with the options laid over the user's own document, if there is one.
    pub fn definition(self, documents: Vec<Value>) -> Result<Value, Invalid> {
        let mut service = single_service(documents)?;
        let mut given = json!({ "apiVersion": "v1", "kind": "Service" });
        given.set_given(&["metadata", "name"], self.name);
        given.set_given(&["metadata", "namespace"], self.namespace);
        for (field, mut map) in [("labels", self.labels), ("annotations", self.annotations)] {
            crate::json::stringify_values(&mut map);
            given.set_given(&["metadata", field], map);
        }
        given.set_given(&["spec", "type"], self.service_type);
        given.set_given(&["spec", "ports"], self.ports);
        given.set_given(&["spec", "selector"], self.selector);
        overlay(&mut service, given);
        Ok(service)
    }
}

fn single_service(mut documents: Vec<Value>) -> Result<Value, Invalid> {
    if documents.len() > 1 {
        let count = documents.len();
        return Err(Invalid(format!(
            "the definition holds {count} documents, but only one Service can be given. Use k8s for several"
        )));
    }
    let document = documents.pop().unwrap_or_else(|| json!({}));
    if !matches!(document.kind(), "" | "Service") || !matches!(document.api_version(), "" | "v1") {
        let (version, kind) = (document.api_version(), document.kind());
        return Err(Invalid(format!(
            "the definition is of kind {kind} ({version}), not a v1 Service. Use k8s for other kinds"
        )));
    }
    if !matches!(document["spec"], Value::Null | Value::Object(_)) {
        return Err(Invalid::new("the definition's spec must be a map"));
    }
    Ok(document)
}
