//! Open connections to one server: a single shared one for HTTP/2, several for HTTP/1.

use std::error::Error as _;
use std::time::Duration;

use bytes::Bytes;
use http::HeaderValue;
use http::header::HOST;
use http_body_util::Full;
use hyper::client::conn::{TrySendError, http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::sync::Mutex;

use super::dial::Stream;
use super::{HttpRequest, HttpResponse, Route};
use crate::error::{Kind, root_cause};
use crate::tls::Identity;
use crate::{Error, Result};

/// Large enough that a big list never waits for a window update, even on a long link.
const STREAM_WINDOW: u32 = 8 << 20;
const CONNECTION_WINDOW: u32 = 64 << 20;
/// Pings tell a quiet watch from a dead connection.
const PING_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Pool(Mutex<Connections>);

#[derive(Default)]
struct Connections {
    /// The client certificate that they were opened with.
    identity: Option<Identity>,
    shared: Option<http2::SendRequest<Full<Bytes>>>,
    exclusive: Vec<http1::SendRequest<Full<Bytes>>>,
    only_http1: bool,
}

enum Sender {
    Shared(http2::SendRequest<Full<Bytes>>),
    Exclusive(http1::SendRequest<Full<Bytes>>),
}

impl Pool {
    pub async fn send(
        &self,
        route: &Route,
        identity: Option<&Identity>,
        request: HttpRequest,
    ) -> Result<HttpResponse> {
        let outcome = match self.sender(route, identity).await? {
            Sender::Shared(mut sender) => sender.try_send_request(request).await,
            Sender::Exclusive(mut sender) => {
                let outcome = sender.try_send_request(for_http1(request, route)).await;
                // It reports itself ready again once the reply has been read.
                let mut open = self.0.lock().await;
                if open.identity.as_ref() == identity {
                    open.exclusive.push(sender);
                }
                outcome
            }
        };
        outcome.map_err(|error| self.failed(route, error))
    }

    /// Makes later requests open a new connection. Those under way go on.
    pub fn forget(&self) {
        // Whoever holds the lock is opening a new connection already.
        if let Ok(mut open) = self.0.try_lock() {
            open.shared = None;
        }
    }

    async fn sender(&self, route: &Route, identity: Option<&Identity>) -> Result<Sender> {
        let mut open = self.0.lock().await;
        if open.identity.as_ref() != identity {
            *open = Connections { identity: identity.cloned(), ..Connections::default() };
        }
        if let Some(sender) = open.shared.as_ref().filter(|sender| !sender.is_closed()) {
            return Ok(Sender::Shared(sender.clone()));
        }
        open.exclusive.retain(|sender| !sender.is_closed());
        if let Some(idle) = open.exclusive.iter().position(http1::SendRequest::is_ready) {
            return Ok(Sender::Exclusive(open.exclusive.swap_remove(idle)));
        }
        if open.only_http1 {
            drop(open);
            return handshake(route, route.dial(identity).await?).await;
        }
        // The lock stays held, so that concurrent first requests wait for this one connection.
        let sender = handshake(route, route.dial(identity).await?).await?;
        match &sender {
            Sender::Shared(shared) => open.shared = Some(shared.clone()),
            Sender::Exclusive(_) => open.only_http1 = true,
        }
        Ok(sender)
    }

    fn failed(&self, route: &Route, error: TrySendError<HttpRequest>) -> Error {
        let returned = error.message().is_some();
        let error = error.into_error();
        let http2 = error.source().and_then(|source| source.downcast_ref::<h2::Error>());
        if http2.is_some_and(|error| !error.is_reset()) {
            self.forget();
        }
        let kind = match returned || http2.is_some_and(was_turned_away) {
            true => Kind::Unsent,
            false => Kind::Interrupted,
        };
        broken(kind, route, &error)
    }
}

pub fn broken(kind: Kind, route: &Route, error: &hyper::Error) -> Error {
    Error::new(kind, format!("the connection to {route} broke: {}", root_cause(error)))
}

/// The two cases in which HTTP/2 promises that a request was not processed (RFC 9113, 8.7).
fn was_turned_away(error: &h2::Error) -> bool {
    let promise =
        if error.is_go_away() { h2::Reason::NO_ERROR } else { h2::Reason::REFUSED_STREAM };
    error.is_remote() && error.reason() == Some(promise)
}

async fn handshake(route: &Route, stream: Stream) -> Result<Sender> {
    let failed = |error| broken(Kind::Unsent, route, &error);
    let io = TokioIo::new(stream.io);
    if !stream.http2 {
        let handshake = http1::Builder::new().max_headers(1000).handshake(io);
        let (sender, connection) = handshake.await.map_err(failed)?;
        tokio::spawn(connection);
        return Ok(Sender::Exclusive(sender));
    }
    let (sender, connection) = http2::Builder::new(TokioExecutor::new())
        .timer(TokioTimer::new())
        .initial_stream_window_size(STREAM_WINDOW)
        .initial_connection_window_size(CONNECTION_WINDOW)
        // An object with many unknown fields earns a Warning header for each.
        .max_header_list_size(1 << 20)
        .keep_alive_interval(PING_INTERVAL)
        .handshake(io)
        .await
        .map_err(failed)?;
    tokio::spawn(connection);
    Ok(Sender::Shared(sender))
}

/// HTTP/1 names the server in a header, and only a forwarding proxy gets the whole URL.
fn for_http1(mut request: HttpRequest, route: &Route) -> HttpRequest {
    if let Ok(host) = HeaderValue::from_str(&route.endpoint.authority) {
        request.headers_mut().insert(HOST, host);
    }
    if let Some(proxy) = route.forwarder() {
        for (name, value) in &proxy.headers {
            request.headers_mut().entry(name).or_insert_with(|| value.clone());
        }
    } else if let Some(target) = request.uri().path_and_query() {
        *request.uri_mut() = target.clone().into();
    }
    request
}
