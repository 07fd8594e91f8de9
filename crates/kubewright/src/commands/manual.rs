//! `kubewright completions` and `kubewright man`, both made from the grammar.

use std::path::PathBuf;

use kubewright_engine::{Error, Result};

use super::Status;
use crate::ui::Terminal;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(kubewright completions bash)")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut grammar: clap::Command, terminal: &Terminal) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "kubewright", &mut script);
        terminal.data(&script);
        Ok(Status::Done)
    }
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kubewright man --write ~/.local/share/man/man1")]
pub struct Man {
    /// Write all pages into this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    write: Option<PathBuf>,
}

impl Man {
    pub fn run(self, grammar: clap::Command, terminal: &Terminal) -> Result<Status> {
        if let Some(folder) = &self.write {
            let written = std::fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(grammar, folder));
            written.map_err(|cause| {
                Error::invalid(format!("cannot write to {}: {cause}", folder.display()))
            })?;
        } else {
            let mut page = Vec::new();
            clap_mangen::Man::new(grammar.disable_help_subcommand(true))
                .render(&mut page)
                .map_err(Error::invalid)?;
            terminal.data(&page);
        }
        Ok(Status::Done)
    }
}
