//! Keeps one current credential for all requests, and renews it when it runs out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use http::HeaderValue;
use secrecy::ExposeSecret;
use tokio::sync::Mutex;

use super::{Login, User};
use crate::Result;
use crate::config::Cluster;
use crate::net::{Network, header};
use crate::tls::Identity;

/// The kubelet rotates a service account's token in place.
const TOKEN_FILE_LIFE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Credential {
    pub authorization: Option<HeaderValue>,
    pub identity: Option<Identity>,
    pub(super) expires: Option<SystemTime>,
    pub(super) accepted: AtomicBool,
    pub(super) refused: AtomicBool,
}

impl Credential {
    pub(super) fn header(authorization: HeaderValue, expires: Option<SystemTime>) -> Self {
        Self { authorization: Some(authorization), expires, ..Self::default() }
    }

    pub fn note_accepted(&self) {
        self.accepted.store(true, Relaxed);
    }

    fn is_spent(&self) -> bool {
        self.refused.load(Relaxed) || self.expires.is_some_and(|end| end <= SystemTime::now())
    }
}

pub(crate) struct Authenticator {
    state: Mutex<State>,
    renewable: bool,
}

struct State {
    user: User,
    cluster: Cluster,
    persist: bool,
    current: Arc<Credential>,
}

impl Authenticator {
    /// Gets the first credential now, so that a broken plugin fails once and not for each request.
    pub async fn new(
        user: User,
        cluster: Cluster,
        persist: bool,
        network: &Network,
    ) -> Result<Self> {
        let renewable = matches!(user.login, Login::TokenFile(_) | Login::Exec(_) | Login::Oidc(_));
        let mut state = State { user, cluster, persist, current: Arc::default() };
        state.renew(false, network).await?;
        Ok(Self { state: Mutex::new(state), renewable })
    }

    pub async fn credential(&self, network: &Network) -> Result<Arc<Credential>> {
        let mut state = self.state.lock().await;
        if state.current.is_spent() {
            state.renew(true, network).await?;
        }
        Ok(state.current.clone())
    }

    /// Notes a 401, and tells whether a new credential may do better. One that never worked would
    /// only be issued again.
    pub fn note_refused(&self, credential: &Credential) -> bool {
        let ran_out =
            self.renewable && (credential.accepted.load(Relaxed) || credential.is_spent());
        credential.refused.fetch_or(ran_out, Relaxed);
        ran_out
    }
}

impl State {
    async fn renew(&mut self, again: bool, network: &Network) -> Result<()> {
        let Network { machine, journal, .. } = network;
        let mut credential = match &mut self.user.login {
            Login::None => Credential::default(),
            Login::Token(token) => {
                let what = format!("the token from {}", self.user.origin);
                Credential::header(header::bearer(&what, token.expose_secret(), journal)?, None)
            }
            Login::TokenFile(path) => {
                let what = format!("the token file {}", path.display());
                let token = machine.read_text(path).map_err(|it| it.during(&self.user.origin))?;
                let expires = SystemTime::now() + TOKEN_FILE_LIFE;
                Credential::header(header::bearer(&what, &token, journal)?, Some(expires))
            }
            Login::Basic { username, password } => {
                let login = format!("{username}:{}", password.expose_secret());
                Credential::header(header::basic(&login, journal)?, None)
            }
            Login::Exec(plugin) => {
                let origin = format!("The plugin is named by {}.", self.user.origin);
                plugin.run(&self.cluster, network).await.map_err(|it| it.with_hint(origin))?
            }
            Login::Oidc(oidc) => {
                let activity = format!("cannot refresh the OIDC token of {}", self.user.origin);
                oidc.credential(again, self.persist, network)
                    .await
                    .map_err(|it| it.during(activity))?
            }
        };
        if let (None, Some((certificate, key))) = (&credential.identity, &self.user.certificate) {
            credential.identity = Some(Identity::load(certificate, key, machine)?);
        }
        // One that is expired on arrival shows a wrong clock. The server's 401 then ends it.
        credential.expires = credential.expires.filter(|end| *end > SystemTime::now());
        self.current = Arc::new(credential);
        Ok(())
    }
}
