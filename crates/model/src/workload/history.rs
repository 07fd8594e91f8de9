//! The revision that a rollback returns to.

use serde_json::{Value, json};

use crate::{Invalid, Object};

/// The annotation in which the Deployment controller numbers its rollouts.
pub(crate) const REVISION: &str = "deployment.kubernetes.io/revision";
const TEMPLATE: [&str; 2] = ["spec", "template"];
const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

/// The `apps/v1` kind in which a workload's controller records its revisions.
pub fn record_kind(workload: &Value) -> Result<&'static str, Invalid> {
    match (workload.group(), workload.kind()) {
        ("apps", "Deployment") => Ok("ReplicaSet"),
        ("apps", "DaemonSet") => Ok("ControllerRevision"),
        (_, kind) => Err(Invalid(format!(
            "Cannot perform rollback on resource of kind {kind}: only a Deployment or a DaemonSet can be rolled back"
        ))),
    }
}

/// A ReplicaSet or a ControllerRevision.
#[derive(Debug, Clone, Copy)]
pub struct Revision<'a>(&'a Value);

impl<'a> Revision<'a> {
    /// The one before the workload's current template, among the records that it owns.
    pub fn previous(workload: &Value, records: &'a [Value]) -> Option<Revision<'a>> {
        let is_owner = |owner: &Value| owner["uid"] == workload.uid();
        let owned = records
            .iter()
            .filter(|record| record.list(&["metadata", "ownerReferences"]).iter().any(is_owner));
        let mut owned = owned.map(Revision);
        let newest = owned.clone().max_by_key(Revision::number)?;
        // A controller that lags, or is paused, has not yet recorded the current template.
        let may_lag = workload["spec"]["paused"] == true
            || workload.number(&["status", "observedGeneration"])
                < workload.number(&["metadata", "generation"]);
        if may_lag && newest.template() != *workload.at(&TEMPLATE) {
            return Some(newest);
        }
        owned.find(|revision| revision.number() > 0 && revision.number() == newest.number() - 1)
    }

    fn number(&self) -> i64 {
        let annotated = self.0.annotation(REVISION).and_then(|text| text.parse().ok());
        self.0["revision"].as_i64().or(annotated).unwrap_or_default()
    }

    /// A ControllerRevision's own statement of the revision: a strategic patch.
    pub fn recorded_patch(&self) -> Option<&'a Value> {
        self.0.get("data")
    }

    fn template(&self) -> Value {
        let mut template = self.recorded_patch().unwrap_or(self.0).at(&TEMPLATE).clone();
        template.unset(&["$patch"]);
        template.unset(&["metadata", "labels", "pod-template-hash"]);
        template
    }

    /// The JSON Patch that returns the workload to this revision.
    pub fn restore(&self, workload: &Value) -> Vec<Value> {
        let mut operations =
            vec![json!({ "op": "replace", "path": "/spec/template", "value": self.template() })];
        // The controller copies this annotation to the revision, which would then bear the undone change's cause.
        let path = format!("/metadata/annotations/{}", CHANGE_CAUSE.replace('/', "~1"));
        match self.0.annotation(CHANGE_CAUSE) {
            cause if cause == workload.annotation(CHANGE_CAUSE) => {}
            Some(cause) => operations.push(json!({ "op": "add", "path": path, "value": cause })),
            None => operations.push(json!({ "op": "remove", "path": path })),
        }
        operations
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn template(image: &str) -> Value {
        json!({ "metadata": { "labels": { "app": "shop" } }, "spec": { "containers": [{ "image": image }] } })
    }

    fn replica_set(owner: &str, revision: u32, image: &str) -> Value {
        let mut record = json!({ "metadata": { "ownerReferences": [{ "uid": owner }] }, "spec": { "template": template(image) } });
        record.set(&["metadata", "annotations", REVISION], revision.to_string());
        record.set(&["spec", "template", "metadata", "labels", "pod-template-hash"], image);
        record
    }

    /// The template that a Deployment at generation 3 returns to.
    fn target(image: &str, observed: u32, records: &[Value]) -> Option<Value> {
        let deployment = json!({
            "metadata": { "uid": "shop", "generation": 3 },
            "spec": { "template": template(image) },
            "status": { "observedGeneration": observed },
        });
        Some(Revision::previous(&deployment, records)?.restore(&deployment)[0]["value"].clone())
    }

    #[test]
    fn revisions_are_numbers_of_one_owner() {
        let records = [
            replica_set("till", 9, "x"),
            replica_set("shop", 10, "b"),
            replica_set("shop", 9, "a"),
        ];
        assert_eq!(target("b", 3, &records), Some(template("a")));
        assert_eq!(target("b", 3, &records[..2]), None);
    }

    #[test]
    fn a_change_that_is_not_yet_recorded_is_the_one_undone() {
        let records = [replica_set("shop", 1, "a"), replica_set("shop", 2, "b")];
        assert_eq!(target("c", 2, &records), Some(template("b")));
        assert_eq!(target("b", 2, &records), Some(template("a")));
    }
}
