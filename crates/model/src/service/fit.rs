//! Fitting a Service's definition to the live Service. Objects of other kinds pass through untouched.

use serde_json::Value;

use super::ports::{self, PortPolicy};
use crate::json::stringify_values;
use crate::{Object, scalar_text};

const PORTS: [&str; 2] = ["spec", "ports"];
const SELECTOR: [&str; 2] = ["spec", "selector"];
const TYPE: [&str; 2] = ["spec", "type"];

/// Templates give ports as text and selector values as numbers. The server accepts neither.
pub(crate) fn coerce_types(service: &mut Value) {
    if !service.is("", "Service") {
        return;
    }
    for port in service.at_mut(&PORTS).and_then(Value::as_array_mut).into_iter().flatten() {
        // An empty variable says nothing of its field.
        port.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| *value != ""));
        for field in ["port", "targetPort", "nodePort"] {
            if let Ok(number) = port.text(&[field]).trim().parse::<u32>() {
                port.set(&[field], number);
            }
        }
    }
    service.at_mut(&SELECTOR).map(stringify_values);
}

/// Completes the list of ports, and removes the fields that a new type forbids.
pub(crate) fn fit(desired: &mut Value, live: &Value, policy: PortPolicy) {
    if !desired.is("", "Service") {
        return;
    }
    let old_type = live.text(&TYPE);
    let new_type = match (desired["spec"].get("type"), policy) {
        (Some(given), _) => given.as_str().unwrap_or("ClusterIP"),
        (None, PortPolicy::KeepUnlisted(last)) if !last.at(&TYPE).is_null() => "ClusterIP",
        (None, _) => old_type,
    }
    .to_string();
    let loses_node_ports = new_type != old_type && !has_node_ports(&new_type);
    let mut live_ports = live.list(&PORTS).to_vec();
    if loses_node_ports {
        live_ports.iter_mut().for_each(|port| drop(port.unset(&["nodePort"])));
    }
    match desired["spec"].get("ports") {
        Some(Value::Array(listed)) => {
            desired.set(&PORTS, ports::merge(listed, &live_ports, policy))
        }
        None if loses_node_ports
            && matches!(policy, PortPolicy::KeepUnlisted(last) if last.at(&PORTS).is_null()) =>
        {
            desired.set_given(&PORTS, live_ports);
        }
        _ => {}
    }
    if new_type != old_type {
        remove_forbidden(desired, live, &new_type);
    }
}

fn has_node_ports(service_type: &str) -> bool {
    matches!(service_type, "NodePort" | "LoadBalancer")
}

fn remove_forbidden(desired: &mut Value, live: &Value, new_type: &str) {
    let mut forbidden: Vec<&[&str]> = Vec::new();
    if new_type != "LoadBalancer" {
        forbidden.extend([
            &["spec", "allocateLoadBalancerNodePorts"][..],
            &["spec", "healthCheckNodePort"],
            &["spec", "loadBalancerClass"],
            &["spec", "loadBalancerSourceRanges"],
            &["metadata", "annotations", "service.beta.kubernetes.io/load-balancer-source-ranges"],
        ]);
    }
    if new_type == "ExternalName" {
        forbidden.extend([
            &["spec", "clusterIP"][..],
            &["spec", "clusterIPs"],
            &["spec", "externalTrafficPolicy"],
            &["spec", "internalTrafficPolicy"],
            &["spec", "ipFamilies"],
            &["spec", "ipFamilyPolicy"],
        ]);
    } else {
        forbidden.push(&["spec", "externalName"]);
    }
    if new_type == "ClusterIP" && live.at(&["spec", "externalIPs"]).is_blank() {
        forbidden.push(&["spec", "externalTrafficPolicy"]);
    }
    for path in forbidden {
        if !live.at(path).is_null() && desired.at(path).is_null() {
            desired.set(path, Value::Null);
        }
    }
}

/// Carries the cluster IPs into a replacement, which keeps node ports only if its type has them.
pub(crate) fn keep_addresses(replacement: &mut Value, live: &Value) {
    if !replacement.is("", "Service") {
        return;
    }
    if !has_node_ports(replacement.text(&TYPE)) && has_node_ports(live.text(&TYPE)) {
        let ports = replacement.at_mut(&PORTS).and_then(Value::as_array_mut).into_iter().flatten();
        ports.for_each(|port| drop(port.unset(&["nodePort"])));
    }
    if replacement.text(&TYPE) != "ExternalName"
        && replacement.at(&["spec", "clusterIP"]).is_blank()
    {
        for field in ["clusterIP", "clusterIPs"] {
            replacement.fill(&["spec", field], live.at(&["spec", field]).clone());
        }
    }
}

/// The live ports that the definition's ports stand for, perhaps under another number.
pub(crate) fn superseded<'a>(desired: &Value, live: &'a Value) -> impl Iterator<Item = &'a Value> {
    let stored = if desired.is("", "Service") { live.list(&PORTS) } else { &[] };
    let staying = ports::unlisted(desired.list(&PORTS), stored, &[]);
    (0..stored.len()).filter(move |index| !staying.contains(index)).map(|index| &stored[index])
}

/// A warning that names the live ports and selector keys that stay though the definition lists others.
pub(crate) fn unlisted(desired: &Value, live: &Value, last: &Value) -> Option<String> {
    if !desired.is("", "Service") {
        return None;
    }
    let mut staying = Vec::new();
    if let listed @ [_, ..] = desired.list(&PORTS) {
        staying.extend(
            ports::unlisted(listed, live.list(&PORTS), last.list(&PORTS)).into_iter().map(
                |index| {
                    let port = &live.list(&PORTS)[index];
                    let number = scalar_text(&port["port"]).unwrap_or_default();
                    format!("port {} ({number}/{})", port.text(&["name"]), port.text(&["protocol"]))
                },
            ),
        );
    }
    if !desired.at(&SELECTOR).is_blank() {
        let named = |key: &String| {
            [desired, last].iter().any(|definition| definition.at(&SELECTOR).get(key).is_some())
        };
        staying.extend(
            live.entries(&SELECTOR)
                .filter(|(key, _)| !named(key))
                .map(|(key, _)| format!("selector key {key}")),
        );
    }
    (!staying.is_empty()).then(|| {
        format!(
            "{} keeps what is not listed: {}. `apply: true` or `--apply` removes what an earlier apply set; \
             `force: true` or `--force` replaces the Service.",
            live.identity(),
            staying.join(", ")
        )
    })
}

/// Makes the definition's selector, if it has one, the whole selector.
pub fn remove_other_selector_keys(desired: &mut Value, live: &Value) {
    if let Some(Value::Object(selector)) = desired.at_mut(&SELECTOR) {
        for (key, _) in live.entries(&SELECTOR) {
            selector.entry(key).or_insert(Value::Null);
        }
    }
}
