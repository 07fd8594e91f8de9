//! The collections that the user has installed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::layout::MARKER;

/// Each collection's folder, by its name. As in Ansible, the first of a name wins.
pub struct Installed(pub BTreeMap<String, PathBuf>);

impl Installed {
    pub fn find(roots: &[PathBuf]) -> Self {
        let mut found = BTreeMap::new();
        for root in roots {
            let top = "ansible_collections";
            let root = if root.ends_with(top) { root.clone() } else { root.join(top) };
            for (namespace, folder) in entries(&root) {
                for (name, collection) in entries(&folder) {
                    // The marker is in an earlier takeover's folders, which hold no original.
                    if collection.is_dir() && !collection.join(MARKER).exists() {
                        found.entry(format!("{namespace}.{name}")).or_insert(collection);
                    }
                }
            }
        }
        Self(found)
    }
}

/// The names and paths in a folder. Most of Ansible's search paths do not exist, and give none.
pub fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    listing
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
        .filter(|(name, _)| name != "__pycache__")
}
