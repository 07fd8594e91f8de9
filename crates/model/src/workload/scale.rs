//! How many Pods a workload asks for.

use serde_json::Value;

use crate::Object;

/// A Job has no `scale` subresource, and never settles at a number of Pods.
pub fn is_job(object: &Value) -> bool {
    object.is("batch", "Job")
}

pub fn count_path(object: &Value) -> [&'static str; 2] {
    ["spec", if is_job(object) { "parallelism" } else { "replicas" }]
}

/// `None` for an object that cannot be scaled.
pub fn count(object: &Value) -> Option<i64> {
    // A Scale leaves a zero out.
    object.at(&count_path(object)).as_i64().or(object.is("autoscaling", "Scale").then_some(0))
}

/// Names the object as the messages that playbooks match on do.
pub fn describe(object: &Value) -> String {
    format!("object kind={} name={} namespace={}", object.kind(), object.name(), object.namespace())
}

/// What must hold of an object for it to be scaled.
#[derive(Debug, Clone, Default)]
pub struct Preconditions {
    pub count: Option<i64>,
    pub resource_version: Option<String>,
}

impl Preconditions {
    /// The first that the object, or its Scale, does not meet.
    pub fn unmet(&self, object: &Value) -> Option<String> {
        let (version, actual) = (object.resource_version(), count(object).unwrap_or_default());
        match (&self.resource_version, self.count) {
            (Some(wanted), _) if !wanted.is_empty() && wanted != version => Some(format!(
                "expected resource version {wanted} does not match with actual {version}"
            )),
            (_, Some(wanted)) if wanted != actual => {
                Some(format!("current replicas {wanted} does not match with actual {actual}"))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::wait::{Goal, Verdict, judge};

    fn workload(api_version: &str, status: Value) -> Value {
        json!({ "apiVersion": api_version, "kind": "Any", "metadata": { "generation": 2 }, "status": status })
    }

    #[test]
    fn a_size_is_reached_by_ready_pods_of_the_latest_spec() {
        for (api_version, status, wanted, met) in [
            (
                "apps/v1",
                json!({ "observedGeneration": 2, "replicas": 3, "readyReplicas": 3 }),
                3,
                true,
            ),
            (
                "apps/v1",
                json!({ "observedGeneration": 1, "replicas": 3, "readyReplicas": 3 }),
                3,
                false,
            ),
            ("apps/v1", json!({ "observedGeneration": 2, "replicas": 3 }), 3, false),
            ("apps/v1", json!({ "observedGeneration": 2 }), 0, true),
            ("example.com/v1", json!({ "replicas": 3, "readyReplicas": 2 }), 3, false),
            ("example.com/v1", json!({ "replicas": 3 }), 3, true),
            ("example.com/v1", json!({}), 3, true),
        ] {
            let object = workload(api_version, status);
            assert_eq!(
                judge(&[Goal::Scaled(wanted)], Some(&object)) == Verdict::Met,
                met,
                "{object}"
            );
        }
    }

    #[test]
    fn a_scale_without_replicas_has_none() {
        let scale = json!({ "apiVersion": "autoscaling/v1", "kind": "Scale", "spec": {} });
        let expecting = |count| Preconditions { count: Some(count), resource_version: None };
        assert_eq!(expecting(0).unmet(&scale), None);
        assert_eq!(
            expecting(1).unmet(&scale).unwrap(),
            "current replicas 1 does not match with actual 0"
        );
    }
}
