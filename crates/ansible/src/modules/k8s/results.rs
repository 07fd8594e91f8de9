//! The task's result: flat for one document, and a list of entries otherwise.

use kubewright_engine::{Action, Engine, Failure, Outcome};
use kubewright_model::plan::Strategy;
use kubewright_model::{Identity, Object, secrets};
use serde_json::{Value, json};

use super::documents::Document;
use crate::report::{Failed, Report, headed_diff};
use crate::task::Task;

/// `None` is an object that was not started, because another failed.
type Attempt = Option<Result<Outcome, Failure>>;

const INVALID: &str = "resource definition validation error at";

pub struct Results<'a> {
    task: &'a Task,
    strategy: &'a Strategy,
    report: Report<'a>,
    documents: usize,
    entries: Vec<Value>,
    changed: Vec<Identity>,
    diffs: Vec<Value>,
    pruned: Option<Vec<Value>>,
    failure: Option<Failed>,
}

impl<'a> Results<'a> {
    pub fn new(task: &'a Task, strategy: &'a Strategy) -> Result<Self, Failed> {
        let (entries, changed, diffs) = Default::default();
        Ok(Results {
            task,
            strategy,
            report: Report::new(task)?,
            documents: 0,
            entries,
            changed,
            diffs,
            pruned: None,
            failure: None,
        })
    }

    /// The first failure is the task's.
    pub fn fail(&mut self, failed: Failed) {
        self.failure.get_or_insert(failed);
    }

    /// `attempts` has one for each object of the documents, in order.
    pub fn add(&mut self, documents: Vec<Document>, attempts: Vec<Attempt>) {
        self.documents = documents.len();
        let mut attempts = attempts.into_iter();
        for document in documents {
            let entry = match document {
                Document::Filtered(msg) => skipped(&msg),
                Document::Object(_) => match attempts.next().flatten() {
                    Some(attempt) => self.entry(attempt),
                    None => skipped("Not attempted, because another document failed."),
                },
                Document::Matches(objects) => {
                    let entries: Vec<_> = attempts
                        .by_ref()
                        .take(objects.len())
                        .flatten()
                        .map(|attempt| self.entry(attempt))
                        .collect();
                    merge_deletes(entries)
                }
            };
            self.entries.push(entry);
        }
    }

    /// Returns whether all the deletes succeeded.
    pub fn add_pruned(&mut self, attempts: Vec<Attempt>) -> bool {
        let mut pruned = Vec::new();
        for attempt in attempts.into_iter().flatten() {
            match attempt {
                Ok(outcome) if outcome.changed() => {
                    let id = outcome.id.clone();
                    pruned.push(
                        json!({ "kind": id.kind, "namespace": id.namespace, "name": id.name }),
                    );
                    self.note(id, &self.report.outcome(outcome));
                }
                Ok(_) => {}
                Err(failure) => self.fail(failure.error.into()),
            }
        }
        self.pruned = Some(pruned);
        self.failure.is_none()
    }

    fn note(&mut self, id: Identity, entry: &Value) {
        self.diffs.extend(headed_diff(entry, &id.to_string()));
        if entry["changed"] == true {
            self.changed.push(id);
        }
    }

    fn entry(&mut self, attempt: Result<Outcome, Failure>) -> Value {
        let outcome = attempt.as_ref().map_or_else(|failure| failure.done.as_deref(), Some);
        if let Some(Outcome { action: Action::Absent, id, .. }) =
            outcome.filter(|_| !self.strategy.is_delete())
        {
            self.task.warn(format!(
                "resource 'kind={},name={}' was not found but will not be created as 'state' parameter has been set to 'patched'",
                id.kind, id.name
            ));
        }
        let id = outcome.map(|outcome| outcome.id.clone()).unwrap_or_default();
        let ends_the_task = attempt
            .as_ref()
            .is_err_and(|failure| !self.task.flag("continue_on_error") || failure.error.is_fatal());
        let mut failed = match self.report.written(self.strategy, attempt) {
            Ok(entry) => {
                self.note(id, &entry);
                return entry;
            }
            Err(failed) => failed,
        };
        self.note(id, &failed.keys);
        if failed.msg.contains("strict decoding error") {
            failed.msg = failed.msg.replace("strict decoding error:", INVALID);
        }
        if ends_the_task {
            self.fail(failed.clone());
        }
        let mut error = failed.into_value(self.task);
        secrets::mask(&mut error);
        json!({ "changed": error["changed"] == true, "result": {}, "error": error })
    }

    pub fn finish(mut self, engine: &Engine) -> Result<Value, Failed> {
        let validate = &self.task.args["validate"];
        for warning in engine.take_warnings() {
            let is_invalid = validate["strict"] == true
                && (warning.starts_with("unknown field") || warning.starts_with("duplicate field"));
            self.task.warn(if is_invalid { format!("{INVALID} {warning}") } else { warning });
        }
        let flat = self.documents == 1;
        let mut result = match self.entries.pop_if(|_| flat) {
            Some(_) if self.failure.is_some() => json!({}),
            Some(entry) => entry,
            None => json!({ "result": { "results": [] } }),
        };
        if !flat {
            result.set(&["result", "results"], self.entries);
        }
        if !flat
            || self.diffs.len()
                > usize::from(result.get("diff").is_some_and(|diff| !diff.is_blank()))
        {
            result.set_given(&["diff"], self.diffs);
        }
        if let Some(pruned) = self.pruned {
            result.set(&["pruned"], pruned);
        }
        result.set(&["changed"], !self.changed.is_empty());
        let Some(failed) = self.failure else { return Ok(result) };
        // The failure of a lone object says itself what was done to it.
        let is_lone = flat && self.changed.len() < 2;
        Err(failed.after_changing(if is_lone { &[] } else { &self.changed }).with(result))
    }
}

fn skipped(why: &str) -> Value {
    json!({ "changed": false, "result": {}, "msg": why })
}

/// One entry for a delete by selector: `result` lists the replies.
fn merge_deletes(mut entries: Vec<Value>) -> Value {
    let mut merged = json!({ "changed": entries.iter().any(|entry| entry["changed"] == true), "method": "delete", "result": {} });
    merged.set_given(
        &["duration"],
        entries.iter().filter_map(|entry| entry["duration"].as_u64()).reduce(u64::saturating_add),
    );
    merged.set_given(&["error"], entries.iter_mut().find_map(|entry| entry.unset(&["error"])));
    merged.set_given(
        &["result"],
        entries.iter_mut().filter_map(|entry| entry.unset(&["result"])).collect::<Value>(),
    );
    merged
}
