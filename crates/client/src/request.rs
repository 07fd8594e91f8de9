//! A request to the API server, and its reply.

use bytes::Bytes;
use http::Method;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Result};

#[derive(Clone)]
pub struct Request {
    pub method: Method,
    /// The segments of the path, not escaped.
    pub path: Vec<String>,
    pub query: Vec<(&'static str, String)>,
    /// The content type and the content.
    pub body: Option<(&'static str, Vec<u8>)>,
    pub accept: Option<&'static str>,
    /// Whether the client may try again after a transient fault.
    pub retry: bool,
}

impl Request {
    pub fn new(method: Method, path: Vec<String>) -> Self {
        Self { method, path, query: Vec::new(), body: None, accept: None, retry: true }
    }

    pub fn query(mut self, key: &'static str, value: impl ToString) -> Self {
        self.query.push((key, value.to_string()));
        self
    }

    pub fn json(self, body: &Value) -> Self {
        self.body("application/json", body)
    }

    pub fn body(mut self, content_type: &'static str, body: &Value) -> Self {
        self.body = Some((content_type, body.to_string().into_bytes()));
        self
    }

    pub fn accept(mut self, content_types: &'static str) -> Self {
        self.accept = Some(content_types);
        self
    }

    /// Leaves retries to the caller, as for an eviction, whose 429 is an answer and not overload.
    pub fn once(mut self) -> Self {
        self.retry = false;
        self
    }

    /// Whether sending it twice does no more than sending it once.
    pub(crate) fn is_harmless(&self) -> bool {
        // A DELETE with a body takes its options from there, and the query counts for nothing.
        let query_counts = self.method != Method::DELETE || self.body.is_none();
        let dry_run = query_counts && self.query.iter().any(|(key, _)| *key == "dryRun");
        self.method.is_safe() || dry_run
    }

    /// The escaped path and query. No name can make it point at another resource.
    pub(crate) fn target(&self) -> Result<String> {
        let mut target = String::new();
        for segment in &self.path {
            if matches!(segment.as_str(), "" | "." | "..") || segment.contains(['/', '%']) {
                return Err(Error::invalid(format!(
                    "{segment:?} is not a valid name: a name may not be empty, \".\" or \"..\", \
                     nor contain \"/\" or \"%\""
                )));
            }
            target.push('/');
            target.extend(escape(segment));
        }
        for (index, (key, value)) in self.query.iter().enumerate() {
            target.extend([if index == 0 { "?" } else { "&" }, key, "="]);
            target.extend(escape(value));
        }
        Ok(target)
    }
}

/// Escapes a path segment or a query value. Colons stay, as in the RBAC name `system:basic-user`.
pub(crate) fn escape(text: &str) -> PercentEncode<'_> {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');
    utf8_percent_encode(text, RESERVED)
}

/// A reply with a 2xx status.
#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    pub body: Bytes,
}

impl Reply {
    pub fn json(&self) -> Result<Value> {
        self.parse()
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        parse(&self.body)
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        // A message about a wrong type quotes the value, which may be a Secret's.
        let cause = match error.is_data() {
            true => format!("unexpected content at column {}", error.column()),
            false => error.to_string(),
        };
        Error::invalid(format!("the server's reply is not the JSON of a Kubernetes API: {cause}"))
    })
}

#[cfg(test)]
mod tests {
    use percent_encoding::percent_decode_str;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn get(name: &str) -> Request {
        Request::new(Method::GET, vec!["roles".into(), name.into()])
    }

    #[test]
    fn rbac_names_keep_their_colons() {
        assert_eq!(get("system:basic-user").target().unwrap(), "/roles/system:basic-user");
    }

    #[test]
    fn names_that_would_leave_their_segment_are_refused() {
        for name in ["", ".", "..", "../secrets", "a/status", "%2e%2e"] {
            assert!(get(name).target().unwrap_err().to_string().contains("not a valid name"));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn names_and_values_arrive_as_text(name in "x[^/%]*", value in "(?s).*") {
            let uri: http::Uri = get(&name).query("q", &value).target().unwrap().parse().unwrap();
            let decode = |text: &str| percent_decode_str(text).decode_utf8().unwrap().into_owned();
            prop_assert_eq!(decode(uri.path()), format!("/roles/{name}"));
            let query = uri.query().unwrap();
            prop_assert!(!query.contains(['&', '+', ';']));
            prop_assert_eq!(decode(query), format!("q={value}"));
        }
    }
}
