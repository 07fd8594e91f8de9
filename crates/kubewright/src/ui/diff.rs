//! A unified diff of two states of an object.

use std::time::Duration;

use kubewright_engine::Outcome;
use kubewright_formats::yaml;
use kubewright_model::Object;
use similar::{ChangeTag, TextDiff};

use super::line::{BOLD, CYAN, GREEN, Line, PLAIN, RED};

/// After this, the diff is still right but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn lines(outcome: &Outcome, fate: &str) -> Vec<Line> {
    let Some((before, after)) = outcome.masked_states() else { return Vec::new() };
    let object = &outcome.id;
    let [before, after] = [before, after].map(|mut state| {
        // A dry run makes these up anew each time.
        state.unset(&["metadata", "uid"]);
        state.unset(&["metadata", "creationTimestamp"]);
        if state.is_blank() { String::new() } else { yaml::to_string(&state) }
    });
    let mut lines = vec![
        Line::new(
            BOLD,
            format!("--- {object} ({})", if before.is_empty() { "absent" } else { "live" }),
        ),
        Line::new(BOLD, format!("+++ {object} ({fate})")),
    ];
    if before == after {
        lines.push(Line::new(CYAN, "Only the managers of its fields change."));
    }
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(&before, &after);
    for hunk in diff.unified_diff().iter_hunks() {
        lines.push(Line::new(CYAN, hunk.header()));
        lines.extend(hunk.iter_changes().map(|change| {
            let style = match change.tag() {
                ChangeTag::Delete => RED,
                ChangeTag::Insert => GREEN,
                ChangeTag::Equal => PLAIN,
            };
            Line::new(style, format!("{}{}", change.tag(), change.value().trim_end_matches('\n')))
        }));
    }
    lines
}
