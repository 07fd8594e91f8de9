use kubewright_engine::{Error, Failure, Intent, Step};
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;
use serde_json::{Value, json};

use crate::options::{input, wait};
use crate::report::{Failed, Report, cause};
use crate::spec::{Opt, Spec, Type};
use crate::task::Task;
use crate::{connection, selection};

pub fn spec() -> Spec {
    let own = vec![
        Opt::list(
            "patch",
            Type::Dict,
            "RFC 6902 operations, each with `op`, `path` and what its `op` needs.",
        )
        .required(),
        Opt::bool(
            "ignore_missing",
            "Skip a `remove` whose path is not there, so that the task can be repeated.",
        )
        .default(false),
        input::hidden_fields_option(),
    ];
    let wait = wait::options("Wait until the object is ready.");
    Spec {
        name: "k8s_json_patch",
        summary: "Apply a JSON Patch to an object",
        description: &[
            "Applies all the operations to one existing object, or none of them if one fails.",
        ],
        options: [selection::target_options(&["kind", "name"]), own, wait, connection::options()]
            .concat(),
        returns: &[
            ("result", "dict", "The object after the patch."),
            ("duration", "int", "The seconds that the wait took, if there was one."),
            ("status", "int", "The HTTP status, if the server refused. `error` has it too."),
            ("reason", "str", "The HTTP phrase, if the server refused."),
        ],
        examples: include_str!("../../examples/k8s_json_patch.yml"),
        replaces: &["kubernetes.core.k8s_json_patch"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let report = Report::new(task)?;
    let strategy = Strategy::JsonPatch {
        operations: task.list("patch").to_vec(),
        repeatable: task.flag("ignore_missing"),
    };
    let intent = Intent {
        wait: wait::read(task, Goal::Ready)?,
        ..Intent::edit(selection::reference(task), strategy)
    };
    let Failure { error, done } = match task.connect().await?.reconcile(intent).await {
        Ok(outcome) => return Ok(report.outcome(outcome)),
        Err(failure) => failure,
    };
    let failed = match &error {
        Error::Missing { object } => Failed::not_found(object),
        Error::Wait(unmet) if unmet.timed_out => {
            Failed::new(format!("Resource update timed out: {error}"))
        }
        Error::Request { step: Step::Patch, .. } => Failed {
            msg: format!("Failed to patch existing object: {}", cause(&error)),
            ..Failed::with_status(&error)
        },
        _ => Failed::with_status(&error),
    };
    Err(failed.with(done.map_or(json!({}), |done| report.outcome(*done))))
}
