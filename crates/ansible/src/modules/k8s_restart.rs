use kubewright_engine::{Error, Failure, Intent, Pace};
use kubewright_model::Object;
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;
use kubewright_model::workload::restart;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::connection;
use crate::options::wait;
use crate::report::{Failed, Report, headed_diff};
use crate::selection::{self, Selection};
use crate::spec::Spec;
use crate::task::Task;

pub fn spec() -> Spec {
    let wait = wait::options("Wait until every Pod is a new one, and ready.");
    Spec {
        name: "k8s_restart",
        summary: "Replace the Pods of a workload by a rollout",
        description: &[
            "Restarts Deployments, DaemonSets or StatefulSets as `kubectl rollout restart` does. Every run is a change, so it suits a handler.",
            "A workload that is paused, or whose update strategy is `OnDelete`, fails the task before any is restarted.",
        ],
        options: [
            selection::target_options(&["kind"]),
            selection::selector_options(),
            wait,
            connection::options(),
        ]
        .concat(),
        returns: &[("resources", "list", "The workloads that were restarted.")],
        examples: include_str!("../../examples/k8s_restart.yml"),
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let wait = wait::read(task, Goal::Ready)?;
    let engine = task.connect().await?;
    let selection = Selection::to_change(task, engine, &selection::reference(task)).await?;
    selection.refuse_everything("restart")?;
    // With its fraction, since two tasks can run within a second.
    let now = OffsetDateTime::now_utc().format(&Rfc3339).map_err(Failed::new)?;
    let mut intents = Vec::new();
    for workload in selection.require(engine).await? {
        let definition = restart::definition(selection.reference_to(&workload), &workload, &now)
            .map_err(|cause| Error::about(workload.identity(), cause))?;
        let intent = Intent::edit(definition, Strategy::merge());
        intents.push(Intent { wait: wait.clone(), live: Some(Some(workload)), ..intent });
    }
    if intents.is_empty() {
        task.warn(selection.none_found("restarted"));
    }
    let (mut resources, mut diffs, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for restarted in engine.reconcile_each(intents, Pace::Staged, false).await.into_iter().flatten()
    {
        let done = restarted.map(Some).unwrap_or_else(|Failure { error, done }| {
            errors.push(error.to_string());
            done.map(|done| *done)
        });
        if let Some(outcome) = done {
            let heading = outcome.id.to_string();
            let mut entry = Report::plain(task).outcome(outcome);
            diffs.extend(headed_diff(&entry, &heading));
            resources.extend(entry.unset(&["result"]));
        }
    }
    let mut result = json!({ "changed": !resources.is_empty(), "resources": resources });
    result.set_given(&["diff"], diffs);
    if errors.is_empty() { Ok(result) } else { Err(Failed::new(errors.join("\n")).with(result)) }
}
