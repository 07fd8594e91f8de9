//! One request that changes an object.

use serde_json::{Value, json};

use super::strategic;
use crate::Object;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PatchType {
    Strategic,
    Merge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Create,
    Replace,
    Patch(PatchType),
    JsonPatch,
    /// Server-side apply.
    Apply {
        force: bool,
    },
    Delete,
}

#[derive(Debug, Clone)]
pub struct Write {
    pub verb: Verb,
    pub body: Value,
    /// The body repeats parts of the live object, so it is right only for the version that was read.
    pub depends_on_live: bool,
    /// What to send instead if the server answers with this status.
    pub fallbacks: Vec<(u16, Write)>,
}

impl Write {
    pub fn new(verb: Verb, body: Value) -> Write {
        Write { verb, body, depends_on_live: false, fallbacks: Vec::new() }
    }

    pub fn fallback(&self, status: u16) -> Option<&Write> {
        self.fallbacks.iter().find(|(code, _)| *code == status).map(|(_, write)| write)
    }

    /// The body, such that the server answers 409 unless the object still has this version. `""` is no guard.
    pub fn guarded_body(&self, version: &str) -> Value {
        let mut body = self.body.clone();
        match (self.verb, &mut body) {
            (Verb::Create | Verb::Delete, _) => {}
            _ if version.is_empty() => {}
            (Verb::JsonPatch, Value::Array(operations)) => {
                operations.push(
                    json!({ "op": "add", "path": "/metadata/resourceVersion", "value": version }),
                );
            }
            (_, body) => body.set(&["metadata", "resourceVersion"], version),
        }
        body
    }

    /// The object after this write, as far as that can be told without the server's defaults and checks.
    pub fn predict(&self, live: Option<&Value>) -> Result<Value, crate::Invalid> {
        let Some(live) = live else { return Ok(self.body.clone()) };
        let mut object = live.clone();
        match self.verb {
            Verb::Delete => {}
            Verb::Create | Verb::Replace => {
                object = self.body.clone();
                for field in ["uid", "creationTimestamp"] {
                    object.fill(&["metadata", field], live.at(&["metadata", field]).clone());
                }
                // What the definition leaves out may be a default, so only a contradiction counts as a change.
                if strategic::predict(live, &self.body) == *live
                    && !drops_metadata(live, &self.body)
                {
                    object = live.clone();
                }
            }
            Verb::Patch(PatchType::Merge) => json_patch::merge(&mut object, &self.body),
            Verb::Patch(PatchType::Strategic) | Verb::Apply { .. } => {
                object = strategic::predict(live, &self.body)
            }
            Verb::JsonPatch => {
                let operations: json_patch::Patch =
                    serde_json::from_value(self.body.clone()).map_err(crate::Invalid::new)?;
                json_patch::patch(&mut object, &operations).map_err(crate::Invalid::new)?;
            }
        }
        Ok(object)
    }
}

/// Whether a replacement lacks keys of the maps that have no defaults.
fn drops_metadata(live: &Value, replacement: &Value) -> bool {
    [&["metadata", "labels"][..], &["metadata", "annotations"], &["data"], &["binaryData"]]
        .iter()
        .any(|path| live.entries(path).any(|(key, _)| replacement.at(path).get(key).is_none()))
}
