//! Opens a byte stream to a server: TCP, then a proxy's tunnel, then TLS.

use std::fmt;
use std::time::Duration;

use http::header::HOST;
use http::{Method, StatusCode};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioIo;
use secrecy::ExposeSecret;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_socks::tcp::Socks5Stream;
use tower_service::Service;

use super::{Endpoint, HttpRequest, Proxy};
use crate::error::{Kind, root_cause};
use crate::tls::{self, Identity, Trust};
use crate::{Error, Result};

pub(crate) trait Io: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

pub(crate) struct Stream {
    pub io: Box<dyn Io>,
    pub http2: bool,
}

/// The way to one server.
#[derive(Clone)]
pub(crate) struct Route {
    pub endpoint: Endpoint,
    pub proxy: Option<Proxy>,
    pub trust: Trust,
    /// The name to ask for and to verify, when it is not the endpoint's host.
    pub server_name: Option<String>,
}

impl Route {
    pub async fn dial(&self, identity: Option<&Identity>) -> Result<Stream> {
        let stream = async {
            let io = match &self.proxy {
                Some(proxy) => self.through(proxy).await?,
                None => tcp(&self.endpoint).await?,
            };
            if !self.endpoint.is_tls() {
                return Ok(Stream { io, http2: false });
            }
            let name = self.server_name.as_ref().unwrap_or(&self.endpoint.host);
            let io = tls::connect(io, name, &self.trust, identity, &["h2", "http/1.1"]).await?;
            let http2 = io.get_ref().1.alpn_protocol() == Some(b"h2");
            Ok(Stream { io: Box::new(io), http2 })
        };
        stream.await.map_err(|error: Error| error.during(format_args!("cannot connect to {self}")))
    }

    /// The proxy that reads our requests and passes them on. Any other only carries bytes.
    pub fn forwarder(&self) -> Option<&Proxy> {
        self.proxy.as_ref().filter(|proxy| !proxy.is_socks() && !self.endpoint.is_tls())
    }

    async fn through(&self, proxy: &Proxy) -> Result<Box<dyn Io>> {
        let mut io = tcp(&proxy.endpoint).await?;
        if proxy.is_socks() {
            return socks(io, proxy, &self.endpoint).await;
        }
        if proxy.endpoint.is_tls() {
            // A company's proxy may be signed by the CA that is given for the cluster.
            let trust = proxy.trust.or(&self.trust);
            let secured = tls::connect(io, &proxy.endpoint.host, &trust, None, &[]).await;
            io = Box::new(secured.map_err(|error| error.during("at the proxy"))?);
        }
        match self.forwarder() {
            Some(_) => Ok(io),
            None => tunnel(io, proxy, &self.endpoint).await,
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.endpoint.fmt(f)?;
        match &self.proxy {
            Some(proxy) => {
                write!(f, " through the proxy {} (from {})", proxy.endpoint, proxy.source)
            }
            None => Ok(()),
        }
    }
}

fn unreachable(error: impl std::error::Error + 'static) -> Error {
    Error::new(Kind::Unsent, root_cause(&error))
}

async fn tcp(endpoint: &Endpoint) -> Result<Box<dyn Io>> {
    let mut connector = HttpConnector::new();
    // With Nagle's algorithm the first request waits 40 ms for a delayed acknowledgement.
    connector.set_nodelay(true);
    connector.set_keepalive(Some(Duration::from_secs(30)));
    let address = format!("http://{}", endpoint.address()).parse().map_err(unreachable)?;
    Ok(Box::new(connector.call(address).await.map_err(unreachable)?.into_inner()))
}

/// The proxy resolves the server's name, as it does for kubectl.
async fn socks(io: Box<dyn Io>, proxy: &Proxy, server: &Endpoint) -> Result<Box<dyn Io>> {
    use tokio_socks::Error::{AuthorizationRequired, NoAcceptableAuthMethods, PasswordAuthFailure};

    let target = (server.host.as_str(), server.port);
    let login = proxy.endpoint.login.as_ref();
    let stream = match login.and_then(|login| login.expose_secret().split_once(':')) {
        Some((user, password)) => {
            Socks5Stream::connect_with_password_and_socket(io, target, user, password).await
        }
        None => Socks5Stream::connect_with_socket(io, target).await,
    };
    stream.map(Socks5Stream::into_inner).map_err(|error| match error {
        AuthorizationRequired | NoAcceptableAuthMethods | PasswordAuthFailure(_) => {
            Error::invalid("the proxy refused the login").with_hint(LOGIN_HINT)
        }
        other => unreachable(other),
    })
}

const LOGIN_HINT: &str =
    "Give its user and password in the proxy's URL, or in proxy_headers.proxy_basic_auth.";

async fn tunnel(io: Box<dyn Io>, proxy: &Proxy, server: &Endpoint) -> Result<Box<dyn Io>> {
    let handshake = hyper::client::conn::http1::handshake(TokioIo::new(io));
    let (mut sender, connection) = handshake.await.map_err(unreachable)?;
    tokio::spawn(connection.with_upgrades());
    let builder = http::Request::builder().method(Method::CONNECT).uri(server.address());
    let mut request: HttpRequest =
        builder.header(HOST, server.address()).body(Default::default()).map_err(unreachable)?;
    request.headers_mut().extend(proxy.headers.clone());
    let response = sender.send_request(request).await.map_err(unreachable)?;
    let status = response.status();
    let refusal = || format!("the proxy answered {status}");
    match status {
        StatusCode::PROXY_AUTHENTICATION_REQUIRED => {
            Err(Error::invalid(refusal()).with_hint(LOGIN_HINT))
        }
        _ if status.is_server_error() => Err(Error::new(Kind::Unsent, refusal())),
        _ if !status.is_success() => Err(Error::invalid(refusal())),
        _ => Ok(Box::new(TokioIo::new(hyper::upgrade::on(response).await.map_err(unreachable)?))),
    }
}
