//! HTTP to one origin: addresses, proxies, connections and timeouts.

mod dial;
mod endpoint;
pub(crate) mod header;
mod no_proxy;
mod pool;
mod proxy;
mod transport;

pub(crate) use dial::Route;
pub(crate) use endpoint::Endpoint;
pub(crate) use proxy::Proxy;
pub(crate) use transport::Transport;

use std::time::Duration;

use crate::journal::Journal;
use crate::tls::Trust;
use crate::{Error, Machine, Result, Settings};

pub(crate) type HttpRequest = http::Request<http_body_util::Full<bytes::Bytes>>;
pub(crate) type HttpResponse = http::Response<hyper::body::Incoming>;

const TIMEOUT_VARIABLE: &str = "KUBEWRIGHT_REQUEST_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);

/// What every connection of one client shares, to the cluster or elsewhere.
pub(crate) struct Network {
    pub machine: Machine,
    pub journal: Journal,
    pub timeout: Duration,
    pub user_agent: http::HeaderValue,
}

impl Network {
    pub fn new(settings: &Settings, machine: &Machine) -> Result<Self> {
        let ours = concat!("kubewright/", env!("CARGO_PKG_VERSION"));
        let user_agent = settings.user_agent.as_deref().unwrap_or(ours);
        Ok(Self {
            machine: machine.observed(),
            journal: Journal::default(),
            timeout: machine.var(TIMEOUT_VARIABLE).map_or(Ok(DEFAULT_TIMEOUT), parse_timeout)?,
            user_agent: header::text("the user agent", user_agent)?,
        })
    }

    /// A transport to a server that is not the cluster, through the environment's proxy.
    pub fn elsewhere(&self, endpoint: Endpoint, trust: Trust) -> Result<Transport> {
        let proxy = Proxy::choose(&endpoint, &Settings::default(), None, self)?;
        Ok(Transport::new(Route { endpoint, proxy, trust, server_name: None }, self))
    }
}

fn parse_timeout(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    let seconds = seconds.ok_or_else(|| {
        Error::invalid(format!(
            "{TIMEOUT_VARIABLE} must be a number of seconds above 0, not {text:?}"
        ))
    })?;
    Ok(Duration::from_secs_f64(seconds.min(LONGEST_TIMEOUT.as_secs_f64())))
}
