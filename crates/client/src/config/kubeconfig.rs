//! One or more kubeconfig documents, merged by kubectl's rule: the first entry of a name wins.

use std::path::{Path, PathBuf};

use kubewright_formats::yaml::{self, Dialect};
use serde_json::Value;

use super::section::Section;
use super::{Cluster, Profile, entries};
use crate::auth::User;
use crate::net::Endpoint;
use crate::{Error, Machine, Result};

pub struct Merged<'a> {
    documents: Vec<(Option<PathBuf>, Value)>,
    machine: &'a Machine,
}

/// Reads the text of the kubeconfig at `path`. An empty file is an empty kubeconfig.
pub(crate) fn parse(path: &Path, text: &str) -> Result<Value> {
    let malformed = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("{} is not a valid kubeconfig: {cause}", path.display()))
    };
    let mut documents = yaml::documents(text, Dialect::Kubectl).map_err(|it| malformed(&it))?;
    match documents.pop() {
        None => Ok(Value::Null),
        Some(_) if !documents.is_empty() => Err(malformed(&"it holds several YAML documents")
            .with_hint("To merge kubeconfigs, keep each in a file and join the paths with \":\".")),
        Some(document) if document.is_object() => Ok(document),
        Some(_) => Err(malformed(&"it is not a mapping")),
    }
}

impl<'a> Merged<'a> {
    pub fn read(paths: &[PathBuf], machine: &'a Machine) -> Result<Self> {
        let read = |path: &PathBuf| {
            let text = machine.read_text(path).map_err(|error| error.during("kubeconfig"))?;
            Ok((Some(path.clone()), parse(path, &text)?))
        };
        Ok(Self { documents: paths.iter().map(read).collect::<Result<_>>()?, machine })
    }

    pub fn inline(document: Value, machine: &'a Machine) -> Self {
        Self { documents: vec![(None, document)], machine }
    }

    pub fn paths(&self) -> Option<String> {
        let path = |(path, _): &(Option<PathBuf>, _)| Some(path.as_ref()?.display().to_string());
        Some(self.documents.iter().map(path).collect::<Option<Vec<_>>>()?.join(":"))
    }

    pub fn name(&self) -> String {
        name(self.paths())
    }

    fn roots(&self) -> impl Iterator<Item = Section<'_>> {
        self.documents.iter().map(|(path, value)| Section {
            value,
            place: name(path.as_ref().map(|path| path.display())),
            file: path.as_deref(),
            machine: self.machine,
        })
    }

    /// The `current-context` of each document that has one.
    pub fn current_contexts(&self) -> Result<Vec<&str>> {
        self.roots().filter_map(|root| root.text("current-context").transpose()).collect()
    }

    /// Every `cluster`, `context` or `user`, by name.
    fn entries(&self, kind: &str) -> Result<Vec<(&str, Section<'_>)>> {
        let mut entries = Vec::new();
        for root in self.roots() {
            for item in root.children(&format!("{kind}s"))? {
                let name = item.text("name")?.unwrap_or_default();
                let value = item.child(kind)?.map_or(&Value::Null, |body| body.value);
                let place = format!("{kind} {name:?} of {}", root.place);
                entries.push((name, Section { value, place, ..item }));
            }
        }
        Ok(entries)
    }

    fn entry(&self, kind: &str, name: &str) -> Result<Section<'_>> {
        let entries = self.entries(kind)?;
        let found = entries.iter().find(|(known, _)| *known == name);
        found.map(|(_, entry)| entry.clone()).ok_or_else(|| {
            Error::invalid(format!("{} has no {kind} {name:?}", self.name()))
                .with_hint(choices(kind, &entries))
        })
    }

    pub fn no_context(&self) -> Error {
        Error::invalid(format!("{} has no current-context, and no context was given", self.name()))
            .with_hint(choices("context", &self.entries("context").unwrap_or_default()))
    }

    /// The contexts that lead to `server`, each with its user's name.
    pub fn contexts_for(&self, server: &Endpoint) -> Result<Vec<(&str, Option<&str>)>> {
        let (contexts, clusters) = (self.entries("context")?, self.entries("cluster")?);
        let mut seen = std::collections::HashSet::new();
        let mut found = Vec::new();
        for (name, context) in contexts.iter().filter(|(name, _)| seen.insert(*name)) {
            let cluster = clusters.iter().find(|(name, _)| context.value["cluster"] == **name);
            let theirs = cluster.and_then(|(_, cluster)| entries::server(cluster).ok());
            if theirs.is_some_and(|theirs| theirs.same_server(server)) {
                found.push((*name, context.text("user")?));
            }
        }
        Ok(found)
    }

    /// A context's profile. `server` and `user` stand in for its own, which are then not read.
    pub fn profile(
        &self,
        name: &str,
        server: Option<&Endpoint>,
        user: Option<User>,
    ) -> Result<Profile> {
        let context = self.entry("context", name)?;
        let cluster = match (context.text("cluster")?, server) {
            (None, Some(server)) => Cluster::at(server.clone()),
            _ => {
                let entry = self.entry("cluster", context.required("cluster")?)?;
                let server = server.cloned().map_or_else(|| entries::server(&entry), Ok)?;
                entries::cluster(&entry, server)?
            }
        };
        let user = match (user, context.text("user")?) {
            (Some(user), _) => user,
            (None, Some(name)) => entries::user(&self.entry("user", name)?, name)?,
            (None, None) => User::default(),
        };
        Ok(Profile {
            cluster,
            user,
            namespace: context.string("namespace")?,
            kubeconfig: self.paths(),
            context: Some(name.to_owned()),
            origin: context.place,
        })
    }
}

fn name(path: Option<impl std::fmt::Display>) -> String {
    path.map_or_else(|| "the inline kubeconfig".into(), |path| format!("kubeconfig {path}"))
}

fn choices(kind: &str, entries: &[(&str, Section)]) -> String {
    const SHOWN: usize = 10;
    let names: Vec<_> = entries.iter().take(SHOWN).map(|(name, _)| format!("{name:?}")).collect();
    match entries.len() {
        0 => format!("It has no {kind}s at all."),
        1..=SHOWN => format!("Its {kind}s are {}.", names.join(", ")),
        all => format!("Its {all} {kind}s include {}.", names.join(", ")),
    }
}
