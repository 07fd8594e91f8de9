//! Restarting a workload's Pods by a change to their template.

use serde_json::Value;

use crate::{Invalid, Object};

/// kubectl's key, so that the two tools do not leave an annotation each.
const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

/// Adds to `reference` the patch that restarts `workload`. `now` is an RFC 3339 time.
pub fn definition(mut reference: Value, workload: &Value, now: &str) -> Result<Value, Invalid> {
    if !matches!(
        (workload.group(), workload.kind()),
        ("apps", "Deployment" | "DaemonSet" | "StatefulSet")
    ) {
        return Err(Invalid::new(
            "only a Deployment, a DaemonSet or a StatefulSet can be restarted",
        ));
    }
    if workload["spec"]["paused"] == true {
        return Err(Invalid::new(
            "it is paused, so a restart would replace no Pod. Set spec.paused to false first",
        ));
    }
    if workload["spec"]["updateStrategy"]["type"] == "OnDelete" {
        return Err(Invalid::new(
            "its update strategy is OnDelete, so a restart would replace no Pod. Delete its Pods instead",
        ));
    }
    reference.set(&["spec", "template", "metadata", "annotations", RESTARTED_AT], now);
    Ok(reference)
}
