//! Reading manifests from files, folders and URLs. Everything is read before anything is written.

use std::path::{Path, PathBuf};

use kubewright_client::{Client, Machine};
use kubewright_formats::text;
use kubewright_formats::yaml::{self, Dialect};
use kubewright_model::manifest;
use serde_json::Value;

use crate::{Error, Result};

pub struct Reader<'a> {
    pub machine: &'a Machine,
    pub dialect: Dialect,
    /// Also read the folders within a folder.
    pub recursive: bool,
}

/// The objects of one file or URL.
pub struct Source {
    pub name: String,
    pub objects: Vec<Value>,
}

fn is_url(location: &str) -> bool {
    ["http://", "https://", "ftp://"].iter().any(|scheme| location.starts_with(scheme))
}

impl Reader<'_> {
    /// A folder gives its `.yaml`, `.yml` and `.json` files, in the order of their names.
    pub async fn read(&self, client: &Client, location: &str) -> Result<Vec<Source>> {
        if is_url(location) {
            return Ok(vec![
                self.parse(&without_credentials(location), &client.fetch(location).await?)?,
            ]);
        }
        let path = self.machine.expand(location);
        let files =
            if path.is_dir() { files_in(&path, self.recursive, is_manifest)? } else { vec![path] };
        files
            .iter()
            .map(|file| self.parse(&file.display().to_string(), &self.machine.read(file)?))
            .collect()
    }

    /// `name` says where the bytes came from, for errors.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> Result<Source> {
        let invalid = |cause: &dyn std::fmt::Display| Error::invalid(format!("{name}: {cause}"));
        let text = text::decode(bytes).map_err(|cause| invalid(&cause))?;
        let documents = yaml::documents(&text, self.dialect).map_err(|cause| invalid(&cause))?;
        Ok(Source {
            name: name.into(),
            objects: manifest::objects(documents).map_err(|cause| invalid(&cause))?,
        })
    }
}

fn is_manifest(file: &Path) -> bool {
    file.extension().is_some_and(|ending| {
        ["yaml", "yml", "json"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    })
}

/// A folder's wanted files, sorted. Hidden entries are skipped: editors, macOS and volume mounts leave them there.
pub fn files_in(folder: &Path, recursive: bool, wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).min_depth(1).max_depth(if recursive {
        usize::MAX
    } else {
        1
    });
    let visible =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in walk.sort_by_file_name().into_iter().filter_entry(visible) {
        let path = entry.map_err(Error::invalid)?.into_path();
        if !path.is_dir() && wanted(&path) {
            files.push(path);
        }
    }
    Ok(files)
}

/// A URL's user and query may be secrets.
pub fn without_credentials(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    // A password that nobody escaped may hold those characters, and then what precedes them is no host and port.
    let host = authority.rsplit(['@', ']']).next().unwrap_or_default();
    let is_whole = host.split_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_ok());
    let login_end = if is_whole { authority } else { rest }.rfind('@').map_or(0, |at| at + 1);
    format!("{scheme}://{}", rest[login_end..].split(['?', '#']).next().unwrap_or_default())
}
