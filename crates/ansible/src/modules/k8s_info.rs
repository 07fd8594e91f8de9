use kubewright_engine::{Engine, Error, Filter, Wait};
use kubewright_model::Object;
use kubewright_model::wait::Goal;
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

async fn await_matches(
    engine: &Engine,
    selection: &Selection,
    wait: &Wait,
) -> Result<Vec<Value>, Failed> {
    let Selection { resource, id, filter } = selection;
    let seconds = wait.timeout.as_secs();
    let matches = if selection.is_single() {
        match engine
            .wait(resource, id, None, &Wait { goals: vec![Goal::Exists], ..wait.clone() })
            .await
        {
            // After a failed read, it is not known that nothing is there.
            Err(Error::Wait(_)) => selection.read(engine).await?,
            found => Vec::from_iter(found?),
        }
    } else {
        engine.wait_for_any(resource, &id.namespace, filter, wait).await?
    };
    if matches.is_empty() {
        engine.warn(format!("No matching {id} appeared within {seconds} s."));
    }
    let mut ready = Vec::with_capacity(matches.len());
    for object in matches {
        ready.extend(match engine.wait(resource, &object.identity(), Some(object), wait).await {
            // A Job that has failed has ended, and the playbook may want to see how.
            Err(Error::Wait(unmet)) if !unmet.timed_out && matches!(wait.goals[..], [Goal::Ready]) => unmet.last,
            Err(error @ Error::Wait(_)) => {
                let kind = &id.kind;
                return Err(Failed::new(format!(
                    "Failed to gather information about {kind}(s) even after waiting for {seconds} seconds at most: {error}"
                )));
            }
            object => object?,
        });
    }
    Ok(ready)
}
