//! The model's plan for one object, with what the intent adds to it.

use std::borrow::Cow;

use kubewright_model::Object;
use kubewright_model::plan::{self, Plan, Verb, Write};
use serde_json::Value;

use super::{IfMissing, Target};
use crate::{Engine, Error, Result};

impl Engine {
    pub(super) fn plan(&self, target: &Target, live: Option<&Value>) -> Result<Plan> {
        let Target { resource, id, intent, .. } = target;
        let invalid = |cause| Error::about(id.clone(), cause);
        match (live, intent.if_missing) {
            (None, IfMissing::Fail) => return Err(Error::Missing { object: Box::new(id.clone()) }),
            (None, IfMissing::Skip) => return Ok(Plan::default()),
            (Some(_), _) if id.kind == "ProjectRequest" && target.is_project() => {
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

    /// Whether the kind's CRD proves the write needless. Reading it costs as much as a write, so
    /// this pays only for many objects.
    pub(super) async fn defaults_cancel(
        &self,
        target: &Target,
        plan: &Plan,
        live: Option<&Value>,
    ) -> bool {
        let patch = plan.write.as_ref().and_then(Write::as_merge_patch);
        let (Some(patch), Some(live)) = (patch, live) else { return false };
        self.schema(&target.resource).await.is_some_and(|schema| schema.cancels(patch, live))
    }
}
