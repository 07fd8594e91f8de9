//! What a trace starts from.

use std::str::FromStr;

use crate::Invalid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Route(String),
    Service(String),
    /// An empty path stands for every path of the host.
    Host {
        host: String,
        path: String,
    },
}

impl Start {
    /// From a host name, or a URL as copied from a browser.
    pub fn host(address: &str) -> Self {
        let address = address.split_once("://").map_or(address, |(_, address)| address).trim();
        let address = address.split(['?', '#']).next().unwrap_or_default();
        let (authority, path) = address.split_at(address.find('/').unwrap_or(address.len()));
        let host = authority.rsplit('@').next().and_then(|it| it.split(':').next());
        let host = host.unwrap_or_default().trim_end_matches('.').to_lowercase();
        Self::Host { host, path: path.into() }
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
