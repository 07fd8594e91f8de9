//! Runs the engine over many objects for a person who watches, and who may press Ctrl-C.

mod interrupt;
mod report;
mod tally;

use std::cell::RefCell;
use std::time::Duration;

use kubewright_engine::{Event, OpenSet, Pace, Result};

pub use interrupt::Interrupt;
pub use report::View;

use crate::args::Input;
use crate::commands::Status;
use crate::session::Session;
use report::Report;

/// How long writes in flight get to finish after a signal.
const GRACE: Duration = Duration::from_secs(2);

pub struct Batch<'a> {
    session: &'a Session<'a>,
    interrupt: Interrupt,
    signal: Option<u8>,
    pub report: Report<'a>,
}

impl<'a> Batch<'a> {
    pub fn new(session: &'a Session<'a>, view: View) -> Result<Self> {
        Ok(Self {
            session,
            interrupt: Interrupt::listen()?,
            signal: None,
            report: Report::new(session, view),
        })
    }

    /// Reconciles the input, and reports on it. An object that fails does not stop the others.
    pub async fn run(
        &mut self,
        activity: &'static str,
        input: Input,
        mut set: Option<&mut OpenSet>,
    ) {
        let engine = &self.session.engine;
        self.report.begin(activity, &input);
        let report = RefCell::new(&mut self.report);
        let mut on_event = |event: Event| {
            if let (Event::Finished(_, result), Some(set)) = (&event, &mut set) {
                result.iter().for_each(|outcome| set.keep(outcome));
            }
            report.borrow_mut().see(event);
        };
        let stopped = async {
            let signal = self.interrupt.next().await;
            self.signal = Some(signal);
            engine.stop();
            let settled = async {
                while report.borrow().is_writing() {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
            };
            self.interrupt.during(tokio::time::timeout(GRACE, settled)).await
        };
        tokio::select! {
            () = engine.reconcile_all(input.intents, Pace::Staged, true, &mut on_event) => {}
            _ = stopped => {}
        }
        self.report.end().await;
    }

    /// Does a step between two runs. `None` if it failed or was interrupted, which is then reported.
    pub async fn step<T>(&mut self, step: impl Future<Output = Result<T>>) -> Option<T> {
        match self.interrupt.during(step).await {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(error)) => self.report.fail(error).await,
            Err(signal) => self.signal = Some(signal),
        }
        None
    }

    pub fn is_going_well(&self) -> bool {
        self.signal.is_none() && self.report.is_clean()
    }

    /// Prints the closing summary.
    pub fn finish(self) -> Status {
        let status = self.report.summarize(self.signal.is_some());
        self.signal.map_or(status, Status::Signalled)
    }
}
