//! The loop that brings one object to its definition, through conflicts and lost replies.

use std::time::Instant;

use kubewright_client::backoff;
use kubewright_model::export;
use kubewright_model::plan::{self, Strategy};
use serde_json::Value;

use super::conclusion::{conclude, settled_after_doubt};
use super::refusal::Refusal;
use super::{Action, Outcome, Target};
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
        let read_ahead = self.snapshot.take(&target.resource, &target.id);
        let is_one_of_many = read_ahead.is_some();
        let mut is_a_guess = false;
        let mut live = match read_ahead {
            Some(read) => read?,
            None if target.intent.live.is_some() => target.intent.live.take().flatten(),
            None if target.name_is_generated => None,
            None if self.guesses_vacant(target).await => {
                is_a_guess = true;
                None
            }
            None => self.read(target).await?,
        };
        self.vacancies.iter().for_each(|known| known.note_visit(&target.id, live.is_none()));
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
            let mut plan = self.plan(target, live.as_ref())?;
            if is_one_of_many && self.defaults_cancel(target, &plan, live.as_ref()).await {
                plan.write = None;
            }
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
            if is_a_guess {
                self.vacancies.iter().for_each(|known| known.stop_guessing(&target.id));
            }
            match Refusal::of(&error, write.verb, &target.intent) {
                Refusal::LostReply if lost_replies < MOST_LOST_REPLIES => {
                    lost_replies += 1;
                    before_doubt.get_or_insert(live.take());
                }
                _ if is_a_guess => {}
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
            (live, is_a_guess) = (self.read(target).await?, false);
        }
    }

    async fn read(&self, target: &Target) -> Result<Option<Value>> {
        let Target { resource, id, intent, .. } = target;
        if id.name.is_empty() {
            return Ok(None);
        }
        if !target.is_project() {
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
}
