//! A kind as the server serves it, and the kinds that every server has.

use serde_json::{Value, json};

use crate::Object;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Resource {
    pub group: String,
    pub version: String,
    pub kind: String,
    pub plural: String,
    pub singular: String,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
    pub namespaced: bool,
    /// `status` is a subresource, so a write to the object ignores it.
    pub separate_status: bool,
}

/// Group, kind, plural, short name and whether it is namespaced. All are `v1`, which Kubernetes never
/// withdraws, so asking the server about them would only cost a round trip.
const STABLE: &[(&str, &str, &str, &str, bool)] = &[
    ("", "ConfigMap", "configmaps", "cm", true),
    ("", "Endpoints", "endpoints", "ep", true),
    ("", "Event", "events", "ev", true),
    ("", "LimitRange", "limitranges", "limits", true),
    ("", "Namespace", "namespaces", "ns", false),
    ("", "Node", "nodes", "no", false),
    ("", "PersistentVolume", "persistentvolumes", "pv", false),
    ("", "PersistentVolumeClaim", "persistentvolumeclaims", "pvc", true),
    ("", "Pod", "pods", "po", true),
    ("", "PodTemplate", "podtemplates", "", true),
    ("", "ReplicationController", "replicationcontrollers", "rc", true),
    ("", "ResourceQuota", "resourcequotas", "quota", true),
    ("", "Secret", "secrets", "", true),
    ("", "Service", "services", "svc", true),
    ("", "ServiceAccount", "serviceaccounts", "sa", true),
    (
        "admissionregistration.k8s.io",
        "MutatingWebhookConfiguration",
        "mutatingwebhookconfigurations",
        "",
        false,
    ),
    (
        "admissionregistration.k8s.io",
        "ValidatingWebhookConfiguration",
        "validatingwebhookconfigurations",
        "",
        false,
    ),
    ("apiextensions.k8s.io", "CustomResourceDefinition", "customresourcedefinitions", "crd", false),
    ("apps", "ControllerRevision", "controllerrevisions", "", true),
    ("apps", "DaemonSet", "daemonsets", "ds", true),
    ("apps", "Deployment", "deployments", "deploy", true),
    ("apps", "ReplicaSet", "replicasets", "rs", true),
    ("apps", "StatefulSet", "statefulsets", "sts", true),
    ("batch", "CronJob", "cronjobs", "cj", true),
    ("batch", "Job", "jobs", "", true),
    ("discovery.k8s.io", "EndpointSlice", "endpointslices", "", true),
    ("networking.k8s.io", "Ingress", "ingresses", "ing", true),
    ("networking.k8s.io", "NetworkPolicy", "networkpolicies", "netpol", true),
    ("policy", "PodDisruptionBudget", "poddisruptionbudgets", "pdb", true),
    ("rbac.authorization.k8s.io", "ClusterRole", "clusterroles", "", false),
    ("rbac.authorization.k8s.io", "ClusterRoleBinding", "clusterrolebindings", "", false),
    ("rbac.authorization.k8s.io", "Role", "roles", "", true),
    ("rbac.authorization.k8s.io", "RoleBinding", "rolebindings", "", true),
    ("storage.k8s.io", "StorageClass", "storageclasses", "sc", false),
];

impl Resource {
    /// The kinds that every server has, with the core group first.
    pub fn stable() -> impl Iterator<Item = Resource> {
        STABLE.iter().map(|&(group, kind, plural, short, namespaced)| Resource {
            group: group.into(),
            version: "v1".into(),
            kind: kind.into(),
            plural: plural.into(),
            singular: kind.to_lowercase(),
            short_names: [short]
                .into_iter()
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect(),
            categories: Vec::new(),
            namespaced,
            separate_status: true,
        })
    }

    /// Whether the object's kind is one of [`Resource::stable`], whose schema is therefore known.
    pub(crate) fn is_stable(object: &Value) -> bool {
        let (kind, group) = (object.kind(), object.group());
        STABLE.iter().any(|stable| stable.1 == kind && stable.0 == group)
    }

    /// The best match for a name: by kind, plural, singular, short name, and last by kind in any letter case.
    pub fn find<'a>(
        resources: impl Iterator<Item = &'a Resource>,
        name: &str,
    ) -> Option<&'a Resource> {
        let lower = name.to_lowercase();
        let rank = |resource: &Resource| {
            [
                resource.kind == name,
                resource.plural == lower,
                resource.singular == lower,
                resource.short_names.contains(&lower),
                resource.kind.eq_ignore_ascii_case(name),
            ]
            .iter()
            .position(|&matches| matches)
        };
        resources
            .filter_map(|resource| Some((rank(resource)?, resource)))
            .min_by_key(|found| found.0)
            .map(|found| found.1)
    }

    pub fn api_version(&self) -> String {
        if self.group.is_empty() {
            self.version.clone()
        } else {
            format!("{}/{}", self.group, self.version)
        }
    }

    /// URL segments of the collection. An empty namespace means all of them.
    pub fn collection_path(&self, namespace: &str) -> Vec<String> {
        let mut path = if self.group.is_empty() { vec!["api"] } else { vec!["apis", &self.group] };
        path.push(&self.version);
        if self.namespaced && !namespace.is_empty() {
            path.extend(["namespaces", namespace]);
        }
        path.push(&self.plural);
        path.into_iter().map(String::from).collect()
    }

    pub fn object_path(&self, namespace: &str, name: &str) -> Vec<String> {
        let mut path = self.collection_path(namespace);
        path.push(name.into());
        path
    }

    /// The least document that names one object of this kind.
    pub fn reference(&self, namespace: &str, name: &str) -> Value {
        let mut object = json!({ "metadata": { "name": name } });
        self.stamp(&mut object);
        if self.namespaced {
            object.set_given(&["metadata", "namespace"], namespace);
        }
        object
    }

    /// Gives the object this kind's own spelling of `apiVersion` and `kind`.
    pub fn stamp(&self, object: &mut Value) {
        object.set(&["apiVersion"], self.api_version());
        object.set(&["kind"], self.kind.as_str());
    }
}
