//! Which of a Node's Pods a drain removes, leaves, or refuses to decide on.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Invalid, Object};

/// What the user has agreed to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Consent {
    pub lose_ownerless_pods: bool,
    pub lose_local_data: bool,
    pub leave_daemon_pods: bool,
}

#[derive(Debug, Default)]
pub struct Selection {
    pub doomed: Vec<Value>,
    pub warnings: Vec<String>,
}

// Playbooks match on the first words of these.
const MIRROR: &str = "cannot delete mirror Pods using API server";
const DAEMON: &str = "cannot delete DaemonSet-managed Pods (set ignore_daemonsets to leave them)";
const LOCAL_DATA: &str =
    "cannot delete Pods with local storage (set delete_emptydir_data to lose it)";
const OWNERLESS: &str = "cannot delete Pods not managed by ReplicationController, ReplicaSet, Job, DaemonSet or StatefulSet \
    (set force to lose them)";

/// Fails, naming them all, if any Pod needs a consent that is not given.
pub fn select(pods: Vec<Value>, consent: Consent) -> Result<Selection, Invalid> {
    let mut doomed = Vec::new();
    let mut objections: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for pod in pods {
        let against = objections_to(&pod, consent);
        for objection in &against {
            objections.entry(*objection).or_default().push(format!(
                "{}/{}",
                pod.namespace(),
                pod.name()
            ));
        }
        if against.is_empty() {
            doomed.push(pod);
        }
    }
    objections.retain(|objection, _| !(*objection == DAEMON && consent.leave_daemon_pods));
    let sentence =
        |(objection, pods): (&str, Vec<String>)| format!("{objection}: {}.", pods.join(", "));
    let warnings = objections.remove_entry(MIRROR).map(sentence).into_iter().collect();
    if objections.is_empty() {
        return Ok(Selection { doomed, warnings });
    }
    Err(Invalid(format!(
        "Pod deletion errors: {}",
        objections.into_iter().map(sentence).collect::<Vec<_>>().join(" ")
    )))
}

fn objections_to(pod: &Value, consent: Consent) -> Vec<&'static str> {
    let owners = pod.list(&["metadata", "ownerReferences"]);
    if pod.annotation("kubernetes.io/config.mirror").is_some() {
        return vec![MIRROR];
    }
    if matches!(pod.text(&["status", "phase"]), "Succeeded" | "Failed") {
        return Vec::new();
    }
    if owners.iter().any(|owner| owner.kind() == "DaemonSet") {
        return vec![DAEMON];
    }
    let has_local_data =
        pod.list(&["spec", "volumes"]).iter().any(|volume| volume.get("emptyDir").is_some());
    [
        (LOCAL_DATA, has_local_data && !consent.lose_local_data),
        (OWNERLESS, owners.is_empty() && !consent.lose_ownerless_pods),
    ]
    .into_iter()
    .filter_map(|(objection, holds)| holds.then_some(objection))
    .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn pod(owner: &str, phase: &str) -> Value {
        let owners: Vec<_> = [owner]
            .iter()
            .filter(|kind| !kind.is_empty())
            .map(|kind| json!({ "kind": kind }))
            .collect();
        json!({
            "metadata": { "name": "cache", "namespace": "shop", "ownerReferences": owners },
            "spec": { "volumes": [{ "emptyDir": {} }] },
            "status": { "phase": phase },
        })
    }

    #[test]
    fn each_loss_needs_its_own_consent() {
        for (owner, phase, [lose_ownerless_pods, lose_local_data, leave_daemon_pods], removed) in [
            ("", "Running", [true, true, false], Some(1)),
            ("", "Running", [false, true, true], None),
            ("", "Running", [true, false, true], None),
            ("", "Failed", [false, false, false], Some(1)),
            ("ReplicaSet", "Running", [false, true, false], Some(1)),
            ("DaemonSet", "Running", [true, true, false], None),
            ("DaemonSet", "Running", [false, false, true], Some(0)),
        ] {
            let consent = Consent { lose_ownerless_pods, lose_local_data, leave_daemon_pods };
            let selection = select(vec![pod(owner, phase)], consent);
            assert_eq!(
                selection.ok().map(|selection| selection.doomed.len()),
                removed,
                "{owner} {phase} {consent:?}"
            );
        }
    }

    #[test]
    fn one_refusal_names_every_consent_that_is_missing() {
        let Invalid(refusal) = select(vec![pod("", "Running")], Consent::default()).unwrap_err();
        assert!(
            refusal.contains("delete_emptydir_data")
                && refusal.contains("force")
                && refusal.contains("shop/cache")
        );
    }
}
