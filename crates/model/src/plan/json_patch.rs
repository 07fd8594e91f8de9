//! RFC 6902 patches.

use serde_json::Value;

use super::{Verb, Write};
use crate::Object;

pub(super) fn plan(operations: &[Value], repeatable: bool, live: &Value) -> Option<Write> {
    let operations =
        if repeatable { without_absent_removals(operations, live) } else { operations.to_vec() };
    let write =
        Write { depends_on_live: repeatable, ..Write::new(Verb::JsonPatch, operations.into()) };
    // A patch that fails here is still sent, so that the user gets the server's own verdict.
    (write.predict(Some(live)).ok().as_ref() != Some(live)).then_some(write)
}

/// The operations, less each `remove` whose path is not there when its turn comes.
pub fn without_absent_removals(operations: &[Value], live: &Value) -> Vec<Value> {
    let mut object = live.clone();
    let mut needed = Vec::new();
    for operation in operations {
        let path = operation.text(&["path"]);
        if operation["op"] == "remove" && path.starts_with('/') && object.pointer(path).is_none() {
            continue;
        }
        if let Ok(parsed) = serde_json::from_value(operation.clone()) {
            // The server reports an operation that fails.
            let _ = json_patch::patch(&mut object, &[parsed]);
        }
        needed.push(operation.clone());
    }
    needed
}
