//! `kubewright takeover`: routes the original modules' names to ours, with no playbook edited.
//!
//! It builds a folder that Ansible searches first. That holds our collection, and for each original
//! an overlay: links to the installed files, and a routing table that redirects what we implement.

mod folder;
mod installed;
mod layout;
mod routing;
mod settings;

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use installed::Installed;
use layout::Layout;
use settings::Settings;

/// Run existing playbooks on kubewright, without editing them
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("use").required(true),
    after_help = "Examples:\n  \
        kubewright takeover -- ansible-playbook site.yml\n  \
        kubewright takeover --write /opt/kubewright"
)]
pub struct Args {
    /// Write the routing to a folder, and print the lines for ansible.cfg
    #[arg(long, value_name = "DIR", group = "use", value_hint = clap::ValueHint::DirPath)]
    write: Option<PathBuf>,

    /// The command to run, such as `ansible-playbook site.yml`
    #[arg(group = "use", trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("{}: {cause}", path.display())]
    Routing { path: PathBuf, cause: String },
    #[error("could not read Ansible's settings with {python}: {cause}")]
    Settings { python: String, cause: String },
    #[error("{} exists, and takeover did not write it. Choose another folder.", .0.display())]
    Occupied(PathBuf),
    #[error("could not run {}: {source}", program.display())]
    Command { program: PathBuf, source: io::Error },
}

/// Names `path` in an I/O error.
fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::File { path: path.into(), source }
}

/// Returns only when there is no command to become, or on an error.
pub fn run(args: &Args) -> ExitCode {
    let Err(error) = take_over(args) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    // As `env` does, so that our failures differ from those of the command.
    ExitCode::from(match error {
        Error::Command { source, .. } if source.kind() == io::ErrorKind::NotFound => 127,
        Error::Command { .. } => 126,
        _ => 125,
    })
}

fn take_over(args: &Args) -> Result<(), Error> {
    let settings = Settings::read(args.command.first())?;
    let installed = Installed::find(&settings.collection_roots(&args.command));
    let layout = Layout::new(kubewright_ansible::specs(), &installed)?;
    if let Some(folder) = &args.write {
        let folder = std::path::absolute(folder).map_err(at(folder))?;
        folder::write(&folder, &layout)?;
        println!("[defaults]");
        for path in settings.search_paths(&folder) {
            println!("{} = {}", path.key, path.value.display());
        }
    }
    let Some((program, arguments)) = args.command.split_first() else { return Ok(()) };
    let folder = folder::cached(&settings.home.join("kubewright/takeover"), &layout)?;
    let variables = settings.search_paths(&folder).map(|path| (path.variable, path.value));
    // The command replaces this process, so its exit status and its signals need no relay.
    let source = Command::new(program).args(arguments).envs(variables).exec();
    Err(Error::Command { program: program.into(), source })
}
