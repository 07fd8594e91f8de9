//! Bytes to text.

use std::borrow::Cow;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: not UTF-8 or UTF-16 text; save the file as UTF-8")]
pub struct Error {
    line: usize,
}

/// Decodes UTF-8, or UTF-16 with a byte order mark, and drops the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        return Err(Error { line: line.count() + 1 });
    }
    Ok(text)
}

/// Not a control character, a line break, a byte order mark or a change of writing direction.
pub fn is_printable(c: char) -> bool {
    let steers = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !(c.is_control() || steers || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
}

/// The same JSON, with what is not printable escaped. JSON itself escapes only the first 32 control
/// characters, and a terminal or a YAML parser acts on the others.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match is_printable(c) || c == '\n' {
            true => escaped.push(c),
            false => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
        }
    }
    escaped
}
