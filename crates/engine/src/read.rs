//! Reading objects, singly and in pages.

use std::borrow::Cow;
use std::ops::ControlFlow;

use kubewright_client::{Method, Request};
use kubewright_model::{Object, Resource};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Engine, Error, Result, Step};

pub(crate) const PAGE_SIZE: usize = 500;
const METADATA_ONLY: &str =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";
/// How often a list starts again when its snapshot expires between two pages.
const RESTARTS: usize = 2;

/// Which objects of a kind to list. The selectors are in Kubernetes' grammar; empty ones select everything.
#[derive(Debug, Default, Clone)]
pub struct Filter {
    pub labels: String,
    pub fields: String,
    pub metadata_only: bool,
}

impl Filter {
    pub fn labels(selector: impl ToString) -> Filter {
        Filter { labels: selector.to_string(), ..Filter::default() }
    }

    pub fn named(name: &str) -> Filter {
        let name = name.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
        Filter { fields: format!("metadata.name={name}"), ..Filter::default() }
    }

    /// The request for these objects. An empty namespace means all of them.
    pub fn request(&self, resource: &Resource, namespace: &str) -> Request {
        let mut request = Request::new(Method::GET, resource.collection_path(namespace));
        for (key, selector) in [("labelSelector", &self.labels), ("fieldSelector", &self.fields)] {
            if !selector.is_empty() {
                request = request.query(key, selector);
            }
        }
        if self.metadata_only { request.accept(METADATA_ONLY) } else { request }
    }
}

/// One page of a list, with its items not yet parsed.
#[derive(Deserialize)]
pub(crate) struct Page<'a> {
    pub metadata: Value,
    #[serde(borrow)]
    pub items: Option<Vec<&'a RawValue>>,
}

impl Engine {
    /// The object, or `None` if it does not exist.
    pub async fn get(
        &self,
        resource: &Resource,
        namespace: &str,
        name: &str,
    ) -> Result<Option<Value>> {
        self.get_part(resource, namespace, name, None).await
    }

    pub(crate) async fn get_part(
        &self,
        resource: &Resource,
        namespace: &str,
        name: &str,
        subresource: Option<&str>,
    ) -> Result<Option<Value>> {
        let mut path = resource.object_path(namespace, name);
        path.extend(subresource.map(String::from));
        match self
            .client
            .send(&Request::new(Method::GET, path))
            .await
            .and_then(|reply| reply.json())
        {
            Ok(object) if object.kind().is_empty() => Err(Error::invalid(format!(
                "{} answered with JSON that is not a Kubernetes object. Is that the API server?",
                self.client.server()
            ))),
            Ok(object) => Ok(Some(object)),
            // Kinds that can only be created answer 405.
            Err(error) if matches!(error.code(), Some(404 | 405)) => Ok(None),
            Err(error) => Err(Error::request(
                Step::Retrieve,
                resource.reference(namespace, name).identity(),
                error,
            )),
        }
    }

    /// All matching objects, each with its `apiVersion` and `kind`. An empty namespace means all of them.
    pub async fn list(
        &self,
        resource: &Resource,
        namespace: &str,
        filter: &Filter,
    ) -> Result<Vec<Value>> {
        Ok(self.list_with_version(resource, namespace, filter).await?.0)
    }

    /// Also gives the version from which a watch would go on.
    pub(crate) async fn list_with_version(
        &self,
        resource: &Resource,
        namespace: &str,
        filter: &Filter,
    ) -> Result<(Vec<Value>, String)> {
        let mut restarts = 0;
        loop {
            let (mut objects, mut version) = (Vec::new(), String::new());
            let listed = self.pages(resource, namespace, filter, PAGE_SIZE, |page| {
                version = page.metadata.text(&["resourceVersion"]).into();
                for item in page.items.iter().flatten() {
                    objects.push(parse_item(resource, item)?);
                }
                Ok(ControlFlow::Continue(()))
            });
            match listed.await {
                Err(error) if error.code() == Some(410) && restarts < RESTARTS => restarts += 1,
                result => return result.map(|_| (objects, version)),
            }
        }
    }

    /// Visits each page. Returns whether the list was read to its end.
    pub(crate) async fn pages(
        &self,
        resource: &Resource,
        namespace: &str,
        filter: &Filter,
        size: usize,
        mut visit: impl FnMut(&Page) -> Result<ControlFlow<()>>,
    ) -> Result<bool> {
        let first = filter.request(resource, namespace).query("limit", size);
        let mut request = first.clone();
        let failed = |error| {
            Error::request(Step::Retrieve, resource.reference(namespace, "").identity(), error)
        };
        loop {
            let reply = self.client.send(&request).await.map_err(failed)?;
            let page: Page = reply.parse().map_err(failed)?;
            let (flow, token) = (visit(&page)?, page.metadata.text(&["continue"]));
            if token.is_empty() || flow.is_break() {
                return Ok(token.is_empty());
            }
            request = first.clone().query("continue", token);
        }
    }
}

/// The items of a list come without `apiVersion` and `kind`.
pub(crate) fn parse_item(resource: &Resource, item: &RawValue) -> Result<Value> {
    let mut object = serde_json::from_str(item.get()).map_err(|cause| {
        Error::invalid(format!(
            "the server listed a {} that cannot be read: {cause}",
            resource.kind
        ))
    })?;
    resource.stamp(&mut object);
    Ok(object)
}

#[derive(Deserialize)]
pub(crate) struct Names<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    #[serde(borrow, default)]
    pub namespace: Cow<'a, str>,
}

/// What identifies an item of a list, without building the rest of it.
pub(crate) fn parse_names(item: &RawValue) -> Result<Names<'_>> {
    #[derive(Deserialize)]
    struct Item<'a> {
        #[serde(borrow)]
        metadata: Names<'a>,
    }
    serde_json::from_str::<Item>(item.get()).map(|item| item.metadata).map_err(Error::invalid)
}
