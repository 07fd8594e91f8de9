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
    match Cli::parse().command {
        Command::Takeover(args) => takeover::run(&args),
    }
}
