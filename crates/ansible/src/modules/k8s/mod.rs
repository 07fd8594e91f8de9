mod documents;
mod results;
mod set;
mod spec;

use kubewright_engine::{Error, Failure, IfMissing, Intent, Pace};
use kubewright_model::wait::Goal;
use serde_json::Value;

pub use spec::spec;

use self::documents::Document;
use self::results::Results;
use crate::options::{wait, write};
use crate::report::Failed;
use crate::task::Task;

pub async fn run(task: &Task) -> Result<Value, Failed> {
    run_with(task, |intent| intent).await
}

/// `adjust` has the last word on each intent.
pub async fn run_with(task: &Task, adjust: fn(Intent) -> Intent) -> Result<Value, Failed> {
    let strategy = write::strategy(task);
    if task.flag("create_only")
        && ["apply", "force", "recreate"].iter().any(|option| task.flag(option))
    {
        return Err(Failed::new(
            "create_only never changes an object, so it cannot go with apply, force or recreate",
        ));
    }
    let wait = wait::read(task, if strategy.is_delete() { Goal::Gone } else { Goal::Ready })?;
    let set = set::read(task)?;
    let mut results = Results::new(task, &strategy)?;
    let validate = &task.args["validate"];
    let strict = validate["fail_on_error"] == true && validate["strict"] != false;
    let engine = task.connect_to(task.settings()?, strict.then_some("Strict")).await?;

    let mut documents = documents::read(task, engine).await?;
    let objects = documents.iter_mut().flat_map(|document| match document {
        Document::Object(object) => std::slice::from_mut(object),
        Document::Matches(objects) => objects,
        Document::Filtered(_) => &mut [],
    });
    let if_missing =
        if task.text("state") == "patched" { IfMissing::Skip } else { IfMissing::Create };
    let (recreate, pace) =
        (task.flag("recreate"), if task.flag("parallel") { Pace::Staged } else { Pace::InOrder });
    let intent = |object: &mut Value| Intent {
        if_missing,
        recreate,
        wait: wait.clone(),
        ..Intent::new(object.take(), strategy.clone())
    };
    let mut intents: Vec<_> = objects.map(intent).map(adjust).collect();

    let mut open = match set {
        Some(set) => Some(engine.open_set(set, &mut intents).await?),
        None => None,
    };
    let mut outcomes = engine.reconcile_each(intents, pace, task.flag("continue_on_error")).await;
    // Only the first, since each explanation costs several requests.
    if let Some(Err(Failure { error: Error::Wait(unmet), .. })) =
        outcomes.iter_mut().flatten().find(|outcome| outcome.is_err())
    {
        for clue in engine.explain(unmet).await {
            unmet.seen = format!("{}\n{clue}", unmet.seen);
        }
    }
    let all_written = outcomes.iter().all(|outcome| matches!(outcome, Some(Ok(_))));
    if let Some(open) = &mut open {
        outcomes.iter().flatten().flatten().for_each(|outcome| open.keep(outcome));
    }
    results.add(documents, outcomes);
    match open.filter(|_| task.args["apply_set"]["prune"] == true) {
        Some(open) if all_written => set::prune(task, engine, open, &mut results).await,
        Some(_) => task.warn("Nothing is pruned, because a document failed."),
        None => {}
    }
    results.finish(engine)
}
