//! The ways in which a server may write a secret that it repeats.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::json::{as_go_writes, as_python_writes};

/// A rejected patch is quoted, holds the last-applied annotation as a string, and that holds the secret.
const DEEPEST_QUOTING: usize = 3;
/// A secret's own lines are searched for too, unless they are as plain as `}` or `data:`.
const SHORTEST_LINE: usize = 16;

pub(super) fn of(secret: &str) -> BTreeSet<String> {
    let decoded =
        BASE64_STANDARD.decode(secret).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let mut forms = BTreeSet::from([BASE64_STANDARD.encode(secret)]);
    for plain in [Some(secret), decoded.as_deref()].into_iter().flatten() {
        let lines = plain.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE);
        for part in lines.chain([plain, plain.trim()]) {
            let by_python = unquoted(&as_python_writes(&part.into()));
            forms.extend([part.into(), as_go_quotes(part), by_python]);
        }
    }
    forms.extend(forms.iter().map(|form| on_one_line(form)).collect::<Vec<_>>());
    for _ in 0..DEEPEST_QUOTING {
        let quoted = forms
            .iter()
            .map(|form| Value::from(form.as_str()))
            .flat_map(|form| [form.to_string(), as_go_writes(&form)]);
        forms.extend(quoted.map(|json| unquoted(&json)).collect::<Vec<_>>());
    }
    forms.retain(|form| !form.trim().is_empty());
    forms
}

/// As Go's `%v` writes a large or small number.
pub(super) fn scientific(number: f64) -> Option<String> {
    let text = format!("{number:e}");
    let (mantissa, exponent) = text.split_once('e')?;
    Some(format!("{mantissa}e{:+03}", exponent.parse::<i32>().ok()?))
}

fn unquoted(json: &str) -> String {
    json[1..json.len() - 1].into()
}

/// As the client tidies a warning.
fn on_one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// As Go's `%q` writes it, less the quotes.
fn as_go_quotes(text: &str) -> String {
    // Rust escapes what Go does, but for a combining mark that follows nothing.
    let is_printable = |c: char| format!("a{c}").escape_debug().count() == 2;
    let mut quoted = String::with_capacity(text.len());
    for character in text.chars() {
        match (character, u32::from(character)) {
            ('"' | '\\', _) => quoted.extend(['\\', character]),
            (' '..='~', _) => quoted.push(character),
            (_, code @ 7..=13) => quoted.extend(['\\', b"abtnvfr"[code as usize - 7].into()]),
            (_, code @ ..0x80) => quoted += &format!("\\x{code:02x}"),
            _ if is_printable(character) => quoted.push(character),
            (_, code @ ..0x1_0000) => quoted += &format!("\\u{code:04x}"),
            (_, code) => quoted += &format!("\\U{code:08x}"),
        }
    }
    quoted
}
