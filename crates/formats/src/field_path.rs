//! The paths of `hidden_fields`: `spec.containers[0].env`, `metadata.annotations[a.b/c]`.

use std::str::FromStr;

use serde_json::Value;

pub use crate::SyntaxError as Error;

/// Each step is a map's key or, in a list, an index.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldPath(Vec<String>);

impl FieldPath {
    /// Removes the field, and each parent that this leaves empty. A missing field is no error.
    pub fn remove_from(&self, object: &mut Value) {
        remove(object, &self.0);
    }
}

/// Whether something was removed.
fn remove(parent: &mut Value, steps: &[String]) -> bool {
    let Some((step, deeper)) = steps.split_first() else { return false };
    let index = step.parse::<usize>().unwrap_or(usize::MAX);
    let child = if parent.is_array() { parent.get_mut(index) } else { parent.get_mut(step) };
    let Some(child) = child else { return false };
    if !deeper.is_empty() {
        let removed = remove(child, deeper);
        let emptied = child.as_object().is_some_and(|map| map.is_empty())
            || child.as_array().is_some_and(Vec::is_empty);
        if !(removed && emptied) {
            return removed;
        }
    }
    match parent {
        Value::Array(items) => drop(items.remove(index)),
        Value::Object(map) => drop(map.remove(step)),
        _ => {}
    }
    true
}

impl FromStr for FieldPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |cause| Error::new("field path", text, cause);
        let mut steps = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() || steps.is_empty() {
            rest = rest.strip_prefix('.').unwrap_or(rest);
            let step;
            (step, rest) = match rest.strip_prefix('[') {
                Some(inner) => inner.split_once(']').ok_or_else(|| invalid("'[' is not closed"))?,
                None => rest.split_at(rest.find(['.', '[', ']']).unwrap_or(rest.len())),
            };
            if step.is_empty() {
                return Err(invalid("expected a name, as in spec.ports[0] or data[a.b]"));
            }
            steps.push(step.trim_matches(['"', '\'']).into());
        }
        Ok(Self(steps))
    }
}
