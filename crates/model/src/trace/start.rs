//! What a trace starts from.

use std::str::FromStr;

use crate::Invalid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Route(String),
    Service(String),
    Host(String),
}

impl Start {
    /// From a host name, or a URL as copied from a browser.
    pub fn host(address: &str) -> Self {
        let address = address.split_once("://").map_or(address, |(_, address)| address).trim();
        let authority = address.split(['/', '?', '#']).next().and_then(|it| it.rsplit('@').next());
        let host = authority.and_then(|it| it.split(':').next()).unwrap_or_default();
        Self::Host(host.trim_end_matches('.').to_lowercase())
    }
}

impl FromStr for Start {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let (first, name) = text.split_once('/').unwrap_or((text, ""));
        match first.to_lowercase().as_str() {
            "route" | "routes" | "route.route.openshift.io" if !name.is_empty() => {
                Ok(Self::Route(name.into()))
            }
            "service" | "services" | "svc" if !name.is_empty() => Ok(Self::Service(name.into())),
            _ if first.contains(['.', ':']) => Ok(Self::host(text)),
            _ => Err(Invalid::new("expected route/NAME, service/NAME or a host name")),
        }
    }
}
