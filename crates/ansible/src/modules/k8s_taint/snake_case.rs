//! A Node as the Python client prints one, which is the form that playbooks read from this module.

use serde_json::{Map, Value};

/// Maps whose keys are data, not the names of fields.
const FREE_FORM: [&str; 5] = ["labels", "annotations", "capacity", "allocatable", "fieldsV1"];

/// The fields that are null, not missing, when the server leaves them out.
fn optional_fields(parent: &str) -> &'static str {
    match parent {
        "metadata" => {
            "annotations deletion_grace_period_seconds deletion_timestamp finalizers generate_name generation labels \
             managed_fields namespace owner_references self_link"
        }
        "spec" => {
            "config_source external_id pod_cidr pod_cidrs pod_preemption_policy provider_id taints unschedulable"
        }
        "taints" => "time_added value",
        "status" => {
            "addresses allocatable capacity conditions config images phase volumes_attached volumes_in_use"
        }
        _ => "",
    }
}

pub fn node(node: Value) -> Value {
    convert("", node)
}

fn convert(parent: &str, value: Value) -> Value {
    match value {
        Value::Array(entries) => entries.into_iter().map(|entry| convert(parent, entry)).collect(),
        Value::Object(fields) if !FREE_FORM.contains(&parent) => {
            let nulls =
                optional_fields(parent).split_whitespace().map(|name| (name.into(), Value::Null));
            let fields =
                fields.into_iter().map(|(name, value)| (snake_case(&name), convert(&name, value)));
            nulls.chain(fields).collect::<Map<_, _>>().into()
        }
        other => other,
    }
}

/// An acronym stays one word, plural or not: `podCIDRs` is `pod_cidrs`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && after_lower {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        after_lower = letter.is_ascii_lowercase();
    }
    snake
}
