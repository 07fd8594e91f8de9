//! The first link: admission, the certificate and the backends.

use serde_json::Value;

use super::service::{self, Entry};
use super::{Code, Link, State, Surroundings, certificate};
use crate::Object;
use crate::route::current_ingress;
use crate::wait::condition;

const DEFAULT_WEIGHT: u64 = 100;

pub(super) fn trace(route: &Value, around: &Surroundings) -> Link {
    let tls = &route["spec"]["tls"];
    let address = format!("{}{}", host(route), route.text(&["spec", "path"]));
    let mut link = Link::new(
        "Route",
        route.name(),
        match tls["termination"].as_str() {
            Some(termination) => format!("https://{address}, {termination}"),
            None => format!("http://{address}"),
        },
    );
    check_admission(&mut link, route);
    certificate::check(&mut link, tls, host(route), around);

    let total: u64 = backends(route).map(|(_, weight)| weight).sum();
    if total == 0 {
        let fix = "give a backend a weight above 0";
        link.report(State::Broken, Code::NoWeight, "every backend has the weight 0", fix);
    }
    for (name, weight) in backends(route) {
        let entry = Entry::Route { target_port: &route["spec"]["port"]["targetPort"] };
        let mut backend = service::trace(name, entry, around);
        if backends(route).nth(1).is_some() {
            backend.detail += &format!(", {}% of traffic", (weight * 100).div_ceil(total.max(1)));
        }
        if weight == 0 {
            backend.soften();
        }
        link.children.push(backend);
    }
    link
}

/// The name and weight of each Service that the Route sends to.
pub fn backends(route: &Value) -> impl Iterator<Item = (&str, u64)> {
    let all = [&route["spec"]["to"]].into_iter().chain(route.list(&["spec", "alternateBackends"]));
    all.map(|backend| {
        (backend.text(&["name"]), backend["weight"].as_u64().unwrap_or(DEFAULT_WEIGHT))
    })
}

/// The Routes that get this host's traffic: those that name it, else wildcards. One that lost the
/// host to another is no part of its path, unless none was admitted. Given a `path`, only the Route
/// with the longest prefix of it counts.
pub fn serving<'a>(wanted: &str, path: &str, routes: &'a [Value]) -> Vec<&'a Value> {
    let domain = |host: &'a str| host.split_once('.').map(|(_, domain)| domain);
    let rank = |route: &'a Value| {
        let hosts = || current_ingress(route).map(|it| it.text(&["host"])).chain([host(route)]);
        let is_exact = hosts().any(|host| host.eq_ignore_ascii_case(wanted));
        let is_wildcard = route["spec"]["wildcardPolicy"] == "Subdomain"
            && hosts().any(|host| domain(host) == wanted.split_once('.').map(|it| it.1));
        let admits =
            |ingress| condition(ingress, "Admitted").is_some_and(|it| it["status"] == "True");
        let prefix = if path.is_empty() { "" } else { route.text(&["spec", "path"]) };
        let rest = path.strip_prefix(prefix)?;
        let is_below = rest.is_empty() || rest.starts_with('/') || prefix.ends_with('/');
        (is_below && (is_exact || is_wildcard))
            .then(|| (current_ingress(route).any(admits), is_exact, prefix.len()))
    };
    let best = routes.iter().filter_map(rank).max();
    routes.iter().filter(|route| best.is_some() && rank(route) == best).collect()
}

/// A Route with only a `subdomain` gets its host from each router.
fn host(route: &Value) -> &str {
    let own = route["spec"]["host"].as_str().filter(|host| !host.is_empty());
    own.unwrap_or_else(|| route["status"]["ingress"][0].text(&["host"]))
}

fn check_admission(link: &mut Link, route: &Value) {
    let (admitted, rejected): (Vec<_>, Vec<_>) = current_ingress(route)
        .filter_map(|ingress| {
            Some((ingress.text(&["routerName"]), condition(ingress, "Admitted")?))
        })
        .partition(|(_, verdict)| verdict["status"] == "True");
    let state = State::broken_if(admitted.is_empty());
    if admitted.is_empty() && rejected.is_empty() {
        let fix = "check that a router runs, and that its selectors cover this Route and namespace";
        link.report(state, Code::RouteNotAdmitted, "no router has admitted it", fix);
    }
    for (router, verdict) in rejected {
        let reason = verdict.text(&["reason"]);
        let fix = match reason {
            "HostAlreadyClaimed" => "choose another host, or delete the older Route that holds it",
            _ => "correct what the router names, and it will look at the Route again",
        };
        let message =
            format!("router {router} rejected it: {reason}: {}", verdict.text(&["message"]));
        link.report(state, Code::RouteNotAdmitted, message.trim_end_matches([':', ' ']), fix);
    }
    if !admitted.is_empty() {
        let routers: Vec<_> = admitted.iter().map(|(router, _)| *router).collect();
        link.detail += &format!(", admitted by {}", routers.join(" and "));
    }
}
