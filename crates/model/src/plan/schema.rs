//! The proof that a CRD's defaults would put back all that a merge patch leaves out of a list.

use serde_json::Value;

use super::{PatchType, Verb, Write};
use crate::Object;

/// That of one version of a custom kind.
pub struct Schema(Value);

impl Schema {
    pub fn of(crd: &Value, version: &str) -> Option<Schema> {
        let served = crd.list(&["spec", "versions"]).iter().find(|it| it["name"] == version)?;
        Some(Schema(served.at(&["schema", "openAPIV3Schema"]).clone()))
    }

    /// Whether the server would store `live` again after this merge patch.
    pub fn cancels(&self, patch: &Value, live: &Value) -> bool {
        let mut object = live.clone();
        json_patch::merge(&mut object, patch);
        add_defaults(&mut object, &self.0);
        object == *live
    }
}

impl Write {
    /// The merge patch that this comes to for a custom kind, which refuses a strategic one.
    pub fn as_merge_patch(&self) -> Option<&Value> {
        let write = match self.verb {
            Verb::Patch(PatchType::Strategic) => self.fallback(415)?,
            _ => self,
        };
        (write.verb == Verb::Patch(PatchType::Merge)).then_some(&write.body)
    }
}

/// The server also prunes, and replaces nulls. Those are left undone, and so count as a difference.
fn add_defaults(value: &mut Value, schema: &Value) {
    match value {
        _ if !schema.is_object() => {}
        Value::Array(entries) => {
            entries.iter_mut().for_each(|entry| add_defaults(entry, &schema["items"]))
        }
        Value::Object(fields) => {
            for (name, property) in schema.entries(&["properties"]) {
                if !property["default"].is_null() && !fields.contains_key(name) {
                    fields.insert(name.clone(), property["default"].clone());
                }
            }
            for (name, field) in fields {
                let known = schema["properties"].get(name);
                add_defaults(field, known.unwrap_or(&schema["additionalProperties"]));
            }
        }
        _ => {}
    }
}
