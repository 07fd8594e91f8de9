//! Which kinds must exist before which.

use serde_json::Value;

use crate::Object;

/// Objects of one stage do not depend on each other. Deletes go in reverse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// What other objects live in, or are instances of.
    Containers,
    /// What Pods and bindings refer to.
    Configuration,
    /// What refers to configuration, and must itself be there when a Pod starts.
    Wiring,
    Workloads,
    /// What could block or reroute the other writes, while its own backend is not running yet.
    Admission,
}

impl Stage {
    pub fn of(object: &Value) -> Stage {
        match (object.group(), object.kind()) {
            ("", "Namespace")
            | ("apiextensions.k8s.io", "CustomResourceDefinition")
            | ("project.openshift.io", "Project" | "ProjectRequest") => Stage::Containers,
            // The token controller deletes such a Secret if its ServiceAccount is missing.
            ("", "Secret") if object["type"] == "kubernetes.io/service-account-token" => {
                Stage::Wiring
            }
            ("", "Service" | "PersistentVolumeClaim")
            | ("rbac.authorization.k8s.io", "RoleBinding" | "ClusterRoleBinding") => Stage::Wiring,
            (
                "",
                "ConfigMap" | "Secret" | "ServiceAccount" | "ResourceQuota" | "LimitRange"
                | "PersistentVolume",
            )
            | ("networking.k8s.io", "NetworkPolicy" | "IngressClass")
            | (
                "rbac.authorization.k8s.io"
                | "storage.k8s.io"
                | "scheduling.k8s.io"
                | "node.k8s.io",
                _,
            )
            | ("security.openshift.io" | "image.openshift.io", _) => Stage::Configuration,
            ("admissionregistration.k8s.io" | "apiregistration.k8s.io", _) => Stage::Admission,
            _ => Stage::Workloads,
        }
    }
}

/// Kinds whose deletion takes data, or other objects, with it.
pub fn is_precious(object: &Value) -> bool {
    Stage::of(object) == Stage::Containers
        || object.is("", "PersistentVolume")
        || object.is("", "PersistentVolumeClaim")
}

pub fn is_crd(object: &Value) -> bool {
    object.is("apiextensions.k8s.io", "CustomResourceDefinition")
}

/// Whether `crd` serves `kind` in `api_version`.
pub fn defines(crd: &Value, api_version: &str, kind: &str) -> bool {
    let (group, version) = api_version.split_once('/').unwrap_or_default();
    let names = crd.at(&["spec", "names"]);
    is_crd(crd)
        && crd.text(&["spec", "group"]) == group
        && (names.kind().eq_ignore_ascii_case(kind) || names["plural"] == kind)
        && crd
            .list(&["spec", "versions"])
            .iter()
            .any(|served| served["name"] == version && served["served"] == true)
}
