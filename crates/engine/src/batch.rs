//! Reconciling many objects.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Instant;

use futures_util::StreamExt;
use futures_util::stream::iter;
use kubewright_model::order::{self, Stage};
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;
use kubewright_model::{Object, manifest, secrets};

use crate::{Engine, Error, Failure, Intent, Outcome, Result, Wait};

/// Objects being worked on at once. The client bounds the requests, and lowers its bound when the server asks.
const IN_PROGRESS: usize = 64;
/// Each wait holds a stream, and servers allow 100 on one connection.
const WAITS_IN_PROGRESS: usize = 80;
const CRD_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(60);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// One after the other, each with its own wait.
    InOrder,
    /// By [`Stage`], and concurrently within one. The waits come last and share one deadline.
    Staged,
}

/// Each has the index of its intent. An intent that has no event was not started.
pub enum Event<'a> {
    Started(usize),
    /// Written, and a wait follows.
    Waiting(usize, &'a Outcome),
    Finished(usize, Box<Result<Outcome, Failure>>),
}

struct Run<'a> {
    engine: &'a Engine,
    keep_going: bool,
    halted: Cell<bool>,
    report: RefCell<&'a mut dyn FnMut(Event)>,
}

impl Engine {
    /// Checks all that can be checked before the first write: names, kinds and masks. An error has its intent's index.
    pub async fn preflight(&self, intents: &[Intent]) -> Result<(), (usize, Error)> {
        let crds: Vec<_> = intents
            .iter()
            .map(|intent| &intent.object)
            .filter(|object| order::is_crd(object))
            .collect();
        let (mut kinds, mut names) = (BTreeMap::new(), HashSet::new());
        for (index, Intent { object, strategy, .. }) in intents.iter().enumerate() {
            manifest::require_identity(object).map_err(|cause| (index, cause.into()))?;
            if matches!(strategy, Strategy::ServerSide { .. }) && object.name().is_empty() {
                let cause = "apply needs a metadata.name, and it has only generateName";
                return Err((index, Error::about(object.identity(), cause)));
            }
            if !strategy.is_delete() {
                secrets::refuse_mask(object)
                    .map_err(|cause| (index, Error::about(object.identity(), cause)))?;
                if !object.name().is_empty() && !names.insert(object.identity()) {
                    self.warn(format!(
                        "{} is defined more than once. The definitions are written in order.",
                        object.identity()
                    ));
                }
                kinds.entry((object.api_version(), object.kind())).or_insert(index);
            }
        }
        kinds.retain(|(api_version, kind), _| {
            !crds.iter().any(|crd| order::defines(crd, api_version, kind))
        });
        let resolve = async |((api_version, kind), index)| {
            self.resolve(api_version, kind).await.map_err(|error| (index, error))
        };
        futures_util::future::try_join_all(kinds.into_iter().map(resolve)).await.map(drop)
    }

    /// After a failure nothing more is started, unless `keep_going` is set and the server can still be reached.
    pub async fn reconcile_all(
        &self,
        intents: Vec<Intent>,
        pace: Pace,
        keep_going: bool,
        report: &mut dyn FnMut(Event),
    ) {
        self.read_ahead(
            intents
                .iter()
                .filter(|intent| intent.subresource.is_none() && intent.live.is_none())
                .map(|intent| &intent.object),
        )
        .await;
        let run = Run {
            engine: self,
            keep_going,
            halted: Cell::new(false),
            report: RefCell::new(report),
        };
        match pace {
            Pace::InOrder => run.in_order(intents).await,
            Pace::Staged => run.staged(intents).await,
        }
        self.snapshot.clear();
    }

    /// The results by index. `None` is an intent that was not started.
    pub async fn reconcile_each(
        &self,
        intents: Vec<Intent>,
        pace: Pace,
        keep_going: bool,
    ) -> Vec<Option<Result<Outcome, Failure>>> {
        let mut results: Vec<_> = intents.iter().map(|_| None).collect();
        let mut collect = |event: Event| {
            if let Event::Finished(index, result) = event {
                results[index] = Some(*result);
            }
        };
        self.reconcile_all(intents, pace, keep_going, &mut collect).await;
        results
    }
}

impl Run<'_> {
    fn start(&self, index: usize) -> bool {
        let may_start = !self.halted.get() && !self.engine.stopped.get();
        if may_start {
            self.report.borrow_mut()(Event::Started(index));
        }
        may_start
    }

    fn finish(&self, index: usize, result: Result<Outcome, Failure>) {
        if result.as_ref().is_err_and(|failure| !self.keep_going || failure.error.is_fatal()) {
            self.halted.set(true);
        }
        self.report.borrow_mut()(Event::Finished(index, Box::new(result)));
    }

    async fn in_order(&self, intents: Vec<Intent>) {
        for (index, intent) in
            intents.into_iter().enumerate().take_while(|(index, _)| self.start(*index))
        {
            self.finish(index, self.engine.reconcile(intent).await);
        }
    }

    async fn staged(&self, intents: Vec<Intent>) {
        let waiting = RefCell::new(Vec::new());
        for round in rounds(intents) {
            let write = async |(index, mut intent): (usize, Intent)| {
                if !self.start(index) {
                    return;
                }
                let wait = intent.wait.take();
                match (self.write_and_establish(intent).await, wait) {
                    (Ok(outcome), Some(wait)) if self.engine.waits_for(&outcome) => {
                        self.report.borrow_mut()(Event::Waiting(index, &outcome));
                        waiting.borrow_mut().push((index, outcome, wait));
                    }
                    (result, _) => self.finish(index, result),
                }
            };
            iter(round).for_each_concurrent(IN_PROGRESS, write).await;
        }
        let (started, given_up) = (Instant::now(), self.halted.get() || self.engine.stopped.get());
        let wait = async |(index, outcome, wait): (usize, Outcome, Wait)| {
            // Those that queue behind a slow one still get a moment to look.
            let left = wait
                .timeout
                .saturating_sub(started.elapsed())
                .max(wait.timeout.min(std::time::Duration::from_secs(1)));
            let wait = (!given_up).then_some(Wait { timeout: left, ..wait });
            self.finish(index, self.engine.finish(outcome, wait.as_ref()).await);
        };
        iter(waiting.take()).for_each_concurrent(WAITS_IN_PROGRESS, wait).await;
    }

    /// The next stage may hold objects of a CRD that this one writes.
    async fn write_and_establish(&self, intent: Intent) -> Result<Outcome, Failure> {
        let is_new_kind = order::is_crd(&intent.object) && !intent.strategy.is_delete();
        let outcome = self.engine.write(intent).await?;
        let established = is_new_kind.then(|| Wait::new(Goal::Usable, CRD_TIMEOUT));
        Ok(Outcome { waited: None, ..self.engine.finish(outcome, established.as_ref()).await? })
    }
}

/// The intents in groups that can each run concurrently. Repeats of one object go to later groups, in order.
fn rounds(intents: Vec<Intent>) -> impl Iterator<Item = Vec<(usize, Intent)>> {
    let mut repeats = HashMap::new();
    let mut rounds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, intent) in intents.into_iter().enumerate() {
        let stage = Stage::of(&intent.object) as i8;
        let repeat = match intent.object.name() {
            "" => 0,
            _ => *repeats
                .entry(intent.object.identity())
                .and_modify(|count| *count += 1)
                .or_insert(0),
        };
        rounds
            .entry((if intent.strategy.is_delete() { -stage } else { stage }, repeat))
            .or_default()
            .push((index, intent));
    }
    rounds.into_values()
}
