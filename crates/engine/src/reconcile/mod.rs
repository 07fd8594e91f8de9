//! The one reconciler: read, plan, write and wait, for one object.

mod conclusion;
mod converge;
mod intent;
mod planning;
mod recreate;
mod refusal;
mod send;
mod vacancy;

use std::time::{Duration, Instant};

use kubewright_model::plan::{self, Strategy};
use kubewright_model::{Identity, Object, Resource, manifest, order};
use serde_json::Value;

pub use intent::{Action, IfMissing, Intent, Outcome, Tailor};
pub(crate) use vacancy::Vacancies;

use crate::{Engine, Error, Failure, Result, Step, Wait};

/// An intent whose kind and namespace are settled.
struct Target {
    resource: Resource,
    intent: Intent,
    id: Identity,
    /// The user gave no namespace.
    namespace_is_a_guess: bool,
    /// We made the name up, from `generateName`.
    name_is_generated: bool,
}

impl Target {
    /// The server could name it too, but then a lost reply would leave us unable to tell whether it was created.
    fn generate_name(&mut self) {
        // Kubernetes' own alphabet and lengths.
        const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
        let prefix = self.intent.object.text(&["metadata", "generateName"]).chars().take(58);
        self.id.name = prefix
            .chain((0..5).map(|_| char::from(ALPHABET[fastrand::usize(..ALPHABET.len())])))
            .collect();
        self.intent.object.set(&["metadata", "name"], self.id.name.as_str());
        self.name_is_generated = true;
    }

    /// Whether it is an OpenShift project that is made by request.
    fn is_project(&self) -> bool {
        let Target { id, intent, .. } = self;
        let requested = if id.kind == "Project" {
            intent.request_project
        } else {
            !intent.strategy.is_delete()
        };
        id.group == "project.openshift.io" && requested
    }

    fn outcome(&self, action: Action, before: Option<Value>, object: Option<Value>) -> Outcome {
        Outcome {
            id: self.id.clone(),
            resource: Some(self.resource.clone()),
            action,
            before,
            object,
            waited: None,
        }
    }
}

impl Engine {
    pub async fn reconcile(&self, mut intent: Intent) -> Result<Outcome, Failure> {
        let wait = intent.wait.take();
        let outcome = self.write(intent).await?;
        self.finish(outcome, wait.as_ref()).await
    }

    /// All but the wait.
    pub(crate) async fn write(&self, mut intent: Intent) -> Result<Outcome, Failure> {
        manifest::require_identity(&intent.object)?;
        let resource = match self.resolve(intent.object.api_version(), intent.object.kind()).await {
            Err(error @ Error::UnknownKind { served_as: None, .. }) => {
                return Ok(self.without_kind(intent, error)?);
            }
            resource => resource?,
        };
        resource.stamp(&mut intent.object);
        let namespace_is_a_guess = resource.namespaced && intent.object.namespace().is_empty();
        match self.namespace_of(&resource, &intent.object).to_string() {
            none if none.is_empty() => drop(intent.object.unset(&["metadata", "namespace"])),
            namespace => intent.object.set(&["metadata", "namespace"], namespace),
        }
        let id = intent.object.identity();
        let mut target =
            Target { resource, intent, id, namespace_is_a_guess, name_is_generated: false };
        if target.id.name.is_empty() && !manifest::is_review(&target.intent.object) {
            if target.intent.strategy.is_delete() || target.intent.if_missing != IfMissing::Create {
                self.warn(format!(
                    "A {} is skipped: it has only generateName, which names no existing object.",
                    target.id.kind
                ));
                return Ok(target.outcome(Action::Absent, None, None));
            }
            if matches!(target.intent.strategy, Strategy::Apply | Strategy::ServerSide { .. }) {
                let (step, object) = (Step::Apply, &target.intent.object);
                let cause = format!(
                    "{step}: name is required to apply {}.{}",
                    object.api_version(),
                    object.kind()
                );
                return Err(Error::invalid(cause).into());
            }
            target.generate_name();
        }
        let mut outcome = self.converge(&mut target).await?;
        if self.created_early.borrow_mut().take_if(|early| *early == outcome.id).is_some() {
            (outcome.action, outcome.before) = (Action::Created, None);
        }
        if outcome.changed()
            && (order::is_crd(&target.intent.object) || target.id.kind == "APIService")
        {
            self.kinds.forget();
        }
        Ok(outcome)
    }

    /// The wait, if there is one.
    pub(crate) async fn finish(
        &self,
        mut outcome: Outcome,
        wait: Option<&Wait>,
    ) -> Result<Outcome, Failure> {
        let (Some(wait), Some(resource)) =
            (wait.filter(|_| self.waits_for(&outcome)), &outcome.resource)
        else {
            outcome.waited = wait.filter(|_| !self.mode.dry_run).map(|_| Duration::ZERO);
            return Ok(outcome);
        };
        let (started, deleted) = (Instant::now(), outcome.action == Action::Deleted);
        let known = if deleted { &outcome.before } else { &outcome.object };
        let known = known.clone().filter(|object| object.kind() == resource.kind);
        let result = match &outcome.object {
            Some(reply) if deleted && went_at_once(reply) => Ok(None),
            _ => self.wait(resource, &outcome.id, known, wait).await,
        };
        outcome.waited = Some(started.elapsed());
        let last = match &result {
            Ok(last) => last.as_ref(),
            Err(Error::Wait(unmet)) => unmet.last.as_ref(),
            Err(_) => None,
        };
        if let Some(last) = last.filter(|_| !deleted) {
            outcome.object = Some(last.clone());
        }
        match result {
            Ok(_) => Ok(outcome),
            Err(error) => Err(Failure { error, done: Some(Box::new(outcome)) }),
        }
    }

    pub(crate) fn waits_for(&self, outcome: &Outcome) -> bool {
        !self.mode.dry_run && outcome.action != Action::Absent
    }

    /// The namespace that an object is in, or goes to. A cluster-wide object has none.
    pub fn namespace_of<'a>(&'a self, resource: &Resource, object: &'a Value) -> &'a str {
        match object.namespace() {
            _ if !resource.namespaced => "",
            "" => self.client.default_namespace(),
            given => given,
        }
    }

    /// The server has no such kind, so it has no such object. In a dry run, an earlier step may have added the kind.
    fn without_kind(&self, intent: Intent, error: Error) -> Result<Outcome> {
        let id = intent.object.identity();
        let mut outcome = Outcome {
            id,
            resource: None,
            action: Action::Absent,
            before: None,
            object: None,
            waited: None,
        };
        if intent.strategy.is_delete() {
            self.warn(format!("{} counts as absent. {error}.", outcome.id));
        } else if self.mode.dry_run && intent.if_missing == IfMissing::Create {
            let plan =
                plan::plan(&Resource::default(), &intent.object, None, &Strategy::CreateOnly)?;
            self.warn_of_prediction(&outcome.id, "it does not have the kind yet");
            (outcome.action, outcome.object) =
                (Action::Created, plan.write.map(|write| write.body));
        } else {
            return Err(error);
        }
        Ok(outcome)
    }

    fn warn_of_prediction(&self, id: &Identity, cause: &str) {
        self.warn(format!(
            "The server did not validate {id}, so the result is a prediction: {cause}."
        ));
    }
}

/// What the reply to a delete says. A Status that names no UID, as for an OpenShift Project, only
/// says that the deletion has begun.
fn went_at_once(reply: &Value) -> bool {
    match reply.kind() {
        "Status" => !reply.at(&["details", "uid"]).is_blank(),
        _ => !reply.uid().is_empty() && !reply.is_terminating(),
    }
}
