//! Values to YAML in kubectl's layout, quoted wherever either dialect would misread them.

use std::fmt::Write;

use serde_json::Value;

use super::{Dialect, scalar};
use crate::text::is_printable;

/// YAML allows an implicit key 1,024 characters.
const MAX_IMPLICIT_KEY: usize = 1000;

/// One document, which reads back as the same value in both dialects.
pub fn to_string(value: &Value) -> String {
    let mut out = String::new();
    node(&mut out, value, 0);
    out
}

/// Writes `value` where the cursor is, with its further lines at `indent`.
fn node(out: &mut String, value: &Value, indent: usize) {
    match value {
        Value::Object(map) if !map.is_empty() => {
            for (index, (key, value)) in map.iter().enumerate() {
                pad(out, if index == 0 { 0 } else { indent });
                entry(out, key, value, indent);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                pad(out, if index == 0 { 0 } else { indent });
                out.push_str("- ");
                node(out, item, indent + 2);
            }
        }
        Value::String(text) if indent > 0 && fits_a_block(text) => block(out, text, indent),
        Value::String(text) => {
            string(out, text);
            out.push('\n');
        }
        other => {
            let text = other.to_string();
            // PyYAML takes an exponent for a number only after a point, and with a sign.
            let _ = match text.split_once('e').filter(|_| other.is_f64()) {
                Some((mantissa, exponent)) => {
                    let point = if mantissa.contains('.') { "" } else { ".0" };
                    let sign = if exponent.starts_with(['+', '-']) { "" } else { "+" };
                    writeln!(out, "{mantissa}{point}e{sign}{exponent}")
                }
                None => writeln!(out, "{text}"),
            };
        }
    }
}

fn entry(out: &mut String, key: &str, value: &Value, indent: usize) {
    let start = out.len();
    string(out, key);
    if out.len() - start > MAX_IMPLICIT_KEY {
        out.insert_str(start, "? ");
        out.push('\n');
        pad(out, indent);
    }
    let below = match value {
        Value::Object(map) if !map.is_empty() => Some(indent + 2),
        Value::Array(items) if !items.is_empty() => Some(indent),
        _ => None,
    };
    out.push_str(if below.is_some() { ":\n" } else { ": " });
    pad(out, below.unwrap_or(0));
    node(out, value, below.unwrap_or(indent + 2));
}

fn pad(out: &mut String, width: usize) {
    out.extend(std::iter::repeat_n(' ', width));
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| !line.ends_with([' ', '\t']))
        && text.chars().all(|c| matches!(c, '\n' | '\t') || is_printable(c))
}

fn block(out: &mut String, text: &str, indent: usize) {
    out.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
    for line in text.lines() {
        pad(out, if line.is_empty() { 0 } else { indent });
        out.push_str(line);
        out.push('\n');
    }
}

fn string(out: &mut String, text: &str) {
    if can_be_plain(text) {
        return out.push_str(text);
    }
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if is_printable(c) => out.push(c),
            _ => out.push_str(&format!("\\u{:04X}", u32::from(c))),
        }
    }
    out.push('"');
}

fn can_be_plain(text: &str) -> bool {
    let is_flag =
        text.starts_with('-') && text.trim_start_matches('-').starts_with(char::is_alphabetic);
    // Other readers take some of these for dates, or for numbers past 64 bits.
    let is_doubtful = text.starts_with(|c: char| c.is_ascii_digit())
        && (text.contains(':') || text.starts_with("0x") || text.get(4..5) == Some("-"));
    (text.starts_with(|c: char| c.is_alphanumeric() || "/_$(".contains(c)) || is_flag)
        && !is_doubtful
        && !text.starts_with("---")
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && text.chars().all(is_printable)
        && [Dialect::Ansible, Dialect::Kubectl]
            .iter()
            .all(|&it| scalar::resolve(text, it).is_none())
}
