//! Manage Kubernetes and OpenShift from Ansible and the command line.

mod takeover;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Manage Kubernetes and OpenShift from Ansible and the command line
#[derive(Parser)]
#[command(name = "kubewright", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Takeover(takeover::Args),
}

fn main() -> ExitCode {
    // Every task pays for what comes before this, so it comes before the parser is built.
    if std::env::args_os().nth(1).is_some_and(|command| command == "ansible-module") {
        return kubewright_ansible::serve();
    }
    match Cli::parse().command {
        Command::Takeover(args) => takeover::run(&args),
    }
}
