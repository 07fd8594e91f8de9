//! One line of output. All text gets into one through [`Line::add`], which disarms it.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use kubewright_formats::text::is_printable;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

#[derive(Clone, Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn new(style: Style, text: impl Display) -> Self {
        Self::default().add(style, text)
    }

    pub fn add(mut self, style: Style, text: impl Display) -> Self {
        self.0.push((style, visible(&text.to_string())));
        self
    }

    pub fn render(&self, coloured: bool, out: &mut String) {
        for (style, text) in &self.0 {
            let style = if coloured && !text.is_empty() { *style } else { PLAIN };
            let _ = write!(out, "{style}{text}{style:#}");
        }
        out.push('\n');
    }
}

/// Spells out what would steer a terminal or forge a line. A tab can do neither.
pub fn visible(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    for c in text.chars() {
        if is_printable(c) || c == '\t' {
            visible.push(c)
        } else {
            visible.extend(c.escape_default())
        }
    }
    visible
}
