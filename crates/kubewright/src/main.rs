//! Manage Kubernetes and OpenShift from Ansible and the command line.

mod args;
mod batch;
mod cli;
mod commands;
mod session;
mod takeover;
mod ui;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Every task pays for what comes before this, so it comes before the parser is built.
    if std::env::args_os().nth(1).is_some_and(|command| command == "ansible-module") {
        return kubewright_ansible::serve();
    }
    cli::run()
}
