//! One attempt at one request, bounded in time and size.

use std::io::Read;
use std::time::Duration;

use bytes::Bytes;
use flate2::read::GzDecoder;
use http::header::{CONTENT_ENCODING, USER_AGENT};
use http::{HeaderMap, HeaderValue, Method};
use http_body_util::BodyExt;

use super::pool::{Pool, broken};
use super::{HttpResponse, Network, Route, TIMEOUT_VARIABLE};
use crate::error::Kind;
use crate::tls::Identity;
use crate::{Error, Result};

pub(crate) struct Transport {
    pub route: Route,
    timeout: Duration,
    user_agent: HeaderValue,
    pool: Pool,
}

impl Transport {
    pub fn new(route: Route, network: &Network) -> Self {
        let user_agent = network.user_agent.clone();
        Self { route, timeout: network.timeout, user_agent, pool: Pool::default() }
    }

    /// Sends a request for `target`, a path with its query, and waits for the reply's headers.
    pub async fn send(
        &self,
        method: Method,
        target: &str,
        mut headers: HeaderMap,
        body: Bytes,
        identity: Option<&Identity>,
    ) -> Result<HttpResponse> {
        let endpoint = &self.route.endpoint;
        let mut request = http::Request::builder()
            .method(method)
            .uri(format!("{}://{}{target}", endpoint.scheme, endpoint.authority))
            .body(body.into())
            .map_err(|cause| Error::invalid(format!("cannot build a request: {cause}")))?;
        headers.insert(USER_AGENT, self.user_agent.clone());
        *request.headers_mut() = headers;
        self.in_time("did not answer", self.pool.send(&self.route, identity, request)).await
    }

    /// Whether the server's certificate is one that the route trusts. It sends no request.
    pub async fn is_trusted(&self) -> Result<bool> {
        match self.in_time("did not answer", self.route.dial(None)).await {
            Err(error) if matches!(error.kind, Kind::Untrusted) => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }

    /// The next piece of a reply, however long it takes to come.
    pub async fn wait_for_chunk(&self, response: &mut HttpResponse) -> Result<Option<Bytes>> {
        while let Some(frame) = response.body_mut().frame().await {
            let frame = frame.map_err(|error| broken(Kind::Interrupted, &self.route, &error))?;
            if let Ok(chunk) = frame.into_data() {
                return Ok(Some(chunk));
            }
        }
        Ok(None)
    }

    /// The next piece of a reply that is due now. A slow link is fine, and a silent one is not.
    pub async fn chunk(&self, response: &mut HttpResponse) -> Result<Option<Bytes>> {
        self.in_time("stalled in mid-reply, and sent nothing", self.wait_for_chunk(response)).await
    }

    /// The whole body, decompressed.
    pub async fn read(&self, response: &mut HttpResponse, limit: usize) -> Result<Bytes> {
        let mut body = Vec::new();
        while let Some(chunk) = self.chunk(response).await? {
            body.extend_from_slice(&chunk);
            self.check_size(body.len(), limit)?;
        }
        if response.headers().get(CONTENT_ENCODING).is_none_or(|encoding| encoding != "gzip") {
            return Ok(body.into());
        }
        let mut plain = Vec::new();
        GzDecoder::new(&body[..]).take(limit as u64 + 1).read_to_end(&mut plain).map_err(
            |cause| {
                Error::new(
                    Kind::Interrupted,
                    format!("{} sent a damaged reply: {cause}", self.route),
                )
            },
        )?;
        self.check_size(plain.len(), limit)?;
        Ok(plain.into())
    }

    pub fn check_size(&self, size: usize, limit: usize) -> Result<()> {
        if size <= limit {
            return Ok(());
        }
        let (route, limit) = (&self.route, limit >> 20);
        Err(Error::invalid(format!("the reply of {route} is larger than the limit of {limit} MiB")))
    }

    async fn in_time<T>(&self, fault: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::time::timeout(self.timeout, work).await.unwrap_or_else(|_| {
            self.pool.forget();
            let seconds = self.timeout.as_secs_f64();
            let cause = format!("timed out: {} {fault} for {seconds} s", self.route);
            Err(Error::new(Kind::Timeout, cause)
                .with_hint(format_args!("{TIMEOUT_VARIABLE} sets how long to wait.")))
        })
    }
}
