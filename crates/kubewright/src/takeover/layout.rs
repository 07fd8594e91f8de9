//! What a takeover folder holds.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use kubewright_ansible::generate::{self, COLLECTION, VERSION};
use kubewright_ansible::spec::{Plugin, Spec};
use kubewright_formats::yaml;
use serde_json::json;

use super::installed::{Installed, entries};
use super::routing::{ORIGINAL, Route, Runtime};
use super::{Error, at};

pub const COLLECTIONS: &str = "collections";
pub const ACTION_PLUGINS: &str = "action_plugins";
pub const BECOME_PLUGINS: &str = "become_plugins";
/// The file that marks a collection as written by takeover. In an overlay, it names the original.
pub const MARKER: &str = ".kubewright-takeover";
/// How each file outside a collection starts.
pub const HEADER: &str = "# Written by kubewright takeover.\n";

const RUNTIME: &str = "meta/runtime.yml";

#[derive(Clone, Hash)]
pub enum Entry {
    Text(String),
    Link(PathBuf),
    /// This binary. It must stay the version of the collection around it.
    Copy(PathBuf),
}

/// The contents of a collection, by relative path.
pub type Tree = BTreeMap<String, Entry>;

pub struct Layout {
    specs: Vec<Spec>,
    binaries: Tree,
    overlays: BTreeMap<String, Tree>,
    /// The text of each file that is outside a collection, by relative path.
    pub plugins: BTreeMap<String, String>,
    /// Differs whenever the contents do.
    pub fingerprint: u64,
}

impl Layout {
    pub fn new(specs: Vec<Spec>, installed: &Installed) -> Result<Self, Error> {
        let routes = Route::all(&specs);
        let replaced = routes.iter().map(|route| route.collection).filter(|name| !name.is_empty());
        let names: BTreeSet<_> = replaced.chain(installed.0.keys().map(String::as_str)).collect();
        let mut overlays = BTreeMap::new();
        for name in names {
            let tree = overlay(name, installed.0.get(name).map(PathBuf::as_path), &routes)?;
            overlays.extend(tree.map(|tree| (name.to_owned(), tree)));
        }
        let program = env::current_exe().map_err(at(Path::new("kubewright")))?;
        let built = fs::metadata(&program).and_then(|file| file.modified());
        let mut hasher = DefaultHasher::new();
        built.map_err(at(&program))?.hash(&mut hasher);
        let binaries = binaries(program, installed);
        (&binaries, &overlays).hash(&mut hasher);
        let plugins = plugins(&routes);
        Ok(Self { specs, binaries, overlays, plugins, fingerprint: hasher.finish() })
    }

    /// Each collection, by name. Ours is generated only now, so a cached folder does not pay for it.
    pub fn collections(&self) -> BTreeMap<String, Tree> {
        let mut ours = self.binaries.clone();
        let files = generate::collection(&self.specs);
        ours.extend(files.into_iter().map(|(path, text)| (path, Entry::Text(text))));
        ours.insert(MARKER.into(), Entry::Text(String::new()));
        let mut all = self.overlays.clone();
        all.insert(COLLECTION.into(), ours);
        all
    }
}

/// This binary, and those that an installed collection has for other hosts.
fn binaries(program: PathBuf, installed: &Installed) -> Tree {
    let prefix = format!("kubewright-{VERSION}-");
    let bundled = installed.0.get(COLLECTION).into_iter().flat_map(|own| entries(&own.join("bin")));
    let mut tree: Tree = bundled
        .filter(|(name, _)| name.starts_with(&prefix))
        .map(|(name, path)| (format!("bin/{name}"), Entry::Link(path)))
        .collect();
    let system = if cfg!(target_os = "macos") { "darwin" } else { env::consts::OS };
    tree.insert(format!("bin/{prefix}{system}-{}", env::consts::ARCH), Entry::Copy(program));
    tree
}

/// An action takes precedence over a module of its name, which thus stays there to fall back on.
fn plugins(routes: &[Route]) -> BTreeMap<String, String> {
    let action = |route: &Route| {
        let (collection, name) = route.target.rsplit_once('.').unwrap_or_default();
        let text = format!(
            "{HEADER}from ansible_collections.{collection}.plugins.action import {name}\n\n\n\
             class ActionModule({name}.ActionModule):\n    pass\n"
        );
        (format!("{ACTION_PLUGINS}/{}.py", route.name), text)
    };
    let precedence = format!("{HEADER}{}", include_str!("precedence.py"));
    (routes.iter().filter(|route| route.collection.is_empty()).map(action))
        .chain([(format!("{BECOME_PLUGINS}/kubewright_takeover.py"), precedence)])
        .collect()
}

/// What stands in for the collection `name`, if anything has to.
fn overlay(name: &str, original: Option<&Path>, routes: &[Route]) -> Result<Option<Tree>, Error> {
    let own: Vec<_> = routes.iter().filter(|route| route.collection == name).collect();
    let file = original.map(|folder| folder.join(RUNTIME)).unwrap_or_default();
    let text = match fs::read_to_string(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound || own.is_empty() => String::new(),
        read => read.map_err(at(&file))?,
    };
    let is_named = |route: &Route| !route.collection.is_empty() && text.contains(route.collection);
    if own.is_empty() && (name == COLLECTION || !routes.iter().any(is_named)) {
        return Ok(None);
    }
    let mut runtime = parse(&text).map_err(|cause| Error::Routing { path: file, cause })?;
    if !runtime.reroute(name, routes) {
        return Ok(None);
    }
    let mut tree = original.map(|folder| links(folder, &own)).unwrap_or_default();
    let source = original.map(|folder| folder.to_string_lossy().into_owned());
    tree.insert(MARKER.into(), Entry::Text(source.unwrap_or_default()));
    tree.insert(RUNTIME.into(), Entry::Text(yaml::to_string(&json!(runtime))));
    Ok(Some(tree))
}

fn parse(text: &str) -> Result<Runtime, String> {
    let mut documents = yaml::documents(text, yaml::Dialect::Ansible).map_err(|e| e.to_string())?;
    serde_json::from_value(documents.pop().unwrap_or(json!({}))).map_err(|e| e.to_string())
}

/// Links to all of an original. The folders that get files of ours are linked file by file.
fn links(original: &Path, replaced: &[&Route]) -> Tree {
    const OPENED: [&str; 5] = ["", "meta/", "plugins/", "plugins/action/", "plugins/modules/"];
    let mut tree = Tree::new();
    for folder in OPENED {
        for (name, path) in entries(&original.join(folder)) {
            if OPENED.contains(&format!("{folder}{name}/").as_str()) {
                continue;
            }
            let is_replaced = |route: &&Route| {
                route.plugin == Plugin::Module && name.strip_suffix(".py") == Some(route.name)
            };
            if replaced.iter().any(is_replaced) {
                tree.insert(format!("{folder}{ORIGINAL}{name}"), Entry::Link(path.clone()));
            }
            tree.insert(format!("{folder}{name}"), Entry::Link(path));
        }
    }
    tree
}
