//! From a kind's name to its place on the server. Asks as little as it can, and caches only for one run.

mod catalog;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use kubewright_client::backoff;
use kubewright_model::plan::Schema;
use kubewright_model::{Object, Resource, order};
use serde_json::Value;
use tokio::sync::OnceCell;

pub use catalog::Catalog;

use crate::{Engine, Error, Filter, Result};

/// How long the server may take to catch up with an object that it has just accepted.
pub(crate) const CATCH_UP: Duration = Duration::from_secs(10);

static STABLE: LazyLock<Vec<Resource>> = LazyLock::new(|| Resource::stable().collect());

/// As [`Engine::resolve`], among the kinds that every server has.
pub fn stable_kind(api_version: &str, kind: &str) -> Option<&'static Resource> {
    let served = STABLE.iter().filter(|resource| match api_version.split_once('/') {
        Some((group, version)) => resource.group == group && resource.version == version,
        None => api_version.is_empty() || resource.version == api_version,
    });
    Resource::find(served, kind)
}

/// Concurrent callers of one key share one computation. Errors are not kept.
struct Memo<T>(RefCell<HashMap<String, Rc<OnceCell<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo(RefCell::default())
    }
}

impl<T: Clone> Memo<T> {
    async fn get(&self, key: &str, compute: impl Future<Output = Result<T>>) -> Result<T> {
        let cell = self.0.borrow_mut().entry(key.into()).or_default().clone();
        cell.get_or_try_init(|| compute).await.cloned()
    }

    fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    versions: Memo<Rc<Vec<Resource>>>,
    catalog: Memo<Rc<Catalog>>,
    /// Kinds that were not found at once. `Err` has the version that serves the kind, if another does.
    searches: Memo<Result<Resource, Option<String>>>,
    schemas: Memo<Option<Rc<Schema>>>,
}

impl Cache {
    pub fn forget(&self) {
        self.versions.clear();
        self.catalog.clear();
        self.searches.clear();
        self.schemas.clear();
    }
}

impl Engine {
    /// Finds a kind by its kind, plural, singular or short name.
    ///
    /// A bare version such as `v1` means the core group first, then any group. With no version at all, any
    /// group's preferred version will do, and the kind may be written `deployments.apps`.
    pub async fn resolve(&self, api_version: &str, kind: &str) -> Result<Resource> {
        if let Some(resource) = self.resolve_directly(api_version, kind).await? {
            return Ok(resource);
        }
        let found = self
            .kinds
            .searches
            .get(&format!("{api_version} {kind}"), Box::pin(self.search(api_version, kind)))
            .await?;
        found.map_err(|served_as| Error::UnknownKind {
            api_version: api_version.into(),
            kind: kind.into(),
            served_as,
        })
    }

    /// Costs at most one small request, and waits for nothing.
    pub(crate) async fn resolve_directly(
        &self,
        api_version: &str,
        kind: &str,
    ) -> Result<Option<Resource>> {
        if let Some(resource) = stable_kind(api_version, kind) {
            return Ok(Some(resource.clone()));
        }
        if api_version.is_empty() {
            return Ok(None);
        }
        let served = self
            .kinds
            .versions
            .get(api_version, catalog::read_version(&self.client, api_version))
            .await?;
        Ok(Resource::find(served.iter(), kind).cloned())
    }

    /// Every kind that the server has. A broken aggregated API is left out.
    pub async fn catalog(&self) -> Result<Rc<Catalog>> {
        self.kinds.catalog.get("", Catalog::read(&self.client)).await
    }

    /// `None` for a built-in kind, and for a user who may not read CRDs.
    pub(crate) async fn schema(&self, resource: &Resource) -> Option<Rc<Schema>> {
        let Resource { group, version, kind, plural, .. } = resource;
        // A CRD's group has a dot.
        if !group.contains('.') || stable_kind(&resource.api_version(), kind).is_some() {
            return None;
        }
        let (crds, name) =
            (stable_kind("", "CustomResourceDefinition")?, format!("{plural}.{group}"));
        let read = async {
            let crd = self.get(crds, "", &name).await.ok().flatten();
            Ok(crd.and_then(|crd| Schema::of(&crd, version)).map(Rc::new))
        };
        self.kinds.schemas.get(&format!("{name} {version}"), Box::pin(read)).await.ok()?
    }

    async fn search(
        &self,
        api_version: &str,
        kind: &str,
    ) -> Result<Result<Resource, Option<String>>> {
        let group = api_version.split_once('/').map(|(group, _)| group);
        if group.is_some() && self.has_crd_for(api_version, kind).await {
            let started = Instant::now();
            for attempt in (0..).take_while(|_| started.elapsed() < CATCH_UP) {
                self.kinds.versions.clear();
                if let Some(resource) = self.resolve_directly(api_version, kind).await? {
                    return Ok(Ok(resource));
                }
                tokio::time::sleep(backoff::delay(attempt.min(3))).await;
            }
        }
        let catalog = self.catalog().await?;
        let (name, named_group) =
            kind.split_once('.').map_or((kind, None), |(name, group)| (name, Some(group)));
        let wanted = |resource: &&Resource| match (group, named_group) {
            (Some(_), _) => resource.api_version() == api_version,
            (None, Some(group)) => {
                resource.group == group
                    || format!("{}.{}", resource.version, resource.group) == group
            }
            (None, None) => api_version.is_empty() || resource.version == api_version,
        };
        if let Some(resource) = Resource::find(catalog.resources.iter().filter(wanted), name) {
            let rival =
                |other: &&Resource| other.kind == resource.kind && other.group != resource.group;
            return match catalog.resources.iter().filter(wanted).find(rival) {
                Some(other) if !resource.group.is_empty() => Err(Error::invalid(format!(
                    "the kind {kind} is ambiguous: the server has it in {} and in {}. Say which is meant",
                    resource.api_version(),
                    other.api_version()
                ))),
                _ => Ok(Ok(resource.clone())),
            };
        }
        // Kinds have moved out of `extensions`. A kind of the same name in any other group is a different kind.
        let related = |resource: &&Resource| {
            group.is_none_or(|group| resource.group == group || group == "extensions")
        };
        let other = Resource::find(catalog.resources.iter().filter(related), kind);
        let may_hide_it =
            |broken: &&String| group.is_none_or(|group| broken.split('/').next() == Some(group));
        match catalog.broken.iter().find(may_hide_it) {
            Some(broken) if other.is_none() => Err(Error::invalid(format!(
                "Failed to find exact match for {api_version}.{kind}: the API {broken} does not answer, and may have that kind"
            ))),
            _ => Ok(Err(other.map(Resource::api_version))),
        }
    }

    /// Whether a CRD promises the kind. Not for a user who may not read CRDs.
    async fn has_crd_for(&self, api_version: &str, kind: &str) -> bool {
        let Some(crds) = Resource::find(STABLE.iter(), "CustomResourceDefinition") else {
            return false;
        };
        let suffix = format!(".{}", api_version.split('/').next().unwrap_or_default());
        let names = self
            .list(crds, "", &Filter { metadata_only: true, ..Filter::default() })
            .await
            .unwrap_or_default();
        let candidates = names.iter().map(Value::name).filter(|name| name.ends_with(&suffix));
        let found =
            futures_util::future::join_all(candidates.map(|name| self.get(crds, "", name))).await;
        found
            .iter()
            .flatten()
            .flatten()
            .any(|crd| !crd.is_terminating() && order::defines(crd, api_version, kind))
    }
}
