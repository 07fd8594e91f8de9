//! Turning a planned write into requests.

use kubewright_client::{Method, Request};
use kubewright_formats::text::printable_json;
use kubewright_model::Object;
use kubewright_model::plan::{Adoption, PatchType, Plan, Strategy, Verb, Write};
use serde_json::{Value, json};

use super::Target;
use super::refusal::conflicting_managers;
use crate::{Engine, Error, Result, Step};

impl Engine {
    /// Sends the write, with what must come before it and its fallbacks. Returns the server's reply.
    pub(super) async fn execute(
        &self,
        target: &Target,
        plan: &Plan,
        write: &Write,
        live: Option<&Value>,
        guarded: bool,
    ) -> Result<Value> {
        let read_version = live.map_or("", Value::resource_version);
        let version = match target.intent.object.resource_version() {
            _ if live.is_none() => "",
            "" if guarded => read_version,
            own => own,
        };
        if live.is_none() && target.is_project() {
            return self.request_project(target, &write.body).await;
        }
        if let (Some(adoption), Some(live)) = (&plan.adoption, live) {
            if self.mode.dry_run {
                return self.rehearse_adoption(target, adoption, write, live).await;
            }
            let adopted = self.send(target, &adoption.write, read_version, false).await?;
            return self
                .send(target, write, if guarded { adopted.resource_version() } else { "" }, false)
                .await;
        }
        let kind = (target.id.group.clone(), target.id.kind.clone());
        let write = match write.fallback(415) {
            Some(next)
                if self.refused_patch_types.borrow().contains(&(kind.clone(), write.verb)) =>
            {
                next
            }
            _ => write,
        };
        let first = match self.send(target, write, version, self.mode.dry_run).await {
            Err(error) => error,
            reply => return reply,
        };
        let code = first.code().unwrap_or_default();
        let Some(fallback) = write.fallback(code) else { return Err(first) };
        if code == 415 {
            self.refused_patch_types.borrow_mut().push((kind, write.verb));
        }
        let version =
            if version.is_empty() && fallback.depends_on_live { read_version } else { version };
        match self.send(target, fallback, version, self.mode.dry_run).await {
            // The first refusal is about what the user wrote, and the second about our rewriting of it.
            Err(second) if code == 422 && matches!(second.code(), Some(400 | 415 | 422)) => {
                Err(if is_undecodable(&first) && is_undecodable(&second) { second } else { first })
            }
            reply => reply,
        }
    }

    pub(super) async fn send(
        &self,
        target: &Target,
        write: &Write,
        version: &str,
        dry_run: bool,
    ) -> Result<Value> {
        let Target { resource, id, intent, .. } = target;
        let (method, content_type, step) = match write.verb {
            Verb::Create => (Method::POST, "application/json", Step::Create),
            Verb::Replace => (Method::PUT, "application/json", Step::Replace),
            Verb::Delete => (Method::DELETE, "application/json", Step::Delete),
            Verb::Patch(PatchType::Strategic) => {
                (Method::PATCH, "application/strategic-merge-patch+json", Step::Patch)
            }
            Verb::Patch(PatchType::Merge) => {
                (Method::PATCH, "application/merge-patch+json", Step::Patch)
            }
            Verb::JsonPatch => (Method::PATCH, "application/json-patch+json", Step::Patch),
            Verb::Apply { .. } => (Method::PATCH, "application/apply-patch+yaml", Step::Apply),
        };
        let mut path = resource.collection_path(&id.namespace);
        if write.verb != Verb::Create {
            path.extend(
                [Some(id.name.as_str()), intent.subresource]
                    .into_iter()
                    .flatten()
                    .map(String::from),
            );
        }
        let mut body = write.guarded_body(version);
        let mut request = Request::new(method, path);
        if dry_run {
            request = request.query("dryRun", "All");
        }
        if write.verb != Verb::Delete {
            request = request.query("fieldManager", intent.strategy.manager());
            if let Some(level) = self.mode.field_validation {
                request = request.query("fieldValidation", level);
            }
        } else if dry_run {
            // A delete that has a body ignores the query.
            body.set(&["dryRun"], json!(["All"]));
        }
        if write.verb == (Verb::Apply { force: true }) {
            request = request.query("force", true);
        }
        if write.verb == Verb::Delete && intent.subresource.is_some() {
            // The caller retries, since only it knows how long a disruption budget may hold it up.
            request = Request { method: Method::POST, ..request }.once();
            let metadata = json!({ "name": id.name, "namespace": id.namespace });
            body = json!({ "apiVersion": "policy/v1", "kind": "Eviction", "metadata": metadata, "deleteOptions": body });
        }
        let step = if intent.strategy == Strategy::Apply { Step::Apply } else { step };
        // The server reads an apply as YAML, which refuses some characters and folds others.
        request.body = Some((content_type, printable_json(&body.to_string()).into_bytes()));
        let reply = self.client.send(&request).await;
        reply
            .and_then(|reply| reply.json())
            .map_err(|error| Error::request(step, id.clone(), error))
    }

    /// The apply finds the conflicts that would outlast the adoption, and the rehearsal shows the outcome.
    async fn rehearse_adoption(
        &self,
        target: &Target,
        adoption: &Adoption,
        write: &Write,
        live: &Value,
    ) -> Result<Value> {
        match self.send(target, write, "", true).await {
            Err(error)
                if !matches!(error.code(), Some(409 | 422))
                    || !conflicting_managers(&error).all(Adoption::covers) =>
            {
                Err(error)
            }
            _ => {
                self.send(
                    target,
                    &adoption.rehearsal(&write.body, live)?,
                    live.resource_version(),
                    true,
                )
                .await
            }
        }
    }

    /// Ordinary users of OpenShift may only ask for a project. That ignores `dryRun`, so a dry run sends nothing.
    async fn request_project(&self, target: &Target, project: &Value) -> Result<Value> {
        if self.mode.dry_run {
            return Ok(project.clone());
        }
        let resource = self.resolve(&target.resource.api_version(), "ProjectRequest").await?;
        let mut body = project.clone();
        resource.stamp(&mut body);
        for (field, annotation) in [
            ("displayName", "openshift.io/display-name"),
            ("description", "openshift.io/description"),
        ] {
            body.fill(&[field], project.annotation(annotation));
        }
        body.unset(&["spec"]);
        let request =
            Target { resource, intent: target.intent.clone(), id: target.id.clone(), ..*target };
        self.send(&request, &Write::new(Verb::Create, body), "", false).await
    }
}

/// A value has the wrong type. Only the answer to a merge patch says which field it is in.
fn is_undecodable(error: &Error) -> bool {
    error.api().is_some_and(|refusal| refusal.status["details"]["causes"][0]["field"] == "patch")
}
