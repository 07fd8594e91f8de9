//! When an object of each kind is ready.

use serde_json::Value;

use super::{Condition, Verdict, condition, describe};
use crate::{Object, order, route};

pub(super) fn ready(object: &Value) -> Verdict {
    let status = &object["status"];
    let counts = |wanted: i64, fields: &[&str]| {
        Verdict::met_if(fields.iter().all(|field| status.number(&[field]) == wanted), || {
            let seen: Vec<_> = fields
                .iter()
                .map(|field| format!("{field} is {}", status.number(&[field])))
                .collect();
            format!("{wanted} wanted, and {}", seen.join(", "))
        })
    };
    let replicas = object.number(&["spec", "replicas"]);
    match (object.group(), object.kind()) {
        ("apps", "Deployment" | "DaemonSet" | "StatefulSet")
        | ("apps.openshift.io", "DeploymentConfig")
            if status.number(&["observedGeneration"])
                < object.number(&["metadata", "generation"]) =>
        {
            unobserved()
        }
        ("apps", "Deployment") | ("apps.openshift.io", "DeploymentConfig") => {
            counts(replicas, &["replicas", "updatedReplicas", "availableReplicas"])
        }
        ("apps", "DaemonSet") => counts(
            status.number(&["desiredNumberScheduled"]),
            &["updatedNumberScheduled", "numberReady"],
        ),
        ("apps", "StatefulSet")
            if object.text(&["spec", "updateStrategy", "type"]) == "OnDelete" =>
        {
            counts(replicas, &["replicas"])
        }
        ("apps", "StatefulSet") => {
            match object.number(&["spec", "updateStrategy", "rollingUpdate", "partition"]) {
                // Pods below the partition keep the old revision on purpose.
                partition @ 1.. if status.number(&["updatedReplicas"]) >= replicas - partition => {
                    counts(replicas, &["replicas", "readyReplicas"])
                }
                _ if status["updateRevision"] != status["currentRevision"] => {
                    Verdict::Pending("its Pods are not all of the new revision".into())
                }
                _ => counts(replicas, &["replicas", "updatedReplicas", "readyReplicas"]),
            }
        }
        ("", "Pod") => {
            let containers = status.list(&["containerStatuses"]);
            Verdict::met_if(
                !containers.is_empty()
                    && containers.iter().all(|container| container["ready"] == true),
                || {
                    format!(
                        "its phase is {}, and its containers are not all ready",
                        status.text(&["phase"])
                    )
                },
            )
        }
        ("batch", "Job") => Condition::is_true("Complete").judge(object),
        ("config.openshift.io", "ClusterOperator") => {
            [("Available", "True"), ("Progressing", "False"), ("Degraded", "False")]
                .map(|(kind, status)| {
                    Condition { kind: kind.into(), status: status.into(), reason: None }
                        .judge(object)
                })
                .into_iter()
                .find(|verdict| *verdict != Verdict::Met)
                .unwrap_or(Verdict::Met)
        }
        _ => Verdict::Met,
    }
}

pub(super) fn usable(object: &Value) -> Verdict {
    let status = &object["status"];
    if object.is(route::GROUP, "Route") {
        route::admission(object)
    } else if order::is_crd(object) {
        match condition(status, "NamesAccepted").filter(|names| names["status"] == "False") {
            Some(refused) => Verdict::Failed(describe(refused)),
            None => Condition::is_true("Established").judge(object),
        }
    } else if object.is("", "Pod") && status["phase"] == "Succeeded" {
        Verdict::Met
    } else if object.is("", "Pod") && status["phase"] == "Failed" {
        Verdict::Failed("its phase is Failed".into())
    } else if condition(status, "Ready").is_some() {
        Condition::is_true("Ready").judge(object)
    } else {
        ready(object)
    }
}

pub(super) fn scaled(object: &Value, wanted: i64) -> Verdict {
    let status = &object["status"];
    let is_built_in = matches!(object.group(), "" | "apps" | "apps.openshift.io");
    if is_built_in
        && status.number(&["observedGeneration"]) < object.number(&["metadata", "generation"])
    {
        return unobserved();
    }
    // Built-in kinds leave a zero out. A custom kind may not report readiness, or any count, at all.
    let reported = |field: &&str| is_built_in || status[*field].is_number();
    let Some(field) = ["readyReplicas", "replicas"].into_iter().find(reported) else {
        return Verdict::Met;
    };
    let seen = status.number(&[field]);
    Verdict::met_if(seen == wanted, || format!("{field} is {seen}"))
}

pub(super) fn job_failure(object: &Value) -> Option<Verdict> {
    let failed =
        condition(&object["status"], "Failed").filter(|failed| failed["status"] == "True")?;
    object.is("batch", "Job").then(|| Verdict::Failed(describe(failed)))
}

/// Just after a write, the status still describes the spec before it.
pub(super) fn status_is_stale(object: &Value) -> bool {
    object
        .at(&["status", "observedGeneration"])
        .as_i64()
        .is_some_and(|seen| seen < object.number(&["metadata", "generation"]))
}

pub(super) fn unobserved() -> Verdict {
    Verdict::Pending("its controller has not seen the latest change".into())
}
