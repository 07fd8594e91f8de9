//! Outcomes and errors in the shapes that playbooks read.

use kubewright_engine::{Action, Error, Failure, Outcome, Step};
use kubewright_formats::field_path::FieldPath;
use kubewright_model::plan::Strategy;
use kubewright_model::{Identity, Object, change};
use serde_json::{Value, json};

use crate::task::Task;

/// A failed task: its message, and the other keys of its result.
#[derive(Clone)]
pub struct Failed {
    pub msg: String,
    pub keys: Value,
}

impl Failed {
    pub fn new(msg: impl ToString) -> Failed {
        Failed { msg: msg.to_string(), keys: json!({}) }
    }

    /// Adds the keys of a map.
    pub fn with(mut self, keys: Value) -> Failed {
        kubewright_model::overlay(&mut self.keys, keys);
        self
    }

    /// With `error`, `status` and `reason`, which are `""` if the server never answered.
    pub fn with_status(error: &Error) -> Failed {
        let (code, phrase) =
            error.api().map_or((json!(""), ""), |refusal| (refusal.code.into(), refusal.phrase()));
        Failed::new(error).with(json!({ "error": code, "status": code, "reason": phrase }))
    }

    /// An object that must exist does not.
    pub fn not_found(id: &Identity) -> Failed {
        Failed::new(format!("{}: {id} not found", Step::Retrieve))
            .with(json!({ "error": 404, "status": 404, "reason": "Not Found" }))
    }

    /// Names the objects that the task changed before it failed.
    pub fn after_changing(mut self, changed: &[Identity]) -> Failed {
        const MOST_NAMED: usize = 10;
        let mut named: Vec<_> = changed.iter().take(MOST_NAMED).map(Identity::to_string).collect();
        if changed.len() > MOST_NAMED {
            named.push(format!("and {} more", changed.len() - MOST_NAMED));
        }
        if !named.is_empty() {
            self.msg = format!("{}\nAlready changed: {}.", self.msg, named.join(", "));
        }
        self
    }

    /// The result's keys, with no secret in the message.
    pub fn into_value(self, task: &Task) -> Value {
        let mut result = self.keys;
        result.fill(&["msg"], task.redact(&self.msg));
        result
    }
}

impl<E: Into<Error>> From<E> for Failed {
    fn from(error: E) -> Failed {
        let error = error.into();
        let mut failed = Failed::new(&error);
        failed.keys.set_given(&["reason"], error.api().map(|refusal| refusal.phrase()));
        failed
    }
}

/// An error's text without its opening phrase, for a module whose playbooks know another.
pub fn cause(error: &Error) -> String {
    match error {
        Error::Request { object, source, .. } => format!("{object}: {source}"),
        other => other.to_string(),
    }
}

/// How one task shows its objects.
pub struct Report<'a> {
    task: &'a Task,
    hidden: Vec<FieldPath>,
}

impl<'a> Report<'a> {
    pub fn new(task: &'a Task) -> Result<Report<'a>, Failed> {
        let parse = |path: &String| {
            path.parse().map_err(|cause| Failed::new(format!("hidden_fields: {cause}")))
        };
        Ok(Report {
            task,
            hidden: task.texts("hidden_fields").iter().map(parse).collect::<Result<_, _>>()?,
        })
    }

    /// For a module that has no `hidden_fields`.
    pub fn plain(task: &'a Task) -> Report<'a> {
        Report { task, hidden: Vec::new() }
    }

    pub fn hide(&self, mut object: Value) -> Value {
        self.hidden.iter().for_each(|path| path.remove_from(&mut object));
        object
    }

    /// `changed` and `result`, with `diff` in diff mode and `duration` after a wait.
    pub fn outcome(&self, outcome: Outcome) -> Value {
        let mut entry = json!({ "changed": self.changed(&outcome) });
        if self.task.diff {
            entry.set(&["diff"], self.diff(&outcome));
        }
        entry.set_given(&["duration"], outcome.waited.map(|waited| waited.as_secs()));
        entry.set(&["result"], self.hide(outcome.object.unwrap_or_else(|| json!({}))));
        entry
    }

    /// As [`Report::outcome`], with `method`. A failure says what was done before it.
    pub fn written(
        &self,
        strategy: &Strategy,
        result: Result<Outcome, Failure>,
    ) -> Result<Value, Failed> {
        let entry = |outcome: Outcome| {
            let method = method(strategy, outcome.action);
            let mut entry = self.outcome(outcome);
            entry.set_given(&["method"], method);
            entry
        };
        result.map(entry).map_err(|Failure { error, done }| {
            Failed::from(error).with(done.map_or(json!({}), |done| entry(*done)))
        })
    }

    /// Hiding a field is how playbooks silence a noisy one, so a change to hidden fields alone does not count.
    fn changed(&self, outcome: &Outcome) -> bool {
        let (Action::Updated, Some(before), Some(after), [_, ..]) =
            (outcome.action, &outcome.before, &outcome.object, &self.hidden[..])
        else {
            return outcome.changed();
        };
        let silenced = change::differs(before, after)
            && !change::differs(&self.hide(before.clone()), &self.hide(after.clone()));
        if silenced {
            self.task.warn(format!(
                "No meaningful diff was generated: only hidden fields of {} changed.",
                outcome.id
            ));
        }
        !silenced
    }

    fn diff(&self, outcome: &Outcome) -> Value {
        let states = outcome
            .masked_states()
            .map(|(before, after)| change::narrow(&self.hide(before), &self.hide(after)));
        states
            .filter(|(before, after)| before != after)
            .map_or(json!({}), |(before, after)| json!({ "before": before, "after": after }))
    }
}

fn method(strategy: &Strategy, action: Action) -> Option<&'static str> {
    Some(match (strategy, action) {
        (Strategy::Delete(_), _) => "delete",
        (_, Action::Absent) => return None,
        (Strategy::Apply | Strategy::ServerSide { .. }, _) => "apply",
        (Strategy::CreateOnly, _) | (_, Action::Created) => "create",
        (Strategy::Replace, _) | (_, Action::Recreated) => "replace",
        _ => "update",
    })
}

/// An entry's diff under a heading, if it shows anything. Ansible prints only a result's outermost `diff`.
pub fn headed_diff(entry: &Value, heading: &str) -> Option<Value> {
    let mut diff = Some(&entry["diff"]).filter(|diff| !diff.is_blank())?.clone();
    diff.set(&["before_header"], heading);
    diff.set(&["after_header"], heading);
    Some(diff)
}
