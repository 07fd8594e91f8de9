//! `kubewright trace`.

use kubewright_engine::Result;
use kubewright_formats::yaml;
use kubewright_model::trace::Start;
use serde_json::json;

use super::Status;
use crate::session::Session;
use crate::ui::{objects, tree};

/// Follow a Route or Service to its Pods, and name the broken link
///
/// Exits with 0 if the path is whole, 1 if it is broken, and 2 after an error.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright trace route/web\n  \
    kubewright trace service/web -o json\n  \
    kubewright trace shop.example.com")]
pub struct Args {
    /// route/NAME, service/NAME, or a host name or URL
    #[arg(value_name = "TARGET")]
    start: Start,
    /// Print the trace as data
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Output>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    Json,
    Yaml,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        let trace = session.engine.trace(&self.start, session.namespace.as_deref()).await?;
        match self.output {
            None => session.terminal.print(tree::lines(&trace)),
            Some(Output::Json) => session.terminal.data(objects::json(&json!(trace)).as_bytes()),
            Some(Output::Yaml) => session.terminal.data(yaml::to_string(&json!(trace)).as_bytes()),
        }
        Ok(if trace.whole { Status::Done } else { Status::No })
    }
}
