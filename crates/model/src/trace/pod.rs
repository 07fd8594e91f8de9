//! Why a Pod is not ready. Failed waits are explained with this too.

use std::fmt;

use serde_json::Value;

use crate::{Object, wait};

#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    /// One word where Kubernetes has one, such as `CrashLoopBackOff`.
    pub reason: String,
    message: String,
    pub fix: String,
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.message.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", self.reason, self.message)
    }
}

/// `None` for a Pod that is ready, or has done its work.
pub fn trouble(pod: &Value) -> Option<Trouble> {
    let status = &pod["status"];
    let condition = |kind| wait::condition(status, kind);
    let (reason, message) = if pod.is_terminating() {
        ("Terminating", String::new())
    } else if status["phase"] == "Succeeded"
        || condition("Ready").is_some_and(|it| it["status"] == "True")
    {
        return None;
    } else if let Some(reason) = status["reason"].as_str() {
        (reason, status.text(&["message"]).into())
    } else if let Some(unscheduled) = condition("PodScheduled").filter(|it| it["status"] == "False")
    {
        (unscheduled["reason"].as_str().unwrap_or("Pending"), unscheduled.text(&["message"]).into())
    } else if let Some(found) = container_trouble(status) {
        found
    } else if let Some(unready) = condition("Ready").filter(|it| it["reason"].is_string()) {
        (unready.text(&["reason"]), unready.text(&["message"]).into())
    } else {
        (
            status["phase"].as_str().filter(|&it| it != "Running").unwrap_or("NotReady"),
            String::new(),
        )
    };
    Some(Trouble { reason: reason.into(), message, fix: fix(reason, pod) })
}

/// The first container that is not ready. An init container holds up the others.
fn container_trouble(status: &Value) -> Option<(&str, String)> {
    let all =
        status.list(&["initContainerStatuses"]).iter().chain(status.list(&["containerStatuses"]));
    let mut unready =
        all.filter(|it| it["ready"] != true && it["state"]["terminated"]["exitCode"] != 0);
    let container = unready.next()?;
    let state = &container["state"];
    let mut message = format!("container {}", container.text(&["name"]));
    let reason = if let Some(code) = state["terminated"]["exitCode"].as_i64() {
        message += &format!(" exited with {code}");
        state["terminated"]["reason"].as_str().unwrap_or("Error")
    } else if state["running"].is_object() {
        message += " runs but is not ready";
        "NotReady"
    } else {
        message.extend(state["waiting"]["message"].as_str().map(|it| format!(": {it}")));
        state["waiting"]["reason"].as_str().unwrap_or("Waiting")
    };
    Some((reason, message))
}

fn fix(reason: &str, pod: &Value) -> String {
    let pod = format!("-n {} {}", pod.namespace(), pod.name());
    match reason {
        "ErrImagePull" | "ImagePullBackOff" | "InvalidImageName" | "ErrImageNeverPull" => {
            "correct the image's name and tag, or add a pull secret".into()
        }
        "CrashLoopBackOff" | "Error" => format!("see why it exits: kubectl logs --previous {pod}"),
        "OOMKilled" => "raise the container's memory limit".into(),
        "CreateContainerConfigError" => "create the ConfigMap, Secret or key that it names".into(),
        "Unschedulable" => "lower its requests, loosen its placement rules or add a node".into(),
        "NotReady" => format!("check its readiness probe: kubectl describe pod {pod}"),
        _ => format!("read its events: kubectl describe pod {pod}"),
    }
}

/// A Pod that has ended is never an endpoint.
pub fn has_ended(pod: &Value) -> bool {
    matches!(pod.text(&["status", "phase"]), "Succeeded" | "Failed")
}

/// The ports of its containers, sidecars included.
pub(super) fn ports(pod: &Value) -> impl Iterator<Item = &Value> {
    let sidecars =
        pod.list(&["spec", "initContainers"]).iter().filter(|it| it["restartPolicy"] == "Always");
    pod.list(&["spec", "containers"]).iter().chain(sidecars).flat_map(|it| it.list(&["ports"]))
}
