//! Emptying a Node.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use kubewright_model::Object;
use kubewright_model::node::drain::{self, Consent};
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;
use serde_json::{Value, json};

use crate::{Engine, Error, Filter, Intent, Result, Wait};

/// How long a blocked eviction is retried when the drain has no timeout.
const EVICTION_PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug, Clone)]
pub struct Drain {
    /// A label selector. An empty one selects every Pod.
    pub pods: String,
    pub consent: Consent,
    pub grace_seconds: Option<i64>,
    /// Deletes Pods in place of evicting them, and so passes over their disruption budgets.
    pub disable_eviction: bool,
    /// For the whole drain. Without it, nothing waits for the Pods to go.
    pub timeout: Option<Duration>,
    /// The longest pause between two tries.
    pub poll: Duration,
}

/// What a drain did, even if it then failed.
#[derive(Debug, Default)]
pub struct Drained {
    pub cordoned: bool,
    pub removed: usize,
    pub errors: Vec<Error>,
}

impl Engine {
    /// Returns whether that changed the Node.
    pub async fn cordon(&self, node: &str, unschedulable: bool) -> Result<bool> {
        let mut definition = self.resolve("v1", "Node").await?.reference("", node);
        definition.set(&["spec", "unschedulable"], unschedulable.then_some(true));
        let outcome = self.reconcile(Intent::edit(definition, Strategy::merge())).await;
        Ok(outcome.map_err(|failure| failure.error)?.changed())
    }

    /// Cordons the Node and removes its Pods. If any may not be removed, the Node is left as it was.
    pub async fn drain(&self, node: &str, drain: &Drain) -> Result<Drained> {
        let started = Instant::now();
        let mut done = Drained { cordoned: self.cordon(node, true).await?, ..Drained::default() };
        let pods = match self.doomed_pods(node, drain).await {
            Ok(pods) => pods,
            Err(refusal) => {
                done.errors.push(refusal);
                if done.cordoned {
                    let undone = self.cordon(node, false).await;
                    done.cordoned = undone.is_err();
                    done.errors.extend(undone.err());
                }
                return Ok(done);
            }
        };
        for removal in join_all(pods.iter().map(|pod| self.remove(pod, drain, started))).await {
            match removal {
                Ok(removed) => done.removed += usize::from(removed),
                Err(error) => done.errors.push(error),
            }
        }
        if done.errors.is_empty() && !self.is_dry_run() {
            done.errors.extend(self.see_off(pods, drain, started).await.err());
        }
        Ok(done)
    }

    async fn doomed_pods(&self, node: &str, drain: &Drain) -> Result<Vec<Value>> {
        let filter =
            Filter { fields: format!("spec.nodeName={node}"), ..Filter::labels(&drain.pods) };
        let pods = self.list(&self.resolve("v1", "Pod").await?, "", &filter).await?;
        let selection = drain::select(pods, drain.consent)?;
        selection.warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(selection.doomed)
    }

    /// Returns false if the Pod had gone by itself.
    async fn remove(&self, pod: &Value, drain: &Drain, started: Instant) -> Result<bool> {
        // A StatefulSet's next Pod has the same name, and may be on another Node.
        let options = json!({ "gracePeriodSeconds": drain.grace_seconds, "preconditions": { "uid": pod.uid() } });
        let reference = self.resolve("v1", "Pod").await?.reference(pod.namespace(), pod.name());
        let mut intent = Intent::new(reference, Strategy::Delete(options));
        intent.subresource = (!drain.disable_eviction).then_some("eviction");
        let mut pause = Duration::from_millis(100);
        loop {
            let error = match self.reconcile(intent.clone()).await {
                Ok(outcome) => return Ok(outcome.changed()),
                Err(failure) => failure.error,
            };
            let left = drain.timeout.unwrap_or(EVICTION_PATIENCE).saturating_sub(started.elapsed());
            match error.api() {
                Some(refusal) if refusal.code == 409 && refusal.message.contains("UID") => {
                    return Ok(false);
                }
                Some(refusal) if refusal.code == 429 && self.is_dry_run() => {
                    self.warn(format!(
                        "{} cannot be evicted yet: {}",
                        pod.identity(),
                        refusal.message
                    ));
                    return Ok(true);
                }
                // The Pods of a namespace that is being deleted cannot be evicted, but soon go.
                Some(refusal)
                    if !left.is_zero()
                        && (matches!(refusal.code, 429 | 503)
                            || refusal.message.contains("being terminated")) => {}
                _ => return Err(error),
            }
            tokio::time::sleep(pause.min(left)).await;
            pause = (pause * 2).min(drain.poll.max(Duration::from_secs(1)));
        }
    }

    /// The Pods terminate side by side, so waiting for each in turn takes no longer than for the slowest.
    async fn see_off(&self, pods: Vec<Value>, drain: &Drain, started: Instant) -> Result<()> {
        let Some(timeout) = drain.timeout else { return Ok(()) };
        let resource = self.resolve("v1", "Pod").await?;
        for pod in pods {
            // Even the last one gets a moment to be looked at.
            let left = timeout.saturating_sub(started.elapsed()).max(Duration::from_secs(1));
            let wait = Wait { poll: drain.poll, ..Wait::new(Goal::Gone, left) };
            self.wait(&resource, &pod.identity(), Some(pod), &wait).await?;
        }
        Ok(())
    }
}
