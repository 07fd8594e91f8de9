//! Waiting for an object, by watch. Polling is for users who may not watch.

use std::time::{Duration, Instant};

use kubewright_client::backoff;
use kubewright_model::wait::{Goal, Verdict, judge};
use kubewright_model::{Identity, Object, Resource};
use serde_json::Value;

use crate::{Engine, Error, Filter, Result, Unmet};

/// Far enough to mean "forever", and near enough to add to an `Instant`.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Debug, Clone)]
pub struct Wait {
    /// All must hold at once.
    pub goals: Vec<Goal>,
    pub timeout: Duration,
    /// The longest pause between two reads, where watching is forbidden.
    pub poll: Duration,
}

impl Wait {
    pub fn new(goal: Goal, timeout: Duration) -> Wait {
        Wait { goals: vec![goal], timeout, poll: Duration::from_secs(5) }
    }

    async fn pause(&self, attempt: u32) {
        let grown = Duration::from_millis(50).saturating_mul(2u32.saturating_pow(attempt));
        tokio::time::sleep(grown.min(self.poll.max(Duration::from_millis(200)))).await;
    }
}

/// What is known of the awaited object.
struct Sighting<'a> {
    wait: &'a Wait,
    object: Option<Value>,
    /// The object whose deletion is awaited. One with another UID is its successor.
    doomed: String,
    /// Why the object could not be read, if the last attempt failed.
    trouble: Option<Error>,
}

impl Sighting<'_> {
    fn see(&mut self, object: Option<Value>) {
        self.object = object.filter(|object| self.doomed.is_empty() || object.uid() == self.doomed);
        self.trouble = None;
    }

    fn verdict(&self) -> Verdict {
        judge(&self.wait.goals, self.object.as_ref())
    }

    fn is_pending(&self) -> bool {
        matches!(self.verdict(), Verdict::Pending(_))
    }
}

impl Engine {
    /// Waits until the object meets the goals, and returns it. `known` is its latest state, which saves a request.
    pub async fn wait(
        &self,
        resource: &Resource,
        id: &Identity,
        known: Option<Value>,
        wait: &Wait,
    ) -> Result<Option<Value>> {
        let started = Instant::now();
        let object = match known {
            Some(object) => Some(object),
            None => self.get(resource, &id.namespace, &id.name).await?,
        };
        let awaits_deletion = wait.goals.iter().any(|goal| matches!(goal, Goal::Gone));
        let doomed = object.as_ref().filter(|_| awaits_deletion).map_or("", Value::uid).to_string();
        let mut sighting = Sighting { wait, object, doomed, trouble: None };
        if sighting.is_pending() {
            // While we wait, others change things: what was read ahead grows stale.
            self.snapshot.clear();
            let follow = Box::pin(self.follow(resource, id, &mut sighting));
            tokio::time::timeout(wait.timeout.min(LONGEST), follow).await.unwrap_or(Ok(()))?;
        }
        let (timed_out, mut seen) = match sighting.verdict() {
            Verdict::Met => return Ok(sighting.object),
            Verdict::Pending(seen) => (true, seen),
            Verdict::Failed(seen) => (false, seen),
        };
        if let Some(trouble) = sighting.trouble {
            seen = format!("{seen}. Since then: {trouble}");
        }
        let goal = wait.goals.iter().map(Goal::to_string).collect::<Vec<_>>().join(" and ");
        let (object, waited, last) = (id.clone(), started.elapsed(), sighting.object);
        Err(Error::Wait(Box::new(Unmet { object, goal, seen, timed_out, waited, last })))
    }

