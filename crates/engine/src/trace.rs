//! Reading what a trace needs, and no more: the model makes the diagnosis.

use std::time::SystemTime;

use futures_util::future::{try_join, try_join_all};
use kubewright_model::trace::{self, ExternalCertificate, Link, Start, Surroundings, Trace};
use kubewright_model::{Object, route};
use serde_json::Value;

use crate::{Engine, Error, Filter, Result};

impl Engine {
    /// Without a namespace, a name is looked for in the default one, and a host in all.
    pub async fn trace(&self, start: &Start, namespace: Option<&str>) -> Result<Trace> {
        let here = namespace.unwrap_or(self.client.default_namespace());
        let paths = match start {
            Start::Service(name) => {
                vec![trace::service(name, &self.surroundings(here, &[name]).await?)]
            }
            Start::Route(name) => {
                let routes = self.resolve(route::API_VERSION, "Route").await?;
                vec![match self.get(&routes, here, name).await? {
                    Some(route) => self.trace_route(&route).await?,
                    None => Link::missing_route(name, format!("it does not exist in {here}")),
                }]
            }
            Start::Host { host, path } => self.trace_host(host, path, namespace).await?,
        };
        Ok(Trace::new(paths))
    }

    async fn trace_host(
        &self,
        host: &str,
        path: &str,
        namespace: Option<&str>,
    ) -> Result<Vec<Link>> {
        let resource = self.resolve(route::API_VERSION, "Route").await?;
        let (mut scope, all) = (namespace.unwrap_or_default(), Filter::default());
        let routes = match self.list(&resource, scope, &all).await {
            Err(error) if scope.is_empty() && error.code() == Some(403) => {
                scope = self.client.default_namespace();
                self.list(&resource, scope, &all).await?
            }
            routes => routes?,
        };
        let serving = trace::serving(host, path, &routes);
        if serving.is_empty() {
            let scope = if scope.is_empty() { "any namespace" } else { scope };
            let cause = match trace::serving(host, "", &routes).is_empty() {
                true => format!("no Route in {scope} has this host"),
                false => format!("none of this host's Routes in {scope} has the path {path}"),
            };
            return Ok(vec![Link::missing_route(host, cause)]);
        }
        try_join_all(serving.into_iter().map(|route| self.trace_route(route))).await
    }

    async fn trace_route(&self, route: &Value) -> Result<Link> {
        let names: Vec<_> = trace::backends(route).map(|(name, _)| name).collect();
        let mut around = self.surroundings(route.namespace(), &names).await?;
        if let Some(name) = route.at(&["spec", "tls", "externalCertificate", "name"]).as_str() {
            let secrets = self.resolve("v1", "Secret").await?;
            around.external_certificate =
                match if_allowed(self.get(&secrets, route.namespace(), name).await)? {
                    Some(Some(secret)) => ExternalCertificate::Found(secret),
                    Some(None) => ExternalCertificate::Missing,
                    None => ExternalCertificate::Forbidden,
                };
        }
        Ok(trace::route(route, &around))
    }

    async fn surroundings(&self, namespace: &str, names: &[&str]) -> Result<Surroundings> {
        let resource = self.resolve("v1", "Service").await?;
        let services =
            try_join_all(names.iter().map(|name| self.get(&resource, namespace, name))).await?;
        let mut services: Vec<_> = services.into_iter().flatten().collect();
        let slices = try_join_all(services.iter().map(|service| {
            let filter = Filter::labels(format!("{}={}", trace::SERVICE_LABEL, service.name()));
            self.list_kind("EndpointSlice", namespace, filter)
        }));
        let pods = async { if_allowed(self.pods_behind(namespace, &services).await) };
        let (slices, pods) = try_join(slices, pods).await?;
        if services.len() < names.len() {
            // Only their names are of use, to suggest one.
            let filter = Filter { metadata_only: true, ..Filter::default() };
            services.extend(
                if_allowed(self.list(&resource, namespace, &filter).await)?.unwrap_or_default(),
            );
        }
        Ok(Surroundings {
            namespace: namespace.into(),
            services,
            slices: slices.concat(),
            pods,
            external_certificate: ExternalCertificate::Missing,
            now: SystemTime::now(),
        })
    }

    /// The selected Pods or, where a selector finds none, all Pods: one of them was likely meant.
    async fn pods_behind(&self, namespace: &str, services: &[Value]) -> Result<Vec<Value>> {
        let selectors = services.iter().filter_map(trace::selector_of);
        let each =
            try_join_all(selectors.map(|it| self.list_kind("Pod", namespace, Filter::labels(it))))
                .await?;
        if each.iter().any(|pods| pods.iter().all(trace::pod::has_ended)) {
            return self.list_kind("Pod", namespace, Filter::default()).await;
        }
        let mut pods = each.concat();
        pods.sort_by(|a, b| a.name().cmp(b.name()));
        pods.dedup_by(|a, b| a.name() == b.name());
        Ok(pods)
    }

    /// Lists one of the kinds that every server has.
    pub(crate) async fn list_kind(
        &self,
        kind: &str,
        namespace: &str,
        filter: Filter,
    ) -> Result<Vec<Value>> {
        self.list(&self.resolve("v1", kind).await?, namespace, &filter).await
    }
}

fn if_allowed<T>(read: Result<T, Error>) -> Result<Option<T>> {
    match read {
        Err(error) if error.code() == Some(403) => Ok(None),
        read => read.map(Some),
    }
}
