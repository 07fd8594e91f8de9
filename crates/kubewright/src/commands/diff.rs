//! `kubewright diff`: an apply's dry run, shown as differences.

use kubewright_engine::Result;

use super::Status;
use super::apply::Desired;
use crate::batch::View;
use crate::session::Session;

/// Show what apply would change
///
/// Exits with 0 if nothing would, 1 if something would, and 2 after an error.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright diff -f manifests/\n  \
    kubewright diff -f manifests/ -n shop --set shop --prune")]
pub struct Args {
    #[command(flatten)]
    desired: Desired,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        self.desired.apply(session, View::Diff, None).await
    }
}
