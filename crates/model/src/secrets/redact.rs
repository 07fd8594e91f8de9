//! Removing known secrets from free text, such as a server's error that echoes them.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use serde_json::Value;

use super::mask::{MASK, borrowed, secret_paths};
use super::spellings;
use crate::{Object, scalar_text};

/// Shorter secrets are hidden only where they stand alone, or no message would stay readable.
const SHORTEST_BARE: usize = 4;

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
            scalar => {
                self.learn(&scalar_text(scalar).unwrap_or_default());
                self.learn(&scalar.as_f64().and_then(spellings::scientific).unwrap_or_default());
            }
        }
    }

    /// Learns the secrets of every object anywhere in `value`.
    pub fn learn_from(&mut self, value: &Value) {
        for path in secret_paths(value) {
            let secret = value.at(&borrowed(&path));
            self.learn_all(secret);
            // Without quotes, YAML reads a secret that is in braces as the keys of a map.
            secret.entries(&[]).for_each(|(key, _)| self.learn(key));
        }
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.learn_from(item)),
            Value::Object(map) => map.values().for_each(|item| self.learn_from(item)),
            _ => {}
        }
    }

    pub fn redact(&mut self, text: &str) -> String {
        let text = hide_echoed_objects(text);
        if self.searcher.is_none() {
            let spellings: BTreeSet<_> =
                self.secrets.iter().flat_map(|secret| spellings::of(secret)).collect();
            // The mask is searched for as well, so that a secret such as `hidden` leaves it whole.
            self.searcher =
                AhoCorasick::new(spellings.iter().map(String::as_str).chain([MASK])).ok();
        }
        let Some(searcher) = &self.searcher else { return MASK.into() };
        // Where two secrets overlap, hiding the first alone would leave most of the second.
        let mut found: Vec<_> =
            searcher.find_overlapping_iter(&text).map(|it| it.range()).collect();
        found.retain(|range| range.len() >= SHORTEST_BARE || stands_alone(&text, range));
        found.sort_by_key(|range| range.start);
        let (mut redacted, mut done) = (String::new(), 0);
        for range in found {
            if range.start >= done {
                redacted.extend([&text[done..range.start], MASK]);
            }
            done = done.max(range.end);
        }
        redacted + &text[done..]
    }
}

/// Whether it is no part of a longer word, name or number.
fn stands_alone(text: &str, range: &Range<usize>) -> bool {
    fn goes_on(mut beside: impl Iterator<Item = char>) -> bool {
        let next = beside.next();
        let next = if matches!(next, Some('.' | '-' | '_')) { beside.next() } else { next };
        next.is_some_and(char::is_alphanumeric)
    }
    !goes_on(text[..range.start].chars().rev()) && !goes_on(text[range.end..].chars())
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
