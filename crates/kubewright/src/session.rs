//! What every command on a cluster works with.

use futures_util::future::join_all;
use kubewright_client::{Client, Kubeconfig, Machine, Settings};
use kubewright_engine::{Engine, Error, Mode, Result};

use crate::args::Cluster;
use crate::ui::{DIM, Line, Terminal};

/// Each explanation costs a few requests, and after this many they repeat each other.
const MOST_EXPLAINED: usize = 10;
/// A dry run into a new namespace warns of every object.
const MOST_WARNINGS: usize = 20;

pub struct Session<'a> {
    pub engine: Engine,
    pub machine: Machine,
    pub terminal: &'a Terminal,
    /// What `-n` gave.
    pub namespace: Option<String>,
    verbose: bool,
}

impl<'a> Session<'a> {
    pub async fn open(cluster: Cluster, dry_run: bool, terminal: &'a Terminal) -> Result<Self> {
        let settings = Settings {
            kubeconfig: cluster.kubeconfig.map(Kubeconfig::Paths),
            context: cluster.context,
            impersonate_user: cluster.as_user,
            impersonate_groups: cluster.as_group,
            ..Settings::default()
        };
        let machine = Machine::current();
        let client = Client::connect(settings, &machine).await?;
        let engine = Engine::new(client, Mode { dry_run, ..Mode::default() });
        Ok(Self {
            engine,
            machine,
            terminal,
            namespace: cluster.namespace,
            verbose: cluster.verbose,
        })
    }

    /// `-n`, else the context's.
    pub fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or(self.engine.client().default_namespace())
    }

    /// The warnings, and with `-v` the requests, since the last call.
    pub fn show_notes(&self) {
        if self.verbose {
            let requests = self.engine.client().take_log();
            self.terminal.aside(requests.iter().map(|request| Line::new(DIM, request)));
        }
        let mut warnings = self.engine.take_warnings();
        if !self.verbose && warnings.len() > MOST_WARNINGS {
            let more = warnings.drain(MOST_WARNINGS..).count();
            warnings.push(format!("and {more} more, which -v shows."));
        }
        warnings.iter().for_each(|warning| self.terminal.warning(warning));
    }

    /// Shows errors, each after the file that it concerns, if any, and with what may explain it.
    pub async fn show_errors(&self, errors: &[(&str, Error)]) {
        self.show_notes();
        // Every request in flight meets the same dead server.
        let mut met_fatal = false;
        let errors = errors
            .iter()
            .filter(|(_, error)| !(error.is_fatal() && std::mem::replace(&mut met_fatal, true)));
        let explained = join_all(errors.enumerate().map(async |(index, (file, error))| {
            let clues = match error {
                Error::Wait(unmet) if index < MOST_EXPLAINED => self.engine.explain(unmet).await,
                _ => Vec::from_iter(advice(error).map(String::from)),
            };
            let separator = if file.is_empty() { "" } else { ": " };
            (self.engine.redact(&format!("{file}{separator}{error}")), clues)
        }));
        for (message, clues) in explained.await {
            self.terminal.error(&message, &clues);
        }
    }
}

/// What to change in a file, for the refusals whose own words do not say.
fn advice(error: &Error) -> Option<&'static str> {
    let refusal = error.api()?;
    if refusal.code == 409 && refusal.message.starts_with("Apply failed") {
        return Some("Remove the field from the file, or take it over with --force-conflicts.");
    }
    let is_unquoted = refusal.message.contains("expected string, got");
    is_unquoted.then_some("Put the value in quotes: to YAML, a bare 8080 or yes is not a string.")
}
