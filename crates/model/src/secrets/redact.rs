//! Removing known secrets from free text, such as a server's error that echoes them.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, MatchKind};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::mask::{MASK, borrowed, secret_paths};
use crate::json::as_go_writes;
use crate::{Object, scalar_text};

/// Shorter secrets are hidden only where they stand in quotes, or no message would stay readable.
const SHORTEST_BARE: usize = 4;
/// A rejected patch is quoted, holds the last-applied annotation as a string, and that holds the secret.
const DEEPEST_QUOTING: usize = 3;
/// A secret's own lines are searched for too, unless they are as plain as `}` or `data:`.
const SHORTEST_LINE: usize = 16;

/// Has no `Debug`, so that it cannot be printed.
#[derive(Default)]
pub struct Redactor {
    secrets: BTreeSet<String>,
    /// Built on first use: most runs have nothing to say.
    searcher: Option<AhoCorasick>,
}

impl Redactor {
    pub fn learn(&mut self, secret: &str) {
        if !secret.trim().is_empty() && self.secrets.insert(secret.into()) {
            self.searcher = None;
        }
    }

    /// Learns every scalar in `value`.
    pub fn learn_all(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.learn_all(item)),
            Value::Object(map) => map.values().for_each(|item| self.learn_all(item)),
            scalar => self.learn(&scalar_text(scalar).unwrap_or_default()),
        }
    }

    /// Learns the secrets that an object holds.
    pub fn learn_from(&mut self, object: &Value) {
        for path in secret_paths(object) {
            self.learn_all(object.at(&borrowed(&path)));
        }
    }

    pub fn redact(&mut self, text: &str) -> String {
        let text = hide_echoed_objects(text);
        if self.searcher.is_none() {
            let spellings: BTreeSet<_> =
                self.secrets.iter().flat_map(|secret| spellings(secret)).collect();
            // The mask is searched for as well, so that a secret such as `hidden` leaves it whole.
            let patterns = spellings.iter().map(String::as_str).chain([MASK]);
            self.searcher =
                AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(patterns).ok();
        }
        let Some(searcher) = &self.searcher else { return MASK.into() };
        let mut redacted = String::new();
        searcher.replace_all_with(&text, &mut redacted, |_, _, out| {
            out.push_str(MASK);
            true
        });
        redacted
    }
}

/// Each way in which a server may write a secret.
fn spellings(secret: &str) -> Vec<String> {
    let decoded =
        BASE64_STANDARD.decode(secret).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let mut forms = vec![BASE64_STANDARD.encode(secret)];
    for plain in [Some(secret), decoded.as_deref()].into_iter().flatten() {
        forms.extend([plain, plain.trim()].map(String::from));
        forms.extend(
            plain
                .lines()
                .map(str::trim)
                .filter(|line| line.len() >= SHORTEST_LINE)
                .map(String::from),
        );
    }
    forms.retain(|form| !form.is_empty());
    for form in forms.iter_mut().filter(|form| form.len() < SHORTEST_BARE) {
        *form = format!("\"{form}\"");
    }
    let mut all = BTreeSet::from_iter(forms);
    for _ in 0..DEEPEST_QUOTING {
        let quoted = all
            .iter()
            .map(|form| Value::from(form.as_str()))
            .flat_map(|form| [form.to_string(), as_go_writes(&form)]);
        all.extend(quoted.map(|json| json[1..json.len() - 1].to_string()).collect::<Vec<_>>());
    }
    all.into_iter().collect()
}

/// A server that cannot decode a patch quotes the whole patched object, which may hold secrets that we never saw.
fn hide_echoed_objects(text: &str) -> String {
    const INTRO: &str = "Invalid value: \"";
    let mut parts = text.split(INTRO);
    let mut hidden = parts.next().unwrap_or_default().to_string();
    for part in parts {
        hidden.push_str(INTRO);
        if part.starts_with("{\\\"") || part.starts_with("map[") {
            hidden.push_str(MASK);
            hidden.push_str(&part[closing_quote(part)..]);
        } else {
            hidden.push_str(part);
        }
    }
    hidden
}

fn closing_quote(quoted: &str) -> usize {
    let mut escaped = false;
    let ends = |byte| {
        let ends = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    };
    quoted.bytes().position(ends).unwrap_or(quoted.len())
}
