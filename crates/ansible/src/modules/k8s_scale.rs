use kubewright_engine::{Action, Engine, Error, Intent, Outcome, Wait};
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;
use kubewright_model::workload::scale::{self, Preconditions};
use kubewright_model::{Invalid, Object};
use serde_json::{Value, json};

use crate::connection;
use crate::options::{input, wait};
use crate::report::{Failed, Report, cause, headed_diff};
use crate::selection::{self, Selection};
use crate::spec::{Opt, Spec};
use crate::task::Task;

pub fn spec() -> Spec {
    let own = vec![
        Opt::int("replicas", "The number of Pods, or for a Job its parallelism.").required(),
        Opt::int(
            "current_replicas",
            "Scale only if this is the number now. Otherwise the task warns.",
        ),
        Opt::str(
            "resource_version",
            "Scale only if the object has this version. Otherwise the task warns.",
        ),
        input::label_selectors_option(
            "Without `name`, scale the objects whose labels match all of these.",
        ),
        Opt::bool(
            "continue_on_error",
            "Among several objects, list those that have no size in `errors`, and go on.",
        )
        .default(false),
        Opt::bool(
            "wait",
            "After a change, wait until that many Pods are ready. A Job is not waited for.",
        )
        .default(true),
        Opt::int("wait_timeout", "How many seconds to wait for each object before the task fails.")
            .default(20),
        Opt::int("wait_sleep", "The most seconds between two reads, for a user who may not watch.")
            .default(5),
    ];
    Spec {
        name: "k8s_scale",
        summary: "Set the size of a workload",
        description: &[
            "Scales a Deployment, a ReplicaSet, a StatefulSet, a Job, or any other kind that has `spec.replicas` and the `scale` subresource.",
            "A definition only names the object. Without a name or selectors, every object of the kind in the namespace is scaled.",
        ],
        options: [input::target_options(), input::definition_options(), own, connection::options()]
            .concat(),
        mutually_exclusive: &[&["resource_definition", "src"]],
        returns: &[
            ("result", "dict", "The object, if one matched. Empty if it was passed over."),
            ("duration", "int", "The seconds that the wait took."),
            (
                "results",
                "list",
                "`changed`, `result` and `duration` for each object, if several matched.",
            ),
            (
                "errors",
                "list",
                "With `continue_on_error`, an `error` for each object that has no size.",
            ),
        ],
        examples: include_str!("../../examples/k8s_scale.yml"),
        replaces: &["kubernetes.core.k8s_scale"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let engine = task.connect().await?;
    let selection = Selection::to_change(task, engine, &reference(task, engine).await?).await?;
    let objects = selection.require(engine).await?;
    let scaler = Scaler { task, engine, selection };
    let nothing = || scaler.with_usual_keys(json!({ "changed": false, "result": {} }));
    match &objects[..] {
        [] => {
            task.warn(scaler.selection.none_found("scaled"));
            Ok(nothing())
        }
        [object] if scale::count(object).is_none() => {
            Err(Failed::new(no_size(object)).with(nothing()))
        }
        [object] => Ok(scaler.scale(object).await?.unwrap_or_else(nothing)),
        several => scaler.scale_each(several).await,
    }
}

async fn reference(task: &Task, engine: &Engine) -> Result<Value, Failed> {
    let Some(documents) = input::documents(task, engine).await? else {
        return Ok(selection::reference(task));
    };
    if documents.len() > 1 {
        task.warn(format!(
            "The definition has {} documents. Only the first is scaled.",
            documents.len()
        ));
    }
    let mut first = documents
        .into_iter()
        .next()
        .ok_or_else(|| Failed::new("The definition has no document."))?;
    input::defaults(task).fill(&mut first);
    Ok(first)
}

fn no_size(object: &Value) -> String {
    format!("Failed to retrieve the available count for {}.", scale::describe(object))
}

struct Scaler<'a> {
    task: &'a Task,
    engine: &'a Engine,
    selection: Selection,
}

impl Scaler<'_> {
    async fn scale_each(&self, objects: &[Value]) -> Result<Value, Failed> {
        let (sized, sizeless): (Vec<_>, Vec<_>) =
            objects.iter().partition(|object| scale::count(object).is_some());
        if let Some(object) = sizeless.first().filter(|_| !self.task.flag("continue_on_error")) {
            return Err(Failed::new(no_size(object)));
        }
        let (mut entries, mut diffs, mut failure) = (Vec::new(), Vec::new(), None);
        for object in sized {
            let scaled = self
                .scale(object)
                .await
                .unwrap_or_else(|failed| Some(failure.insert(failed).keys.clone()));
            let entry = scaled.unwrap_or(json!({ "changed": false }));
            diffs.extend(headed_diff(&entry, &object.identity().to_string()));
            entries.push(entry);
            if failure.is_some() {
                break;
            }
        }
        let mut result = json!({ "changed": entries.iter().any(|entry| entry["changed"] == true), "results": entries });
        result.set_given(&["diff"], diffs);
        result.set_given(
            &["errors"],
            Value::from_iter(
                sizeless.iter().map(|object| json!({ "error": no_size(object), "failed": true })),
            ),
        );
        failure.map_or(Ok(result.clone()), |failed| Err(Failed::new(failed.msg).with(result)))
    }

    /// `None` if a precondition does not hold.
    async fn scale(&self, object: &Value) -> Result<Option<Value>, Failed> {
        let Scaler { task, engine, selection } = self;
        let preconditions = Preconditions {
            count: task.args["current_replicas"].as_i64(),
            resource_version: task.args["resource_version"].as_str().map(String::from),
        };
        if let Some(unmet) = preconditions.unmet(object) {
            task.warn(format!("{unmet} for {}.", scale::describe(object)));
            return Ok(None);
        }
        let wanted = task.args.number(&["replicas"]);
        let changed = scale::count(object) != Some(wanted)
            && self.write(object, wanted, preconditions).await?;
        let mut scaled = object.clone();
        scaled.set(&scale::count_path(object), wanted);
        // The diff is of the size alone, whatever else happens to the object during the wait.
        let mut entry = Report::plain(task).outcome(Outcome {
            id: object.identity(),
            resource: None,
            action: if changed { Action::Updated } else { Action::Unchanged },
            before: Some(object.clone()),
            object: Some(scaled),
            waited: None,
        });
        if changed && !engine.is_dry_run() {
            let waits = task.flag("wait") && !scale::is_job(object);
            let goal = if waits { Goal::Scaled(wanted) } else { Goal::Exists };
            let timeout = wait::seconds(&task.args["wait_timeout"]);
            let wait =
                Wait { poll: wait::seconds(&task.args["wait_sleep"]), ..Wait::new(goal, timeout) };
            let started = std::time::Instant::now();
            let live = engine.wait(&selection.resource, &object.identity(), None, &wait).await;
            entry.set_given(&["duration"], waits.then(|| started.elapsed().as_secs()));
            match live {
                Ok(live) => entry.set(&["result"], live),
                Err(error @ Error::Wait(_)) => {
                    return Err(
                        Failed::new(format!("Resource scaling timed out: {error}")).with(entry)
                    );
                }
                Err(error) => return Err(Failed::from(error).with(entry)),
            }
        }
        Ok(Some(if scale::is_job(object) { entry } else { self.with_usual_keys(entry) }))
    }

    /// Returns whether that changed the size.
    async fn write(
        &self,
        object: &Value,
        wanted: i64,
        preconditions: Preconditions,
    ) -> Result<bool, Failed> {
        let path = scale::count_path(object);
        let mut intent = Intent::edit(self.selection.reference_to(object), Strategy::merge())
            .tailored(move |_, live| {
                if let Some(unmet) = live.and_then(|live| preconditions.unmet(live)) {
                    return Err(Invalid(format!("it has just changed: {unmet}")));
                }
                let mut patch = json!({});
                patch.set(&path, wanted);
                Ok(patch.into())
            });
        intent.subresource = (!scale::is_job(object)).then_some("scale");
        match self.engine.reconcile(intent).await.map_err(|failure| failure.error) {
            Ok(outcome) => Ok(outcome.changed()),
            Err(Error::Missing { object }) => {
                Err(Failed::new(format!("Scale request failed: {object} has no scale subresource")))
            }
            Err(error) => Err(Failed {
                msg: format!("Scale request failed: {}", cause(&error)),
                ..Failed::from(error)
            }),
        }
    }

    /// Playbooks find `duration` whenever `wait` is on, even if there was nothing to wait for.
    fn with_usual_keys(&self, mut entry: Value) -> Value {
        entry.fill(&["duration"], self.task.flag("wait").then_some(0));
        if self.task.diff && entry["diff"].is_null() {
            entry.set(&["diff"], json!({}));
        }
        entry
    }
}
