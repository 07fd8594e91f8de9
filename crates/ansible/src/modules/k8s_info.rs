use std::fmt::Display;
use std::time::Instant;

use kubewright_engine::{Engine, Error, Filter, Wait};
use kubewright_model::wait::Goal;
use kubewright_model::{Object, Resource};
use serde_json::{Value, json};

use crate::connection;
use crate::options::{input, wait};
use crate::report::{Failed, Report};
use crate::selection::{self, Selection};
use crate::spec::{Opt, Spec};
use crate::task::Task;

pub fn spec() -> Spec {
    let own = vec![
        Opt::bool(
            "metadata_only",
            "Return only each object's `metadata`, which is much less to transfer.",
        )
        .default(false),
        input::hidden_fields_option(),
    ];
    let wait = wait::options(
        "Wait until something matches, and then until each match is ready. If nothing matches in time, the task \
         succeeds with no resources and a warning.",
    );
    Spec {
        name: "k8s_info",
        summary: "Read objects of any kind",
        description: &[
            "Reads one object by name, or all of a kind that match some selectors. Without `namespace` it looks in every namespace.",
        ],
        options: [
            selection::target_options(&["kind"]),
            selection::selector_options(),
            own,
            wait,
            connection::options(),
        ]
        .concat(),
        returns: &[
            (
                "resources",
                "list",
                "The objects, each with its `apiVersion` and `kind`. Empty if there are none.",
            ),
            ("api_found", "bool", "Whether the server has the kind."),
        ],
        examples: include_str!("../../examples/k8s_info.yml"),
        replaces: &["kubernetes.core.k8s_info"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let (report, wait) = (Report::new(task)?, wait::read(task, Goal::Ready)?);
    let metadata_only = task.flag("metadata_only");
    // A wait judges whole objects.
    let filter =
        Filter { metadata_only: metadata_only && wait.is_none(), ..selection::filter(task)? };
    let engine = task.connect().await?;
    let selection = match Selection::to_read(engine, &selection::reference(task), filter).await {
        Err(Error::UnknownKind { api_version, kind, served_as }) => {
            let hint = served_as
                .map(|other| format!(". The server has it as {other}"))
                .unwrap_or_default();
            let msg = format!(
                "Failed to find API for resource with apiVersion \"{api_version}\" and kind \"{kind}\"{hint}"
            );
            return Ok(json!({ "api_found": false, "resources": [], "msg": msg }));
        }
        selection => selection?,
    };
    let objects = match &wait {
        Some(wait) => await_matches(engine, &selection, wait).await?,
        None => selection.read(engine).await?,
    };
    let show = |object| report.hide(if metadata_only { only_metadata(object) } else { object });
    let mut result = json!({ "api_found": true });
    result.set(&["resources"], objects.into_iter().map(show).collect::<Value>());
    Ok(result)
}

fn only_metadata(mut object: Value) -> Value {
    let mut partial = json!({ "apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata" });
    partial.set(&["metadata"], object.unset(&["metadata"]));
    partial
}

/// A rollout replaces Pods while they are awaited, so when one goes, the selection is read again.
async fn await_matches(
    engine: &Engine,
    selection: &Selection,
    wait: &Wait,
) -> Result<Vec<Value>, Failed> {
    let (started, seconds) = (Instant::now(), wait.timeout.as_secs());
    loop {
        let matches = first_matches(engine, selection, wait).await?;
        if matches.is_empty() {
            engine.warn(format!("No matching {} appeared within {seconds} s.", selection.id));
        }
        let (count, mut ready) = (matches.len(), Vec::new());
        for object in matches {
            ready.extend(match ready_or_gone(engine, &selection.resource, object, wait).await {
                // A Job that has failed has ended, and the playbook may want to see how.
                Err(Error::Wait(unmet))
                    if !unmet.timed_out && matches!(wait.goals[..], [Goal::Ready]) =>
                {
                    unmet.last
                }
                Err(error @ Error::Wait(_)) => return Err(gave_up(selection, wait, error)),
                object => object?,
            });
        }
        if ready.len() == count {
            return Ok(ready);
        }
        if started.elapsed() >= wait.timeout {
            return Err(gave_up(selection, wait, "a match was deleted before it was ready"));
        }
    }
}

fn gave_up(selection: &Selection, wait: &Wait, cause: impl Display) -> Failed {
    let (kind, seconds) = (&selection.id.kind, wait.timeout.as_secs());
    Failed::new(format!(
        "Failed to gather information about {kind}(s) even after waiting for {seconds} seconds at most: {cause}"
    ))
}

/// Empty if nothing matches in time.
async fn first_matches(
    engine: &Engine,
    selection: &Selection,
    wait: &Wait,
) -> Result<Vec<Value>, Error> {
    let Selection { resource, id, filter } = selection;
    if !selection.is_single() {
        return engine.wait_for_any(resource, &id.namespace, filter, wait).await;
    }
    match engine.wait(resource, id, None, &Wait { goals: vec![Goal::Exists], ..wait.clone() }).await
    {
        // After a failed read, it is not known that nothing is there.
        Err(Error::Wait(_)) => selection.read(engine).await,
        found => Ok(Vec::from_iter(found?)),
    }
}

async fn ready_or_gone(
    engine: &Engine,
    resource: &Resource,
    object: Value,
    wait: &Wait,
) -> Result<Option<Value>, Error> {
    let (id, stub) = (object.identity(), json!({ "metadata": { "uid": object.uid() } }));
    let deletion = Wait { goals: vec![Goal::Gone], ..wait.clone() };
    tokio::select! {
        biased;
        ready = engine.wait(resource, &id, Some(object), wait) => ready,
        Ok(_) = engine.wait(resource, &id, Some(stub), &deletion) => Ok(None),
    }
}
