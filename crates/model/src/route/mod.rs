//! OpenShift Routes: building one from options, and reading what routers say of it.

mod status;
mod tls;
mod wording;

use serde_json::{Value, json};

pub use status::{admission, current_ingress};
pub use tls::{InsecurePolicy, Termination, TlsOptions};
pub use wording::Wording;

use crate::json::stringify_values;
use crate::{Invalid, Object, Resource, Tailored};

pub const GROUP: &str = "route.openshift.io";
pub const API_VERSION: &str = "route.openshift.io/v1";
const HOST_GENERATED: [&str; 3] = ["metadata", "annotations", "openshift.io/host.generated"];
const TARGET_PORT: [&str; 3] = ["spec", "port", "targetPort"];

/// Where Routes are, if the cluster has them.
pub fn resource() -> Resource {
    Resource {
        group: GROUP.into(),
        version: "v1".into(),
        kind: "Route".into(),
        plural: "routes".into(),
        namespaced: true,
        ..Resource::default()
    }
}

/// What a task or a command says of a Route. Whatever is blank stays as it is.
#[derive(Default, Clone)]
pub struct RouteOptions {
    pub name: String,
    pub namespace: String,
    pub service: String,
    pub labels: Value,
    pub annotations: Value,
    pub host: String,
    pub path: String,
    pub wildcard_policy: String,
    /// A number, or a port's name.
    pub port: String,
    pub weight: Option<i64>,
    /// Other Services and their weights. An empty list leaves the live ones.
    pub alternate_backends: Vec<(String, Option<i64>)>,
    pub tls: TlsOptions,
    /// The Route is replaced, so nothing of the live one stays.
    pub replace: bool,
    pub wording: Wording,
}

impl RouteOptions {
    /// The document that names the Route.
    pub fn reference(&self) -> Value {
        let name = if self.name.is_empty() { &self.service } else { &self.name };
        let mut route =
            json!({ "apiVersion": API_VERSION, "kind": "Route", "metadata": { "name": name } });
        route.set_given(&["metadata", "namespace"], self.namespace.as_str());
        route
    }

    /// The merge patch or, for a new or replaced Route, the whole object. `service` is the live Service.
    pub fn definition(
        &self,
        service: Option<&Value>,
        live: Option<&Value>,
        now: std::time::SystemTime,
    ) -> Result<Tailored, Invalid> {
        let kept = live.filter(|_| !self.replace).unwrap_or(&Value::Null);
        let mut route = self.reference();
        for (field, map) in [("labels", &self.labels), ("annotations", &self.annotations)] {
            let mut map = map.clone();
            stringify_values(&mut map);
            route.set_given(&["metadata", field], map);
        }
        route.set(&["spec", "to"], backend(&self.service, self.weight));
        let alternates = self
            .alternate_backends
            .iter()
            .map(|(name, weight)| backend(name, weight.or(Some(100))));
        route.set_given(&["spec", "alternateBackends"], alternates.collect::<Value>());
        route.set_given(&["spec", "host"], self.host.as_str());
        route.set_given(&["spec", "path"], self.path.as_str());
        route.set_given(&["spec", "wildcardPolicy"], self.wildcard_policy.as_str());
        match self.target_port(service, kept.at(&TARGET_PORT))? {
            Some(port) => route.set(&TARGET_PORT, port),
            None if !kept.is_null() => route.set(&TARGET_PORT[..2], Value::Null),
            None => {}
        }
        let warnings = self.tls.apply(&mut route, kept, now, self.wording)?;
        Ok(Tailored { object: route, warnings })
    }

    fn target_port(&self, service: Option<&Value>, live: &Value) -> Result<Option<Value>, Invalid> {
        if !self.port.is_empty() {
            // In a Route, a string is always a port's name.
            return Ok(Some(
                self.port.parse::<u32>().map_or_else(|_| self.port.as_str().into(), Value::from),
            ));
        }
        let Some(service) = service else {
            return Err(self.wording.refusal(
                "You need to provide the 'port' argument when exposing a non-existent service",
                &format!(
                    "there is no Service {}/{}. Create it first, or name the port",
                    self.namespace, self.service
                ),
            ));
        };
        let ports = service.list(&["spec", "ports"]);
        if !live.is_null()
            && ports.iter().any(|port| {
                port["name"] == *live || live.is_number() && port["targetPort"] == *live
            })
        {
            return Ok(Some(live.clone()));
        }
        let Some(first) = ports.iter().find(|port| port["protocol"] == "TCP") else {
            return Ok(Some(live.clone()).filter(|kept| !kept.is_null()));
        };
        // A router knows no container's port names. An unnamed port is the Service's only one, so it needs no choosing.
        Ok(first
            .get("name")
            .or(first.get("targetPort").filter(|target| target.is_number()))
            .cloned())
    }
}

fn backend(service: &str, weight: Option<i64>) -> Value {
    let mut backend = json!({ "kind": "Service", "name": service });
    backend.set_given(&["weight"], weight);
    backend
}

/// Carries a host that the cluster made up into a replacement, which would otherwise lose its address.
pub(crate) fn keep_generated_host(replacement: &mut Value, live: &Value) {
    let host = ["spec", "host"];
    let same_host = replacement.at(&host).is_blank() || replacement.at(&host) == live.at(&host);
    if replacement.is(GROUP, "Route") && live.text(&HOST_GENERATED) == "true" && same_host {
        replacement.set_given(&host, live.at(&host).clone());
        replacement.set(&HOST_GENERATED, "true");
    }
}

/// What to do about a server's refusal to write a Route.
pub fn hint(refusal: &str) -> Option<&'static str> {
    if refusal.contains("wildcardPolicy") {
        Some(
            "A Route's wildcard policy is immutable. To change it, delete the Route and create it again.",
        )
    } else if refusal.contains("permission to set")
        || refusal.contains("custom-host")
        || refusal.contains("immutable")
    {
        Some(
            "Setting or changing a Route's host or certificate needs rights to `routes/custom-host`.",
        )
    } else {
        None
    }
}
