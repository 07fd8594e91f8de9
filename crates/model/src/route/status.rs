//! What routers say of a Route.

use serde_json::Value;

use crate::Object;
use crate::wait::{Verdict, condition, describe};

/// The routers' entries for the Route's present host. Those for an earlier host linger for a while.
pub fn current_ingress(route: &Value) -> impl Iterator<Item = &Value> {
    let host = route.text(&["spec", "host"]);
    // With only a subdomain, each router picks the host.
    route
        .list(&["status", "ingress"])
        .iter()
        .filter(move |entry| host.is_empty() || entry["host"] == host)
}

pub fn admission(route: &Value) -> Verdict {
    let verdicts: Vec<_> =
        current_ingress(route).map(|entry| (entry, condition(entry, "Admitted"))).collect();
    let all = |status: &str| {
        verdicts
            .iter()
            .all(|(_, admitted)| admitted.is_some_and(|admitted| admitted["status"] == status))
    };
    let seen = || {
        let each = verdicts.iter().map(|(entry, admitted)| {
            format!(
                "router {}: {}",
                entry.text(&["routerName"]),
                admitted.map_or("no verdict".into(), describe)
            )
        });
        each.collect::<Vec<_>>().join("; ")
    };
    match verdicts.len() {
        0 => Verdict::Pending("no router has answered for its host".into()),
        _ if all("False") => Verdict::Failed(seen()),
        _ => Verdict::met_if(all("True"), seen),
    }
}
