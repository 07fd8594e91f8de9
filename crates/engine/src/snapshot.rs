//! Reading many wanted objects with a few LISTs, ahead of reconciling them.
//!
//! This only saves requests. Whatever it cannot read cheaply, or may not list, is read later by name.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;

use futures_util::future::join_all;
use kubewright_model::{Identity, Object, Resource};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::read::{PAGE_SIZE, parse_item, parse_names};
use crate::{Engine, Filter, Result};

/// Fewer objects of a kind than this are read by name.
const FEWEST_FOR_A_LIST: usize = 5;
/// A GET costs the server about as much as this many listed objects.
const LISTED_PER_WANTED: usize = 8;
/// With objects in more namespaces than this, one list of the whole cluster is tried first.
const MOST_SEPARATE_NAMESPACES: usize = 3;

/// API version, kind, namespace and name.
type Key = (String, Identity);

/// Objects stay unparsed until their turn, which keeps memory low. `None` is an object that was not there.
#[derive(Default)]
pub(crate) struct Snapshot(RefCell<HashMap<Key, Option<Box<RawValue>>>>);

impl Snapshot {
    /// Each entry serves once: after that, the object may have been written.
    pub fn take(&self, resource: &Resource, object: &Identity) -> Option<Result<Option<Value>>> {
        let raw = self.0.borrow_mut().remove(&(resource.version.clone(), object.clone()))?;
        Some(raw.map(|raw| parse_item(resource, &raw)).transpose())
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}

impl Engine {
    pub(crate) async fn read_ahead<'a>(&self, objects: impl Iterator<Item = &'a Value>) {
        let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for object in objects.filter(|object| !object.name().is_empty()) {
            by_kind.entry((object.api_version(), object.kind())).or_default().push(object);
        }
        by_kind.retain(|_, objects| objects.len() >= FEWEST_FOR_A_LIST);
        join_all(by_kind.into_iter().map(async |((api_version, kind), objects)| {
            if let Ok(Some(resource)) = self.resolve_directly(api_version, kind).await {
                let wanted = objects
                    .iter()
                    .map(|object| (self.namespace_of(&resource, object), object.name()));
                self.read_kind_ahead(&resource, wanted.collect()).await;
            }
        }))
        .await;
    }

    async fn read_kind_ahead(&self, resource: &Resource, wanted: HashSet<(&str, &str)>) {
        let mut by_namespace: BTreeMap<_, HashSet<_>> = BTreeMap::new();
        for &object in &wanted {
            by_namespace.entry(object.0).or_default().insert(object);
        }
        if by_namespace.len() > MOST_SEPARATE_NAMESPACES
            && self.list_ahead(resource, "", wanted).await
        {
            return;
        }
        by_namespace.retain(|_, wanted| wanted.len() >= FEWEST_FOR_A_LIST);
        join_all(
            by_namespace
                .into_iter()
                .map(|(namespace, wanted)| self.list_ahead(resource, namespace, wanted)),
        )
        .await;
    }

    /// Lists until all wanted objects are found or the list proves too long. Returns whether all are accounted for.
    async fn list_ahead(
        &self,
        resource: &Resource,
        namespace: &str,
        wanted: HashSet<(&str, &str)>,
    ) -> bool {
        let key = |namespace: &str, name: &str| {
            let (group, kind) = (resource.group.clone(), resource.kind.clone());
            (
                resource.version.clone(),
                Identity { group, kind, namespace: namespace.into(), name: name.into() },
            )
        };
        let budget = wanted.len() * LISTED_PER_WANTED;
        let (mut found, mut listed) = (0, 0);
        let (filter, size) = (Filter::default(), (wanted.len() * 2).min(PAGE_SIZE * 2));
        let read = self.pages(resource, namespace, &filter, size, |page| {
            for &item in page.items.iter().flatten() {
                listed += 1;
                let metadata = parse_names(item)?;
                if wanted.contains(&(&metadata.namespace, &metadata.name)) {
                    found += 1;
                    self.snapshot
                        .0
                        .borrow_mut()
                        .insert(key(&metadata.namespace, &metadata.name), Some(item.to_owned()));
                }
            }
            let remaining =
                usize::try_from(page.metadata.number(&["remainingItemCount"])).unwrap_or_default();
            let worthwhile = found < wanted.len() && listed + remaining < budget;
            Ok(if worthwhile { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        });
        let complete = read.await.unwrap_or(false);
        if complete {
            let mut snapshot = self.snapshot.0.borrow_mut();
            for (namespace, name) in &wanted {
                snapshot.entry(key(namespace, name)).or_default();
            }
        }
        complete || found == wanted.len()
    }
}
