//! Manage Kubernetes and OpenShift from Ansible and the command line.

mod args;
mod batch;
mod cli;
mod commands;
mod session;
mod takeover;
mod ui;

use std::ffi::OsStr;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Every task pays for what comes before this, so it comes before the parser is built.
    match std::env::args_os().nth(1).as_deref().and_then(OsStr::to_str) {
        Some("ansible-module") => kubewright_ansible::serve_detached(),
        Some("ansible-tasks") => kubewright_ansible::serve_attended(),
        _ => cli::run(),
    }
}
