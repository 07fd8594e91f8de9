//! What a task waits for.

use std::time::Duration;

use kubewright_engine::Wait;
use kubewright_model::wait::{Condition, Goal};
use kubewright_model::{Object, scalar_text};
use serde_json::Value;

use crate::report::Failed;
use crate::spec::{Opt, Type};
use crate::task::Task;

/// `doc` says what `wait` waits for by default.
pub fn options(doc: &'static str) -> Vec<Opt> {
    let condition = vec![
        Opt::str("type", "The condition's type, such as `Available`."),
        Opt::str("status", "The status that it must have.")
            .choices(&["True", "False", "Unknown"])
            .default("True"),
        Opt::str("reason", "The reason that it must have."),
    ];
    let mut typed = condition.clone();
    typed[0].required = true;
    vec![
        Opt::bool("wait", doc).default(false),
        Opt::int("wait_timeout", "How many seconds to wait before the task fails.").default(120),
        Opt::int("wait_sleep", "The most seconds between two reads, for a user who may not watch. Others see a change at once.")
            .default(5),
        Opt::dict("wait_condition", "With `wait`, a condition to wait for in place of readiness.").options(condition),
        Opt::list("wait_conditions", Type::Dict, "Conditions that must all hold, in place of readiness. Implies `wait`.")
            .options(typed),
        Opt::list("wait_fields", Type::Dict, "Fields that must all be set, in place of readiness. Implies `wait`.").options(vec![
            Opt::str("path", "A JSONPath as kubectl takes it, such as `status.loadBalancer.ingress[0].ip`.").required(),
            Opt::raw("value", "The text, number or boolean that the field must have. Without it, any value will do."),
        ]),
    ]
}

/// The task's wait, if it has one. `usual` is the goal unless the task names others; a deletion has no others.
pub fn read(task: &Task, usual: Goal) -> Result<Option<Wait>, Failed> {
    let mut goals: Vec<_> = task.list("wait_conditions").iter().filter_map(condition).collect();
    for field in task.list("wait_fields") {
        let path = field
            .text(&["path"])
            .parse()
            .map_err(|cause| Failed::new(format!("wait_fields: {cause}")))?;
        let value = scalar_text(&field["value"]);
        if value.is_none() && !field["value"].is_null() {
            return Err(Failed::new(format!(
                "wait_fields: the value for {path} must be text, a number or a boolean"
            )));
        }
        goals.push(Goal::Field { path, value });
    }
    if goals.is_empty() && !task.flag("wait") {
        return Ok(None);
    }
    goals.extend(condition(&task.args["wait_condition"]));
    if goals.is_empty() || matches!(usual, Goal::Gone) {
        goals = vec![usual];
    }
    Ok(Some(Wait {
        goals,
        timeout: seconds(&task.args["wait_timeout"]),
        poll: seconds(&task.args["wait_sleep"]),
    }))
}

pub fn seconds(option: &Value) -> Duration {
    Duration::from_secs(option.as_u64().unwrap_or_default())
}

fn condition(option: &Value) -> Option<Goal> {
    let given = |key| Some(option.text(&[key]).to_string()).filter(|text| !text.is_empty());
    Some(Goal::Condition(Condition {
        kind: given("type")?,
        status: given("status").unwrap_or("True".into()),
        reason: given("reason"),
    }))
}
