//! One request, through as many attempts as it takes.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use bytes::Bytes;
use http::header::{ACCEPT, ACCEPT_ENCODING, AUTHORIZATION, CONTENT_TYPE, LOCATION};
use http::{HeaderMap, HeaderValue, StatusCode};

use super::retry::Failure;
use super::{MAX_REPLY_BYTES, Shared};
use crate::auth::Credential;
use crate::net::HttpResponse;
use crate::{Error, Request, Result, status};

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Whole,
    /// The body of a success is left for the caller to read.
    Stream,
}

impl Shared {
    pub async fn exchange(
        &self,
        request: &Request,
        reading: Reading,
    ) -> Result<(HttpResponse, Bytes)> {
        let target = format!("{}{}", self.transport.route.endpoint.prefix(), request.target()?);
        let (mut tries, mut paused, mut renewed) = (0, Duration::ZERO, false);
        loop {
            let place = self.limiter.enter().await;
            let credential = self.authenticator.credential(&self.network).await?;
            let outcome = self.attempt(request, &target, &credential, reading).await;
            let code = outcome.as_ref().err().and_then(|failure| failure.error.code());
            place.leave(request.retry && code == Some(429));
            let failure = match outcome {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            if code == Some(401) && !renewed && self.authenticator.note_refused(&credential) {
                renewed = true;
                continue;
            }
            if failure.is_ambiguous() && !request.is_harmless() {
                return Err(failure.error.with_unknown_outcome());
            }
            tries += 1;
            let pause = failure.pause(tries, self.reached.load(Relaxed)).filter(|_| request.retry);
            paused = paused.saturating_add(pause.unwrap_or_default());
            match (pause, failure.retry_after) {
                (Some(pause), _) if paused <= self.network.timeout => {
                    tokio::time::sleep(pause).await
                }
                (Some(_), Some(asked)) => {
                    return Err(failure.error.with_hint(format_args!(
                        "The server asks for another {} s of patience, which is more than \
                         KUBEWRIGHT_REQUEST_TIMEOUT leaves.",
                        asked.as_secs()
                    )));
                }
                _ => return Err(self.hints.add(failure.error, &credential)),
            }
        }
    }

    async fn attempt(
        &self,
        request: &Request,
        target: &str,
        credential: &Credential,
        reading: Reading,
    ) -> Result<(HttpResponse, Bytes), Failure> {
        let started = Instant::now();
        let outcome = self.round_trip(request, target, credential, reading).await;
        let result = match &outcome {
            Ok((response, _)) => response.status().as_u16().to_string(),
            Err(error) => format!("failed ({})", error.cause()),
        };
        let elapsed = started.elapsed().as_millis();
        self.network.journal.log(format!("{} {target} {result} {elapsed} ms", request.method));

        let (response, body) = outcome?;
        let (code, headers) = (response.status(), response.headers());
        if code != StatusCode::UNAUTHORIZED {
            credential.note_accepted();
        }
        for warning in status::warnings(headers) {
            self.network.journal.warn(warning);
        }
        if is_content(&response) {
            return Ok((response, body));
        }
        let error = match headers.get(LOCATION).filter(|_| code.is_redirection()) {
            Some(location) => self.redirected(code, location),
            None => status::refusal(&self.summary.host, code, headers, &body),
        };
        Err(Failure { error, retry_after: status::retry_after(headers) })
    }

    async fn round_trip(
        &self,
        request: &Request,
        target: &str,
        credential: &Credential,
        reading: Reading,
    ) -> Result<(HttpResponse, Bytes)> {
        let (method, identity) = (request.method.clone(), credential.identity.as_ref());
        let headers = self.headers(request, credential, reading);
        let body = request.body.as_ref().map(|(_, body)| Bytes::copy_from_slice(body));
        let mut response = self
            .transport
            .send(method, target, headers, body.unwrap_or_default(), identity)
            .await?;
        self.reached.store(true, Relaxed);
        let body = match reading == Reading::Stream && is_content(&response) {
            true => Bytes::new(),
            false => self.transport.read(&mut response, MAX_REPLY_BYTES).await?,
        };
        Ok((response, body))
    }

    fn headers(&self, request: &Request, credential: &Credential, reading: Reading) -> HeaderMap {
        let mut headers = self.impersonation.clone();
        headers
            .insert(ACCEPT, HeaderValue::from_static(request.accept.unwrap_or("application/json")));
        if let Some((content_type, _)) = request.body {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
        }
        if let Some(authorization) = &credential.authorization {
            headers.insert(AUTHORIZATION, authorization.clone());
        }
        if self.compress && reading == Reading::Whole {
            headers.insert(ACCEPT_ENCODING, HeaderValue::from_static("gzip"));
        }
        headers
    }

    /// An API server does not redirect, and following would hand our credentials to a stranger.
    fn redirected(&self, code: StatusCode, location: &HeaderValue) -> Error {
        let server = &self.transport.route.endpoint;
        let next = server.follow(&String::from_utf8_lossy(location.as_bytes()));
        let next = next.map_or_else(|_| "an invalid URL".into(), |next| next.to_string());
        Error::invalid(format!("{server} answered {code}, a redirect to {next}"))
            .with_hint("Redirects are not followed, so give the API server's own URL.")
    }
}

fn is_content(response: &HttpResponse) -> bool {
    response.status().is_success() && !status::is_html(response.headers())
}
