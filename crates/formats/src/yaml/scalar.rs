//! What an unquoted scalar means in each dialect.

use serde_json::{Number, Value};

use super::Dialect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plain {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
}

/// `None` for a string.
pub(super) fn resolve(text: &str, dialect: Dialect) -> Option<Plain> {
    let kubectl = dialect == Dialect::Kubectl;
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Plain::Null,
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Plain::Bool(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" => Plain::Bool(false),
        "off" | "Off" | "OFF" => Plain::Bool(false),
        "y" | "Y" if kubectl => Plain::Bool(true),
        "n" | "N" if kubectl => Plain::Bool(false),
        ".nan" | ".NaN" | ".NAN" => Plain::Float(f64::NAN),
        _ if !text.starts_with(|c| matches!(c, '0'..='9' | '+' | '-' | '.')) => return None,
        _ if matches!(split_sign(text).1, ".inf" | ".Inf" | ".INF") => Plain::Float(f64::INFINITY),
        _ if kubectl => return go_number(text),
        _ => return python_number(text),
    })
}

impl Plain {
    /// `None` for infinity and NaN, which JSON cannot hold.
    pub(super) fn value(self, dialect: Dialect) -> Option<Value> {
        match self {
            Self::Null => Some(Value::Null),
            Self::Bool(flag) => Some(flag.into()),
            Self::Integer(integer) => Some(integer.into()),
            Self::Float(float) => float_value(float, dialect),
        }
    }

    /// The text of this scalar as a map key.
    pub(super) fn key(self, dialect: Dialect) -> String {
        match (self, dialect) {
            (Self::Null, _) => "null".into(),
            (Self::Bool(flag), _) => flag.to_string(),
            (Self::Integer(integer), _) => integer.to_string(),
            (Self::Float(float), Dialect::Ansible) => {
                scientific(&format!("{float:e}"), 16).unwrap_or_else(|| format!("{float:?}"))
            }
            (Self::Float(float), Dialect::Kubectl) => {
                let single = float as f32;
                scientific(&format!("{single:e}"), 6).unwrap_or_else(|| single.to_string())
            }
        }
    }
}

/// kubectl sends a whole float without its fraction, so the server takes it for an integer.
pub(super) fn float_value(float: f64, dialect: Dialect) -> Option<Value> {
    if dialect == Dialect::Kubectl && float.fract() == 0.0 && float.abs() < i64::MAX as f64 {
        return Some((float as i64).into());
    }
    Number::from_f64(float).map(Value::Number)
}

/// C's `%g` notation for Rust's `{:e}` text, if the exponent calls for it.
fn scientific(text: &str, from_exponent: i32) -> Option<String> {
    let (mantissa, exponent) = text.split_once('e')?;
    let exponent: i32 = exponent.parse().ok()?;
    (!(-4..from_exponent).contains(&exponent)).then(|| format!("{mantissa}e{exponent:+03}"))
}

/// Go's literals: any prefixed integer, else any decimal float.
fn go_number(text: &str) -> Option<Plain> {
    // After a leading point, Go takes an underscore only between digits.
    let digit = |c: char| c.is_ascii_digit();
    let stray = |(at, _)| !(text[..at].ends_with(digit) && text[at + 1..].starts_with(digit));
    if text.starts_with('.') && text.match_indices('_').any(stray) {
        return None;
    }
    let bare = text.replace('_', "").to_ascii_lowercase();
    let (negative, digits) = split_sign(&bare);
    let (radix, digits) = radix_of(digits);
    match integer(negative, digits, radix) {
        Some(Plain::Float(huge)) if radix == 10 || huge.abs() > u64::MAX as f64 => None,
        other => other,
    }
    .or_else(|| bare.parse().ok().filter(|float: &f64| float.is_finite()).map(Plain::Float))
}

/// YAML 1.1's numbers as PyYAML reads them, and `0o644`.
fn python_number(text: &str) -> Option<Plain> {
    let (negative, unsigned) = split_sign(text);
    let (whole, fraction) = match unsigned.split_once('.') {
        Some((whole, fraction)) => (whole, Some(fraction)),
        None => (unsigned, None),
    };
    let starts_with_digit = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    if !starts_with_digit(text.strip_prefix('.').unwrap_or(unsigned)) {
        return None;
    }
    if whole.contains(':') {
        return sexagesimal(negative, whole, fraction);
    }
    let Some(fraction) = fraction else {
        let (radix, digits) = radix_of(whole);
        return integer(negative, &digits.replace('_', ""), radix);
    };
    let exponent = fraction.split_once(['e', 'E']).map(|(_, exponent)| exponent);
    let well_formed = whole.chars().all(|c| c.is_ascii_digit() || c == '_')
        && exponent.is_none_or(|it| it.starts_with(['+', '-']) && !it.contains('_'));
    text.replace('_', "").parse().ok().filter(|_| well_formed).map(Plain::Float)
}

/// Base 60, as in `1:30`.
fn sexagesimal(negative: bool, whole: &str, fraction: Option<&str>) -> Option<Plain> {
    let decimal = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == '_');
    let (first, rest) = whole.split_once(':')?;
    if !decimal(first) || !fraction.map_or(!first.starts_with('0'), decimal) {
        return None;
    }
    let mut total: i64 = first.replace('_', "").parse().ok()?;
    for part in rest.split(':') {
        if !matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']) {
            return None;
        }
        total = total.checked_mul(60)?.checked_add(part.parse().ok()?)?;
    }
    let Some(fraction) = fraction else {
        return Some(Plain::Integer(if negative { -total } else { total }));
    };
    let sign = if negative { "-" } else { "" };
    format!("{sign}{total}.{}", fraction.replace('_', "")).parse().ok().map(Plain::Float)
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn radix_of(digits: &str) -> (u32, &str) {
    match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'o', ..] => (8, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    }
}

/// An integer past 64 bits becomes a float, as it does in the server.
fn integer(negative: bool, digits: &str, radix: u32) -> Option<Plain> {
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return None;
    }
    let sign = if negative { -1 } else { 1 };
    let Ok(magnitude) = i128::from_str_radix(digits, radix) else {
        let magnitude: f64 = digits.parse().ok().filter(|_| radix == 10)?;
        return Some(Plain::Float(magnitude * sign as f64));
    };
    let signed = magnitude * sign;
    Some(i64::try_from(signed).map_or(Plain::Float(signed as f64), Plain::Integer))
}
