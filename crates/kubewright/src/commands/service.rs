//! `kubewright service`: the module `k8s_service` as a command.

use clap::builder::{ArgPredicate, NonEmptyStringValueParser};
use kubewright_engine::{Intent, Result};
use kubewright_formats::port::PortSpec;
use kubewright_model::Object;
use kubewright_model::plan::Strategy;
use kubewright_model::service::ServiceOptions;
use serde_json::{Value, json};

use super::Status;
use crate::args::{Metadata, Writing, map_of, pair};
use crate::batch::Batch;
use crate::session::Session;

/// Create a Service, or change what the options name and keep the rest
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    kubewright service web --port 80:8080 --selector app=web\n  \
    kubewright service dns --port dns=53/udp --port dns-tcp=53 --dry-run -o yaml")]
pub struct Args {
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    name: String,
    /// [NAME=]PORT[:TARGET[:NODE_PORT]][/PROTOCOL], as in 80:8080; may be repeated
    #[arg(short, long, value_delimiter = ',')]
    port: Vec<PortSpec>,
    /// A label of the Pods to send traffic to; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = pair)]
    selector: Vec<(String, String)>,
    /// How it is exposed
    #[arg(long = "type", value_name = "TYPE", value_parser = ["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"])]
    #[arg(default_value_if("external_name", ArgPredicate::IsPresent, "ExternalName"))]
    service_type: Option<String>,
    /// The DNS name that an ExternalName stands for
    #[arg(long, value_name = "HOST")]
    external_name: Option<String>,
    #[command(flatten)]
    metadata: Metadata,
    /// Also remove what an earlier --apply set and this one does not
    #[arg(long)]
    apply: bool,
    /// Replace the Service, keeping only its cluster IP and node ports
    #[arg(long, conflicts_with = "apply")]
    force: bool,
    #[command(flatten)]
    pub writing: Writing,
}

impl Args {
    pub async fn run(self, session: &Session<'_>) -> Result<Status> {
        let options = ServiceOptions {
            name: self.name,
            namespace: session.namespace().into(),
            service_type: self.service_type.unwrap_or_default(),
            ports: self.port.into_iter().map(PortSpec::into_value).collect(),
            selector: map_of(self.selector),
            labels: map_of(self.metadata.label),
            annotations: map_of(self.metadata.annotation),
        };
        let rest = self.external_name.map(|host| json!({"spec": {"externalName": host}}));
        let definition = options.definition(Vec::from_iter(rest))?;
        let strategy = match (self.apply, self.force) {
            (true, _) => Strategy::Apply,
            (_, true) => Strategy::Replace,
            _ => Strategy::patch(),
        };
        let mut batch = Batch::new(session, self.writing.output.into())?;
        batch.run("Applying", vec![Intent::new(definition.clone(), strategy)].into(), None).await;
        for (_, service) in &mut batch.report.objects {
            drop_made_up_addresses(service, &definition);
        }
        Ok(batch.finish())
    }
}

/// A dry run invents addresses for a new Service. They must not end up in a saved manifest.
fn drop_made_up_addresses(service: &mut Value, definition: &Value) {
    if !service.resource_version().is_empty() {
        return;
    }
    service.unset(&["spec", "clusterIP"]);
    service.unset(&["spec", "clusterIPs"]);
    let ports =
        service.at_mut(&["spec", "ports"]).and_then(Value::as_array_mut).into_iter().flatten();
    for (port, _) in ports
        .zip(definition.list(&["spec", "ports"]))
        .filter(|(_, given)| given["nodePort"].is_null())
    {
        port.unset(&["nodePort"]);
    }
}
