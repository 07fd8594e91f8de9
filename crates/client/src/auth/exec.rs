//! Exec credential plugins, as EKS, GKE and AKS use.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Output, Stdio};
use std::time::{Instant, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use tokio::process::Command;

use super::Credential;
use crate::config::Cluster;
use crate::net::{Network, header};
use crate::status::excerpt;
use crate::tls::{Identity, PemSource};
use crate::{Error, Pem, Result};

#[derive(Clone)]
pub(crate) struct Exec {
    pub command: PathBuf,
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    pub api_version: String,
    pub install_hint: Option<String>,
    pub wants_cluster: bool,
    pub interactive_mode: Option<String>,
}

impl Exec {
    pub async fn run(&self, cluster: &Cluster, network: &Network) -> Result<Credential> {
        let started = Instant::now();
        let output = self.output(cluster, network).await?;
        let (command, elapsed) = (self.command.display(), started.elapsed().as_millis());
        network.journal.log(format!("exec {command} {elapsed} ms"));
        if !output.status.success() {
            let said = excerpt(&String::from_utf8_lossy(&output.stderr), 2000);
            let colon = if said.is_empty() { "" } else { ": " };
            return Err(self.fault(format_args!("failed ({}){colon}{said}", output.status)));
        }
        self.credential(&output.stdout, network)
    }

    fn fault(&self, fault: impl std::fmt::Display) -> Error {
        Error::invalid(format!("the credential plugin {} {fault}", self.command.display()))
    }

    async fn output(&self, cluster: &Cluster, network: &Network) -> Result<Output> {
        let mode = self.interactive_mode.as_deref();
        let interactive = mode != Some("Never") && io::stdin().is_terminal();
        if mode == Some("Always") && !interactive {
            return Err(self.fault("needs a terminal (interactiveMode: Always), and there is none"));
        }
        // A person at a terminal must see the plugin's prompts, and may take long over them.
        let watched = interactive && io::stderr().is_terminal();
        let child = Command::new(&self.command)
            .args(&self.args)
            .envs(network.machine.environment())
            .envs(self.env.iter().cloned())
            .env("KUBERNETES_EXEC_INFO", self.info(interactive, cluster, network)?.to_string())
            .stdin(if interactive { Stdio::inherit() } else { Stdio::null() })
            .stdout(Stdio::piped())
            .stderr(if watched { Stdio::inherit() } else { Stdio::piped() })
            .kill_on_drop(true)
            .spawn()
            .map_err(|cause| {
                let error = self.fault(format_args!("cannot be started: {cause}"));
                match self.install_hint.as_ref().filter(|_| cause.kind() == io::ErrorKind::NotFound)
                {
                    Some(hint) => error.with_hint(excerpt(hint, 2000)),
                    None => error,
                }
            })?;
        let output = match watched {
            true => Ok(child.wait_with_output().await),
            false => tokio::time::timeout(network.timeout, child.wait_with_output()).await,
        };
        let seconds = network.timeout.as_secs_f64();
        output
            .map_err(|_| self.fault(format_args!("did not finish within {seconds} s")))?
            .map_err(|cause| self.fault(format_args!("failed: {cause}")))
    }

    fn info(&self, interactive: bool, cluster: &Cluster, network: &Network) -> Result<Value> {
        let mut spec = json!({"interactive": interactive});
        if self.wants_cluster {
            let authority = cluster.authority.as_ref().map(|it| it.text(&network.machine));
            spec["cluster"] = json!({
                "server": cluster.server.to_string(),
                "tls-server-name": cluster.server_name,
                "insecure-skip-tls-verify": cluster.insecure,
                "certificate-authority-data": authority.transpose()?.map(|it| BASE64_STANDARD.encode(it)),
                "proxy-url": cluster.proxy_url,
                "config": cluster.exec_config,
            });
        }
        Ok(json!({"apiVersion": self.api_version, "kind": "ExecCredential", "spec": spec}))
    }

    /// What the plugin printed is never quoted, because it holds the credential.
    fn credential(&self, printed: &[u8], network: &Network) -> Result<Credential> {
        let reply: Value = serde_json::from_slice(printed)
            .map_err(|cause| self.fault(format_args!("did not print JSON: {cause}")))?;
        let field = |key: &str| reply["status"][key].as_str().filter(|text| !text.is_empty());
        let name = |key: &str| format!("the {key} from the plugin {}", self.command.display());
        let pem = |key| field(key).map(|text| PemSource::new(name(key), Pem::Text(text.into())));
        let mut credential = Credential::default();
        if let Some(token) = field("token") {
            credential.authorization =
                Some(header::bearer(&name("token"), token, &network.journal)?);
        }
        if let Some((certificate, key)) = pem("clientCertificateData").zip(pem("clientKeyData")) {
            credential.identity = Some(Identity::load(&certificate, &key, &network.machine)?);
        }
        if credential.authorization.is_none() && credential.identity.is_none() {
            return Err(self.fault("printed neither a token nor a client certificate with its key"));
        }
        credential.expires = field("expirationTimestamp").and_then(expiry);
        Ok(credential)
    }
}

fn expiry(timestamp: &str) -> Option<SystemTime> {
    OffsetDateTime::parse(timestamp, &Rfc3339).ok().map(Into::into)
}
