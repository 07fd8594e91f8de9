//! A Service's new list of ports.
//!
//! The server would pair ports by number, and so mix up TCP and UDP and duplicate a renumbered port.

use serde_json::Value;

use crate::Object;

#[derive(Debug, Clone, Copy)]
pub(crate) enum PortPolicy<'a> {
    /// Live ports that are not listed stay, unless this earlier definition set them.
    KeepUnlisted(&'a Value),
    /// The listed ports are all the ports.
    Exact,
}

fn protocol(port: &Value) -> &str {
    port["protocol"].as_str().unwrap_or("TCP")
}

/// For each listed port, the index of its twin among `others`: by name, else by number and protocol.
fn pair(listed: &[Value], others: &[Value]) -> Vec<Option<usize>> {
    let rules: [fn(&Value, &Value) -> bool; 3] = [
        |port, other| !port["name"].is_blank() && port["name"] == other["name"],
        |port, other| port["port"] == other["port"] && protocol(port) == protocol(other),
        |port, other| {
            port["port"] == other["port"] && port["protocol"].is_null() && port["name"].is_blank()
        },
    ];
    let mut twins = vec![None; listed.len()];
    for rule in rules {
        for (index, port) in listed.iter().enumerate() {
            if twins[index].is_none() {
                twins[index] = (0..others.len())
                    .find(|&other| !twins.contains(&Some(other)) && rule(port, &others[other]));
            }
        }
    }
    twins
}

/// The indices of the live ports that stay though they are not listed.
pub(super) fn unlisted(listed: &[Value], live: &[Value], applied: &[Value]) -> Vec<usize> {
    // A Service may have an unnamed port only while it has no other.
    if !listed.is_empty() && matches!(live, [lone] if lone["name"].is_blank()) {
        return Vec::new();
    }
    let spoken_for = [pair(listed, live), pair(applied, live)].concat();
    (0..live.len()).filter(|&index| !spoken_for.contains(&Some(index))).collect()
}

pub(super) fn merge(listed: &[Value], live: &[Value], policy: PortPolicy) -> Vec<Value> {
    let twins = pair(listed, live);
    let applied = match policy {
        PortPolicy::KeepUnlisted(last) => last.list(&["spec", "ports"]),
        PortPolicy::Exact => &[],
    };
    let applied_twins = pair(listed, applied);
    let mut ports = Vec::new();
    for (index, port) in listed.iter().enumerate() {
        let twin = twins[index].map(|twin| &live[twin]);
        let mut merged =
            twin.filter(|_| !matches!(policy, PortPolicy::Exact)).cloned().unwrap_or_default();
        if let Some(earlier) = applied_twins[index].map(|earlier| &applied[earlier]) {
            // Only an earlier apply tells that a target is the default, which follows a new number.
            if merged["targetPort"] == earlier["port"] {
                merged.unset(&["targetPort"]);
            }
            earlier.entries(&[]).for_each(|(field, _)| drop(merged.unset(&[field])));
        }
        json_patch::merge(&mut merged, port);
        if merged.is_object() {
            // One port in place of one unnamed port is that port, renumbered.
            let forerunner = twin.or(live
                .first()
                .filter(|lone| listed.len() == 1 && live.len() == 1 && lone["name"].is_blank()));
            complete(&mut merged, forerunner.filter(|_| port.get("nodePort").is_none()));
        }
        ports.push(merged);
    }
    if matches!(policy, PortPolicy::Exact) {
        return ports;
    }
    let staying = unlisted(listed, live, applied);
    // Ports that are all there already, in this order, keep their places among the others.
    if twins.iter().all(Option::is_some) && twins.is_sorted() {
        let mut placed: Vec<_> = twins.into_iter().flatten().zip(ports).collect();
        placed.extend(staying.into_iter().map(|index| (index, live[index].clone())));
        placed.sort_by_key(|place| place.0);
        return placed.into_iter().map(|place| place.1).collect();
    }
    ports.extend(staying.into_iter().map(|index| live[index].clone()));
    ports
}

/// Adds the server's defaults, so that an unchanged port equals the live one, and the node port that it had.
fn complete(port: &mut Value, forerunner: Option<&Value>) {
    port.fill(&["protocol"], "TCP");
    port.fill(&["targetPort"], port["port"].clone());
    if let Some(forerunner) = forerunner {
        port.fill(&["nodePort"], forerunner["nodePort"].clone());
    }
}
