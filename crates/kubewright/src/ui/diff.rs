//! A unified diff of two states of an object.

use std::time::Duration;

use kubewright_engine::Outcome;
use kubewright_formats::yaml;
use kubewright_model::Object;
use kubewright_model::plan::LAST_APPLIED;
use similar::{ChangeTag, TextDiff};

use super::line::{BOLD, CYAN, GREEN, Line, PLAIN, RED};

/// After this, the diff is still right but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

/// Empty if only bookkeeping would change.
pub fn lines(outcome: &Outcome, fate: &str) -> Vec<Line> {
    let Some((before, after)) = outcome.masked_states() else { return Vec::new() };
    let object = &outcome.id;
    let [before, after] = [before, after].map(|mut state| {
        // A dry run makes these up anew each time.
        state.unset(&["metadata", "uid"]);
        state.unset(&["metadata", "creationTimestamp"]);
        // Adopting an object from kubectl drops this, and changes nothing that anybody wrote.
        state.unset(&["metadata", "annotations", LAST_APPLIED]);
        if state["metadata"]["annotations"].is_blank() {
            state.unset(&["metadata", "annotations"]);
        }
        if state.is_blank() { String::new() } else { yaml::to_string(&state) }
    });
    if before == after {
        return Vec::new();
    }
    let mut lines = vec![
        Line::new(
            BOLD,
            format!("--- {object} ({})", if before.is_empty() { "absent" } else { "live" }),
        ),
        Line::new(BOLD, format!("+++ {object} ({fate})")),
    ];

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
