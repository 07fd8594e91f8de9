//! Sets of objects that are applied and pruned together, by the ApplySet convention (KEP-3659).
//!
//! Clusters store the parent and the members' label, so their format is fixed.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::plan::owns_label;
use crate::{Identity, Invalid, Object, order};

pub const PART_OF: &str = "applyset.kubernetes.io/part-of";
const ID: &str = "applyset.kubernetes.io/id";
const TOOLING: &str = "applyset.kubernetes.io/tooling";
const KINDS: &str = "applyset.kubernetes.io/contains-group-kinds";
const NAMESPACES: &str = "applyset.kubernetes.io/additional-namespaces";

/// A set, named by its parent ConfigMap.
#[derive(Debug, Clone)]
pub struct ApplySet {
    pub name: String,
    pub namespace: String,
}

/// Where a set's members may be.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scope {
    /// As `Kind.group`, or `Kind` for the core group.
    pub kinds: BTreeSet<String>,
    pub namespaces: BTreeSet<String>,
}

impl Scope {
    pub fn of_parent(parent: &Value) -> Scope {
        let list = |key| {
            let items = parent.annotation(key).unwrap_or_default().split(',');
            items.filter(|item| !item.is_empty()).map(String::from).collect()
        };
        Scope { kinds: list(KINDS), namespaces: list(NAMESPACES) }
    }

    pub fn include(&mut self, member: &Identity) {
        self.kinds.insert(format!("{}.{}", member.kind, member.group).trim_end_matches('.').into());
        if !member.namespace.is_empty() {
            self.namespaces.insert(member.namespace.clone());
        }
    }

    pub fn union(mut self, other: Scope) -> Scope {
        self.kinds.extend(other.kinds);
        self.namespaces.extend(other.namespaces);
        self
    }
}

impl ApplySet {
    pub fn id(&self) -> String {
        let digest = Sha256::digest(format!("{}.{}.ConfigMap.", self.name, self.namespace));
        format!("applyset-{}-v1", BASE64_URL_SAFE_NO_PAD.encode(digest))
    }

    pub fn parent(&self, scope: &Scope) -> Value {
        let join = |items: Vec<&str>| items.join(",");
        json!({
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {
                "name": self.name,
                "namespace": self.namespace,
                "labels": { ID: self.id() },
                "annotations": {
                    TOOLING: concat!("kubewright/v", env!("CARGO_PKG_VERSION")),
                    KINDS: join(scope.kinds.iter().map(String::as_str).collect()),
                    NAMESPACES: join(scope.namespaces.iter().map(String::as_str).filter(|name| *name != self.namespace).collect()),
                },
            },
        })
    }

    /// Refuses a ConfigMap that is not this set's parent.
    pub fn check_parent(&self, parent: &Value) -> Result<(), Invalid> {
        match parent.annotation(TOOLING) {
            None => Err(Invalid::new(
                "it exists, and is not the parent of a set. Choose another name for the set",
            )),
            Some(tool) if !tool.starts_with("kubewright/") => Err(Invalid(format!(
                "it is the parent of a set that {tool} manages. Choose another name for the set"
            ))),
            Some(_) if parent.labels()[ID] != self.id() => Err(Invalid(format!(
                "its label {ID} is that of another set, so it may be a copy. Choose another name for the set"
            ))),
            Some(_) => Ok(()),
        }
    }
}

/// What becomes of an object that has the set's label but is no longer in the input.
#[derive(Debug, PartialEq, Eq)]
pub enum Fate {
    Prune,
    /// Controllers copy labels, as from a Service to its Endpoints.
    NotAMember,
    /// It stays in the set, for this reason.
    Spared(String),
}

/// `allowed` has the precious kinds that the user named, and `input` the objects that stay.
pub fn fate(
    object: &Value,
    managers: &[&str],
    allowed: &[String],
    input: &BTreeSet<Identity>,
) -> Fate {
    let in_use = |member: &Identity| match object.kind() {
        "Namespace" | "Project" => member.namespace == object.name(),
        "CustomResourceDefinition" => {
            member.group == object.text(&["spec", "group"])
                && member.kind == object.text(&["spec", "names", "kind"])
        }
        _ => false,
    };
    if !managers.iter().any(|manager| owns_label(object, manager, PART_OF))
        || object.is_terminating()
    {
        Fate::NotAMember
    } else if let [owner, ..] = object.list(&["metadata", "ownerReferences"]) {
        Fate::Spared(format!("{} {} owns it", owner.kind(), owner.text(&["name"])))
    } else if !order::is_precious(object) {
        Fate::Prune
    } else if !allowed.iter().any(|kind| kind == object.kind()) {
        Fate::Spared(format!(
            "a {} is pruned only when --prune-kind or prune_kinds names its kind",
            object.kind()
        ))
    } else if let Some(member) = input.iter().find(|member| in_use(member)) {
        Fate::Spared(format!("{member} still needs it"))
    } else {
        Fate::Prune
    }
}
