//! What a name or a selector that finds nothing may have meant.

use serde_json::Value;
use strsim::normalized_damerau_levenshtein as likeness;

use crate::Object;

pub(super) fn name<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    best(names, |name| likeness(wanted, name), 0.5)
}

/// The Pod whose labels come closest to the selector, and those labels as a selector.
pub(super) fn labels<'a>(selector: &Value, pods: &[&'a Value]) -> Option<(&'a Value, String)> {
    let selector = selector.as_object()?;
    let closest = |pod: &'a Value| {
        selector.iter().filter_map(move |(key, value)| {
            // A value may differ widely, but a key only by a slip.
            let score = |(own_key, own): &(&String, &Value)| match likeness(key, own_key) {
                _ if key == *own_key => 1.0 + likeness(value.text(&[]), own.text(&[])),
                keys if value == *own => 1.0 + keys,
                _ => 0.0,
            };
            let label = best(pod.labels().as_object()?.iter(), score, 1.0)?;
            Some((score(&label), label))
        })
    };
    let pod = best(pods.iter().copied(), |pod| closest(pod).map(|(score, _)| score).sum(), 1.0)?;
    let labels: Vec<_> =
        closest(pod).map(|(_, (key, value))| format!("{key}={}", value.text(&[]))).collect();
    Some((pod, labels.join(",")))
}

/// The first candidate with the highest score, if that is at least `least`.
fn best<T>(
    candidates: impl Iterator<Item = T>,
    score: impl Fn(&T) -> f64,
    least: f64,
) -> Option<T> {
    let scored = candidates.map(|it| (score(&it), it)).filter(|(score, _)| *score >= least);
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}
