//! Deleting and creating an object whose immutable fields must change. Only ever on request.

use std::time::Duration;

use kubewright_model::plan::{Strategy, Verb, Write};
use kubewright_model::wait::Goal;
use kubewright_model::{Object, order};
use serde_json::{Value, json};

use super::{Action, Intent, Outcome, Target};
use crate::{Engine, Error, Failure, Result, Wait};

const DELETION_TIMEOUT: Duration = Duration::from_secs(120);

impl Engine {
    pub(super) async fn recreate(
        &self,
        target: &mut Target,
        live: Value,
        refusal: Error,
    ) -> Result<Outcome, Failure> {
        if order::is_precious(&live) {
            let kind = &target.id.kind;
            return Err(Error::invalid(format!(
                "{refusal}. A {kind} is never recreated, because data would go with it"
            ))
            .into());
        }
        // The server validates a new object before it notices that the name is taken. So an invalid definition,
        // or a user who may not create, fails here with the old object still there.
        let definition = self.plan(target, None)?.write.map(|write| write.body).ok_or(refusal)?;
        match self.send(target, &Write::new(Verb::Create, definition.clone()), "", true).await {
            Err(error) if error.code() != Some(409) && !is_taken_by_the_old_one(&error) => {
                return Err(error.into());
            }
            _ => {}
        }
        // A Job would leave its Pods behind by default.
        let options = json!({ "propagationPolicy": "Background", "preconditions": { "uid": live["metadata"]["uid"] } });
        let mut delete = Intent::new(
            target.resource.reference(&target.id.namespace, &target.id.name),
            Strategy::Delete(options),
        );
        delete.wait = Some(Wait::new(Goal::Gone, DELETION_TIMEOUT));
        let deleted = self.reconcile(delete).await?;
        if self.mode.dry_run {
            return Ok(target.outcome(Action::Recreated, Some(live), Some(definition)));
        }
        target.intent.recreate = false;
        match self.converge(target).await {
            Ok(created) => Ok(target.outcome(Action::Recreated, Some(live), created.object)),
            Err(failure) => {
                self.put_back(target, live).await;
                Err(Failure { done: Some(Box::new(deleted)), ..failure })
            }
        }
    }

    /// A dry run cannot foresee every refusal, such as of an address that another Service has.
    async fn put_back(&self, target: &Target, mut old: Value) {
        old.unset(&["metadata", "resourceVersion"]);
        old.unset(&["metadata", "uid"]);
        let id = &target.id;
        self.warn(match self.send(target, &Write::new(Verb::Create, old), "", false).await {
            Ok(_) => format!("The new {id} could not be created, so the old one was put back."),
            Err(error) => format!("{id} is deleted, and could not be put back. {error}"),
        });
    }
}

/// An address, a port or a share of a quota that the delete will free.
fn is_taken_by_the_old_one(error: &Error) -> bool {
    error.api().is_some_and(|refusal| {
        refusal.message.contains("already allocated") || refusal.message.contains("exceeded quota")
    })
}
