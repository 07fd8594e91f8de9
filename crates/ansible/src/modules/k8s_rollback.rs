use kubewright_engine::{Engine, Filter, Intent};
use kubewright_formats::selector::Selector;
use kubewright_model::Object;
use kubewright_model::plan::Strategy;
use kubewright_model::workload::history::{self, Revision};
use serde_json::{Value, json};

use crate::connection;
use crate::report::{Failed, Report, headed_diff};
use crate::selection::{self, Selection};
use crate::spec::Spec;
use crate::task::Task;

pub fn spec() -> Spec {
    Spec {
        name: "k8s_rollback",
        summary: "Return a Deployment or DaemonSet to its previous revision",
        description: &[
            "Restores the Pod template of the revision before the current one. That makes a new revision, so a second run undoes the first.",
            "A workload that has no earlier revision is left as it is, with a warning.",
        ],
        options: [
            selection::target_options(&[]),
            selection::selector_options(),
            connection::options(),
        ]
        .concat(),
        returns: &[(
            "rollback_info",
            "list",
            "An entry for each workload: `changed` and, after a rollback, the patch as `body` and the workload as `resources`.",
        )],
        examples: include_str!("../../examples/k8s_rollback.yml"),
        replaces: &["kubernetes.core.k8s_rollback"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let engine = task.connect().await?;
    let selection = Selection::to_change(task, engine, &selection::reference(task)).await?;
    selection.refuse_everything("roll back")?;
    let workloads = selection.read(engine).await?;
    if workloads.is_empty() {
        task.warn(selection.none_found("rolled back"));
    }
    let (mut entries, mut diffs) = (Vec::new(), Vec::new());
    for workload in &workloads {
        let mut entry = match roll_back(task, engine, &selection, workload).await {
            Ok(entry) => entry,
            Err(failed) => return Err(failed.with(result(entries, diffs))),
        };
        diffs.extend(headed_diff(&entry, &workload.identity().to_string()));
        entry.unset(&["diff"]);
        entries.push(entry);
    }
    Ok(result(entries, diffs))
}

fn result(entries: Vec<Value>, diffs: Vec<Value>) -> Value {
    let mut result = json!({ "changed": entries.iter().any(|entry| entry["changed"] == true), "rollback_info": entries });
    result.set_given(&["diff"], diffs);
    result
}

async fn roll_back(
    task: &Task,
    engine: &Engine,
    selection: &Selection,
    workload: &Value,
) -> Result<Value, Failed> {
    let records = engine.resolve("apps/v1", history::record_kind(workload)?).await?;
    let selector =
        Selector::from_label_selector(&workload["spec"]["selector"]).map_err(Failed::new)?;
    let records = engine.list(&records, workload.namespace(), &Filter::labels(selector)).await?;
    let Some(previous) = Revision::previous(workload, &records) else {
        task.warn(format!(
            "No rollout history found for resource {}/{}",
            workload.kind(),
            workload.name()
        ));
        return Ok(json!({ "changed": false }));
    };
    let operations = previous.restore(workload);
    let body = previous.recorded_patch().cloned().unwrap_or_else(|| operations.clone().into());
    let intent = Intent::edit(
        selection.reference_to(workload),
        Strategy::JsonPatch { operations, repeatable: false },
    );
    let intent = Intent { live: Some(Some(workload.clone())), ..intent };
    let mut entry = Report::plain(task)
        .outcome(engine.reconcile(intent).await.map_err(|failure| failure.error)?);
    let rolled_back = entry.unset(&["result"]);
    kubewright_model::overlay(
        &mut entry,
        json!({ "method": "patch", "body": body, "resources": rolled_back }),
    );
    Ok(entry)
}
