//! `kubewright wait`.

use std::time::Instant;

use futures_util::StreamExt;
use futures_util::stream::iter;
use kubewright_engine::{Error, Filter, Result, Wait};
use kubewright_formats::jsonpath::JsonPath;
use kubewright_model::wait::{Condition, Goal};
use kubewright_model::{Identity, Object, Resource};
use serde_json::Value;

use super::Status;
use crate::args::{Target, Targets, Timeout};
use crate::session::Session;
use crate::ui::{BOLD, GREEN, Line, PLAIN, RED};

const WAITS_IN_PROGRESS: usize = 100;

/// Wait until objects are ready, meet a condition, exist or are gone
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright wait deploy/web --timeout 2m\n  \
    kubewright wait pods -l app=web --for condition=Ready\n  \
    kubewright wait deploy/web --for 'jsonpath={.status.readyReplicas}=2'")]
pub struct Args {
    #[command(flatten)]
    targets: Targets,
    /// ready, create, delete, condition=TYPE[=STATUS] or jsonpath={PATH}[=VALUE]; may be repeated
    #[arg(long = "for", value_name = "GOAL", default_value = "ready", value_parser = goal)]
    goals: Vec<Goal>,
    #[command(flatten)]
    timeout: Timeout,
    /// Accepted for kubectl's sake: a kind with no name stands for all of its objects
    #[arg(long, hide = true)]
    all: bool,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        let started = Instant::now();
        let wait = Wait { goals: self.goals, ..self.timeout.wait_for(Goal::Exists) };
        let what_is_left =
            || Wait { timeout: wait.timeout.saturating_sub(started.elapsed()), ..wait.clone() };
        if wait.goals.len() > 1 && awaits_deletion(&wait) {
            return Err(Error::invalid("--for delete cannot be combined with another goal"));
        }
        let targets = self.targets.resolve(session, session.namespace()).await?;
        let mut awaited = Vec::new();
        for target in &targets {
            awaited.extend(
                objects_of(session, target, &self.targets.filter(), &what_is_left()).await?,
            );
        }

        let (total, mut met, mut errors) = (awaited.len(), 0, Vec::new());
        let waits = iter(awaited).map(async |(resource, id, known)| {
            (session.engine.wait(resource, &id, known, &what_is_left()).await, id)
        });
        let mut waits = std::pin::pin!(waits.buffer_unordered(WAITS_IN_PROGRESS));
        session.terminal.progress("Waiting", 0, total);
        while let Some((mut result, id)) = waits.next().await {
            if let Err(Error::Wait(unmet)) = &mut result {
                unmet.waited = started.elapsed();
            }
            let word = if result.is_ok() {
                Line::new(GREEN, "met   ")
            } else {
                Line::new(RED.bold(), "failed")
            };
            session.terminal.print([word.add(PLAIN, format!(" {id}"))]);
            met += usize::from(result.is_ok());
            errors.extend(result.err().map(|error| ("", error)));
            session.terminal.progress("Waiting", met + errors.len(), total);
        }
        session.terminal.end_progress();
        session.show_errors(&errors).await;
        session.terminal.print([Line::new(BOLD, format!("{met} of {total} met"))]);
        Ok(if errors.is_empty() { Status::Done } else { Status::Failed })
    }
}

/// A selector first waits for something to match it, since a controller may be about to make that.
async fn objects_of<'a>(
    session: &Session<'_>,
    Target { resource, namespace, name }: &'a Target,
    filter: &Filter,
    wait: &Wait,
) -> Result<Vec<(&'a Resource, Identity, Option<Value>)>> {
    let found = match name {
        Some(name) => {
            return Ok(vec![(resource, resource.reference(namespace, name).identity(), None)]);
        }
        None if awaits_deletion(wait) => session.engine.list(resource, namespace, filter).await?,
        None => session.engine.wait_for_any(resource, namespace, filter, wait).await?,
    };
    if found.is_empty() && !awaits_deletion(wait) {
        return Err(Error::about(
            resource.reference(namespace, "").identity(),
            "timed out with no object that matches",
        ));
    }
    Ok(found.into_iter().map(|object| (resource, object.identity(), Some(object))).collect())
}

fn awaits_deletion(wait: &Wait) -> bool {
    wait.goals.iter().any(|goal| matches!(goal, Goal::Gone))
}

fn goal(text: &str) -> Result<Goal, String> {
    let (form, rest) = text.split_once('=').unwrap_or((text, ""));
    match (form.to_lowercase().as_str(), rest) {
        ("ready", "") => Ok(Goal::Usable),
        ("create", "") => Ok(Goal::Exists),
        ("delete", "") => Ok(Goal::Gone),
        ("condition", rest) if !rest.is_empty() => {
            let (kind, status) = rest.split_once('=').unwrap_or((rest, "True"));
            Ok(Goal::Condition(Condition { status: status.into(), ..Condition::is_true(kind) }))
        }
        ("jsonpath", rest) => {
            let (path, value) = JsonPath::with_value(rest).map_err(|error| error.to_string())?;
            Ok(Goal::Field { path, value: value.map(String::from) })
        }
        _ => Err("expected ready, create, delete, condition=TYPE or jsonpath={PATH}".into()),
    }
}
