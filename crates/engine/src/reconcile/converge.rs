//! The loop that brings one object to its definition, through conflicts and lost replies.

use std::borrow::Cow;
use std::time::Instant;

use kubewright_client::backoff;
use kubewright_model::plan::{self, Plan, Strategy, Verb};
use kubewright_model::{Object, change, export};
use serde_json::Value;

use super::refusal::Refusal;
use super::{Action, IfMissing, Outcome, Target};
use crate::discovery::CATCH_UP;
use crate::{Engine, Error, Failure, Result};

/// Enough for 50 forks that each change the same object.
const MOST_CONFLICTS: u32 = 40;
const MOST_LOST_REPLIES: u32 = 6;
/// Each write is guarded by the version that was read, so that `changed` tells what this write did and not what
/// a controller did meanwhile. On an object that never rests, a write that does not need its guard drops it.
const CONFLICTS_WITH_OPTIONAL_GUARD: u32 = 5;

impl Engine {
    pub(super) async fn converge(&self, target: &mut Target) -> Result<Outcome, Failure> {
        let mut live = match self.snapshot.take(&target.resource, &target.id) {
            Some(read) => read?,
            None if target.intent.live.is_some() => target.intent.live.take().flatten(),
            None if target.name_is_generated => None,
            None => self.read(target).await?,
        };
        let Target { resource, intent, .. } = target;
        export::clean_for(&mut intent.object, live.as_ref(), resource, &intent.strategy);
        let started = Instant::now();
        let (mut conflicts, mut lost_replies, mut delays) = (0, 0, 0);
        // The object before the first write whose reply was lost.
        let mut before_doubt: Option<Option<Value>> = None;
        loop {
            if let Some(outcome) =
                before_doubt.as_ref().and_then(|before| settled_after_doubt(target, before, &live))
            {
                return Ok(outcome?);
            }
            let plan = self.plan(target, live.as_ref())?;
            let Some(write) = &plan.write else {
                plan.warnings.into_iter().for_each(|warning| self.warn(warning));
                return Ok(match before_doubt {
                    Some(before) => conclude(target, before, live),
                    None => target.outcome(
                        if live.is_some() { Action::Unchanged } else { Action::Absent },
                        None,
                        live,
                    ),
                });
            };
            let needs_guard =
                write.depends_on_live || target.intent.tailor.is_some() || before_doubt.is_some();
            let guarded = needs_guard || conflicts < CONFLICTS_WITH_OPTIONAL_GUARD;
            let error = match self.execute(target, &plan, write, live.as_ref(), guarded).await {
                Ok(reply) => {
                    plan.warnings.into_iter().for_each(|warning| self.warn(warning));
                    return Ok(conclude(target, before_doubt.unwrap_or(live), Some(reply)));
                }
                Err(error) => error,
            };
            match Refusal::of(&error, write.verb, &target.intent) {
                Refusal::LostReply if lost_replies < MOST_LOST_REPLIES => {
                    lost_replies += 1;
                    before_doubt.get_or_insert(live.take());
                }
                Refusal::Conflict
                    if target.name_is_generated
                        && before_doubt.is_none()
                        && conflicts < MOST_CONFLICTS =>
                {
                    conflicts += 1;
                    target.generate_name();
                    continue;
                }
                Refusal::Conflict if conflicts < MOST_CONFLICTS => conflicts += 1,
                Refusal::Early if !self.mode.dry_run && started.elapsed() < CATCH_UP => delays += 1,
                Refusal::Immutable if target.intent.recreate && live.is_some() => {
                    return Box::pin(self.recreate(target, live.unwrap_or_default(), error)).await;
                }
                Refusal::Early | Refusal::Forbidden | Refusal::NoNamespace if self.mode.dry_run => {
                    self.warn_of_prediction(
                        &target.id,
                        error.api().map_or("", |refusal| &refusal.message),
                    );
                    let mut predicted = write
                        .predict(live.as_ref())
                        .map_err(|cause| Error::about(target.id.clone(), cause))?;
                    if let Strategy::ServerSide { manager, .. } = &target.intent.strategy {
                        plan::remove_released(&mut predicted, &write.body, manager);
                    }
                    return Ok(conclude(target, live, Some(predicted)));
                }
                _ => return Err(error.into()),
            }
            // The first conflict is most often a controller's one update of the status.
            if let Some(attempt) = (conflicts + lost_replies + delays).checked_sub(2) {
                tokio::time::sleep(backoff::delay(attempt.min(4))).await;
            }
            live = self.read(target).await?;
        }
    }

    async fn read(&self, target: &Target) -> Result<Option<Value>> {
        let Target { resource, id, intent, .. } = target;
        if id.name.is_empty() {
            return Ok(None);
        }
        if !is_project(target) {
            let part = intent.subresource.filter(|_| !intent.strategy.is_delete());
            return self.get_part(resource, &id.namespace, &id.name, part).await;
        }
        // OpenShift answers 403 for a project that does not exist, and keeps no ProjectRequest.
        match self.get(&self.resolve(&resource.api_version(), "Project").await?, "", &id.name).await
        {
            Err(error) if error.code() == Some(403) => Ok(None),
            read => read,
        }
    }

