//! `kubewright route`: the module `openshift_route` as a command.

use clap::ValueHint::FilePath;
use clap::builder::NonEmptyStringValueParser;
use kubewright_engine::{Result, pem};
use kubewright_model::route::{InsecurePolicy, RouteOptions, Termination, TlsOptions, Wording};
use kubewright_model::wait::Goal;

use super::Status;
use crate::args::{Metadata, Timeout, Writing, map_of};
use crate::batch::Batch;
use crate::session::Session;

/// Create an OpenShift Route, or change what the options name and keep the rest
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright route web --service web --termination edge --wait\n  \
    kubewright route web --service web --weight 90 --alternate-backend canary=10 --dry-run -o yaml")]
pub struct Args {
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    name: String,
    /// The Service to send traffic to
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    service: String,
    /// The name of the Service's port, or its number on the Pods [default: the first TCP port]
    #[arg(short, long)]
    port: Option<String>,
    /// The public host name [default: one that the cluster makes up]
    #[arg(long, alias = "host", value_name = "HOST")]
    hostname: Option<String>,
    /// Route only the requests below this path
    #[arg(long)]
    path: Option<String>,
    /// Also route the other hosts of the host's domain
    #[arg(long, value_name = "POLICY", value_parser = ["Subdomain"])]
    wildcard_policy: Option<String>,
    /// The Service's share of the traffic, from 0 to 256
    #[arg(long, value_parser = weight)]
    weight: Option<i64>,
    /// Another Service, and its share; may be repeated
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = backend)]
    alternate_backend: Vec<(String, Option<i64>)>,
    #[command(flatten)]
    metadata: Metadata,
    /// Replace the Route, keeping only a host that the cluster made up
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pub writing: Writing,
    /// Wait until a router admits it
    #[arg(long)]
    wait: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    tls: Tls,
}

#[derive(clap::Args)]
#[command(next_help_heading = "TLS options")]
struct Tls {
    /// Where TLS ends: edge, passthrough or reencrypt; insecure removes TLS
    #[arg(long, value_name = "TYPE")]
    termination: Option<Termination>,
    /// What becomes of plain HTTP: allow, redirect or disallow
    #[arg(long, value_name = "POLICY")]
    insecure_policy: Option<InsecurePolicy>,
    /// The certificate to serve, as PEM
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    cert: Option<String>,
    /// The certificate's key
    // PEM text starts with dashes, and would be echoed as an unknown option.
    #[arg(long, value_name = "FILE", value_hint = FilePath, allow_hyphen_values = true)]
    key: Option<String>,
    /// The chain that signs the certificate
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    ca_cert: Option<String>,
    /// With reencrypt, the authority that signs the Pods' certificates
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    dest_ca_cert: Option<String>,
    /// A Secret that holds the certificate and its key
    #[arg(long, value_name = "SECRET")]
    external_certificate: Option<String>,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        let read =
            |option, file: Option<String>| pem(&session.machine, option, &file.unwrap_or_default());
        let options = RouteOptions {
            name: self.name,
            namespace: session.namespace().into(),
            service: self.service,
            labels: map_of(self.metadata.label),
            annotations: map_of(self.metadata.annotation),
            host: self.hostname.unwrap_or_default(),
            path: self.path.unwrap_or_default(),
            wildcard_policy: self.wildcard_policy.unwrap_or_default(),
            port: self.port.unwrap_or_default(),
            weight: self.weight,
            alternate_backends: self.alternate_backend,
            tls: TlsOptions {
                termination: self.tls.termination,
                insecure_policy: self.tls.insecure_policy,
                certificate: read("--cert", self.tls.cert)?,
                key: read("--key", self.tls.key)?,
                ca_certificate: read("--ca-cert", self.tls.ca_cert)?,
                destination_ca_certificate: read("--dest-ca-cert", self.tls.dest_ca_cert)?,
                external_certificate: self.tls.external_certificate.unwrap_or_default(),
            },
            replace: self.force,
            wording: Wording::Plain,
        };
        let mut intent = session.engine.route_intent(options).await?;
        intent.wait = self.wait.then(|| self.timeout.wait_for(Goal::Admitted));
        let mut batch = Batch::new(session, self.writing.output.into())?;
        batch.run("Applying", vec![intent].into(), None).await;
        Ok(batch.finish())
    }
}

fn weight(text: &str) -> Result<i64, &'static str> {
    text.parse()
        .ok()
        .filter(|weight| (0..=256).contains(weight))
        .ok_or("a weight is a number from 0 to 256")
}

fn backend(text: &str) -> Result<(String, Option<i64>), &'static str> {
    let (name, share) = text.split_once('=').ok_or("expected NAME=WEIGHT")?;
    Ok((name.into(), Some(weight(share)?)))
}
