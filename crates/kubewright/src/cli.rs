//! The command line's grammar, and which code each command runs.

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use kubewright_engine::{Error, Result};

use crate::args::Cluster;
use crate::commands::{Status, apply, delete, diff, get, manual, route, service, trace, wait};
use crate::session::Session;
use crate::takeover;
use crate::ui::Terminal;

/// Manage Kubernetes and OpenShift from Ansible and the command line
#[derive(Parser)]
#[command(
    name = "kubewright",
    version,
    max_term_width = 100,
    after_help = "Examples:\n  \
        kubewright diff -f manifests/\n  \
        kubewright apply -f manifests/ --wait\n  \
        kubewright trace route/web"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cluster: Cluster,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    OnCluster(Box<OnCluster>),
    Takeover(takeover::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a run makes one")]
enum OnCluster {
    Apply(apply::Args),
    Diff(diff::Args),
    Delete(delete::Args),
    Get(get::Args),
    Wait(wait::Args),
    Service(service::Args),
    Route(route::Args),
    Trace(trace::Args),
}

/// The cluster's options may stand before a command, as kubectl's do. That hands them to every
/// command, so those that have no use for them hide them.
fn grammar() -> clap::Command {
    let root = Cli::command();
    let hidden: Vec<_> = root.get_arguments().map(|arg| arg.clone().hide(true)).collect();
    root.mut_subcommands(|command| match OnCluster::has_subcommand(command.get_name()) {
        true => command,
        false => command.args(&hidden),
    })
}

pub fn run() -> ExitCode {
    let parsed = Cli::from_arg_matches(&grammar().get_matches());
    let Cli { command, cluster } = parsed.unwrap_or_else(|error| error.exit());
    let terminal = Terminal::new();
    // As for diff(1), 1 is an answer of these two, so their trouble is 2.
    let trouble = match &command {
        Command::OnCluster(it) if matches!(**it, OnCluster::Diff(_) | OnCluster::Trace(_)) => 2,
        _ => 1,
    };
    let status = match command {
        Command::OnCluster(command) => on_cluster(*command, cluster, &terminal),
        _ if cluster != Cluster::default() => grammar()
            .error(ErrorKind::ArgumentConflict, "this command takes no cluster options")
            .exit(),
        Command::Takeover(args) => return takeover::run(&args),
        Command::Completions(args) => args.run(grammar(), &terminal),
        Command::Man(args) => args.run(grammar(), &terminal),
    };
    let status = status.and_then(|status| terminal.check().map(|()| status));
    ExitCode::from(match status.inspect_err(|error| terminal.error(&error.to_string(), &[])) {
        Ok(Status::Done) => 0,
        Ok(Status::No) => 1,
        Ok(Status::Failed) | Err(_) => trouble,
        Ok(Status::Signalled(number)) => 128 + number,
    })
}

/// An error that comes out of here holds no secret.
fn on_cluster(command: OnCluster, cluster: Cluster, terminal: &Terminal) -> Result<Status> {
    let dry_run = match &command {
        OnCluster::Apply(apply::Args { writing, .. })
        | OnCluster::Delete(delete::Args { writing, .. })
        | OnCluster::Service(service::Args { writing, .. })
        | OnCluster::Route(route::Args { writing, .. }) => writing.dry_run,
        OnCluster::Diff(_) | OnCluster::Get(_) | OnCluster::Wait(_) | OnCluster::Trace(_) => true,
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(Error::invalid)?;
    let status = runtime.block_on(async {
        let session = &Session::open(cluster, dry_run, terminal).await?;
        let status = match command {
            OnCluster::Apply(args) => args.run(session).await,
            OnCluster::Diff(args) => args.run(session).await,
            OnCluster::Delete(args) => args.run(session).await,
            OnCluster::Get(args) => args.run(session).await,
            OnCluster::Wait(args) => args.run(session).await,
            OnCluster::Service(args) => args.run(session).await,
            OnCluster::Route(args) => args.run(session).await,
            OnCluster::Trace(args) => args.run(session).await,
        };
        session.show_notes();
        status.map_err(|error| Error::invalid(session.engine.redact(&error.to_string())))
    });
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    status
}

#[test]
fn the_grammar_is_consistent() {
    grammar().debug_assert();
}
