//! Reading and editing objects as plain JSON.

use std::fmt;

use serde_json::{Map, Value};

/// Accessors that never panic, whatever shape a user's document has. Missing text reads as `""`.
pub trait Object {
    /// The value at a path of map keys, or `Null`.
    fn at(&self, path: &[&str]) -> &Value;
    fn at_mut(&mut self, path: &[&str]) -> Option<&mut Value>;
    /// Sets the value at a path, making maps on the way.
    fn set(&mut self, path: &[&str], value: impl Into<Value>);
    fn unset(&mut self, path: &[&str]) -> Option<Value>;

    fn text(&self, path: &[&str]) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }
    fn number(&self, path: &[&str]) -> i64 {
        self.at(path).as_i64().unwrap_or_default()
    }
    fn list(&self, path: &[&str]) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }
    fn entries(&self, path: &[&str]) -> impl Iterator<Item = (&String, &Value)> {
        self.at(path).as_object().into_iter().flatten()
    }
    fn kind(&self) -> &str {
        self.text(&["kind"])
    }
    fn api_version(&self) -> &str {
        self.text(&["apiVersion"])
    }
    fn group(&self) -> &str {
        self.api_version().split_once('/').map_or("", |(group, _)| group)
    }
    fn is(&self, group: &str, kind: &str) -> bool {
        self.kind() == kind && self.group() == group
    }
    fn name(&self) -> &str {
        self.text(&["metadata", "name"])
    }
    fn namespace(&self) -> &str {
        self.text(&["metadata", "namespace"])
    }
    fn uid(&self) -> &str {
        self.text(&["metadata", "uid"])
    }
    fn resource_version(&self) -> &str {
        self.text(&["metadata", "resourceVersion"])
    }
    fn labels(&self) -> &Value {
        self.at(&["metadata", "labels"])
    }
    fn annotation(&self, key: &str) -> Option<&str> {
        self.at(&["metadata", "annotations", key]).as_str()
    }
    fn is_terminating(&self) -> bool {
        !self.at(&["metadata", "deletionTimestamp"]).is_null()
    }
    /// Null, or an empty string, list or map.
    fn is_blank(&self) -> bool {
        match self.at(&[]) {
            Value::Null => true,
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(map) => map.is_empty(),
            Value::Bool(_) | Value::Number(_) => false,
        }
    }
    /// Sets a value that came from an option: an omitted or empty one leaves the field alone.
    fn set_given(&mut self, path: &[&str], value: impl Into<Value>) {
        let value = value.into();
        if !value.is_blank() {
            self.set(path, value);
        }
    }
    /// Sets a value only where there is none yet.
    fn fill(&mut self, path: &[&str], value: impl Into<Value>) {
        if self.at(path).is_blank() {
            self.set_given(path, value);
        }
    }
    fn identity(&self) -> Identity {
        Identity {
            group: self.group().into(),
            kind: self.kind().into(),
            namespace: self.namespace().into(),
            name: self.name().into(),
        }
    }
}

impl Object for Value {
    fn at(&self, path: &[&str]) -> &Value {
        path.iter().fold(self, |value, key| &value[*key])
    }

    fn at_mut(&mut self, path: &[&str]) -> Option<&mut Value> {
        path.iter().try_fold(self, |value, key| value.get_mut(*key))
    }

    fn set(&mut self, path: &[&str], value: impl Into<Value>) {
        let slot = path.iter().fold(self, |parent, key| {
            if !parent.is_object() {
                *parent = Value::Object(Map::new());
            }
            &mut parent[*key]
        });
        *slot = value.into();
    }

    fn unset(&mut self, path: &[&str]) -> Option<Value> {
        let (key, parents) = path.split_last()?;
        self.at_mut(parents)?.as_object_mut()?.remove(*key)
    }
}

/// What makes two documents the same object. The core group and a cluster-wide object's namespace are `""`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Identity {
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.namespace.as_str(), self.name.as_str()) {
            ("", "") => write!(out, "{}", self.kind),
            ("", name) => write!(out, "{} {name}", self.kind),
            (namespace, "") => write!(out, "{} in {namespace}", self.kind),
            (namespace, name) => write!(out, "{} {namespace}/{name}", self.kind),
        }
    }
}
