//! Which proxy, if any, leads to a server.

use http::HeaderMap;
use http::header::{AUTHORIZATION, PROXY_AUTHORIZATION, USER_AGENT};
use secrecy::ExposeSecret;

use super::{Endpoint, Network, header, no_proxy};
use crate::tls::Trust;
use crate::{ProxyHeaders, Result, Settings};

#[derive(Clone)]
pub(crate) struct Proxy {
    pub endpoint: Endpoint,
    pub headers: HeaderMap,
    /// For a proxy that is itself reached over TLS.
    pub trust: Trust,
    /// Where the proxy was named, for messages.
    pub source: &'static str,
}

impl Proxy {
    /// The `proxy` option comes first, then the kubeconfig's `proxy-url`, then the environment.
    pub fn choose(
        server: &Endpoint,
        settings: &Settings,
        proxy_url: Option<&str>,
        network: &Network,
    ) -> Result<Option<Self>> {
        let variable = |names: [&'static str; 2]| {
            names.into_iter().find_map(|name| Some((name, network.machine.var(name)?)))
        };
        let listed = settings.no_proxy.as_deref();
        let inherited = listed.or(variable(["NO_PROXY", "no_proxy"]).map(|(_, list)| list));
        let from_environment = variable(match server.is_tls() {
            true => ["HTTPS_PROXY", "https_proxy"],
            false => ["HTTP_PROXY", "http_proxy"],
        });
        let (source, url, exempt) = match (settings.proxy.as_deref(), proxy_url, from_environment) {
            (Some(url), ..) => ("the proxy option", url, inherited),
            (_, Some(url), _) => ("the kubeconfig's proxy-url", url, listed),
            (.., Some((name, url))) if !server.is_loopback() => (name, url, inherited),
            _ => return Ok(None),
        };
        if exempt.is_some_and(|list| no_proxy::exempts(list, &server.host, server.port)) {
            return Ok(None);
        }
        let mut endpoint = Endpoint::parse(source, url, &["http", "https", "socks5", "socks5h"])?;
        endpoint.login = settings.proxy_headers.proxy_basic_auth.clone().or(endpoint.login);
        let headers = headers(&endpoint, &settings.proxy_headers, network)?;
        Ok(Some(Self { endpoint, headers, trust: Trust::system(&network.machine), source }))
    }

    pub fn is_socks(&self) -> bool {
        self.endpoint.scheme.starts_with("socks")
    }
}

fn headers(proxy: &Endpoint, given: &ProxyHeaders, network: &Network) -> Result<HeaderMap> {
    let mut headers = HeaderMap::new();
    for (name, login) in [(PROXY_AUTHORIZATION, &proxy.login), (AUTHORIZATION, &given.basic_auth)] {
        if let Some(login) = login {
            headers.insert(name, header::basic(login.expose_secret(), &network.journal)?);
        }
    }
    let user_agent = match &given.user_agent {
        Some(agent) => header::text("proxy_headers.user_agent", agent)?,
        None => network.user_agent.clone(),
    };
    headers.insert(USER_AGENT, user_agent);
    Ok(headers)
}
