//! What a wait is for, and whether an object is there yet.

mod readiness;

use std::fmt;

use kubewright_formats::jsonpath::JsonPath;
use serde_json::Value;

use crate::{Object, route, scalar_text, secrets};

#[derive(Debug, Clone)]
pub enum Goal {
    Exists,
    Gone,
    /// Workloads have rolled out, Pods run and Jobs are complete. Any other kind only has to exist.
    Ready,
    /// As `Ready`, and also: Routes are admitted, CRDs established, and a `Ready` condition, if there is one, is true.
    Usable,
    /// A router serves the Route's host.
    Admitted,
    /// Exactly this many Pods are ready.
    Scaled(i64),
    Condition(Condition),
    /// A field is there or, given a value, equals it.
    Field {
        path: JsonPath,
        value: Option<String>,
    },
}

#[derive(Debug, Clone)]
pub struct Condition {
    pub kind: String,
    /// `True`, `False` or `Unknown`.
    pub status: String,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Met,
    /// Not yet, with what was seen.
    Pending(String),
    /// Waiting longer cannot help.
    Failed(String),
}

impl Verdict {
    pub(crate) fn met_if(met: bool, seen: impl FnOnce() -> String) -> Verdict {
        if met { Verdict::Met } else { Verdict::Pending(seen()) }
    }
}

/// Whether the object, or its absence, meets all the goals.
pub fn judge(goals: &[Goal], object: Option<&Value>) -> Verdict {
    let Some(object) = object else {
        return Verdict::met_if(goals.iter().all(|goal| matches!(goal, Goal::Gone)), || {
            "it does not exist".into()
        });
    };
    let Some(unmet) =
        goals.iter().map(|goal| goal.judge(object)).find(|verdict| *verdict != Verdict::Met)
    else {
        return Verdict::Met;
    };
    let outlasts_failure = |goal: &Goal| {
        matches!(goal, Goal::Gone)
            || matches!(goal, Goal::Condition(condition) if condition.kind.eq_ignore_ascii_case("Failed"))
    };
    match readiness::job_failure(object) {
        Some(failure) if !goals.iter().any(outlasts_failure) => failure,
        _ => unmet,
    }
}

impl Goal {
    fn judge(&self, object: &Value) -> Verdict {
        match self {
            Goal::Exists => Verdict::Met,
            Goal::Gone => Verdict::Pending(match object.at(&["metadata", "finalizers"]) {
                Value::Null => "it still exists".into(),
                finalizers => format!("it still exists, held by the finalizers {finalizers}"),
            }),
            Goal::Ready => readiness::ready(object),
            Goal::Usable => readiness::usable(object),
            Goal::Scaled(wanted) => readiness::scaled(object, *wanted),
            Goal::Admitted => route::admission(object),
            Goal::Condition(condition) => condition.judge(object),
            Goal::Field { path, value } => judge_field(path, value.as_deref(), object),
        }
    }
}

fn judge_field(path: &JsonPath, wanted: Option<&str>, object: &Value) -> Verdict {
    let found: Vec<_> = path.select(object).into_iter().filter(|value| !value.is_null()).collect();
    let matches = |value: &&Value| match wanted {
        Some(wanted) => scalar_text(value).is_some_and(|text| text == wanted),
        None => !value.is_blank(),
    };
    Verdict::met_if(!found.is_empty() && found.iter().all(matches), || match found.as_slice() {
        [] => format!("{path} is not set"),
        _ if secrets::may_hold_secrets(object) => format!("{path} has another value"),
        found => format!(
            "{path} is {}",
            found.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        ),
    })
}

impl Condition {
    pub fn is_true(kind: &str) -> Condition {
        Condition { kind: kind.into(), status: "True".into(), reason: None }
    }

    fn judge(&self, object: &Value) -> Verdict {
        if readiness::status_is_stale(object) {
            return readiness::unobserved();
        }
        let mut holders = vec![&object["status"]];
        if object.is(route::GROUP, "Route") {
            holders.extend(route::current_ingress(object));
        }
        let found: Vec<_> =
            holders.into_iter().filter_map(|holder| condition(holder, &self.kind)).collect();
        let holds = |entry: &Value| {
            entry.text(&["status"]).eq_ignore_ascii_case(&self.status)
                && self.reason.as_ref().is_none_or(|reason| entry["reason"] == *reason)
                && entry["observedGeneration"]
                    .as_i64()
                    .is_none_or(|seen| seen >= object.number(&["metadata", "generation"]))
        };
        match found.iter().find(|entry| !holds(entry)) {
            Some(entry) => Verdict::Pending(describe(entry)),
            None => {
                Verdict::met_if(!found.is_empty(), || format!("it has no condition {}", self.kind))
            }
        }
    }
}

/// The first condition of a type in a status. As for kubectl, letter case does not matter.
pub fn condition<'a>(status: &'a Value, kind: &str) -> Option<&'a Value> {
    status
        .list(&["conditions"])
        .iter()
        .find(|entry| entry.text(&["type"]).eq_ignore_ascii_case(kind))
}

/// A condition as `Available is False: reason: message`.
pub fn describe(condition: &Value) -> String {
    let state = format!("{} is {}", condition.text(&["type"]), condition.text(&["status"]));
    let parts = [&state, condition.text(&["reason"]), condition.text(&["message"])];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
}

/// Completes "waiting for the object to ...".
impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Exists => write!(out, "exist"),
            Goal::Gone => write!(out, "be deleted"),
            Goal::Ready | Goal::Usable => write!(out, "be ready"),
            Goal::Scaled(wanted) => write!(out, "have {wanted} ready Pod(s)"),
            Goal::Admitted => write!(out, "be admitted"),
            Goal::Condition(Condition { kind, status, reason: None }) => {
                write!(out, "have the condition {kind}={status}")
            }
            Goal::Condition(Condition { kind, status, reason: Some(reason) }) => {
                write!(out, "have the condition {kind}={status} with the reason {reason}")
            }
            Goal::Field { path, value: None } => write!(out, "have {path}"),
            Goal::Field { path, value: Some(_) } => write!(out, "have the given value at {path}"),
        }
    }
}
