//! Kubernetes' quantities, such as `0.5`, `500m` and `1.5Gi`.

use serde_json::Value;

const DECIMAL: [&str; 8] = ["m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// What the server would store for this quantity, or `None` in any doubt: with a sign or an
/// exponent, or with a precision or size that the server rounds.
///
/// ```
/// use kubewright_formats::quantity::canonical;
///
/// assert_eq!(canonical(&0.5.into()).as_deref(), Some("500m"));
/// assert_eq!(canonical(&"1.5Gi".into()).as_deref(), Some("1536Mi"));
/// ```
pub fn canonical(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => return None,
    };
    let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction}");
    // The server keeps some of these spellings as they are: `01`, `1.` and `1.234`.
    let may_be_kept = (whole.len() > 1 && whole.starts_with('0'))
        || (number.contains('.') && fraction.len() % 3 == 0);
    if may_be_kept || digits.len() > 18 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (units, base) = match DECIMAL.contains(&suffix) {
        true => (&DECIMAL[..], 1000_u128),
        false => (&BINARY[..], 1024),
    };
    let power = units.iter().position(|unit| *unit == suffix)?;
    let scaled = digits.parse::<u128>().ok()?.checked_mul(base.pow(power as u32))?;
    let divisor = 10_u128.pow(fraction.len() as u32);
    let mut amount = scaled / divisor;
    if scaled % divisor != 0 || amount > i64::MAX as u128 {
        return None;
    }
    if amount == 0 {
        return Some("0".into());
    }
    let mut unit = 0;
    while amount.is_multiple_of(base) {
        amount /= base;
        unit += 1;
    }
    // With no binary unit left, the text is read back as a decimal quantity and may change again.
    (base == 1000 || unit > 0).then(|| format!("{amount}{}", units[unit]))
}
