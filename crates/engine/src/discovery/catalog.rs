//! Reading the server's discovery documents.

use std::rc::Rc;

use futures_util::future::{join_all, try_join};
use kubewright_client::{Client, Method, Request};
use kubewright_model::{Object, Resource};
use serde_json::Value;

use crate::Result;

/// All groups in one reply. Servers before 1.30 answer with the plain list of groups instead.
const AGGREGATED: &str =
    "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

#[derive(Debug, Default)]
pub struct Catalog {
    /// The core group comes first, and within a group its preferred version.
    pub resources: Vec<Resource>,
    /// The API versions that did not answer.
    pub broken: Vec<String>,
}

impl Catalog {
    pub(super) async fn read(client: &Client) -> Result<Rc<Catalog>> {
        let root = async |path: &str| {
            client
                .send(&Request::new(Method::GET, vec![path.into()]).accept(AGGREGATED))
                .await?
                .json()
        };
        let (core, groups) = try_join(root("api"), root("apis")).await?;
        let mut catalog = Catalog::default();
        for group in core.list(&["items"]).iter().chain(groups.list(&["items"])) {
            for version in group.list(&["versions"]) {
                let api_version = format!("{}/{}", group.name(), version.text(&["version"]));
                if version["freshness"] == "Stale" {
                    catalog.broken.push(api_version);
                } else {
                    catalog.resources.extend(
                        version
                            .list(&["resources"])
                            .iter()
                            .map(|entry| aggregated(&api_version, entry)),
                    );
                }
            }
        }
        let listed = groups
            .list(&["groups"])
            .iter()
            .flat_map(|group| group.list(&["versions"]))
            .map(|v| &v["groupVersion"]);
        let listed: Vec<_> =
            core.list(&["versions"]).iter().chain(listed).filter_map(Value::as_str).collect();
        for (api_version, read) in listed
            .iter()
            .zip(join_all(listed.iter().map(|version| read_version(client, version))).await)
        {
            match read {
                Ok(resources) => catalog.resources.extend(resources.iter().cloned()),
                Err(error) if error.is_fatal() => return Err(error),
                Err(_) => catalog.broken.push(api_version.to_string()),
            }
        }
        Ok(Rc::new(catalog))
    }
}

/// The kinds of one API version. One that the server lacks has none.
pub(super) async fn read_version(client: &Client, api_version: &str) -> Result<Rc<Vec<Resource>>> {
    let path = match api_version.split_once('/') {
        Some((group, version)) => vec!["apis".into(), group.into(), version.into()],
        None => vec!["api".into(), api_version.into()],
    };
    let document = match client.send(&Request::new(Method::GET, path)).await {
        Err(error) if error.code() == Some(404) => return Ok(Rc::default()),
        reply => reply?.json()?,
    };
    let entries = document.list(&["resources"]);
    let resources =
        entries.iter().filter(|entry| !entry.text(&["name"]).contains('/')).map(|entry| {
            let (plural, status) =
                (entry.text(&["name"]), format!("{}/status", entry.text(&["name"])));
            Resource {
                kind: entry.kind().into(),
                plural: plural.into(),
                singular: entry.text(&["singularName"]).into(),
                namespaced: entry["namespaced"] == true,
                separate_status: entries.iter().any(|other| other["name"] == status),
                ..common(api_version, entry)
            }
        });
    Ok(Rc::new(resources.collect()))
}

fn aggregated(api_version: &str, entry: &Value) -> Resource {
    Resource {
        kind: entry.text(&["responseKind", "kind"]).into(),
        plural: entry.text(&["resource"]).into(),
        singular: entry.text(&["singularResource"]).into(),
        namespaced: entry["scope"] == "Namespaced",
        separate_status: entry
            .list(&["subresources"])
            .iter()
            .any(|sub| sub["subresource"] == "status"),
        ..common(api_version, entry)
    }
}

fn common(api_version: &str, entry: &Value) -> Resource {
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let names =
        |field| entry.list(&[field]).iter().filter_map(Value::as_str).map(String::from).collect();
    Resource {
        group: group.into(),
        version: version.into(),
        short_names: names("shortNames"),
        categories: names("categories"),
        ..Resource::default()
    }
}
