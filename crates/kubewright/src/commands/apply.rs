//! `kubewright apply`, and the part of it that `diff` shares.

use kubewright_engine::{Error, OpenSet, Result, Wait};
use kubewright_model::MANAGER;
use kubewright_model::applyset::ApplySet;
use kubewright_model::plan::Strategy;
use kubewright_model::wait::Goal;

use super::Status;
use crate::args::{Files, Timeout, Writing};
use crate::batch::{Batch, View};
use crate::session::Session;

/// Make the cluster match the objects in some files, by server-side apply
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright apply -f manifests/ --wait\n  \
    kubewright apply -f manifests/ -l app=web --dry-run\n  \
    kubewright apply -f manifests/ -n shop --set shop --prune")]
pub struct Args {
    #[command(flatten)]
    desired: Desired,
    #[command(flatten)]
    pub writing: Writing,
    /// Wait until workloads have rolled out, Jobs are complete and Routes admitted
    #[arg(long)]
    wait: bool,
    #[command(flatten)]
    timeout: Timeout,
}

#[derive(clap::Args)]
#[command(mut_arg("filename", |arg| arg.required(true)))]
pub struct Desired {
    #[command(flatten)]
    files: Files,
    /// Take over fields that another manager owns
    #[arg(long)]
    force_conflicts: bool,
    /// Record the objects as a set, in a ConfigMap of this name
    #[arg(long, value_name = "[NAMESPACE/]NAME")]
    set: Option<String>,
    /// Delete the members of the set that the files no longer hold
    #[arg(long, requires = "set", conflicts_with = "selector")]
    prune: bool,
    /// Also prune this kind, if it is Namespace, CustomResourceDefinition, or a volume or its claim
    #[arg(long, value_name = "KIND", value_delimiter = ',', requires = "prune")]
    prune_kind: Vec<String>,
    /// Accepted for kubectl's sake: every apply is on the server's side
    #[arg(long, hide = true)]
    server_side: bool,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        let wait = self.wait.then(|| self.timeout.wait_for(Goal::Usable));
        self.desired.apply(session, self.writing.output.into(), wait).await
    }
}

impl Desired {
    pub async fn apply(
        self,
        session: &Session<'_>,
        view: View,
        wait: Option<Wait>,
    ) -> Result<Status> {
        let set = self.set.as_deref().map(|given| named_set(given, session)).transpose()?;
        let strategy = Strategy::ServerSide {
            manager: MANAGER.into(),
            force: self.force_conflicts,
            adopt: true,
        };
        let mut input = self.files.read(session, &strategy).await?;
        input.intents.iter_mut().for_each(|intent| intent.wait.clone_from(&wait));
        for kind in &self.prune_kind {
            let unknown =
                |_| Error::invalid(format!("--prune-kind: the server has no kind {kind}"));
            session.engine.resolve("", kind).await.map_err(unknown)?;
        }
        let mut set = match set {
            Some(set) => Some(session.engine.open_set(set, &mut input.intents).await?),
            None => None,
        };
        let mut batch = Batch::new(session, view)?;
        batch
            .run(if view == View::Diff { "Comparing" } else { "Applying" }, input, set.as_mut())
            .await;
        match set.filter(|_| self.prune) {
            Some(set) if batch.is_going_well() => self.prune(session, &mut batch, set).await,
            Some(_) => session.engine.warn("Nothing is pruned, because the apply did not succeed."),
            None => {}
        }
        Ok(batch.finish())
    }

    async fn prune(&self, session: &Session<'_>, batch: &mut Batch<'_>, mut set: OpenSet) {
        let Some(deletes) = batch.step(session.engine.prunable(&mut set, &self.prune_kind)).await
        else {
            return;
        };
        batch.report.is_pruning = true;
        batch.run("Pruning", deletes.into(), None).await;
        if batch.is_going_well() {
            batch.step(session.engine.close_set(set)).await;
        }
    }
}

/// The context's namespace would make another context's run prune another set.
fn named_set(given: &str, session: &Session) -> Result<ApplySet> {
    let (namespace, name) =
        given.split_once('/').unwrap_or((session.namespace.as_deref().unwrap_or_default(), given));
    if namespace.is_empty() || name.is_empty() {
        return Err(Error::invalid(
            "a set needs a name and a namespace: give --set NAME with -n, or --set NAMESPACE/NAME",
        ));
    }
    Ok(ApplySet { name: name.into(), namespace: namespace.into() })
}
