use std::collections::HashMap;

use futures_util::future::try_join;
use kubewright_client::{Method, Request};
use kubewright_engine::{Catalog, Engine, Error};
use kubewright_model::Object;
use serde_json::{Value, json};

use crate::connection;
use crate::report::Failed;
use crate::spec::{Opt, Spec};
use crate::task::Task;

pub fn spec() -> Spec {
    let own = vec![
        Opt::bool("invalidate_cache", "Has no effect: nothing is cached between tasks.")
            .default(true),
    ];
    Spec {
        name: "k8s_cluster_info",
        summary: "Describe a cluster and its APIs",
        description: &[
            "Returns the server's version, every kind that it serves, and how the task reached it.",
        ],
        options: [own, connection::options()].concat(),
        returns: &[
            (
                "apis",
                "dict",
                "By API version and then by kind: `name`, `singular_name`, `short_names`, `categories`, `namespaced` and `preferred`.",
            ),
            (
                "version",
                "dict",
                "kubewright's version as `client`, and the server's under `server.kubernetes`.",
            ),
            (
                "connection",
                "dict",
                "`host`, `username`, `proxy`, `cert_file`, `ssl_ca_cert` and `verify_ssl`. `password` is always null.",
            ),
        ],
        examples: include_str!("../../examples/k8s_cluster_info.yml"),
        replaces: &["kubernetes.core.k8s_cluster_info"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let engine = task.connect().await?;
    let (server, catalog) = try_join(server_version(engine), engine.catalog()).await?;
    for api_version in &catalog.broken {
        task.warn(format!("The API {api_version} does not answer, so its kinds are left out."));
    }
    let used = engine.client().summary();
    Ok(json!({
        "apis": apis(&catalog),
        "version": { "client": env!("CARGO_PKG_VERSION"), "server": server },
        "connection": {
            "host": used.host,
            "username": used.username,
            "password": null,
            "proxy": used.proxy,
            "cert_file": used.cert_file,
            "ssl_ca_cert": used.ssl_ca_cert,
            "verify_ssl": used.verify_ssl,
        },
    }))
}

pub(super) async fn server_version(engine: &Engine) -> Result<Value, Error> {
    let reply = engine.client().send(&Request::new(Method::GET, vec!["version".into()])).await?;
    Ok(json!({ "kubernetes": reply.json()? }))
}

fn apis(catalog: &Catalog) -> Value {
    let mut apis = json!({});
    let mut preferred = HashMap::new();
    for resource in &catalog.resources {
        let entry = json!({
            "name": resource.plural,
            "singular_name": resource.singular,
            "short_names": resource.short_names,
            "categories": resource.categories,
            "namespaced": resource.namespaced,
            "preferred": *preferred.entry(&resource.group).or_insert(&resource.version) == &resource.version,
        });
        apis.set(&[&resource.api_version(), &resource.kind], entry);
    }
    apis
}
