use kubewright_engine::Intent;
use kubewright_model::service::ServiceOptions;
use serde_json::Value;

use crate::connection;
use crate::options::{input, write};
use crate::report::{Failed, Report};
use crate::spec::{Opt, Spec, Type};
use crate::task::Task;

pub fn spec() -> Spec {
    let own = vec![
        Opt::str("name", "The Service's name. It wins over the definition's.").required(),
        Opt::str("namespace", "The Service's namespace. It wins over the definition's.").required(),
        write::state_option(),
        Opt::str(
            "type",
            "The Service's type. A change of type removes the fields that the new one forbids.",
        )
        .choices(&["NodePort", "ClusterIP", "LoadBalancer", "ExternalName"]),
        Opt::list(
            "ports",
            Type::Dict,
            "Entries of `spec.ports`. Each changes the live port of its name, else of its number and protocol. \
             Live ports that are not listed stay, with a warning.",
        ),
        Opt::dict(
            "selector",
            "The labels of the Pods that get the traffic. Other live keys stay; a null removes one.",
        ),
        write::apply_option(),
        write::force_option(),
        write::merge_type_option(&["json", "merge", "strategic-merge"]),
    ];
    Spec {
        name: "k8s_service",
        summary: "Manage a Service",
        description: &[
            "Creates, changes or deletes one Service, from options, from a definition, or from options laid over a definition.",
            "Whatever the task does not mention stays as it is, the cluster IP and node ports included.",
        ],
        options: [own, input::definition_options(), connection::options()].concat(),
        mutually_exclusive: &[&["resource_definition", "src"], &["merge_type", "apply"]],
        returns: &[
            (
                "result",
                "dict",
                "The Service. After a delete it is the server's reply, or empty if there was no Service.",
            ),
            ("method", "str", "`create`, `update`, `replace`, `apply` or `delete`."),
        ],
        examples: include_str!("../../examples/k8s_service.yml"),
        replaces: &["kubernetes.core.k8s_service"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let engine = task.connect().await?;
    let options = ServiceOptions {
        name: task.text("name").into(),
        namespace: task.text("namespace").into(),
        service_type: task.text("type").into(),
        ports: task.list("ports").to_vec(),
        selector: task.args["selector"].clone(),
        ..ServiceOptions::default()
    };
    let definition =
        options.definition(input::documents(task, engine).await?.unwrap_or_default())?;
    let strategy = write::strategy(task);
    Report::plain(task)
        .written(&strategy, engine.reconcile(Intent::new(definition, strategy.clone())).await)
}
