//! `auth-provider: oidc`: an ID token, renewed with a refresh token.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use bytes::Bytes;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;

use super::Credential;
use super::token_store::TokenStore;
use crate::fetch::download;
use crate::net::{Endpoint, Network, header};
use crate::request::escape;
use crate::status::excerpt;
use crate::tls::{PemSource, Trust};
use crate::{Error, Result};

/// A token this close to its end would expire on the way.
const MARGIN: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Oidc {
    pub issuer: Option<String>,
    pub authority: Option<PemSource>,
    pub client_id: String,
    pub client_secret: Option<SecretString>,
    pub id_token: Option<SecretString>,
    pub refresh_token: Option<SecretString>,
    /// The kubeconfig's user, and its file if that can be written.
    pub user: String,
    pub file: Option<PathBuf>,
}

impl Oidc {
    /// `spent` says that the present ID token no longer works, whatever it claims.
    pub async fn credential(
        &mut self,
        spent: bool,
        persist: bool,
        network: &Network,
    ) -> Result<Credential> {
        if spent {
            self.id_token = None;
        }
        if !self.is_fresh() {
            match self.file.clone().filter(|_| persist) {
                Some(file) => self.refresh_and_save(file, spent, network).await?,
                None => self.refresh_in_memory(persist, network).await?,
            }
        }
        let token = self.id_token.as_ref().map_or("", ExposeSecret::expose_secret);
        Ok(Credential::header(
            header::bearer("the id-token", token, &network.journal)?,
            expiry(token),
        ))
    }

    fn is_fresh(&self) -> bool {
        let lasts = |end| end > SystemTime::now() + MARGIN;
        self.id_token.as_ref().is_some_and(|token| expiry(token.expose_secret()).is_none_or(lasts))
    }

    async fn refresh_in_memory(&mut self, persist: bool, network: &Network) -> Result<()> {
        let replaced = self.refresh(network).await?;
        if persist {
            network.journal.warn(
                "persist_config cannot save the new OIDC tokens to an inline or encrypted kubeconfig",
            );
        } else if replaced {
            network.journal.warn(
                "the OIDC provider replaced the refresh token, and the kubeconfig still holds the \
                 old one. Set persist_config to save the new one.",
            );
        }
        Ok(())
    }

    /// A refresh token may work only once, so forks take turns, and the later ones find new tokens.
    async fn refresh_and_save(
        &mut self,
        file: PathBuf,
        spent: bool,
        network: &Network,
    ) -> Result<()> {
        let store = TokenStore::open(file, &self.user, &network.machine).await?;
        self.refresh_token = store.token("refresh-token");
        self.id_token = store.token("id-token").filter(|_| !spent);
        if self.is_fresh() {
            return Ok(());
        }
        self.refresh(network).await?;
        let tokens = [("id-token", &self.id_token), ("refresh-token", &self.refresh_token)];
        let tokens =
            tokens.map(|(key, it)| (key, it.as_ref().map_or("", ExposeSecret::expose_secret)));
        if let Err(error) = store.save(&tokens) {
            network.journal.warn(error.to_string());
        }
        Ok(())
    }

    /// Returns whether the refresh token was replaced too.
    async fn refresh(&mut self, network: &Network) -> Result<bool> {
        let (Some(issuer), Some(refresh_token)) = (&self.issuer, &self.refresh_token) else {
            return Err(Error::invalid("that needs a refresh-token and an idp-issuer-url")
                .with_hint("Log in again."));
        };
        let refresh_token = refresh_token.expose_secret();
        network.journal.conceal(refresh_token);
        let trust = Trust::load(self.authority.as_ref(), &network.machine)?;
        let endpoint = token_endpoint(issuer, &trust, network).await?;
        let (status, reply) = self.exchange(refresh_token, endpoint, trust, network).await?;
        let Some(id_token) = reply["id_token"].as_str().filter(|_| status.is_success()) else {
            let said = ["error", "error_description"].map(|key| reply[key].as_str().unwrap_or(""));
            let said = excerpt(&said.join(" "), 300);
            let cause = format!("{issuer} answered {status} with no id_token. {said}");
            return Err(Error::invalid(cause.trim_end()).with_hint("Log in again."));
        };
        let replacement =
            reply["refresh_token"].as_str().filter(|new| !["", refresh_token].contains(new));
        self.id_token = Some(id_token.into());
        if let Some(new) = replacement {
            network.journal.conceal(new);
            self.refresh_token = Some(new.into());
        }
        Ok(replacement.is_some())
    }

    /// Providers take the client's secret in a header or in the form, and do not say which.
    async fn exchange(
        &self,
        refresh_token: &str,
        endpoint: Endpoint,
        trust: Trust,
        network: &Network,
    ) -> Result<(StatusCode, Value)> {
        let target = endpoint.path_and_query();
        let transport = network.elsewhere(endpoint, trust)?;
        let post = async |form: String, authorization: Option<HeaderValue>| {
            let form_type = HeaderValue::from_static("application/x-www-form-urlencoded");
            let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, form_type)]);
            headers.extend(authorization.map(|value| (AUTHORIZATION, value)));
            let mut response =
                transport.send(Method::POST, &target, headers, Bytes::from(form), None).await?;
            let body = transport.read(&mut response, MAX_REPLY_BYTES).await?;
            Ok::<_, Error>((
                response.status(),
                serde_json::from_slice(&body).unwrap_or(Value::Null),
            ))
        };
        let client_id = escape(&self.client_id).to_string().replace(':', "%3A");
        let grant = format!("grant_type=refresh_token&refresh_token={}", escape(refresh_token));
        let Some(secret) = self.client_secret.as_ref().map(ExposeSecret::expose_secret) else {
            return post(format!("{grant}&client_id={client_id}"), None).await;
        };
        network.journal.conceal(secret);
        let secret = escape(secret).to_string();
        let login = header::basic(&format!("{client_id}:{secret}"), &network.journal)?;
        let (status, reply) = post(grant.clone(), Some(login)).await?;
        if !status.is_client_error() || reply["error"] == "invalid_grant" {
            return Ok((status, reply));
        }
        post(format!("{grant}&client_id={client_id}&client_secret={secret}"), None).await
    }
}

async fn token_endpoint(issuer: &str, trust: &Trust, network: &Network) -> Result<Endpoint> {
    let url = format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'));
    let url = Endpoint::web("idp-issuer-url", &url)?;
    let metadata = download(url, trust, MAX_REPLY_BYTES, network).await?;
    let metadata: Value = serde_json::from_slice(&metadata).unwrap_or_default();
    let endpoint = metadata["token_endpoint"].as_str();
    let endpoint =
        endpoint.ok_or_else(|| Error::invalid(format!("{issuer} names no token_endpoint")))?;
    Endpoint::web("the provider's token_endpoint", endpoint)
}

/// The `exp` claim of a JWT. The server checks the signature.
fn expiry(token: &str) -> Option<SystemTime> {
    let claims =
        BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?.trim_end_matches('=')).ok()?;
    let seconds = serde_json::from_slice::<Value>(&claims).ok()?["exp"].as_f64()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::try_from_secs_f64(seconds).ok()?)
}
