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
const RETRIES: u32 = 3;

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
    let (mut url, mut redirects, mut failures) = (start.clone(), 0, 0);
    loop {
        match get(&url, trust, limit, network).await {
            Ok(Answer::Content(content)) => return Ok(content),
            Ok(Answer::Moved(next)) if url.is_tls() && !next.is_tls() => {
                return Err(Error::invalid(format!(
                    "{url} redirects to {next}, which is not encrypted"
                )));
            }
            Ok(Answer::Moved(_)) if redirects == MAX_REDIRECTS => {
                return Err(Error::invalid(format!(
                    "{start} redirects more than {MAX_REDIRECTS} times"
                )));
            }
            Ok(Answer::Moved(next)) => (url, redirects) = (next, redirects + 1),
            Err(error) if error.is_transient() && !error.is_timeout() && failures < RETRIES => {
                failures += 1;
                tokio::time::sleep(backoff::delay(failures + 1)).await;
            }
            Err(error) => return Err(error),
        }
    }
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
        return Err(Error::new(kind, format!("{url} answered {status}")));
    }
    transport.read(&mut response, limit).await.map(Answer::Content)
}
