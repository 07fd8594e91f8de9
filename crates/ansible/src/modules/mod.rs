//! One file per module: its options, a call into the engine, and its result.

use futures_util::future::LocalBoxFuture;
use serde_json::Value;

use crate::report::Failed;
use crate::spec::Spec;
use crate::task::Task;

pub struct Module {
    name: &'static str,
    pub spec: fn() -> Spec,
    pub run: fn(&Task) -> LocalBoxFuture<Result<Value, Failed>>,
}

macro_rules! modules {
    ($($name:ident),* $(,)?) => {
        const MODULES: &[Module] =
            &[$(Module { name: stringify!($name), spec: $name::spec, run: |task| Box::pin($name::run(task)) }),*];
    };
}

mod config_resource_name;
mod k8s;
mod k8s_cluster_info;
mod k8s_drain;
mod k8s_info;
mod k8s_json_patch;
mod k8s_restart;
mod k8s_rollback;
mod k8s_scale;
mod k8s_service;
mod k8s_taint;
mod kubernetes;
mod lookup;
mod oc_service;
mod openshift_k8s;
mod openshift_route;
mod trace;

modules![
    trace,
    k8s_service,
    openshift_route,
    oc_service,
    kubernetes,
    k8s,
    openshift_k8s,
    k8s_info,
    k8s_json_patch,
    k8s_scale,
    k8s_rollback,
    k8s_restart,
    k8s_taint,
    k8s_drain,
    k8s_cluster_info,
    lookup,
    config_resource_name
];

pub fn find(name: &str) -> Option<&'static Module> {
    MODULES.iter().find(|module| module.name == name)
}

/// Every module, the lookup and the filter.
pub fn specs() -> Vec<Spec> {
    MODULES.iter().map(|module| (module.spec)()).collect()
}
