//! A trace as a tree, and then what is wrong with it.

use anstyle::Style;
use kubewright_model::trace::{Link, Problem, State, Trace};

use super::line::{BOLD, CYAN, DIM, GREEN, Line, PLAIN, RED, YELLOW};

/// Past this many endpoints of a slice, the rest are counted. `-o json` has them all.
const MOST_LEAVES: usize = 10;

pub fn lines(trace: &Trace) -> Vec<Line> {
    let mut lines = Vec::new();
    for path in &trace.paths {
        draw(path, "", "", &mut lines);
        lines.push(Line::default());
    }
    for (label, style, problems) in
        [("warning", YELLOW, &trace.concerns), ("broken", RED, &trace.problems)]
    {
        for Problem { object, message, fix, .. } in problems {
            lines.push(Line::new(style.bold(), label).add(PLAIN, format!(": {object}: {message}")));
            lines.push(
                Line::new(CYAN.bold(), format!("{:>1$}", "fix", label.len()))
                    .add(PLAIN, format!(": {fix}")),
            );
        }
    }
    if trace.whole {
        lines.push(Line::new(GREEN, "The path is whole."));
    }
    lines
}

/// `branch` goes before this link, and `stem` before those below it.
fn draw(link: &Link, branch: &str, stem: &str, lines: &mut Vec<Line>) {
    let (mark, style) = mark(link.state);
    let namespace = link.namespace.as_ref().map(|it| format!("{it}/")).unwrap_or_default();
    let line =
        Line::new(DIM, branch).add(style, mark).add(PLAIN, format!(" {} {namespace}", link.kind));
    lines.push(line.add(BOLD, &link.name).add(DIM, format!("  {}", link.detail)));

    let mut shown: Vec<&Link> = link.children.iter().collect();
    if shown.len() > MOST_LEAVES && shown.iter().all(|child| child.children.is_empty()) {
        shown.sort_by_key(|child| child.state == State::Ok);
        shown.truncate(MOST_LEAVES);
    }
    let hidden = link.children.len() - shown.len();
    for (index, child) in shown.iter().enumerate() {
        let last = index + 1 == link.children.len();
        let (branch, below) = if last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        draw(child, &format!("{stem}{branch}"), &format!("{stem}{below}"), lines);
    }
    if hidden > 0 {
        lines.push(Line::new(DIM, format!("{stem}└─ and {hidden} more")));
    }
}

fn mark(state: State) -> (&'static str, Style) {
    match state {
        State::Ok => ("✓", GREEN),
        State::Warning => ("!", YELLOW),
        State::Broken => ("✗", RED),
    }
}
