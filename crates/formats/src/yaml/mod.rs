//! YAML and JSON streams to values, and values to YAML.

mod compose;
mod emit;
mod json;
mod scalar;
mod slips;
mod tags;

use std::borrow::Cow;

use serde_json::Value;

pub use emit::to_string;

/// Whose reading of unquoted scalars to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// PyYAML's: `y`, `1e3` and `089` are strings, and `1:30` is 90.
    Ansible,
    /// kubectl's: `y` is true, `1e3` is 1000, `089` is 89, and `1:30` is a string.
    Kubectl,
}

/// Where and why a text is malformed. It never quotes the text, which may hold secrets.
#[derive(Debug, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct Error {
    pub line: usize,
    pub column: usize,
    cause: String,
}

/// Reads every document of a YAML or JSON file, and skips the empty ones.
///
/// ```
/// use kubewright_formats::yaml::{Dialect, documents};
///
/// let read = documents("mode: 0644\n---\n# nothing\n", Dialect::Kubectl)?;
/// assert_eq!(read, [serde_json::json!({"mode": 420})]);
/// # Ok::<(), kubewright_formats::yaml::Error>(())
/// ```
pub fn documents(text: &str, dialect: Dialect) -> Result<Vec<Value>, Error> {
    read(text, dialect, LastLine::Ended)
}

/// Reads text that a task gave inline. Unlike in a file, a block scalar on the last line gains no
/// line break: `lookup('file')` strips it, and the objects of existing playbooks do not have it.
pub fn inline_documents(text: &str) -> Result<Vec<Value>, Error> {
    read(text, Dialect::Ansible, LastLine::AsGiven)
}

#[derive(Clone, Copy, PartialEq)]
enum LastLine {
    Ended,
    AsGiven,
}

fn read(text: &str, dialect: Dialect, last_line: LastLine) -> Result<Vec<Value>, Error> {
    let text = &*without_byte_order_marks(text);
    let yaml = || compose::stream(text, dialect, last_line);
    let mut documents = if text.trim_start().starts_with(['{', '[']) {
        // This may be YAML's flow style too. The reader that got further knows the real fault.
        json::stream(text, dialect).or_else(|as_json| {
            yaml().map_err(|as_yaml| match as_json {
                Some(as_json) if as_json.position() > as_yaml.position() => as_json,
                _ => as_yaml,
            })
        })
    } else {
        yaml()
    }
    .map_err(|error| slips::explain(error, text))?;
    documents.retain(|document| !document.is_null());
    Ok(documents)
}

/// Files that were joined with `cat` keep theirs, at the start of a line.
fn without_byte_order_marks(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains("\n\u{feff}") { text.replace("\n\u{feff}", "\n").into() } else { text.into() }
}

impl Error {
    fn position(&self) -> (usize, usize) {
        (self.line, self.column)
    }
}
