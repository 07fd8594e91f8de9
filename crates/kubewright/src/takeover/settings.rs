//! Where the user's Ansible looks for collections and plugins.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

use super::{Error, layout};

#[derive(Deserialize)]
pub struct Settings {
    pub home: PathBuf,
    collections: Vec<PathBuf>,
    python_path: Vec<PathBuf>,
    action_plugins: Vec<PathBuf>,
    become_plugins: Vec<PathBuf>,
}

/// One of Ansible's search paths, with our folder first.
pub struct SearchPath {
    pub key: &'static str,
    pub variable: String,
    pub value: OsString,
}

impl Settings {
    /// Asks the Python that `program` runs on, or else that of `ansible-playbook`.
    pub fn read(program: Option<&OsString>) -> Result<Self, Error> {
        let python = python(program.map(Path::new));
        let failed = |cause| Error::Settings { python: python.join(" "), cause };
        let output = Command::new(&python[0])
            .args(&python[1..])
            .args(["-c", include_str!("settings.py")])
            .output()
            .map_err(|error| failed(format!("{error}. Takeover needs ansible-core on PATH.")))?;
        if !output.status.success() {
            return Err(failed(String::from_utf8_lossy(&output.stderr).trim().into()));
        }
        serde_json::from_slice(&output.stdout).map_err(|error| failed(error.to_string()))
    }

    /// The folders that may hold `ansible_collections`, in Ansible's order.
    pub fn collection_roots(&self, command: &[OsString]) -> Vec<PathBuf> {
        let is_playbook = |path: &&Path| {
            path.is_file() && path.extension().is_some_and(|end| end == "yml" || end == "yaml")
        };
        let playbooks = command.iter().skip(1).map(Path::new).filter(is_playbook);
        playbooks
            .filter_map(|playbook| std::path::absolute(playbook).ok())
            .map(|playbook| playbook.with_file_name("collections"))
            .chain(self.collections.iter().chain(&self.python_path).cloned())
            .collect()
    }

    pub fn search_paths(&self, folder: &Path) -> [SearchPath; 3] {
        [
            ("collections_path", layout::COLLECTIONS, &self.collections),
            ("action_plugins", layout::ACTION_PLUGINS, &self.action_plugins),
            ("become_plugins", layout::BECOME_PLUGINS, &self.become_plugins),
        ]
        .map(|(key, name, theirs)| {
            let ours = folder.join(name);
            let mut value = ours.clone().into_os_string();
            for path in theirs.iter().filter(|&path| *path != ours) {
                value.push(":");
                value.push(path);
            }
            SearchPath { key, variable: format!("ANSIBLE_{}", key.to_uppercase()), value }
        })
    }
}

/// The interpreter and its options. Never empty.
fn python(program: Option<&Path>) -> Vec<String> {
    let is_ansible = |path: &&Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"ansible"))
    };
    let script = find(program.filter(is_ansible).unwrap_or(Path::new("ansible-playbook")));
    // A script that starts through a shell, as pyenv's do, has its Python beside it.
    let beside = |script: &Path| {
        let python = script.with_file_name("python3");
        python.is_file().then(|| vec![python.to_string_lossy().into_owned()])
    };
    script
        .and_then(|script| interpreter(&script).or_else(|| beside(&script)))
        .unwrap_or_else(|| vec!["python3".into()])
}

fn find(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        return program.canonicalize().ok();
    }
    let path = env::var_os("PATH")?;
    env::split_paths(&path).find_map(|folder| folder.join(program).canonicalize().ok())
}

/// The Python on a script's `#!` line.
fn interpreter(script: &Path) -> Option<Vec<String>> {
    let line = BufReader::new(fs::File::open(script).ok()?).lines().next()?.ok()?;
    let words = line.strip_prefix("#!")?.split_whitespace();
    line.contains("python").then(|| words.map(String::from).collect())
}
