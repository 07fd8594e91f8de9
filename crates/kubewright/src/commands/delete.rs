//! `kubewright delete`.

use kubewright_engine::Result;
use kubewright_model::Object;
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;
use serde_json::json;

use super::Status;
use crate::args::{Files, Timeout, Writing};
use crate::batch::Batch;
use crate::session::Session;

/// Delete the objects in some files, in the reverse of apply's order
#[derive(clap::Args)]
#[command(
    mut_arg("filename", |arg| arg.required(true)),
    after_help = "Examples:\n  \
        kubewright delete -f manifests/ --dry-run\n  \
        kubewright delete -f manifests/ -l app=web --wait=false"
)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pub writing: Writing,
    /// Wait until the objects are gone
    #[arg(long, num_args = 0..=1, require_equals = true, value_name = "BOOL", hide_possible_values = true)]
    #[arg(action = clap::ArgAction::Set, default_value = "true", default_missing_value = "true")]
    wait: bool,
    #[command(flatten)]
    timeout: Timeout,
    /// Accepted for kubectl's sake: an object that is already absent is never an error
    #[arg(long, hide = true)]
    ignore_not_found: bool,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        // Without a policy, the server leaves a Job's Pods behind.
        let strategy = Strategy::Delete(json!({"propagationPolicy": "Background"}));
        let mut input = self.files.read(session, &strategy).await?;
        for intent in &mut input.intents {
            intent.object.unset(&["metadata", "resourceVersion"]);
            intent.wait = self.wait.then(|| self.timeout.wait_for(Goal::Gone));
        }
        let mut batch = Batch::new(session, self.writing.output.into())?;
        batch.run("Deleting", input, None).await;
        Ok(batch.finish())
    }
}
