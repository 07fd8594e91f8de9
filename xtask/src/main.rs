//! `cargo xtask`: finds a Python and hands over to the `tools` package, which does the rest.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

const PYTHONS: [&str; 6] =
    ["python3", "python3.14", "python3.13", "python3.12", "python3.11", "python"];

fn is_recent(python: &str) -> bool {
    Command::new(python)
        .args(["-c", "import sys; sys.exit(sys.version_info < (3, 11))"])
        .output()
        .is_ok_and(|output| output.status.success())
}

fn main() -> ExitCode {
    let Some(python) = PYTHONS.into_iter().find(|python| is_recent(python)) else {
        eprintln!("error: no Python 3.11 or later is on PATH");
        return ExitCode::FAILURE;
    };
    let mut command = Command::new(python);
    // `cargo run` sets these. Build scripts watch them, so a nested build would start afresh.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    let error = command
        .args(["-m", "tools"])
        .args(std::env::args_os().skip(1))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .exec();
    eprintln!("error: cannot run {python}: {error}");
    ExitCode::FAILURE
}
