//! Text to steps. Each function takes what it reads off the front of `rest`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use serde_json::Value;

use super::{Comparison, Step};

type Result<T> = std::result::Result<T, &'static str>;

const OPERATORS: [(&str, &[Option<Ordering>]); 6] = [
    ("==", &[Some(Equal)]),
    ("!=", &[Some(Less), Some(Greater), None]),
    ("<=", &[Some(Less), Some(Equal)]),
    (">=", &[Some(Greater), Some(Equal)]),
    ("<", &[Some(Less)]),
    (">", &[Some(Greater)]),
];

/// The path at the start of `text`, and what follows it.
pub(super) fn path(mut text: &str) -> Result<(Vec<Step>, &str)> {
    let rest = &mut text;
    let braced = take(rest, "{");
    take(rest, "$");
    let mut steps = Vec::from_iter(name(rest));
    steps.extend(further_steps(rest, true)?);
    if steps.is_empty() {
        return Err("expected a path, such as {.status.phase}");
    }
    if braced && !take(rest, "}") {
        return Err("expected '}' after one path");
    }
    Ok((steps, rest))
}

fn further_steps(rest: &mut &str, may_filter: bool) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    loop {
        if take(rest, "[") {
            steps.push(bracket(rest, may_filter)?);
            continue;
        } else if take(rest, "..") {
            steps.push(Step::Descendants);
        } else if !take(rest, ".") {
            return Ok(steps);
        }
        if !rest.starts_with('[') {
            steps.push(name(rest).ok_or("expected a name after '.'")?);
        }
    }
}

fn name(rest: &mut &str) -> Option<Step> {
    let mut name = String::new();
    let mut chars = rest.chars();
    while let Some(c) = chars.next().filter(|&c| !c.is_whitespace() && !".,[]{}()=!<>".contains(c))
    {
        name.push(if c == '\\' { chars.next()? } else { c });
        *rest = chars.as_str();
    }
    (!name.is_empty()).then(|| if name == "*" { Step::Children } else { Step::Key(name) })
}

fn bracket(rest: &mut &str, may_filter: bool) -> Result<Step> {
    let step = if take(rest, "*") {
        Step::Children
    } else if take(rest, "?") {
        if !may_filter {
            return Err("a filter cannot hold another");
        }
        filter(rest)?
    } else if let Some(key) = quoted(rest)? {
        Step::Key(key)
    } else {
        let from = token(rest);
        let index = |text: &str| {
            text.parse().map_err(|_| "expected an index, '*', a quoted key or a filter")
        };
        let bound = |text: &str| (!text.is_empty()).then(|| index(text)).transpose();
        match take(rest, ":") {
            true => Step::Slice(bound(from)?, bound(token(rest))?),
            false => Step::Index(index(from)?),
        }
    };
    take(rest, "]").then_some(step).ok_or("expected ']'")
}

fn filter(rest: &mut &str) -> Result<Step> {
    const FORM: &str = "expected a filter such as [?(@.type==\"Ready\")]";
    if !(take(rest, "(") && take(rest, "@")) {
        return Err(FORM);
    }
    let path = further_steps(rest, false)?;
    let comparison = match OPERATORS.iter().find(|(operator, _)| take(rest, operator)) {
        Some(&(_, accepted)) => Some(Comparison { accepted, literal: literal(rest)? }),
        None => None,
    };
    take(rest, ")").then_some(Step::Filter(path, comparison)).ok_or(FORM)
}

fn literal(rest: &mut &str) -> Result<Value> {
    match quoted(rest)? {
        Some(text) => Ok(text.into()),
        None => token(rest).parse().map_err(|_| "quote the text that a filter compares with"),
    }
}

fn quoted(rest: &mut &str) -> Result<Option<String>> {
    let mut chars = rest.trim_start().chars();
    let Some(quote @ ('"' | '\'')) = chars.next() else { return Ok(None) };
    let mut text = String::new();
    while let Some(c) = chars.next() {
        if c == quote {
            *rest = chars.as_str();
            return Ok(Some(text));
        }
        text.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    Err("a quote is not closed")
}

/// A number or a keyword.
fn token<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    *rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c));
    &text[..text.len() - rest.len()]
}

fn take(rest: &mut &str, prefix: &str) -> bool {
    rest.trim_start().strip_prefix(prefix).map(|after| *rest = after).is_some()
}
