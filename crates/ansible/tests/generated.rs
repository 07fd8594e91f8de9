//! The generated files in the repository are current. `KUBEWRIGHT_BLESS=1` rewrites them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use kubewright_ansible::generate::{self, File};
use kubewright_ansible::specs;

const HINT: &str = "run `KUBEWRIGHT_BLESS=1 cargo test -p kubewright-ansible --test generated`";

#[test]
fn the_collection_is_current() -> io::Result<()> {
    let folder = "python/ansible_collections/kubewright/core";
    check(folder, generate::generated_part(&specs()), generate::collection(&specs()))
}

#[test]
fn the_reference_pages_are_current() -> io::Result<()> {
    let pages = generate::reference_pages(&specs());
    check("docs/modules", pages.clone(), pages)
}

/// `folder` holds `expected` and nothing else. Blessing writes only `generated`.
fn check(folder: &str, generated: Vec<File>, expected: Vec<File>) -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    if env::var_os("KUBEWRIGHT_BLESS").is_some() {
        for (path, text) in generated {
            let file = root.join(path);
            file.parent().map(fs::create_dir_all).transpose()?;
            fs::write(file, text)?;
        }
    }
    let mut found = BTreeMap::new();
    read_tree(&root, &mut found)?;
    for (path, text) in expected {
        assert!(found.remove(&root.join(&path)) == Some(text), "{folder}/{path} is stale: {HINT}");
    }
    let extra: Vec<_> = found.into_keys().collect();
    assert!(extra.is_empty(), "delete these, or list them in generate/sources.rs: {extra:?}");
    Ok(())
}

fn read_tree(folder: &Path, files: &mut BTreeMap<PathBuf, String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_ignored = |name: &str| name.starts_with('.') || name == "__pycache__";
        if path.file_name().and_then(|name| name.to_str()).is_some_and(is_ignored) {
            continue;
        }
        if path.is_dir() {
            read_tree(&path, files)?;
        } else {
            files.insert(path.clone(), fs::read_to_string(path)?);
        }
    }
    Ok(())
}
