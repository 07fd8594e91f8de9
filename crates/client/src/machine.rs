//! The environment and files of the place where we run.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubewright_formats::{limits::read_bounded, text};

use crate::observations::Observations;
use crate::{Error, Result};

/// This process's environment and file system, with a task's overrides on top.
#[derive(Clone)]
pub struct Machine {
    environment: Arc<BTreeMap<String, String>>,
    files: Arc<BTreeMap<PathBuf, Vec<u8>>>,
    is_remote: bool,
    observations: Option<Arc<Observations>>,
}

impl Machine {
    pub fn current() -> Self {
        Self::with(BTreeMap::new(), BTreeMap::new())
    }

    /// `files` holds decrypted contents, which stand in for those paths and never touch the disk.
    pub fn with(environment: BTreeMap<String, String>, files: BTreeMap<PathBuf, Vec<u8>>) -> Self {
        let inherited = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        Self {
            environment: Arc::new(inherited.chain(environment).collect()),
            files: Arc::new(files),
            is_remote: false,
            observations: None,
        }
    }

    /// Marks this as another machine than the one where the user wrote the paths.
    pub fn remote(self, is_remote: bool) -> Self {
        Self { is_remote, ..self }
    }

    /// The same machine, but it remembers the files that it looks at.
    pub(crate) fn observed(&self) -> Self {
        Self { observations: Some(Arc::default()), ..self.clone() }
    }

    pub(crate) fn is_as_observed(&self) -> bool {
        self.observations.as_deref().is_none_or(Observations::still_hold)
    }

    fn observe(&self, path: &Path, content: Option<&[u8]>) {
        if let Some(observations) = &self.observations {
            observations.note(path, content);
        }
    }

    /// What follows a path in a message, to say where it was looked for.
    pub(crate) fn whereabouts(&self) -> &'static str {
        if self.is_remote { " on the remote host" } else { "" }
    }

    /// A variable's value. An empty one counts as unset, since a task has no other way to unset it.
    pub fn var(&self, name: &str) -> Option<&str> {
        self.environment.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// Expands `$NAME`, `${NAME}` and a leading `~`, as Ansible does for a path.
    pub fn expand(&self, path: &str) -> PathBuf {
        let path = shellexpand::env_with_context_no_errors(path, |name| self.var(name));
        let path = Path::new(&*path);
        let home = || self.var("HOME").map(PathBuf::from).or_else(std::env::home_dir);
        let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(home()?.join(rest)));
        in_home.unwrap_or_else(|| path.into())
    }

    /// False only when the path is surely missing, so that reading it reports any other trouble.
    pub fn exists(&self, path: &Path) -> bool {
        let exists = self.is_shadowed(path) || path.try_exists().unwrap_or(true);
        if !exists {
            self.observe(path, None);
        }
        exists
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(content) = self.files.get(path) {
            return Ok(content.clone());
        }
        let content = File::open(path)
            .and_then(read_bounded)
            .map_err(|cause| self.unreadable(path, cause))?;
        self.observe(path, Some(&content));
        Ok(content)
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        let content = self.read(path)?;
        if content.starts_with(b"$ANSIBLE_VAULT;") {
            return Err(self.unreadable(path, "it is encrypted with Ansible Vault").with_hint(
                "Only a file that a task's own option names is decrypted, on a local connection.",
            ));
        }
        Ok(text::decode(&content).map_err(|cause| self.unreadable(path, cause))?.into_owned())
    }

    pub(crate) fn is_shadowed(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    pub(crate) fn environment(&self) -> &BTreeMap<String, String> {
        &self.environment
    }

    fn unreadable(&self, path: &Path, cause: impl std::fmt::Display) -> Error {
        if is_content(&path.to_string_lossy()) {
            return Error::invalid("a file's content was given where its name belongs");
        }
        Error::invalid(format!("cannot read {}{}: {cause}", path.display(), self.whereabouts()))
    }
}

/// Whether text that should name a file looks like what a file holds, which may be secret.
pub fn is_content(text: &str) -> bool {
    // How PEM, JSON and a kubeconfig start in base64.
    let is_encoded = |start| text.len() > 200 && text.starts_with(start);
    text.trim_end().contains('\n')
        || text.trim_start().starts_with('{')
        || text.contains("PRIVATE KEY")
        || ["LS0tLS1CRUdJT", "eyJ", "YXBpVmVyc2lv"].into_iter().any(is_encoded)
}
