//! Downloads from servers other than the cluster. The cluster's credentials never come here.

use bytes::Bytes;
use http::header::{AUTHORIZATION, LOCATION};
use http::{HeaderMap, Method};
use secrecy::ExposeSecret;

use crate::error::Kind;
use crate::net::{Endpoint, Network, header};
use crate::tls::Trust;
use crate::{Error, Result, backoff};

const MAX_REDIRECTS: usize = 10;

enum Answer {
    Content(Bytes),
    Moved(Endpoint),
}

pub async fn download(
    start: Endpoint,
    trust: &Trust,
    limit: usize,
    network: &Network,
) -> Result<Bytes> {
    let mut url = start.clone();
    for _ in 0..=MAX_REDIRECTS {
        url = match backoff::persist(|| get(&url, trust, limit, network)).await? {
            Answer::Content(content) => return Ok(content),
            Answer::Moved(next) if url.is_tls() && !next.is_tls() => {
                let cause = format!("{url} redirects to {next}, which is not encrypted");
                return Err(Error::invalid(cause));
            }
            Answer::Moved(next) => next,
        };
    }
    Err(Error::invalid(format!("{start} redirects more than {MAX_REDIRECTS} times")))
}

async fn get(url: &Endpoint, trust: &Trust, limit: usize, network: &Network) -> Result<Answer> {
    let transport = network.elsewhere(url.clone(), trust.clone())?;
    let mut headers = HeaderMap::new();
    if let Some(login) = &url.login {
        headers.insert(AUTHORIZATION, header::basic(login.expose_secret(), &network.journal)?);
    }
    let mut response =
        transport.send(Method::GET, &url.path_and_query(), headers, Bytes::new(), None).await?;
    let status = response.status();
    if let Some(location) = response.headers().get(LOCATION).filter(|_| status.is_redirection()) {
        return url.follow(&String::from_utf8_lossy(location.as_bytes())).map(Answer::Moved);
    }
    if !status.is_success() {
        let kind = if status.is_server_error() { Kind::Unsent } else { Kind::Invalid };
        return Err(Error::new(kind, format!("{url}: HTTP Error {status}")));
    }
    transport.read(&mut response, limit).await.map(Answer::Content)
}
