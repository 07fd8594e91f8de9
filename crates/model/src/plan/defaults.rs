//! Defaults that the server puts inside values that are owned whole. Without them, common objects could never be
//! proved unchanged.

use serde_json::Value;

use crate::Object;

/// The value of a built-in kind's field with its defaults, for the fields that are known here.
pub(super) fn complete(field: &str, desired: &Value) -> Option<Value> {
    const RBAC: &str = "rbac.authorization.k8s.io";
    let mut value = desired.clone();
    match field {
        "fieldRef" => value.fill(&["apiVersion"], "v1"),
        "roleRef" => value.fill(&["apiGroup"], RBAC),
        "subjects" => {
            for subject in value.as_array_mut()? {
                match subject.kind() {
                    "User" | "Group" => subject.fill(&["apiGroup"], RBAC),
                    _ if subject["apiGroup"] == "" => drop(subject.unset(&["apiGroup"])),
                    _ => {}
                }
            }
        }
        // A NetworkPolicy's rules.
        "ingress" | "egress" => {
            let ports = value
                .as_array_mut()?
                .iter_mut()
                .filter_map(|rule| rule.get_mut("ports")?.as_array_mut());
            ports.flatten().for_each(|port| port.fill(&["protocol"], "TCP"));
        }
        _ => return None,
    }
    Some(value)
}
