//! Reads what a server says beside the content: errors, warnings and when to come back.

use std::time::{Duration, SystemTime};

use http::header::{CONTENT_TYPE, RETRY_AFTER, WARNING};
use http::{HeaderMap, StatusCode};
use serde_json::Value;

use crate::{ApiError, Error};

const EXCERPT_CHARS: usize = 300;

/// The error for a reply that is not a success, or that is a web page.
pub fn refusal(server: &str, status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Error {
    let code = status.as_u16();
    if let Ok(object) = serde_json::from_slice::<Value>(body)
        && object["kind"] == "Status"
    {
        let field = |key: &str| object[key].as_str().unwrap_or_default().to_owned();
        return ApiError {
            code,
            reason: field("reason"),
            message: field("message"),
            status: object,
        }
        .into();
    }
    let text = String::from_utf8_lossy(body);
    let is_page = is_html(headers) || text.trim_start().starts_with('<');
    let message =
        match excerpt(&if is_page { visible_text(&text) } else { text.into() }, EXCERPT_CHARS) {
            said if is_page => format!("{server} answered with a web page that says {said:?}"),
            said if said.is_empty() => format!("{server} answered with an empty reply"),
            said => format!("{server} answered {said:?}"),
        };
    let error = Error::from(ApiError { code, reason: String::new(), message, status: Value::Null });
    if !is_page {
        return error;
    }
    // Some other server's 404 must never pass for "the object does not exist".
    let error =
        if error.is_transient() || code == 401 { error } else { Error::invalid(error.cause()) };
    error.with_hint("It comes from a load balancer, a proxy or a web server, not from Kubernetes.")
}

pub fn is_html(headers: &HeaderMap) -> bool {
    headers.get(CONTENT_TYPE).is_some_and(|value| value.as_bytes().starts_with(b"text/html"))
}

/// Foreign text as one short line that is safe to print.
pub fn excerpt(text: &str, limit: usize) -> String {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty());
    let mut characters = words.flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let mut line: String = characters.by_ref().take(limit).collect();
    if let Some(next) = characters.next() {
        // A token that is cut short could no longer be recognised and hidden.
        if next != ' ' {
            line.truncate(line.rfind([' ', '"']).map_or(0, |at| at + 1));
        }
        line.push_str("...");
    }
    line
}

/// The words of a page, without its tags, styles and scripts.
fn visible_text(page: &str) -> String {
    let mut pieces: Vec<&str> = Vec::new();
    for (tag, text) in page.split('<').map(|piece| piece.split_once('>').unwrap_or(("", piece))) {
        let name = tag.split_whitespace().next().unwrap_or_default();
        let hidden = ["style", "script"].iter().any(|hidden| name.eq_ignore_ascii_case(hidden));
        // The heading often repeats the title.
        if !hidden && !text.trim().is_empty() && pieces.last() != Some(&text.trim()) {
            pieces.push(text.trim());
        }
    }
    pieces.join(" ")
}

/// The texts of `Warning: 299 - "text"` headers. A proxy may have joined several with commas.
pub fn warnings(headers: &HeaderMap) -> Vec<String> {
    let mut warnings = Vec::new();
    for header in headers.get_all(WARNING) {
        let header = String::from_utf8_lossy(header.as_bytes());
        let mut rest = header.chars();
        while let Some((prefix, quoted)) = rest.as_str().split_once('"') {
            rest = quoted.chars();
            let mut text = String::new();
            while let Some(character) = rest.next().filter(|character| *character != '"') {
                text.extend(if character == '\\' { rest.next() } else { Some(character) });
            }
            // Other codes come from caches, and a date may follow the text.
            if prefix.trim_start_matches([',', ' ']).starts_with("299 ") {
                warnings.push(excerpt(&text, usize::MAX));
            }
        }
    }
    warnings
}

pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    text.parse().map(Duration::from_secs).ok().or_else(|| {
        let date = httpdate::parse_http_date(text).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use http::{HeaderName, HeaderValue};

    use super::*;

    fn header(name: HeaderName, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(name, HeaderValue::from_str(value).unwrap())])
    }

    #[test]
    fn a_page_is_reduced_to_its_words() {
        let page = b"<html><title>Bad Gateway</title><style>h1 {color: red}</style>\n\
                     <h1>Bad Gateway</h1><p>no \x1b healthy upstream</p></html>";
        let error = refusal("lb", StatusCode::BAD_GATEWAY, &HeaderMap::new(), page);
        assert_eq!(
            error.cause(),
            "lb answered with a web page that says \"Bad Gateway no healthy upstream\" (502 Bad Gateway)"
        );
        assert!(error.is_transient());
    }

    #[test]
    fn a_page_cannot_say_that_something_is_missing() {
        let code = |body| refusal("s", StatusCode::NOT_FOUND, &HeaderMap::new(), body).code();
        assert_eq!(code(b"404 page not found\n"), Some(404));
        assert_eq!(code(b"<h1>Not Found</h1>"), None);
    }

    #[test]
    fn joined_warnings_are_split_and_unquoted() {
        let value = r#"299 - "unknown field \"a, b\"", 110 cache "stale" "a date", 299 - "x\\y""#;
        assert_eq!(warnings(&header(WARNING, value)), [r#"unknown field "a, b""#, r"x\y"]);
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let parse = |value| retry_after(&header(RETRY_AFTER, value));
        assert_eq!(parse("3"), Some(Duration::from_secs(3)));
        assert_eq!(parse("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert_eq!(parse("soon"), None);
    }
}
