//! The files that a client was configured from, to tell whether they have changed since.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use kubewright_formats::limits::read_bounded;

/// What each file held when it was last looked at. `None` is a missing one.
type Files = BTreeMap<PathBuf, Option<Vec<u8>>>;

#[derive(Default)]
pub(crate) struct Observations(Mutex<Files>);

impl Observations {
    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, path: &Path, content: Option<&[u8]>) {
        self.files().insert(path.into(), content.map(Vec::from));
    }

    pub fn still_hold(&self) -> bool {
        self.files().iter().all(|(path, before)| match fs::metadata(path) {
            Ok(found) if !found.is_file() => before.is_some(), // A pipe can be read only once.
            _ => File::open(path).and_then(read_bounded).ok() == *before,
        })
    }
}
