//! The client that the engine talks to.

mod exchange;
mod hints;
mod limiter;
mod retry;
mod watch;

pub use watch::Watch;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use http::{HeaderMap, Method};
use kubewright_formats::limits::MAX_FILE_BYTES;
use secrecy::SecretString;

use self::exchange::Reading;
use self::hints::Hints;
use self::limiter::Limiter;
use crate::auth::{Authenticator, Login};
use crate::config::{self, Profile};
use crate::net::{Endpoint, Network, Route, Transport};
use crate::tls::{PemSource, Trust};
use crate::{Error, Machine, Reply, Request, Result, Settings, Summary, fetch};

/// The most that one reply, or one event of a watch, may hold.
const MAX_REPLY_BYTES: usize = 1 << 30;

/// A connection to one cluster as one user. Clones share everything.
#[derive(Clone)]
pub struct Client(Arc<Shared>);

struct Shared {
    network: Network,
    transport: Transport,
    authenticator: Authenticator,
    impersonation: HeaderMap,
    limiter: Limiter,
    hints: Hints,
    summary: Summary,
    namespace: String,
    compress: bool,
    /// Whether the server has ever answered, which makes it worth waiting for.
    reached: AtomicBool,
}

impl Client {
    /// Reads the configuration and gets a credential. The connection opens on the first request.
    pub async fn connect(settings: Settings, machine: &Machine) -> Result<Self> {
        let network = Network::new(&settings, machine)?;
        let (profile, route) = config::resolve(&settings, &network).await?;
        let (summary, hints) = (summarize(&profile, &route), Hints::new(&profile));
        let Profile { cluster, user, namespace, .. } = profile;
        Ok(Self(Arc::new(Shared {
            // On loopback, compressing takes longer than sending.
            compress: !cluster.no_compression && !cluster.server.is_loopback(),
            impersonation: user.impersonation.headers()?,
            authenticator: Authenticator::new(user, cluster, settings.persist_config, &network)
                .await?,
            transport: Transport::new(route, &network),
            limiter: Limiter::default(),
            namespace: namespace.unwrap_or_else(|| "default".into()),
            reached: AtomicBool::new(false),
            network,
            hints,
            summary,
        })))
    }

    /// Whether the files that it was configured from are as they were.
    pub fn is_up_to_date(&self) -> bool {
        self.0.network.machine.is_as_observed()
    }

    pub fn server(&self) -> &str {
        &self.0.summary.host
    }

    /// The namespace of the context or the service account, else `default`.
    pub fn default_namespace(&self) -> &str {
        &self.0.namespace
    }

    pub fn summary(&self) -> Summary {
        self.0.summary.clone()
    }

    /// Sends a request. A status other than 2xx is an error.
    ///
    /// Reads and dry runs are retried after any transient fault, and writes only when the server
    /// provably did not process them. Other failed writes have [`crate::Error::outcome_unknown`].
    pub async fn send(&self, request: &Request) -> Result<Reply> {
        match self.0.exchange(request, Reading::Whole).await {
            Ok((response, body)) => Ok(Reply { status: response.status().as_u16(), body }),
            Err(error) if is_bare_miss(&error) => Err(Box::pin(self.confirm_miss(error)).await),
            Err(error) => Err(error),
        }
    }

    /// An API server says a bare "404 page not found" for a group that it lacks, and an ingress
    /// says so for everything. Only the first may count as "missing".
    async fn confirm_miss(&self, miss: Error) -> Error {
        let root = Request::new(Method::GET, vec!["api".into()]);
        match self.0.exchange(&root, Reading::Whole).await {
            Err(error) if is_bare_miss(&error) => Error::invalid(error.cause())
                .with_hint("It has no /api, so it is not a Kubernetes API server. Check its URL."),
            Err(error) if error.code() != Some(403) => error,
            _ => miss,
        }
    }

    /// Starts a watch. The request carries `watch=true` and its `resourceVersion`.
    pub async fn watch(&self, request: &Request) -> Result<Watch> {
        let (response, _) = self.0.exchange(request, Reading::Stream).await?;
        Ok(Watch::new(self.clone(), response))
    }

    /// Downloads a file from the web, with the system's roots and the environment's proxy.
    pub async fn fetch(&self, url: &str) -> Result<Vec<u8>> {
        let network = &self.0.network;
        let url = Endpoint::web("the address to download", url)?;
        let trust = Trust::system(&network.machine);
        Ok(fetch::download(url, &trust, MAX_FILE_BYTES, network).await?.into())
    }

    /// The server's warnings and the client's own since the last call. None comes twice.
    pub fn take_warnings(&self) -> Vec<String> {
        self.0.network.journal.take_warnings()
    }

    /// A line for each attempt since the last call, such as `GET /api/v1 200 3 ms`.
    pub fn take_log(&self) -> Vec<String> {
        self.0.network.journal.take_log()
    }

    /// Every token and password that has been used, for redaction.
    pub fn secrets(&self) -> Vec<SecretString> {
        self.0.network.journal.secrets()
    }
}

fn is_bare_miss(error: &Error) -> bool {
    error.api().is_some_and(|reply| matches!(reply.code, 404 | 405) && reply.status.is_null())
}

fn summarize(profile: &Profile, route: &Route) -> Summary {
    Summary {
        host: route.endpoint.to_string(),
        username: match &profile.user.login {
            Login::Basic { username, .. } => Some(username.clone()),
            _ => None,
        },
        proxy: route.proxy.as_ref().map(|proxy| proxy.endpoint.to_string()),
        cert_file: profile
            .user
            .certificate
            .as_ref()
            .and_then(|(certificate, _)| certificate.path()),
        ssl_ca_cert: profile.cluster.authority.as_ref().and_then(PemSource::path),
        verify_ssl: !profile.cluster.insecure,
        kubeconfig: profile.kubeconfig.clone(),
        context: profile.context.clone(),
    }
}