    pub(super) fn plan(&self, target: &Target, live: Option<&Value>) -> Result<Plan> {
        let Target { resource, id, intent, .. } = target;
        let invalid = |cause| Error::about(id.clone(), cause);
        match (live, intent.if_missing) {
            (None, IfMissing::Fail) => return Err(Error::Missing { object: Box::new(id.clone()) }),
            (None, IfMissing::Skip) => return Ok(Plan::default()),
            (Some(_), _) if id.kind == "ProjectRequest" && is_project(target) => {
                return Ok(Plan::default());
            }
            _ => {}
        }
        let (definition, warnings) = match &intent.tailor {
            Some(tailor) => tailor(&intent.object, live)
                .map(|made| (Cow::Owned(made.object), made.warnings))
                .map_err(invalid)?,
            None => (Cow::Borrowed(&intent.object), Vec::new()),
        };
        let mut plan =
            plan::plan(resource, &definition, live, &intent.strategy).map_err(invalid)?;
        plan.warnings.extend(warnings);
        let is_wanted = intent.if_missing == IfMissing::Create && !intent.strategy.is_delete();
        // A definition that speaks of finalizers is most often meant to let the object go.
        if is_wanted
            && live.is_some_and(Value::is_terminating)
            && definition["metadata"].get("finalizers").is_none()
        {
            plan.warnings.push(format!("{id} is being deleted, so it will not stay."));
        }
        if let Some(write) = &plan.write {
            [Some(&*definition), live]
                .into_iter()
                .flatten()
                .for_each(|object| self.learn_secrets(object));
            if write.verb == Verb::JsonPatch
                && live.is_some_and(kubewright_model::secrets::may_hold_secrets)
            {
                write.body.list(&[]).iter().for_each(|operation| {
                    self.redactor.borrow_mut().learn_all(&operation["value"])
                });
            }
        }
        let is_anothers =
            live.is_some_and(|live| !plan::written_by(live, kubewright_model::MANAGER));
        if intent.strategy.is_delete()
            && target.namespace_is_a_guess
            && !intent.trust_default_namespace
            && is_anothers
        {
            return Err(Error::about(
                id.clone(),
                "no namespace is given, and nothing shows that kubewright wrote this one. Give the namespace to delete it",
            ));
        }
        Ok(plan)
    }
}

pub(super) fn is_project(target: &Target) -> bool {
    let Target { id, intent, .. } = target;
    let requested =
        if id.kind == "Project" { intent.request_project } else { !intent.strategy.is_delete() };
    id.group == "project.openshift.io" && requested
}

/// After a lost reply, most writes are simply planned again. These two kinds would be done twice that way.
fn settled_after_doubt(
    target: &Target,
    before: &Option<Value>,
    live: &Option<Value>,
) -> Option<Result<Outcome>> {
    let was = before.as_ref()?;
    match (&target.intent.strategy, live) {
        (Strategy::Delete(_), Some(is)) if is.uid() == was.uid() => {
            is.is_terminating().then(|| Ok(conclude(target, before.clone(), live.clone())))
        }
        (Strategy::Delete(_), _) => Some(Ok(conclude(target, before.clone(), before.clone()))),
        (Strategy::JsonPatch { .. }, Some(is)) if change::differs(was, is) => {
            let planned =
                plan::plan(&target.resource, was, Some(was), &target.intent.strategy).ok()?.write?;
            let expected = planned.predict(Some(was)).ok()?;
            Some(if change::shows(is, was, &expected) {
                Ok(conclude(target, before.clone(), live.clone()))
            } else {
                Err(Error::about(
                    target.id.clone(),
                    "the reply to the patch was lost and the object has changed since, so it may or may not have been applied",
                ))
            })
        }
        _ => None,
    }
}

fn conclude(target: &Target, before: Option<Value>, after: Option<Value>) -> Outcome {
    let strategy = &target.intent.strategy;
    let action = match (&before, &after) {
        (_, None) => Action::Absent,
        _ if strategy.is_delete() => Action::Deleted,
        (None, _) => Action::Created,
        (Some(was), Some(is)) if change::differs(was, is) => Action::Updated,
        // Without a subresource of its own, `status` is a field like any other.
        (Some(was), Some(is))
            if !target.resource.separate_status && was["status"] != is["status"] =>
        {
            Action::Updated
        }
        (Some(was), Some(is))
            if matches!(strategy, Strategy::ServerSide { .. })
                && change::ownership_differs(was, is) =>
        {
            Action::Updated
        }
        _ => Action::Unchanged,
    };
    target.outcome(action, before.filter(|_| action != Action::Unchanged), after)
}
