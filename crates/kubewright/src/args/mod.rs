//! The options that several commands share.

mod files;
mod targets;

use std::time::Duration;

use clap::ValueHint;
use clap::builder::NonEmptyStringValueParser;
use kubewright_engine::Wait;
use kubewright_model::wait::Goal;
use serde_json::Value;

pub use files::{Files, Input};
pub use targets::{Target, Targets};

use crate::ui::objects::Format;

// An empty value, as from an unset shell variable, must not fall back to another cluster or namespace.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Cluster options", next_display_order = 100)]
pub struct Cluster {
    /// The namespace, instead of the context's
    #[arg(short, long, global = true, value_parser = NonEmptyStringValueParser::new())]
    pub namespace: Option<String>,

    /// The kubeconfig's context, instead of the current one
    #[arg(long, global = true, value_parser = NonEmptyStringValueParser::new())]
    pub context: Option<String>,

    /// The kubeconfig, instead of $KUBECONFIG or ~/.kube/config
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub kubeconfig: Option<String>,

    /// Act as this user
    #[arg(long = "as", global = true, value_name = "USER", value_parser = NonEmptyStringValueParser::new())]
    pub as_user: Option<String>,

    /// Act as a member of this group; may be repeated
    #[arg(long, global = true, value_name = "GROUP")]
    pub as_group: Vec<String>,

    /// List each request, and every warning, on standard error
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

#[derive(clap::Args)]
pub struct Writing {
    /// Have the server check the change, and store nothing
    // kubectl's `--dry-run=server` and `--dry-run=client` mean the same.
    #[arg(long, num_args = 0..=1, require_equals = true, value_name = "server")]
    #[arg(action = clap::ArgAction::Set, default_value = "none", default_missing_value = "server")]
    #[arg(hide_default_value = true, value_parser = dry_run)]
    pub dry_run: bool,

    /// Print the resulting objects, with secrets masked
    #[arg(short, long, value_name = "FORMAT")]
    pub output: Option<Format>,
}

fn dry_run(text: &str) -> Result<bool, &'static str> {
    match text {
        "server" | "client" => Ok(true),
        "none" => Ok(false),
        _ => Err("expected server, client or none"),
    }
}

#[derive(clap::Args)]
pub struct Timeout {
    /// How long to wait in all, as 90s or 1m30s
    #[arg(long, default_value = "5m", value_name = "TIME", value_parser = duration)]
    timeout: Duration,
}

impl Timeout {
    pub fn wait_for(&self, goal: Goal) -> Wait {
        Wait::new(goal, self.timeout)
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().map(Duration::from_secs);
    seconds
        .or_else(|_| humantime::parse_duration(text))
        .map_err(|_| "expected a time such as 90s, 5m or 1h30m")
}

#[derive(clap::Args)]
pub struct Metadata {
    /// Set a label; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = pair)]
    pub label: Vec<(String, String)>,

    /// Set an annotation; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub annotation: Vec<(String, String)>,
}

pub fn pair(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(key, _)| !key.trim().is_empty());
    pair.map(|(key, value)| (key.trim().into(), value.into())).ok_or("expected KEY=VALUE")
}

pub fn map_of(pairs: Vec<(String, String)>) -> Value {
    pairs.into_iter().collect()
}