    async fn follow(
        &self,
        resource: &Resource,
        id: &Identity,
        sighting: &mut Sighting<'_>,
    ) -> Result<()> {
        let mut may_watch = true;
        let mut attempt = 0;
        while sighting.is_pending() {
            let started = Instant::now();
            let round = if may_watch {
                self.watch_object(resource, id, sighting).await
            } else {
                self.get(resource, &id.namespace, &id.name).await.map(|object| sighting.see(object))
            };
            match round {
                Ok(()) if !sighting.is_pending() => break,
                Ok(()) => {}
                Err(error) if may_watch && matches!(error.code(), Some(403 | 405)) => {
                    may_watch = false
                }
                // A server that has just restarted refuses everybody until it has loaded its RBAC rules.
                Err(error)
                    if is_passing(&error)
                        || sighting.trouble.is_some() && error.code() == Some(403) =>
                {
                    sighting.trouble = Some(error);
                }
                Err(error) => return Err(error),
            }
            attempt = if may_watch && started.elapsed() > Duration::from_secs(5) {
                0
            } else {
                attempt + 1
            };
            match may_watch {
                true => tokio::time::sleep(backoff::delay(attempt)).await,
                false => sighting.wait.pause(attempt - 1).await,
            }
        }
        Ok(())
    }

    /// Lists and then watches, until the verdict is in or the watch ends.
    ///
    /// The object's own version may be older than the server's history, so the watch starts from the list's.
    async fn watch_object(
        &self,
        resource: &Resource,
        id: &Identity,
        sighting: &mut Sighting<'_>,
    ) -> Result<()> {
        let filter = Filter::named(&id.name);
        let (mut objects, version) =
            self.list_with_version(resource, &id.namespace, &filter).await?;
        sighting.see(objects.pop());
        if !sighting.is_pending() {
            return Ok(());
        }
        self.watch(resource, &id.namespace, &filter, &version, |event, object| {
            sighting.see((event != "DELETED").then_some(object));
            sighting.is_pending()
        })
        .await
    }

    /// Passes on each change while `goes_on` says so. Also returns when the watch ends or expires.
    async fn watch(
        &self,
        resource: &Resource,
        namespace: &str,
        filter: &Filter,
        version: &str,
        mut goes_on: impl FnMut(&str, Value) -> bool,
    ) -> Result<()> {
        let request = filter
            .request(resource, namespace)
            .query("watch", true)
            .query("resourceVersion", version);
        // A connection that died in silence looks like a quiet watch, so none is trusted for long.
        let mut events = self.client.watch(&request.query("timeoutSeconds", 60)).await?;
        while let Ok(next) = tokio::time::timeout(Duration::from_secs(70), events.next()).await {
            let Some(mut event) = next? else { break };
            let object = event.unset(&["object"]).unwrap_or_default();
            let kind = event.text(&["type"]);
            if kind == "ERROR" || kind != "BOOKMARK" && !goes_on(kind, object) {
                break;
            }
        }
        Ok(())
    }

    /// Lists until something matches. Gives an empty list if nothing does in time, but never hides a failure.
    pub async fn wait_for_any(
        &self,
        resource: &Resource,
        namespace: &str,
        filter: &Filter,
        wait: &Wait,
    ) -> Result<Vec<Value>> {
        let deadline = tokio::time::Instant::now() + wait.timeout.min(LONGEST);
        let mut attempt = 0;
        loop {
            let expired = tokio::time::Instant::now() >= deadline;
            let version = match self.list_with_version(resource, namespace, filter).await {
                Ok((objects, _)) if expired || !objects.is_empty() => return Ok(objects),
                Ok((_, version)) => Some(version),
                Err(error) if expired || !is_passing(&error) => return Err(error),
                Err(_) => None,
            };
            let change = async {
                let mut changed = false;
                if let Some(version) = &version {
                    // Whatever ends the watch, the next list tells how things stand.
                    let first_change = |_: &str, _| {
                        changed = true;
                        false
                    };
                    let _ = self.watch(resource, namespace, filter, version, first_change).await;
                }
                if !changed {
                    wait.pause(attempt).await;
                }
            };
            let _ = tokio::time::timeout_at(deadline, change).await;
            attempt += 1;
        }
    }
}

fn is_passing(error: &Error) -> bool {
    error.code() == Some(410) || error.client().is_some_and(kubewright_client::Error::is_transient)
}
