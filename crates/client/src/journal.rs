//! What a client gathers for its caller: warnings, the request log, and the secrets to redact.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use secrecy::{ExposeSecret, SecretString};

#[derive(Default)]
pub(crate) struct Journal(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    warnings: Vec<String>,
    warned: HashSet<String>,
    log: Vec<String>,
    secrets: Vec<SecretString>,
}

impl Journal {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn warn(&self, warning: impl Into<String>) {
        let (mut entries, warning) = (self.entries(), warning.into());
        if entries.warned.insert(warning.clone()) {
            entries.warnings.push(warning);
        }
    }

    pub fn log(&self, line: String) {
        self.entries().log.push(line);
    }

    pub fn conceal(&self, secret: &str) {
        let secrets = &mut self.entries().secrets;
        if !secret.is_empty() && !secrets.iter().any(|known| known.expose_secret() == secret) {
            secrets.push(secret.into());
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.entries().warnings)
    }

    pub fn take_log(&self) -> Vec<String> {
        std::mem::take(&mut self.entries().log)
    }

    pub fn secrets(&self) -> Vec<SecretString> {
        self.entries().secrets.clone()
    }
}
