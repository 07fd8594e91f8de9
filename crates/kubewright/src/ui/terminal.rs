//! Standard output and standard error, and the progress bar that shares them.

use std::cell::RefCell;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use kubewright_engine::{Error, Result};

use super::line::{Line, PLAIN, RED, YELLOW};

pub struct Terminal {
    out_is_coloured: bool,
    err_is_coloured: bool,
    bar: RefCell<Option<ProgressBar>>,
    write_error: RefCell<Option<io::Error>>,
}

impl Terminal {
    pub fn new() -> Self {
        Self {
            out_is_coloured: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            err_is_coloured: AutoStream::choice(&io::stderr()) != ColorChoice::Never,
            bar: RefCell::default(),
            write_error: RefCell::default(),
        }
    }

    pub fn print(&self, lines: impl IntoIterator<Item = Line>) {
        self.data(render(lines, self.out_is_coloured).as_bytes());
    }

    /// For text that its own format has escaped. When the reader goes away, as `head` does, the
    /// command still finishes its work.
    pub fn data(&self, bytes: &[u8]) {
        let written =
            self.past_bar(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()));
        if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            self.write_error.replace(Some(error));
        }
    }

    /// Lines for standard error.
    pub fn aside(&self, lines: impl IntoIterator<Item = Line>) {
        let text = render(lines, self.err_is_coloured);
        let _ = self.past_bar(|| io::stderr().write_all(text.as_bytes()));
    }

    pub fn warning(&self, message: &str) {
        self.labelled(Line::new(YELLOW.bold(), "warning"), message, &[]);
    }

    pub fn error(&self, message: &str, clues: &[String]) {
        self.labelled(Line::new(RED.bold(), "error"), message, clues);
    }

    /// Further lines are indented, so none can pass for one of ours.
    fn labelled(&self, label: Line, message: &str, clues: &[String]) {
        let mut lines = message.lines().chain(clues.iter().flat_map(|clue| clue.lines()));
        let first = label.add(PLAIN, format!(": {}", lines.next().unwrap_or_default()));
        self.aside(
            [first].into_iter().chain(lines.map(|line| Line::new(PLAIN, format!("  {line}")))),
        );
    }

    /// Fails if output was lost, as on a full disk.
    pub fn check(&self) -> Result<()> {
        let lost = self.write_error.take();
        lost.map_or(Ok(()), |cause| {
            Err(Error::invalid(format!("cannot write the output: {cause}")))
        })
    }

    /// Draws a bar, if standard error is a terminal.
    pub fn progress(&self, activity: &'static str, done: usize, total: usize) {
        let mut bar = self.bar.borrow_mut();
        let bar = bar.get_or_insert_with(new_bar);
        if bar.message() != activity {
            bar.set_message(activity);
            bar.set_length(total as u64);
        }
        bar.set_position(done as u64);
    }

    pub fn end_progress(&self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }

    fn past_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*self.bar.borrow() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

fn new_bar() -> ProgressBar {
    let bar = ProgressBar::no_length();
    if let Ok(style) =
        ProgressStyle::with_template("{spinner} {msg} {bar:30.cyan/dim} {pos}/{len} {elapsed:.dim}")
    {
        bar.set_style(style.progress_chars("━╸─"));
    }
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

fn render(lines: impl IntoIterator<Item = Line>, coloured: bool) -> String {
    let mut text = String::new();
    lines.into_iter().for_each(|line| line.render(coloured, &mut text));
    text
}
