//! Whether the ports of a Route, its Service and their Pods agree.

use serde_json::Value;

use super::{Code, Link, State, pod, port_text};
use crate::Object;

/// A router goes straight to the endpoints, so a Route means a port's name or its number on the
/// Pod, and never the Service's own number.
pub(super) fn routed<'a>(
    link: &mut Link,
    service: &'a Value,
    target: &Value,
    slices: &[&Value],
    pods: &[&Value],
) -> Vec<&'a Value> {
    let wanted = port_text(target);
    let is_wanted = |value: &Value| port_text(value) == wanted;
    let tcp: Vec<_> = service.list(&["spec", "ports"]).iter().filter(|port| is_tcp(port)).collect();
    // With no Pod to say what number a name stands for, the Route may well be right.
    let number_is_unknowable =
        target.is_number() && pods.is_empty() && slices.iter().all(|it| it["ports"].is_blank());
    let leads_there = |port: &&Value| {
        let mut on_slices = slices.iter().flat_map(|slice| slice.list(&["ports"]));
        let mut on_pods = pods.iter().flat_map(|pod| pod::ports(pod));
        target.is_null()
            || is_wanted(&port["name"])
            || (port["targetPort"].is_number() && is_wanted(&port["targetPort"]))
            || on_slices
                .any(|it| it.text(&["name"]) == port.text(&["name"]) && is_wanted(&it["port"]))
            || on_pods.any(|it| declares(it, port) && is_wanted(&it["containerPort"]))
            || (port["targetPort"].is_string() && number_is_unknowable)
    };
    let routed: Vec<_> = tcp.iter().copied().filter(leads_there).collect();
    if !routed.is_empty() {
        return routed;
    }
    let usable = |port: &Value| match (&port["name"], &port["targetPort"]) {
        (Value::String(name), _) => name.clone(),
        (_, Value::Number(number)) => number.to_string(),
        _ => {
            let on_pod = pods.iter().flat_map(|pod| pod::ports(pod)).find(|it| declares(it, port));
            on_pod
                .map_or("the container's port number".into(), |it| port_text(&it["containerPort"]))
        }
    };
    let (message, fix) = if tcp.is_empty() {
        ("it has no TCP port".into(), "add a TCP port to the Service".into())
    } else if let Some(port) = tcp.iter().find(|port| is_wanted(&port["port"])) {
        let message =
            format!("the Route asks for port {wanted}, the Service's own number and not the Pods'");
        (message, format!("set the Route's port to {}", usable(port)))
    } else {
        let choices: Vec<_> = tcp.iter().map(|port| usable(port)).collect();
        let message = format!("the Route asks for port {wanted}, which this Service lacks");
        (message, format!("set the Route's port to {}", choices.join(" or ")))
    };
    link.report(State::Broken, Code::ServicePortMissing, message, fix);
    routed
}

/// A named target must be declared. A numbered one need not be, so it is only suspect where the
/// Pods declare other ports.
pub(super) fn check_target(link: &mut Link, port: &Value, pods: &[&Value]) {
    let lacking = pods.iter().filter(|pod| !pod::ports(pod).any(|it| declares(it, port))).count();
    let declared =
        pods.iter().flat_map(|pod| pod::ports(pod)).filter(|it| protocol(it) == protocol(port));
    let mut choices: Vec<_> =
        declared.map(|it| port_text(it.get("name").unwrap_or(&it["containerPort"]))).collect();
    choices.sort();
    choices.dedup();
    let target = port_text(&port["targetPort"]);
    choices.retain(|choice| *choice != target);
    let retarget = format!("set the Service's targetPort to {}", choices.join(" or "));
    let everywhere = lacking == pods.len();
    if lacking > 0 && port["targetPort"].is_string() {
        let message = match everywhere {
            true => format!("no container has a port named {target}"),
            false => format!("{lacking} of its {} Pods have no port named {target}", pods.len()),
        };
        let rename = format!("name a container's {} port {target}", protocol(port));
        let fix = if choices.is_empty() { rename } else { format!("{retarget}, or {rename}") };
        link.report(State::broken_if(everywhere), Code::NamedPortMissing, message, fix);
    } else if everywhere && !choices.is_empty() {
        let message = format!("no container declares port {target}");
        link.report(
            State::Warning,
            Code::PortNotDeclared,
            message,
            format!("unless one listens there, {retarget}"),
        );
    }
}

fn declares(container_port: &Value, service_port: &Value) -> bool {
    let target = &service_port["targetPort"];
    protocol(container_port) == protocol(service_port)
        && (container_port["name"] == *target || container_port["containerPort"] == *target)
}

pub(super) fn protocol(port: &Value) -> &str {
    port["protocol"].as_str().unwrap_or("TCP")
}

pub(super) fn is_tcp(port: &Value) -> bool {
    protocol(port) == "TCP"
}
