//! The reconciler under every kubewright module and command.
//!
//! A caller states an [`Intent`]. The engine resolves its kind, reads the live object, has the model plan the write,
//! sends it and waits. It runs on one thread: its concurrency is requests in flight.

mod batch;
mod discovery;
mod drain;
mod error;
mod explain;
mod expose;
mod prune;
mod read;
mod reconcile;
mod snapshot;
pub mod source;
mod table;
mod trace;
mod wait;

use std::cell::{Cell, RefCell};

use kubewright_client::Client;
use kubewright_model::secrets::Redactor;
use secrecy::ExposeSecret;
use serde_json::Value;

pub use batch::{Event, Pace};
pub use discovery::{Catalog, stable_kind};
pub use drain::{Drain, Drained};
pub use error::{Error, Failure, Result, Step, Unmet};
pub use expose::pem;
pub use prune::OpenSet;
pub use read::Filter;
pub use reconcile::{Action, IfMissing, Intent, Outcome, Tailor};
pub use table::Table;
pub use wait::Wait;

/// How every write of one run is sent.
#[derive(Debug, Default, Clone, Copy)]
pub struct Mode {
    /// Ask the server what would happen, and store nothing.
    pub dry_run: bool,
    /// `Ignore`, `Warn` or `Strict`: what the server does about unknown fields. Its own default is `Warn`.
    pub field_validation: Option<&'static str>,
}

pub struct Engine {
    client: Client,
    mode: Mode,
    kinds: discovery::Cache,
    snapshot: snapshot::Snapshot,
    redactor: RefCell<Redactor>,
    warnings: RefCell<Vec<String>>,
    stopped: Cell<bool>,
    /// The groups and kinds that have answered a patch type with 415, so that it is tried only once.
    refused_patch_types: RefCell<Vec<((String, String), kubewright_model::plan::Verb)>>,
    /// Only in a loop, from its second item.
    vacancies: Option<reconcile::Vacancies>,
    /// A namespace that was created ahead of its turn, to hold a set's parent.
    created_early: RefCell<Option<kubewright_model::Identity>>,
}

impl Engine {
    pub fn new(client: Client, mode: Mode) -> Engine {
        Engine {
            client,
            mode,
            kinds: Default::default(),
            snapshot: Default::default(),
            redactor: Default::default(),
            warnings: Default::default(),
            stopped: Cell::new(false),
            refused_patch_types: Default::default(),
            vacancies: None,
            created_early: Default::default(),
        }
    }

    /// The engine for the next item of a loop, which keeps only what the server would correct.
    pub fn renewed(self, mode: Mode) -> Engine {
        let refused_patch_types = self.refused_patch_types;
        let vacancies = Some(self.vacancies.unwrap_or_default());
        Engine { refused_patch_types, vacancies, ..Engine::new(self.client, mode) }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn is_dry_run(&self) -> bool {
        self.mode.dry_run
    }

    pub fn warn(&self, warning: impl Into<String>) {
        self.warnings.borrow_mut().push(warning.into());
    }

    /// Our warnings and the server's since the last call, each once and with no secret.
    pub fn take_warnings(&self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let all = self.warnings.take().into_iter().chain(self.client.take_warnings());
        all.map(|warning| self.redact(&warning))
            .filter(|warning| seen.insert(warning.clone()))
            .collect()
    }

    /// The text, less every credential and every secret of an object that this run has handled.
    /// Each error goes through this before anybody sees it.
    pub fn redact(&self, text: &str) -> String {
        let mut redactor = self.redactor.borrow_mut();
        self.client.secrets().iter().for_each(|secret| redactor.learn(secret.expose_secret()));
        redactor.redact(text)
    }

    fn learn_secrets(&self, object: &Value) {
        self.redactor.borrow_mut().learn_from(object);
    }

    /// Makes a running batch start nothing more. Requests in flight finish, and are reported.
    pub fn stop(&self) {
        self.stopped.set(true);
    }
}
