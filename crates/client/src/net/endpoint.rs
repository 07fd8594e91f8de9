//! The URL of a server or a proxy.

use std::fmt;
use std::net::IpAddr;

use http::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use secrecy::SecretString;

use crate::{Error, Result};

/// Displays without its login and its query, either of which may be a secret.
#[derive(Clone, Debug)]
pub(crate) struct Endpoint {
    pub scheme: String,
    /// The host and port as written.
    pub authority: String,
    /// In lower case, and without the brackets of an IPv6 address.
    pub host: String,
    pub port: u16,
    pub path: String,
    pub query: Option<String>,
    /// `user:password`.
    pub login: Option<SecretString>,
}

impl Endpoint {
    /// Parses the URL that `what` gives. The first of `schemes` is assumed when it has none.
    pub fn parse(what: &str, url: &str, schemes: &[&str]) -> Result<Self> {
        const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
        let url = url.trim();
        let malformed = || match url.contains(['@', '?']) {
            true => Error::invalid(format!("{what} is not a valid URL")),
            false => Error::invalid(format!("{what} is not a valid URL: {url:?}")),
        };
        let (scheme, rest) = url.split_once("://").unwrap_or((schemes[0], url));
        let scheme = scheme.to_ascii_lowercase();
        if !schemes.contains(&scheme.as_str()) {
            return Err(malformed().with_hint(format!("Use {}://.", schemes.join(":// or "))));
        }
        let (authority, target) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (login, authority) = match authority.rsplit_once('@') {
            Some((login, authority)) => (Some(login), authority),
            None => (None, authority),
        };
        let target = utf8_percent_encode(target, UNSAFE);
        let uri: Uri =
            format!("{scheme}://{authority}{target}").parse().map_err(|_| malformed())?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or_else(malformed)?;
        let port = match (uri.port_u16(), scheme.as_str()) {
            (Some(port), _) => port,
            (None, _) if host != authority => return Err(malformed()),
            (None, "https") => 443,
            (None, "http") => 80,
            (None, _) => 1080,
        };
        Ok(Self {
            authority: authority.to_owned(),
            host: host.trim_matches(['[', ']']).to_ascii_lowercase(),
            port,
            path: uri.path().to_owned(),
            query: uri.query().map(str::to_owned),
            login: login.map(|login| {
                let colon = if login.contains(':') { "" } else { ":" };
                format!("{}{colon}", percent_decode_str(login).decode_utf8_lossy()).into()
            }),
            scheme,
        })
    }

    pub fn web(what: &str, url: &str) -> Result<Self> {
        Self::parse(what, url, &["https", "http"])
    }

    /// Where a `Location` header points. A login follows only to the same origin.
    pub fn follow(&self, location: &str) -> Result<Self> {
        let origin = format!("{}://{}", self.scheme, self.authority);
        let has_scheme = location.split(['/', '?']).next().is_some_and(|part| part.ends_with(':'));
        let url = match location.as_bytes() {
            _ if has_scheme => location.to_owned(),
            [b'/', b'/', ..] => format!("{}:{location}", self.scheme),
            [b'/', ..] => format!("{origin}{location}"),
            [b'?', ..] => format!("{origin}{}{location}", self.path),
            _ => {
                let folder = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
                format!("{origin}{folder}/{location}")
            }
        };
        let mut next = Self::web("the redirect's location", &url)?;
        if next.login.is_none() && next.same_origin(self) {
            next.login.clone_from(&self.login);
        }
        Ok(next)
    }

    pub fn is_tls(&self) -> bool {
        self.scheme == "https"
    }

    pub fn is_loopback(&self) -> bool {
        let address = self.host.parse::<IpAddr>();
        self.host == "localhost" || address.is_ok_and(|ip| ip.to_canonical().is_loopback())
    }

    fn same_origin(&self, other: &Self) -> bool {
        (&self.scheme, &self.host, self.port) == (&other.scheme, &other.host, other.port)
    }

    /// Rancher serves many clusters from one origin, so the path counts too.
    pub fn same_server(&self, other: &Self) -> bool {
        self.same_origin(other) && self.prefix() == other.prefix()
    }

    /// The path, ready for more segments.
    pub fn prefix(&self) -> &str {
        self.path.trim_end_matches('/')
    }

    pub fn path_and_query(&self) -> String {
        match &self.query {
            Some(query) => format!("{}?{query}", self.path),
            None => self.path.clone(),
        }
    }

    /// `host:port`, with the port spelled out.
    pub fn address(&self) -> String {
        match self.host.contains(':') {
            true => format!("[{}]:{}", self.host, self.port),
            false => format!("{}:{}", self.host, self.port),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", self.scheme, self.authority, self.prefix())
    }
}

#[cfg(test)]
mod tests {
    use secrecy::ExposeSecret;

    use super::*;

    fn web(url: &str) -> Endpoint {
        Endpoint::web("host", url).unwrap()
    }

    #[test]
    fn spellings_of_one_server() {
        let server = web("https://api.test/k8s/c-1");
        for url in ["api.test/k8s/c-1", " HTTPS://API.test:443/k8s/c-1//\n"] {
            assert!(web(url).same_server(&server), "{url}");
        }
        for url in ["http://api.test/k8s/c-1", "api.test:6443/k8s/c-1", "api.test/k8s/c-2"] {
            assert!(!web(url).same_server(&server), "{url}");
        }
    }

    #[test]
    fn ipv6() {
        let endpoint = web("[::1]:6443");
        assert_eq!((endpoint.host.as_str(), endpoint.address().as_str()), ("::1", "[::1]:6443"));
        assert!(endpoint.is_loopback());
    }

    #[test]
    fn malformed_urls_are_refused_without_their_password() {
        for url in ["", "https://", "a b", "a:port", "a:65536", "ftp://a", "u:hunter2@a:x", "a\nb"]
        {
            let message = Endpoint::web("host", url).unwrap_err().to_string();
            assert!(message.starts_with("host is not a valid URL"), "{message}");
            assert!(!message.contains("hunter2"));
        }
    }

    #[test]
    fn a_login_is_decoded_and_never_shown() {
        let endpoint = web("http://me:p%40ss@word@proxy.test:3128/?token=x");
        assert_eq!(endpoint.to_string(), "http://proxy.test:3128");
        assert_eq!(endpoint.login.unwrap().expose_secret(), "me:p@ss@word");
    }

    #[test]
    fn redirects_keep_a_login_within_its_origin() {
        let start = web("https://me:pw@a.test/x/y.yml");
        for (location, url, login) in [
            ("z.yml?next=https://b", "https://a.test/x/z.yml", true),
            ("/z.yml", "https://a.test/z.yml", true),
            ("//b.test/z.yml", "https://b.test/z.yml", false),
            ("https://a.test:8443/z.yml", "https://a.test:8443/z.yml", false),
        ] {
            let next = start.follow(location).unwrap();
            assert_eq!((next.to_string().as_str(), next.login.is_some()), (url, login));
        }
    }
}
