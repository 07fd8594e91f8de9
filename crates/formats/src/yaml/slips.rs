//! Slips that an editor does not show, or that YAML's own errors describe badly.

use super::Error;

const ODD_SPACE: &str = "a no-break space, as copied from a web page, is not a space to YAML";
const SLASH_COMMENT: &str = "JSON has no comments, and YAML's start with '#'";

/// A parser often stumbles a little after the slip.
const LINES_BEFORE: usize = 2;

/// Adds the likely reason for a syntax error.
pub(super) fn explain(mut error: Error, text: &str) -> Error {
    let first = error.line.saturating_sub(LINES_BEFORE + 1);
    let nearby = text.lines().enumerate().take(error.line).skip(first);
    let slips = nearby.filter_map(|(index, line)| {
        let slip = match line.trim_start() {
            _ if line.contains(is_odd_space) => ODD_SPACE,
            line if is_slash_comment(line) => SLASH_COMMENT,
            line if line.starts_with("```") => "remove the Markdown fence",
            line if line.starts_with("{{") || line.starts_with("{%") => "render the template first",
            _ => return None,
        };
        Some((index + 1, slip))
    });
    if let Some((line, slip)) = slips.last().filter(|(_, slip)| !error.cause.contains(slip)) {
        error.cause += &format!(" (see line {line}: {slip})");
    }
    error
}

/// An unquoted key that parses, but is not what its author sees.
pub(super) fn in_key(key: &str) -> Option<&'static str> {
    if key.starts_with(is_odd_space) {
        return Some(ODD_SPACE);
    }
    is_slash_comment(key).then_some(SLASH_COMMENT)
}

fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

fn is_slash_comment(text: &str) -> bool {
    text.starts_with("// ") || text.starts_with("/* ")
}
