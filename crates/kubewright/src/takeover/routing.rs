//! Rewrites a collection's `meta/runtime.yml`.

use kubewright_ansible::spec::{Plugin, Spec};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// An overlay also links each replaced plugin under this prefix, where no redirect hides it.
pub const ORIGINAL: &str = "original_";

/// The `module_defaults` group of each original, for when it is not installed.
const GROUPS: [(&str, &str); 2] = [("kubernetes.core", "k8s"), ("community.okd", "okd")];

/// One name that leads to us.
#[derive(Debug)]
pub struct Route {
    pub plugin: Plugin,
    /// Empty for a bare name such as `oc_service`.
    pub collection: &'static str,
    pub name: &'static str,
    pub target: String,
}

impl Route {
    pub fn all(specs: &[Spec]) -> Vec<Self> {
        let route = |spec: &Spec, replaced: &'static str| {
            let (collection, name) = replaced.rsplit_once('.').unwrap_or(("", replaced));
            Self { plugin: spec.plugin().0, collection, name, target: spec.full_name() }
        };
        specs.iter().flat_map(|spec| spec.replaces.iter().map(|name| route(spec, name))).collect()
    }

    pub fn source(&self) -> String {
        format!("{}.{}", self.collection, self.name)
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Runtime {
    action_groups: Map<String, Value>,
    /// By kind of plugin, then by name.
    plugin_routing: BTreeMap<String, Option<BTreeMap<String, Value>>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Runtime {
    /// Applies `routes` to the routing of `collection`, and says whether that changed it.
    pub fn reroute(&mut self, collection: &str, routes: &[Route]) -> bool {
        let borrows = self.keep_borrowed_actions(routes);
        let own: Vec<_> = routes.iter().filter(|route| route.collection == collection).collect();
        for route in &own {
            self.redirect(route.plugin.folder(), route);
        }
        let modules = || own.iter().filter(|route| route.plugin == Plugin::Module);
        // Without the action's redirect, Ansible would drop the module's `module_defaults`.
        for route in modules() {
            self.redirect("action", route);
        }
        if let Some((_, group)) = GROUPS.iter().find(|(owner, _)| *owner == collection) {
            let names = || modules().map(|route| route.name).collect();
            self.action_groups.entry(*group).or_insert_with(names);
        }
        borrows || !own.is_empty()
    }

    fn redirect(&mut self, kind: &str, route: &Route) {
        let table = self.plugin_routing.entry(kind.into()).or_default().get_or_insert_default();
        table.insert(route.name.into(), json!({ "redirect": route.target }));
    }

    /// A module that we leave alone may use the action of one that we replace, as
    /// `openshift_adm_groups_sync` uses that of `k8s_info`. It must go on getting the original.
    fn keep_borrowed_actions(&mut self, routes: &[Route]) -> bool {
        let mut changed = false;
        for (kind, key) in [("action", "redirect"), ("modules", "action_plugin")] {
            let entries = self.plugin_routing.get_mut(kind).into_iter().flatten().flatten();
            for action in entries.filter_map(|(_, entry)| entry.get_mut(key)) {
                if let Some(route) = routes.iter().find(|route| *action == route.source()) {
                    *action = format!("{}.{ORIGINAL}{}", route.collection, route.name).into();
                    changed = true;
                }
            }
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rerouted(collection: &str, runtime: Value) -> Option<Value> {
        let spec = |name, replaces| Spec { name, replaces, ..Spec::default() };
        let routes = Route::all(&[
            spec("k8s_info", &["kubernetes.core.k8s_info"]),
            spec("lookup", &["kubernetes.core.k8s"]),
            spec("openshift_k8s", &["community.okd.k8s"]),
        ]);
        let mut runtime: Runtime = serde_json::from_value(runtime).unwrap();
        runtime.reroute(collection, &routes).then(|| json!(runtime))
    }

    #[test]
    fn an_absent_original_gets_its_redirects_and_its_group() {
        let info = json!({ "k8s_info": { "redirect": "kubewright.core.k8s_info" } });
        let lookup = json!({ "k8s": { "redirect": "kubewright.core.k8s" } });
        let expected = json!({
            "action_groups": { "k8s": ["k8s_info"] },
            "plugin_routing": { "modules": info, "action": info, "lookup": lookup },
        });
        assert_eq!(rerouted("kubernetes.core", json!({})), Some(expected));
    }

    #[test]
    fn a_borrowed_action_stays_original_unless_its_module_is_replaced() {
        let borrowed = json!({ "redirect": "kubernetes.core.k8s_info" });
        let before = json!({
            "requires_ansible": ">=2.16.0",
            "action_groups": { "okd": ["k8s", "sync"] },
            "plugin_routing": { "action": { "k8s": borrowed, "sync": borrowed }, "modules": null },
        });
        let after = rerouted("community.okd", before.clone()).unwrap();
        let actions = &after["plugin_routing"]["action"];
        assert_eq!(actions["k8s"]["redirect"], "kubewright.core.openshift_k8s");
        assert_eq!(actions["sync"]["redirect"], "kubernetes.core.original_k8s_info");
        assert_eq!(after["action_groups"], before["action_groups"]);
        assert_eq!(after["requires_ansible"], before["requires_ansible"]);

        let other = rerouted("some.other", before).unwrap();
        let action = &other["plugin_routing"]["action"]["k8s"];
        assert_eq!(action["redirect"], "kubernetes.core.original_k8s_info");
    }

    #[test]
    fn a_collection_that_only_redirects_a_module_needs_no_overlay() {
        let modules = json!({ "info": { "redirect": "kubernetes.core.k8s_info" } });
        let runtime = json!({ "plugin_routing": { "modules": modules } });
        assert_eq!(rerouted("some.other", runtime), None);
    }
}
