//! Turns the engine's events into lines, a progress bar and a summary.

use std::collections::VecDeque;
use std::rc::Rc;

use kubewright_engine::{Action, Error, Event, Failure, Outcome};
use kubewright_model::wait::{Goal, Verdict, judge};
use kubewright_model::{Identity, Object};
use serde_json::Value;

use super::tally::{Fate, Tally};
use crate::args::Input;
use crate::commands::Status;
use crate::session::Session;
use crate::ui::objects::{self, Format};
use crate::ui::{BOLD, DIM, Line, diff};

/// What standard output holds. With any but `Lines`, the rest goes to standard error.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Lines,
    Diff,
    Objects(Format),
}

impl From<Option<Format>> for View {
    fn from(format: Option<Format>) -> Self {
        format.map_or(Self::Lines, Self::Objects)
    }
}

struct Entry {
    id: Identity,
    file: Rc<str>,
    /// What to say of it if the run ended now.
    unfinished: Option<Fate>,
    /// What to say of its write, once those that started earlier have had their turn.
    told: Option<(Fate, Vec<Line>)>,
    is_delete: bool,
}

pub struct Report<'a> {
    session: &'a Session<'a>,
    view: View,
    activity: &'static str,
    entries: Vec<Entry>,
    /// Writes end in any order, but are shown in the order in which they started.
    turns: VecDeque<usize>,
    written: usize,
    waits: usize,
    waits_ended: usize,
    errors: Vec<(usize, Error)>,
    failed: bool,
    tally: Tally,
    /// For `-o`, by index.
    pub objects: Vec<(usize, Value)>,
    pub is_pruning: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(session: &'a Session<'a>, view: View) -> Self {
        Self {
            session,
            view,
            activity: "",
            entries: Vec::new(),
            turns: VecDeque::new(),
            written: 0,
            waits: 0,
            waits_ended: 0,
            errors: Vec::new(),
            failed: false,
            tally: Tally::default(),
            objects: Vec::new(),
            is_pruning: false,
        }
    }

    pub(super) fn begin(&mut self, activity: &'static str, input: &Input) {
        let entries = input.intents.iter().zip(&input.files).map(|(intent, file)| Entry {
            id: intent.object.identity(),
            file: file.clone(),
            unfinished: Some(Fate::Skipped),
            told: None,
            is_delete: intent.strategy.is_delete(),
        });
        self.entries = entries.collect();
        (self.activity, self.written, self.waits, self.waits_ended) = (activity, 0, 0, 0);
        self.show_progress();
    }

    pub(super) fn see(&mut self, event: Event) {
        match event {
            Event::Started(index) => {
                self.entries[index].unfinished = Some(Fate::Unknown);
                self.turns.push_back(index);
            }
            Event::Waiting(index, outcome) => {
                self.wrote(index, Some(outcome));
                // That a ConfigMap is ready is no news.
                let is_there = !self.entries[index].is_delete
                    && judge(&[Goal::Usable], outcome.object.as_ref()) == Verdict::Met;
                self.entries[index].unfinished = (!is_there).then_some(Fate::Pending);
                self.waits += usize::from(!is_there);
            }
            Event::Finished(index, result) => self.finished(index, *result),
        }
        self.show_progress();
    }

    fn finished(&mut self, index: usize, result: Result<Outcome, Failure>) {
        let was = self.entries[index].unfinished.take();
        let verdict = match &result {
            Ok(outcome) if outcome.waited.is_none() => Fate::Pending,
            Ok(_) if self.entries[index].is_delete => Fate::Gone,
            Ok(_) => Fate::Ready,
            Err(_) => Fate::Failed,
        };
        if was == Some(Fate::Unknown) {
            self.wrote(index, result.as_ref().ok());
        } else if verdict == Fate::Failed || was.is_some() && verdict != Fate::Gone {
            self.tell(index, verdict, Vec::new());
        }
        self.waits_ended += usize::from(was == Some(Fate::Pending));
        match result {
            Ok(outcome) if matches!(self.view, View::Objects(_)) && !self.is_pruning => {
                let object =
                    if outcome.action == Action::Deleted { outcome.before } else { outcome.object };
                self.objects.extend(object.map(|object| (index, object)));
            }
            Ok(_) => {}
            Err(failure) => self.errors.push((index, failure.error)),
        }
    }

    /// `None` is a write that failed.
    fn wrote(&mut self, index: usize, outcome: Option<&Outcome>) {
        let fate = outcome.map_or(Fate::Failed, |outcome| match outcome.action {
            Action::Created => Fate::Created,
            Action::Updated | Action::Recreated => Fate::Configured,
            Action::Deleted if self.is_pruning => Fate::Pruned,
            Action::Deleted => Fate::Deleted,
            Action::Unchanged => Fate::Unchanged,
            Action::Absent => Fate::Absent,
        });
        let entry = &mut self.entries[index];
        outcome.inspect(|outcome| entry.id.clone_from(&outcome.id));
        let changes =
            outcome.filter(|_| self.view == View::Diff).map(|it| diff::lines(it, fate.word()));
        let fate = if changes.as_ref().is_some_and(Vec::is_empty) { Fate::Unchanged } else { fate };
        entry.told = Some((fate, changes.unwrap_or_default()));
        self.written += 1;
        while let Some(&next) = self.turns.front()
            && let Some((fate, changes)) = self.entries[next].told.take()
        {
            self.turns.pop_front();
            self.tell(next, fate, changes);
        }
    }

    fn tell(&mut self, index: usize, fate: Fate, changes: Vec<Line>) {
        self.tally.count(fate);
        let line = fate.line(&self.entries[index].id);
        match self.view {
            View::Lines => self.session.terminal.print([line]),
            View::Diff if !changes.is_empty() => self.session.terminal.print(changes),
            View::Objects(_) if fate > Fate::Failed => self.session.terminal.aside([line]),
            _ => {}
        }
    }

    fn show_progress(&self) {
        match self.written == self.entries.len() && self.waits > 0 {
            true => self.session.terminal.progress("Waiting", self.waits_ended, self.waits),
            false => {
                self.session.terminal.progress(self.activity, self.written, self.entries.len())
            }
        }
    }

    pub(super) fn is_writing(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Says what was left undone, and then what went wrong.
    pub(super) async fn end(&mut self) {
        self.session.terminal.end_progress();
        for index in std::mem::take(&mut self.turns) {
            if let Some((fate, changes)) = self.entries[index].told.take() {
                self.tell(index, fate, changes);
            }
        }
        for index in 0..self.entries.len() {
            if let Some(fate) = self.entries[index].unfinished {
                self.tell(index, fate, Vec::new());
            }
        }
        self.errors.sort_by_key(|(index, _)| *index);
        let errors: Vec<_> = self
            .errors
            .drain(..)
            .map(|(index, error)| (&*self.entries[index].file, error))
            .collect();
        self.session.show_errors(&errors).await;
    }

    /// Reports an error that belongs to no one object.
    pub(super) async fn fail(&mut self, error: Error) {
        self.failed = true;
        self.session.show_errors(&[("", error)]).await;
    }

    pub(super) fn is_clean(&self) -> bool {
        !self.failed && !self.tally.has(|fate| fate >= Fate::Failed)
    }

    pub(super) fn summarize(mut self, interrupted: bool) -> Status {
        let Session { terminal, engine, .. } = self.session;
        self.session.show_notes();
        let mut summary = Line::new(BOLD, &self.tally);
        if engine.is_dry_run() {
            summary = summary.add(DIM, " (dry run)");
        } else if interrupted {
            summary = summary.add(DIM, " (interrupted; run it again to finish)");
        }
        let is_clean = self.is_clean();
        match self.view {
            View::Lines => terminal.print([summary]),
            View::Diff => terminal.aside([summary]),
            View::Objects(format) => {
                self.objects.sort_by_key(|(index, _)| *index);
                let objects: Vec<_> = self.objects.into_iter().map(|(_, object)| object).collect();
                let alone = is_clean && objects.len() == 1;
                objects::print(terminal, format, objects, alone, false);
                terminal.aside([summary]);
            }
        }
        match is_clean {
            false => Status::Failed,
            true if self.view == View::Diff && self.tally.has(|fate| fate < Fate::Unchanged) => {
                Status::No
            }
            true => Status::Done,
        }
    }
}
