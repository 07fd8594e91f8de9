//! Manage Kubernetes and OpenShift from Ansible and the command line.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Manage Kubernetes and OpenShift from Ansible and the command line
#[derive(Parser)]
#[command(name = "kubewright", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {}

fn main() -> ExitCode {
    match Cli::parse().command {
        None => ExitCode::SUCCESS,
    }
}
