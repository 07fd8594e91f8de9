//! Applying a named set, and deleting the members that its input no longer holds.

use std::collections::{BTreeSet, HashSet};

use futures_util::future::try_join_all;
use kubewright_model::applyset::{self, ApplySet, Fate, PART_OF, Scope};
use kubewright_model::plan::Strategy;
use kubewright_model::{Identity, MANAGER, Object, Resource, order};
use serde_json::{Value, json};

use crate::{Engine, Error, Filter, Intent, Outcome, Result};

/// A set whose parent covers both its old members and its new ones.
///
/// The steps: [`Engine::open_set`]; reconcile the intents, and [`OpenSet::keep`] each outcome; if none failed,
/// reconcile [`Engine::prunable`]; if none of those failed, [`Engine::close_set`].
pub struct OpenSet {
    set: ApplySet,
    /// Where members may be now.
    wide: Scope,
    /// Where they will be after pruning.
    narrow: Scope,
    managers: Vec<String>,
    input: BTreeSet<Identity>,
    /// Two groups may serve one object, and then only its UID tells.
    uids: HashSet<String>,
}

impl OpenSet {
    pub fn keep(&mut self, outcome: &Outcome) {
        self.input.insert(outcome.id.clone());
        self.uids.extend(outcome.object.as_ref().map(|object| object.uid().to_string()));
    }
}

impl Engine {
    /// Labels the intents as members, and widens the parent before the first of them is written.
    pub async fn open_set(&self, set: ApplySet, intents: &mut [Intent]) -> Result<OpenSet> {
        if intents.is_empty() {
            return Err(Error::invalid(format!(
                "the input holds no object, so nothing is applied to or pruned from the set {}",
                set.name
            )));
        }
        let (id, parent) = (set.id(), set.parent(&Scope::default()).identity());
        let mut narrow = Scope::default();
        let mut managers = vec![MANAGER.to_string()];
        for Intent { object, strategy, .. } in intents.iter_mut() {
            let member = self.identify(object).await?;
            if member == parent || member.name.is_empty() {
                return Err(Error::about(
                    member,
                    "a member of a set needs a name of its own, and not that of the set's parent",
                ));
            }
            narrow.include(&member);
            object.set(&["metadata", "labels", PART_OF], id.as_str());
            managers.push(strategy.manager().into());
            managers.dedup();
        }
        // The parent may live in a namespace that the input itself creates.
        let is_home = |intent: &&Intent| {
            order::Stage::of(&intent.object) == order::Stage::Containers
                && intent.object.name() == set.namespace
        };
        let added = narrow.clone();
        let widen = || {
            self.write_parent(&set, {
                let added = added.clone();
                move |old| old.union(added.clone())
            })
        };
        let parent = match (widen().await, intents.iter().find(is_home)) {
            (Err(error), Some(home)) if error.code() == Some(404) => {
                let created = self.reconcile(Intent { wait: None, ..home.clone() }).await;
                self.created_early.replace(Some(created.map_err(|failure| failure.error)?.id));
                widen().await?
            }
            (parent, _) => parent?,
        };
        let wide = Scope::of_parent(&parent);
        // The parent needs its namespace as much as a member does.
        let input = BTreeSet::from([parent.identity()]);
        Ok(OpenSet { set, wide, narrow, managers, input, uids: HashSet::new() })
    }

    /// The deletes that prune the set. `allowed` names the kinds, such as Namespace, that are otherwise spared.
    pub async fn prunable(&self, open: &mut OpenSet, allowed: &[String]) -> Result<Vec<Intent>> {
        let allowed = try_join_all(
            allowed.iter().map(async |kind| Ok::<_, Error>(self.resolve("", kind).await?.kind)),
        )
        .await?;
        let managers: Vec<_> = open.managers.iter().map(String::as_str).collect();
        let found =
            try_join_all(open.wide.kinds.iter().map(|kind| self.members(open, kind))).await?;
        let mut deletes = Vec::new();
        for object in found.into_iter().flatten() {
            if open.input.contains(&object.identity()) || open.uids.contains(object.uid()) {
                continue;
            }
            match applyset::fate(&object, &managers, &allowed, &open.input) {
                Fate::NotAMember => {}
                Fate::Spared(reason) => {
                    self.warn(format!("{} is not pruned: {reason}.", object.identity()));
                    open.narrow.include(&object.identity());
                }
                Fate::Prune => {
                    let options = json!({ "propagationPolicy": "Background", "preconditions": { "uid": object.uid() } });
                    deletes.push(Intent::new(object, Strategy::Delete(options)));
                }
            }
        }
        deletes
            .iter_mut()
            .for_each(|delete| drop(delete.object.unset(&["metadata", "resourceVersion"])));
        Ok(deletes)
    }

    /// Narrows the parent to what is left.
    pub async fn close_set(&self, open: OpenSet) -> Result<()> {
        if open.set.parent(&open.narrow) != open.set.parent(&open.wide) {
            self.write_parent(&open.set, move |_| open.narrow.clone()).await?;
        }
        Ok(())
    }

    async fn write_parent(
        &self,
        set: &ApplySet,
        scope: impl Fn(Scope) -> Scope + 'static,
    ) -> Result<Value> {
        let (intent, set) =
            (Intent::new(set.parent(&Scope::default()), Strategy::merge()), set.clone());
        let intent = intent.tailored(move |_, live| {
            live.map(|live| set.check_parent(live)).transpose()?;
            Ok(set.parent(&scope(live.map(Scope::of_parent).unwrap_or_default())).into())
        });
        Ok(self
            .reconcile(intent)
            .await
            .map_err(|failure| failure.error)?
            .object
            .unwrap_or_default())
    }

    /// The object's identity once written. A kind that a CRD of the input brings is taken to be namespaced.
    async fn identify(&self, object: &Value) -> Result<Identity> {
        let resource = match self.resolve(object.api_version(), object.kind()).await {
            Err(Error::UnknownKind { .. }) => Resource {
                group: object.group().into(),
                kind: object.kind().into(),
                namespaced: true,
                ..Resource::default()
            },
            resource => resource?,
        };
        let namespace = self.namespace_of(&resource, object).into();
        Ok(Identity {
            group: resource.group,
            kind: resource.kind,
            namespace,
            name: object.name().into(),
        })
    }

    /// The metadata of the objects of one kind that have the set's label.
    async fn members(&self, open: &OpenSet, group_kind: &str) -> Result<Vec<Value>> {
        let resource = match self.resolve("", group_kind).await {
            Err(Error::UnknownKind { .. }) => return Ok(Vec::new()),
            resource => resource?,
        };
        let filter = Filter {
            // Only a CRD's spec tells which members need it.
            metadata_only: resource.kind != "CustomResourceDefinition",
            ..Filter::labels(format!("{PART_OF}={}", open.set.id()))
        };
        let mut namespaces = BTreeSet::from([""]);
        if resource.namespaced {
            namespaces = open
                .wide
                .namespaces
                .iter()
                .chain([&open.set.namespace])
                .map(String::as_str)
                .collect();
        }
        Ok(try_join_all(
            namespaces.into_iter().map(|namespace| self.list(&resource, namespace, &filter)),
        )
        .await?
        .concat())
    }
}
