//! The OIDC tokens of one user in a kubeconfig file, locked while they are being replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use kubewright_formats::yaml;
use secrecy::SecretString;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::config::parse;
use crate::{Error, Machine, Result};

pub struct TokenStore {
    file: PathBuf,
    text: String,
    document: Value,
    /// The JSON pointer of the provider's `config`.
    pointer: String,
    _lock: File,
}

impl TokenStore {
    pub async fn open(file: PathBuf, user: &str, machine: &Machine) -> Result<Self> {
        // A link stays a link. The folder is what gets locked, because saving replaces the file.
        let real = fs::canonicalize(&file).map_err(|cause| unwritable(&file, cause))?;
        let lock = File::open(folder(&real)).map_err(|cause| unwritable(&file, cause))?;
        let lock = tokio::task::spawn_blocking(|| lock.lock().map(|()| lock)).await;
        let lock = lock.map_err(io::Error::from).flatten().map_err(|it| unwritable(&file, it))?;
        let text = machine.read_text(&real)?;
        let document = parse(&real, &text)?;
        let mut users = document["users"].as_array().into_iter().flatten();
        let index = users.position(|entry| entry["name"] == user);
        let index = index.ok_or_else(|| unwritable(&file, "the user is no longer in it"))?;
        let pointer = format!("/users/{index}/user/auth-provider/config");
        Ok(Self { file: real, text, document, pointer, _lock: lock })
    }

    fn stored(&self, key: &str) -> Option<&str> {
        self.document.pointer(&self.pointer)?[key].as_str().filter(|token| !token.is_empty())
    }

    pub fn token(&self, key: &str) -> Option<SecretString> {
        self.stored(key).map(Into::into)
    }

    pub fn save(self, tokens: &[(&str, &str)]) -> Result<()> {
        let (mut text, mut document) = (self.text.clone(), self.document.clone());
        for &(key, token) in tokens {
            if let Some(old) = self.stored(key) {
                text = text.replace(old, token);
            }
            if let Some(Value::Object(config)) = document.pointer_mut(&self.pointer) {
                config.insert(key.into(), token.into());
            }
        }
        // Editing the text keeps the user's comments and layout, where it gives the right content.
        if !parse(&self.file, &text).is_ok_and(|edited| edited == document) {
            text = yaml::to_string(&document);
        }
        replace(&self.file, &text).map_err(|cause| unwritable(&self.file, cause))
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// No reader ever sees half a file, and the new one has the owner and the mode of the old.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let old = fs::metadata(file)?;
    let mut new = NamedTempFile::new_in(folder(file))?;
    new.write_all(text.as_bytes())?;
    fchown(new.as_file(), Some(old.uid()), Some(old.gid()))?;
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(file)?;
    Ok(())
}

fn unwritable(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("persist_config cannot update {}: {cause}", file.display()))
}
