//! A stream of JSON values, which YAML's grammar does not cover.

use serde_json::{Deserializer, Value};

use super::{Dialect, Error, scalar};
use crate::limits::MAX_DEPTH;

/// Fails with `None` on deep nesting, which the YAML reader reports with its position.
pub(super) fn stream(text: &str, dialect: Dialect) -> Result<Vec<Value>, Option<Error>> {
    Deserializer::from_str(text)
        .into_iter()
        .map(|value| {
            let mut value = value.map_err(|error| syntax_error(&error))?;
            settle(&mut value, dialect, 0).ok_or(None)?;
            Ok(value)
        })
        .collect()
}

fn syntax_error(error: &serde_json::Error) -> Option<Error> {
    let message = error.to_string();
    let cause = message.split(" at line ").next().filter(|cause| !cause.contains("recursion"))?;
    let cause = format!("invalid JSON: {cause}");
    Some(Error { line: error.line(), column: error.column(), cause })
}

/// Checks the depth, and gives floats the dialect's form.
fn settle(value: &mut Value, dialect: Dialect, depth: usize) -> Option<()> {
    let child = |child| settle(child, dialect, depth + 1);
    match value {
        Value::Array(_) | Value::Object(_) if depth == MAX_DEPTH => None,
        Value::Array(items) => items.iter_mut().try_for_each(child),
        Value::Object(map) => map.values_mut().try_for_each(child),
        Value::Number(number) if number.is_f64() => {
            *value = scalar::float_value(number.as_f64()?, dialect)?;
            Some(())
        }
        _ => Some(()),
    }
}
