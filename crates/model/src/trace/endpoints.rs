//! The last links: a Service's EndpointSlices, and the Pods in them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Code, Link, State, pod, selector_of};
use crate::Object;

/// The label by which an EndpointSlice names its Service.
pub const SERVICE_LABEL: &str = "kubernetes.io/service-name";

pub(super) fn slices_of<'a>(service: &str, slices: &'a [Value]) -> Vec<&'a Value> {
    slices.iter().filter(|slice| slice.labels()[SERVICE_LABEL] == service).collect()
}

/// Adds the slices and Pods below the Service's link. The slices decide whether traffic flows,
/// and the Pods tell why not.
pub(super) fn trace(
    link: &mut Link,
    service: &Value,
    ports: &[&Value],
    slices: &[&Value],
    pods: &[&Value],
) {
    let unserved = match ports {
        [] => !slices.iter().any(|slice| has_ready(slice)),
        _ => !ports
            .iter()
            .all(|port| slices.iter().any(|slice| has_ready(slice) && has_port(slice, port))),
    };
    let state = State::broken_if(unserved);
    let by_name: BTreeMap<_, _> = pods.iter().map(|&pod| (pod.name(), pod)).collect();
    link.children.extend(slices.iter().filter_map(|slice| slice_link(slice, &by_name, state)));
    // A Pod has no endpoint until it has an address.
    let endpoints = slices.iter().flat_map(|slice| slice.list(&["endpoints"]));
    let listed: BTreeSet<_> = endpoints.filter_map(pod_name).collect();
    for (name, pod) in by_name.iter().filter(|(name, _)| !listed.contains(*name)) {
        let detail = pod::trouble(pod).map_or("ready, but in no slice".into(), |it| it.to_string());
        link.children.push(Link { state, ..Link::new("Pod", name, detail) });
    }

    let troubles: Vec<_> = pods.iter().filter_map(|pod| pod::trouble(pod)).collect();
    let lasting = troubles.iter().find(|trouble| trouble.reason != "Terminating");
    if let Some(trouble) = lasting.or(troubles.first().filter(|_| unserved)) {
        let message = match (pods.len() - troubles.len(), pods.len()) {
            (0, 1) => format!("its Pod is not ready: {}", trouble.reason),
            (0, all) => format!("none of its {all} Pods is ready: {}", trouble.reason),
            (ready, all) => format!("only {ready} of its {all} Pods are ready: {}", trouble.reason),
        };
        link.report(state, Code::PodsNotReady, message, &trouble.fix);
    } else if unserved && link.state != State::Broken {
        let fix = match selector_of(service) {
            Some(_) if pods.is_empty() => "check its selector, and that its Pods are ready",
            Some(_) => "try again in a moment; if this stays, check kube-controller-manager",
            None => "give it a selector, or an EndpointSlice with a ready address for each port",
        };
        link.report(state, Code::NoEndpoints, "it has no ready endpoint", fix);
    }
}

/// `None` for the empty slice that the controller keeps as a placeholder.
fn slice_link(slice: &Value, pods: &BTreeMap<&str, &Value>, unready: State) -> Option<Link> {
    let endpoints = slice["endpoints"].as_array().filter(|endpoints| !endpoints.is_empty())?;
    let ports: Vec<_> =
        slice.list(&["ports"]).iter().map(|port| port["port"].to_string()).collect();
    let ports =
        if ports.is_empty() { "no port".into() } else { format!("port {}", ports.join(" and ")) };
    let ready = endpoints.iter().filter(|endpoint| is_ready(endpoint)).count();
    let detail = format!("{ports}, {ready} of {} ready", endpoints.len());
    let mut link = Link::new("EndpointSlice", slice.name(), detail);
    if ready == 0 || slice.list(&["ports"]).is_empty() {
        link.state = unready;
    }
    for endpoint in endpoints {
        let address = endpoint["addresses"][0].text(&[]);
        let trouble = pod_name(endpoint).and_then(|name| pod::trouble(pods.get(name)?));
        let condition = match trouble {
            Some(trouble) => trouble.to_string(),
            None => if is_ready(endpoint) { "ready" } else { "not ready" }.into(),
        };
        let child = match pod_name(endpoint) {
            Some(name) => Link::new("Pod", name, format!("{address}, {condition}")),
            None => Link::new("Address", address, condition),
        };
        link.children
            .push(Link { state: if is_ready(endpoint) { State::Ok } else { unready }, ..child });
    }
    link.children.sort_by(|a, b| a.name.cmp(&b.name));
    Some(link)
}

fn pod_name(endpoint: &Value) -> Option<&str> {
    endpoint["targetRef"]["name"].as_str().filter(|_| endpoint["targetRef"]["kind"] == "Pod")
}

/// The API says to take an unknown state for ready.
fn is_ready(endpoint: &Value) -> bool {
    endpoint["conditions"]["ready"] != false
}

fn has_ready(slice: &Value) -> bool {
    slice.list(&["endpoints"]).iter().any(is_ready)
}

fn has_port(slice: &Value, port: &Value) -> bool {
    slice.list(&["ports"]).iter().any(|own| own.text(&["name"]) == port.text(&["name"]))
}
