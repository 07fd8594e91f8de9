//! The `apply_set` option.

use kubewright_engine::{Engine, OpenSet, Pace};
use kubewright_model::Object;
use kubewright_model::applyset::ApplySet;

use super::results::Results;
use crate::report::Failed;
use crate::task::Task;

pub fn read(task: &Task) -> Result<Option<ApplySet>, Failed> {
    let option = &task.args["apply_set"];
    if option.is_null() {
        return Ok(None);
    }
    let namespace = [option.text(&["namespace"]), task.text("namespace")]
        .into_iter()
        .find(|given| !given.is_empty());
    let prunes = option["prune"] == true;
    let cause = match namespace {
        None => "needs a namespace, of its own or the task's",
        _ if task.text("state") != "present" => "needs state present",
        _ if prunes && task.in_loop => {
            "cannot prune in a loop, where each item would prune the others. Give all documents at once"
        }
        _ if prunes && !task.list("label_selectors").is_empty() => {
            "cannot prune with label_selectors, which would prune what they filter out"
        }
        Some(namespace) => {
            return Ok(Some(ApplySet {
                name: option.text(&["name"]).into(),
                namespace: namespace.into(),
            }));
        }
    };
    Err(Failed::new(format!("apply_set {cause}")))
}

pub async fn prune(task: &Task, engine: &Engine, mut open: OpenSet, results: &mut Results<'_>) {
    let allowed: Vec<_> = task
        .args
        .list(&["apply_set", "prune_kinds"])
        .iter()
        .map(|kind| kind.text(&[]).to_string())
        .collect();
    let pruned = async {
        let deletes = engine.prunable(&mut open, &allowed).await?;
        if results.add_pruned(engine.reconcile_each(deletes, Pace::Staged, false).await) {
            engine.close_set(open).await?;
        }
        Ok(())
    };
    if let Err(failed) = pruned.await {
        results.fail(failed);
    }
}
