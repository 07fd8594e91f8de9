//! Label selectors, in Kubernetes' grammar.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

pub use crate::SyntaxError as Error;

/// Requirements that must all hold. With none, it matches everything.
///
/// ```
/// let selector: kubewright_formats::selector::Selector = "tier in (web, api), !canary".parse()?;
/// assert!(selector.matches(&serde_json::json!({"tier": "web"})));
/// # Ok::<(), kubewright_formats::selector::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq)]
struct Requirement {
    key: String,
    test: Test,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Exists,
    Absent,
    In(Vec<String>),
    NotIn(Vec<String>),
    Above(i64),
    Below(i64),
}

impl Selector {
    /// From a workload's `spec.selector`: `matchLabels` and `matchExpressions`.
    pub fn from_label_selector(selector: &Value) -> Result<Self, Error> {
        let labels = selector["matchLabels"].as_object().into_iter().flatten();
        let labels =
            labels.map(|(key, value)| Requirement::new(key, Test::In(vec![text_of(value)])));
        let expressions = selector["matchExpressions"].as_array().into_iter().flatten();
        let requirements = labels.chain(expressions.map(Requirement::from_expression));
        let invalid = |cause| Error::new("label selector", &selector.to_string(), cause);
        requirements.collect::<Result<_, _>>().map(Self).map_err(invalid)
    }

    /// Whether a `metadata.labels` map, or null for none, meets every requirement.
    pub fn matches(&self, labels: &Value) -> bool {
        self.0.iter().all(|Requirement { key, test }| {
            let value = labels.get(key).filter(|value| !value.is_null()).map(text_of);
            let number = || value.as_ref()?.parse::<i64>().ok();
            match test {
                Test::Exists => value.is_some(),
                Test::Absent => value.is_none(),
                Test::In(values) => value.is_some_and(|value| values.contains(&value)),
                Test::NotIn(values) => value.is_none_or(|value| !values.contains(&value)),
                Test::Above(bound) => number().is_some_and(|number| number > *bound),
                Test::Below(bound) => number().is_some_and(|number| number < *bound),
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let parts = text.split(|c| {
            in_set = c == '(' || (in_set && c != ')');
            c == ',' && !in_set
        });
        let requirements = parts.map(Requirement::parse).collect::<Result<_, _>>();
        requirements.map(Self).map_err(|cause| Error::new("label selector", text, cause))
    }
}

impl Requirement {
    fn new(key: &str, test: Test) -> Result<Self, String> {
        let (prefix, name) = key.split_once('/').map_or((None, key), |(a, b)| (Some(a), b));
        if name.is_empty() || !is_label_value(name) || !prefix.is_none_or(is_subdomain) {
            return Err(format!("{key:.80?} is not a label key"));
        }
        if let Test::In(values) | Test::NotIn(values) = &test
            && let Some(value) = values.iter().find(|value| !is_label_value(value))
        {
            return Err(format!("{value:.80?} is not a label value"));
        }
        Ok(Self { key: key.into(), test })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Some(key) = text.strip_prefix('!') {
            return Self::new(key.trim(), Test::Absent);
        }
        let key_end = text.find(|c: char| c.is_whitespace() || "=!<>()".contains(c));
        let (key, rest) = text.split_at(key_end.unwrap_or(text.len()));
        let after = |operator| rest.trim().strip_prefix(operator).map(str::trim);
        let bound = |text: &str| {
            let number = text.parse().ok().filter(|_| is_label_value(text));
            number.ok_or("'<' and '>' take a whole number")
        };
        let test = if rest.is_empty() {
            Test::Exists
        } else if let Some(value) = after("==").or(after("=")) {
            Test::In(vec![value.into()])
        } else if let Some(value) = after("!=") {
            Test::NotIn(vec![value.into()])
        } else if let Some(set) = after("in") {
            Test::In(values_of(set)?)
        } else if let Some(set) = after("notin") {
            Test::NotIn(values_of(set)?)
        } else if let Some(number) = after(">") {
            Test::Above(bound(number)?)
        } else if let Some(number) = after("<") {
            Test::Below(bound(number)?)
        } else {
            return Err("expected =, !=, in, notin or a comma after the key".into());
        };
        Self::new(key, test)
    }

    fn from_expression(expression: &Value) -> Result<Self, String> {
        let values: Vec<_> =
            expression["values"].as_array().into_iter().flatten().map(text_of).collect();
        let test = match (expression["operator"].as_str(), values.is_empty()) {
            (Some("In"), false) => Test::In(values),
            (Some("NotIn"), false) => Test::NotIn(values),
            (Some("Exists"), true) => Test::Exists,
            (Some("DoesNotExist"), true) => Test::Absent,
            _ => return Err("expected In or NotIn with values, or Exists or DoesNotExist".into()),
        };
        Self::new(expression["key"].as_str().unwrap_or_default(), test)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, Requirement { key, test }) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match test {
                Test::Exists => write!(f, "{key}"),
                Test::Absent => write!(f, "!{key}"),
                Test::In(values) if values.len() == 1 => write!(f, "{key}={}", values[0]),
                Test::NotIn(values) if values.len() == 1 => write!(f, "{key}!={}", values[0]),
                Test::In(values) => write!(f, "{key} in ({})", values.join(",")),
                Test::NotIn(values) => write!(f, "{key} notin ({})", values.join(",")),
                Test::Above(bound) => write!(f, "{key}>{bound}"),
                Test::Below(bound) => write!(f, "{key}<{bound}"),
            }?;
        }
        Ok(())
    }
}

fn values_of(set: &str) -> Result<Vec<String>, &'static str> {
    let inner = set.strip_prefix('(').and_then(|set| set.strip_suffix(')'));
    let inner = inner.ok_or("in and notin take values in parentheses, as in (a,b)")?;
    Ok(inner.split(',').map(|value| value.trim().into()).collect())
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn is_label_value(text: &str) -> bool {
    text.len() <= 63 && is_word(text, |c| c.is_ascii_alphanumeric(), "-_.")
}

fn is_subdomain(text: &str) -> bool {
    let lower = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    text.len() <= 253 && text.split('.').all(|part| !part.is_empty() && is_word(part, lower, "-"))
}

/// Made of `letter`s, with `inner` characters anywhere but at the ends.
fn is_word(text: &str, letter: impl Fn(char) -> bool, inner: &str) -> bool {
    let is_inner = |c| inner.contains(c);
    text.trim_matches(is_inner) == text && text.chars().all(|c| letter(c) || is_inner(c))
}
