//! JSONPath as `kubectl wait` takes it. That predates RFC 9535 and differs from it: braces, no `$`,
//! `\.` in a name, and names with `-` and `/`.

mod parse;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use serde_json::Value;

pub use crate::SyntaxError as Error;

/// One path. kubectl's `range` templates, unions and nested filters are refused.
///
/// ```
/// let path: kubewright_formats::jsonpath::JsonPath = "{.ports[?(@.port>80)].name}".parse()?;
/// let spec = serde_json::json!({"ports": [{"port": 80}, {"port": 443, "name": "https"}]});
/// assert_eq!(path.select(&spec), ["https"]);
/// # Ok::<(), kubewright_formats::jsonpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct JsonPath {
    text: String,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Key(String),
    /// Negative indexes count from the end.
    Index(i64),
    Slice(Option<i64>, Option<i64>),
    Children,
    /// The node itself and everything below it.
    Descendants,
    Filter(Vec<Step>, Option<Comparison>),
}

#[derive(Clone, Debug, PartialEq)]
struct Comparison {
    /// The outcomes that satisfy the operator, where `None` is "not comparable".
    accepted: &'static [Option<Ordering>],
    literal: Value,
}

impl JsonPath {
    pub fn select<'a>(&self, root: &'a Value) -> Vec<&'a Value> {
        select(&self.steps, root)
    }

    /// Splits `{.status.phase}=Running` at the `=` that follows the path, if there is one.
    pub fn with_value(text: &str) -> Result<(Self, Option<&str>), Error> {
        let (steps, rest) =
            parse::path(text).map_err(|cause| Error::new("JSONPath", text, cause))?;
        let path = Self { text: text[..text.len() - rest.len()].trim_start().into(), steps };
        let rest = rest.trim_start();
        match rest.strip_prefix("==").or(rest.strip_prefix('=')) {
            None if !rest.is_empty() => Err(Error::new("JSONPath", text, "text follows the path")),
            value => Ok((path, value)),
        }
    }
}

impl FromStr for JsonPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Self::with_value(text)? {
            (path, None) => Ok(path),
            _ => Err(Error::new("JSONPath", text, "expected a path alone, with no '=' after it")),
        }
    }
}

impl fmt::Display for JsonPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn select<'a>(steps: &[Step], root: &'a Value) -> Vec<&'a Value> {
    steps.iter().fold(vec![root], |nodes, step| {
        let mut found = Vec::new();
        // Each node is visited once, so repeated `..` cannot multiply the matches.
        let mut seen = HashSet::new();
        for node in nodes {
            let items = node.as_array().map_or(&[][..], Vec::as_slice);
            let length = items.len() as i64;
            let position = |index: i64| if index < 0 { index + length } else { index };
            match step {
                Step::Key(key) => found.extend(node.get(key)),
                Step::Index(index) => {
                    found.extend(
                        usize::try_from(position(*index)).ok().and_then(|at| items.get(at)),
                    );
                }
                Step::Slice(from, to) => {
                    let clamp = |index| position(index).clamp(0, length) as usize;
                    let range = from.map_or(0, clamp)..to.map_or(items.len(), clamp);
                    found.extend(items.get(range).unwrap_or_default());
                }
                Step::Children => found.extend(children(node)),
                Step::Descendants => descend(node, &mut seen, &mut found),
                Step::Filter(path, comparison) => found.extend(items.iter().filter(|item| {
                    let holds = |value| comparison.as_ref().is_none_or(|it| it.holds(value));
                    select(path, item).into_iter().any(holds)
                })),
            }
        }
        found
    })
}

fn children(node: &Value) -> impl Iterator<Item = &Value> {
    let values = node.as_object().into_iter().flat_map(|map| map.values());
    values.chain(node.as_array().into_iter().flatten())
}

fn descend<'a>(node: &'a Value, seen: &mut HashSet<*const Value>, found: &mut Vec<&'a Value>) {
    if seen.insert(node) {
        found.push(node);
        children(node).for_each(|child| descend(child, seen, found));
    }
}

impl Comparison {
    fn holds(&self, value: &Value) -> bool {
        self.accepted.contains(&match (value, &self.literal) {
            (Value::String(a), Value::String(b)) => Some(a.cmp(b)),
            (Value::Number(a), Value::Number(b)) => a.as_f64().partial_cmp(&b.as_f64()),
            (a, b) => (a == b).then_some(Ordering::Equal),
        })
    }
}
