//! From a Service to its Pods: the selector and the ports.

use kubewright_formats::selector::Selector;
use serde_json::{Value, json};

use super::ports::{self, is_tcp, protocol};
use super::{Code, Link, State, Surroundings, endpoints, nearest, pod, port_text};
use crate::Object;

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    /// Every port counts.
    Direct,
    /// Through a Route, whose `spec.port.targetPort` may be null.
    Route { target_port: &'a Value },
}

/// `None` for a Service whose endpoints are managed by hand.
pub fn selector_of(service: &Value) -> Option<Selector> {
    let labels = json!({"matchLabels": service["spec"]["selector"]});
    Selector::from_label_selector(&labels).ok().filter(|selector| !selector.is_empty())
}

pub(super) fn trace(wanted: &str, entry: Entry, around: &Surroundings) -> Link {
    let Some(service) = around.services.iter().find(|service| service.name() == wanted) else {
        return missing(wanted, &around.services);
    };
    let mut link = Link::new("Service", wanted, detail(service));
    if service["spec"]["type"] == "ExternalName" {
        if let Entry::Route { .. } = entry {
            let message = "it is an ExternalName, which has no endpoints for a router to use";
            link.report(
                State::Broken,
                Code::ExternalName,
                message,
                "route to a Service with endpoints",
            );
        }
        return link;
    }
    let slices = endpoints::slices_of(wanted, &around.slices);
    let pods = selected_pods(&mut link, service, around);
    let ports = match entry {
        Entry::Direct => service.list(&["spec", "ports"]).iter().collect(),
        Entry::Route { target_port } => {
            ports::routed(&mut link, service, target_port, &slices, &pods)
        }
    };
    for port in &ports {
        ports::check_target(&mut link, port, &pods);
    }
    endpoints::trace(&mut link, service, &ports, &slices, &pods);
    link
}

fn missing(wanted: &str, services: &[Value]) -> Link {
    let fix = match nearest::name(wanted, services.iter().map(Object::name)) {
        Some(nearest) => format!("use the Service {nearest} if that was meant, or create {wanted}"),
        None => "create it in this namespace, as with `kubewright service`".into(),
    };
    let mut link = Link::new("Service", wanted, "not found");
    link.report(State::Broken, Code::ServiceMissing, "it does not exist", fix);
    link
}

fn detail(service: &Value) -> String {
    let spec = &service["spec"];
    if spec["type"] == "ExternalName" {
        return format!("ExternalName {}", spec.text(&["externalName"]));
    }
    let ports = spec.list(&["ports"]).iter().map(|port| {
        let name = port["name"].as_str().map(|name| format!("{name}=")).unwrap_or_default();
        let protocol = if is_tcp(port) { String::new() } else { format!("/{}", protocol(port)) };
        format!("{name}{}:{}{protocol}", port["port"], port_text(&port["targetPort"]))
    });
    let selector = selector_of(service).map_or("no selector".into(), |it| format!("selects {it}"));
    let parts: Vec<_> =
        [spec.text(&["type"]).into()].into_iter().chain(ports).chain([selector]).collect();
    parts.join(", ")
}

fn selected_pods<'a>(link: &mut Link, service: &Value, around: &'a Surroundings) -> Vec<&'a Value> {
    let Some(selector) = selector_of(service) else { return Vec::new() };
    let Some(pods) = &around.pods else {
        let fix = "ask for the right to list Pods";
        link.report(State::Warning, Code::NotChecked, "its Pods were not checked", fix);
        return Vec::new();
    };
    let living = pods.iter().filter(|pod| !pod::has_ended(pod));
    let (selected, others): (Vec<_>, Vec<_>) =
        living.partition(|pod| selector.matches(pod.labels()));
    if selected.is_empty() {
        let mut message = format!("its selector {selector} matches no running Pod");
        let mut fix = String::from("start or scale up a workload whose Pods have those labels");
        if let Some((pod, labels)) = nearest::labels(&service["spec"]["selector"], &others) {
            message += &format!("; the nearest is {}, with {labels}", pod.name());
            fix = format!("set the selector to {labels}, or {fix}");
        }
        link.report(State::Broken, Code::SelectorMatchesNothing, message, fix);
    }
    selected
}
