//! The word for what became of an object, and how many got each.

use std::collections::BTreeMap;
use std::fmt;

use anstyle::Style;
use kubewright_model::Identity;

use crate::ui::{DIM, GREEN, Line, PLAIN, RED, YELLOW};

/// In the order of the summary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Created,
    Configured,
    Deleted,
    Pruned,
    Unchanged,
    Absent,
    Ready,
    Gone,
    Failed,
    /// Written, but the wait for it was cut short.
    Pending,
    /// Interrupted with its write in flight.
    Unknown,
    Skipped,
}

impl Fate {
    pub fn word(self) -> &'static str {
        self.looks().0
    }

    pub fn line(self, object: &Identity) -> Line {
        let (word, style) = self.looks();
        Line::new(style, format!("{word:<10}")).add(PLAIN, format!(" {object}"))
    }

    fn looks(self) -> (&'static str, Style) {
        match self {
            Self::Created => ("created", GREEN),
            Self::Configured => ("configured", YELLOW),
            Self::Deleted => ("deleted", RED),
            Self::Pruned => ("pruned", RED),
            Self::Unchanged => ("unchanged", DIM),
            Self::Absent => ("absent", DIM),
            Self::Ready => ("ready", GREEN),
            Self::Gone => ("gone", DIM),
            Self::Failed => ("failed", RED.bold()),
            Self::Pending => ("pending", YELLOW),
            Self::Unknown => ("unknown", YELLOW.bold()),
            Self::Skipped => ("skipped", YELLOW),
        }
    }
}

#[derive(Default)]
pub struct Tally(BTreeMap<Fate, usize>);

impl Tally {
    pub fn count(&mut self, fate: Fate) {
        *self.0.entry(fate).or_default() += 1;
    }

    pub fn has(&self, wanted: impl Fn(Fate) -> bool) -> bool {
        self.0.keys().any(|&fate| wanted(fate))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let counts: Vec<_> =
            self.0.iter().map(|(fate, count)| format!("{count} {}", fate.word())).collect();
        if counts.is_empty() {
            out.write_str("nothing done")
        } else {
            out.write_str(&counts.join(", "))
        }
    }
}
