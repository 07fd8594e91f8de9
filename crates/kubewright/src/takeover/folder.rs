//! Puts a layout on disk, and never replaces what takeover did not write.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

use super::installed::entries;
use super::layout::{COLLECTIONS, Entry, HEADER, Layout, MARKER};
use super::{Error, at};

/// The folder in `cache` that holds the layout. Several runs may ask for it at once.
pub fn cached(cache: &Path, layout: &Layout) -> Result<PathBuf, Error> {
    let folder = cache.join(format!("{:016x}", layout.fingerprint));
    if !folder.is_dir() {
        let draft = folder.with_extension(process::id().to_string());
        write(&draft, layout)?;
        if let Err(error) = fs::rename(&draft, &folder) {
            fs::remove_dir_all(&draft).map_err(at(&draft))?;
            if !folder.is_dir() {
                return Err(at(&folder)(error));
            }
        }
    }
    Ok(folder)
}

/// Replaces what an earlier takeover wrote in `folder`, and leaves the rest.
pub fn write(folder: &Path, layout: &Layout) -> Result<(), Error> {
    let root = folder.join(COLLECTIONS).join("ansible_collections");
    let collections: Vec<_> = (layout.collections().into_iter())
        .map(|(name, tree)| (root.join(name.replace('.', "/")), tree))
        .collect();
    let plugins: Vec<_> =
        layout.plugins.iter().map(|(path, text)| (folder.join(path), text)).collect();

    let wanted =
        collections.iter().map(|(path, _)| path).chain(plugins.iter().map(|(path, _)| path));
    if let Some(path) = wanted.into_iter().find(|path| path.exists() && !is_ours(path)) {
        return Err(Error::Occupied(path.clone()));
    }
    let earlier = entries(&root).flat_map(|(_, namespace)| entries(&namespace));
    for (_, collection) in earlier.filter(|(_, path)| is_ours(path)) {
        fs::remove_dir_all(&collection).map_err(at(&collection))?;
    }
    for (collection, tree) in collections {
        for (path, entry) in tree {
            create(&collection.join(path), &entry)?;
        }
    }
    plugins.into_iter().try_for_each(|(path, text)| create(&path, &Entry::Text(text.clone())))
}

fn is_ours(path: &Path) -> bool {
    path.join(MARKER).is_file()
        || fs::read_to_string(path).is_ok_and(|text| text.starts_with(HEADER))
}

fn create(path: &Path, entry: &Entry) -> Result<(), Error> {
    let attempt = || -> io::Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        match entry {
            Entry::Text(text) => fs::write(path, text),
            Entry::Link(target) => symlink(target, path),
            Entry::Copy(source) => fs::copy(source, path).map(drop),
        }
    };
    attempt().map_err(at(path))
}
