use kubewright_engine::{Error, Intent, Step, pem};
use kubewright_model::plan::Strategy;
use kubewright_model::route::{RouteOptions, TlsOptions, Wording};
use kubewright_model::wait::Goal;
use kubewright_model::{Object, secrets};
use serde_json::Value;

use crate::connection;
use crate::options::{wait, write};
use crate::report::{Failed, Report};
use crate::spec::{Opt, Spec, Type};
use crate::task::Task;

pub fn spec() -> Spec {
    let policy = |doc| Opt::str("insecure_policy", doc).choices(&["allow", "redirect", "disallow"]);
    let weight = |doc| Opt::int("weight", doc);
    let tls = vec![
        Opt::str("certificate", "The certificate, as PEM text or the path of a PEM file.").controller_file(),
        Opt::str("key", "The certificate's key, as PEM text or a path. It must match the certificate.").secret().controller_file(),
        Opt::str("ca_certificate", "The chain of the certificate, as PEM text or a path.").controller_file(),
        Opt::str("destination_ca_certificate", "For `reencrypt`, the authority that signed the Pods' certificate, as PEM text or a path.")
            .controller_file(),
        Opt::str("external_certificate", "The name of a Secret that holds the certificate and key, in place of those options."),
        policy("What plain HTTP gets. Omitted, it is `disallow` if `termination` is given, and otherwise stays as it is."),
    ];
    let own = vec![
        Opt::str("service", "The Service to expose. Required unless `state` is `absent`.").aliases(&["svc"]),
        Opt::str("namespace", "The namespace of the Route and its Service.").required(),
        Opt::str("name", "The Route's name. The default is the Service's."),
        write::state_option(),
        Opt::str("hostname", "The host name. Without it, the cluster makes one up for a new Route."),
        Opt::str("path", "Route only the requests below this path."),
        Opt::str(
            "port",
            "The name of a port of the Service, or the number of its target port. Without it, the live port stays while \
             the Service has it, and otherwise the Service's first TCP port is used.",
        ),
        Opt::str("termination", "Where TLS ends. `insecure` removes TLS. Omitted, a new Route has none and a live one keeps what it has.")
            .choices(&["edge", "passthrough", "reencrypt", "insecure"]),
        Opt::dict("tls", "Certificates, and the policy for plain HTTP.").options(tls),
        policy("The same as `tls.insecure_policy`. It has no effect on a Route without TLS."),
        Opt::str("wildcard_policy", "Also serve the other hosts of the host name's domain. It cannot be changed later.")
            .choices(&["Subdomain"]),
        Opt::dict("labels", "Labels to set. Others stay; a null removes one."),
        Opt::dict("annotations", "Annotations to set. Others stay; a null removes one."),
        weight("The share of the traffic that `service` gets, from 0 to 256, against `alternate_backends`."),
        Opt::list("alternate_backends", Type::Dict, "Up to three other Services that share the traffic. They replace the live list; only `force` empties it.")
            .options(vec![Opt::str("name", "The Service.").required().aliases(&["service"]), weight("Its share. The default is 100.")]),
        write::force_option(),
    ];
    Spec {
        name: "openshift_route",
        summary: "Expose a Service by an OpenShift Route",
        description: &[
            "Creates, changes or deletes one Route. Whatever the task does not mention stays as it is, TLS included.",
            "The Route's key is masked in the result and the diff.",
        ],
        options: [
            own,
            wait::options(
                "Wait until the routers admit the Route or, with `absent`, until it is gone.",
            ),
            connection::options(),
        ]
        .concat(),
        returns: &[
            (
                "result",
                "dict",
                "The Route, with its key masked. After a delete it is the server's reply, or empty.",
            ),
            ("method", "str", "`create`, `update`, `replace` or `delete`."),
            ("duration", "int", "The whole seconds that the wait took, if there was one."),
        ],
        examples: include_str!("../../examples/openshift_route.yml"),
        replaces: &["community.okd.openshift_route"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let absent = task.text("state") == "absent";
    if task.text("service").is_empty() && !absent {
        return Err(Failed::new("If 'state' is not 'absent' then 'service' must be provided"));
    }
    if task.text("service").is_empty() && task.text("name").is_empty() {
        return Err(Failed::new("Give 'name' or 'service', to say which Route should be absent"));
    }
    let wait = wait::read(task, if absent { Goal::Gone } else { Goal::Admitted })?;
    let engine = task.connect().await?;
    let intent = if absent {
        Intent::new(options(task).reference(), Strategy::delete())
    } else {
        engine.route_intent(RouteOptions { tls: tls(task)?, ..options(task) }).await.map_err(
            |error| match error {
                Error::Request { step: Step::Retrieve, ref object, ref source } => Failed {
                    msg: format!("Failed to retrieve service to be exposed: {object}: {source}"),
                    ..Failed::with_status(&error)
                },
                Error::Client(_) => Failed::with_status(&error),
                error => error.into(),
            },
        )?
    };
    let strategy = intent.strategy.clone();
    let mut result = Report::plain(task)
        .written(&strategy, engine.reconcile(Intent { wait, ..intent }).await)?;
    secrets::mask(&mut result["result"]);
    Ok(result)
}

fn options(task: &Task) -> RouteOptions {
    let backend =
        |backend: &Value| (backend.text(&["name"]).to_string(), backend["weight"].as_i64());
    RouteOptions {
        name: task.text("name").into(),
        namespace: task.text("namespace").into(),
        service: task.text("service").into(),
        labels: task.args["labels"].clone(),
        annotations: task.args["annotations"].clone(),
        host: task.text("hostname").into(),
        path: task.text("path").into(),
        wildcard_policy: task.text("wildcard_policy").into(),
        port: task.text("port").into(),
        weight: task.args["weight"].as_i64(),
        alternate_backends: task.list("alternate_backends").iter().map(backend).collect(),
        tls: TlsOptions::default(),
        replace: task.flag("force"),
        wording: Wording::Module,
    }
}

fn tls(task: &Task) -> Result<TlsOptions, Failed> {
    let given = &task.args["tls"];
    let termination = task.args["termination"].as_str().map(str::parse).transpose()?;
    let policy = given["insecure_policy"].as_str().or(task.args["insecure_policy"].as_str());
    let pem = |option| match task.text("termination") {
        // It is ignored then, so its files need not exist.
        "insecure" => Ok(given.text(&[option]).to_string()),
        _ => pem(&task.machine, &format!("tls.{option}"), given.text(&[option])),
    };
    Ok(TlsOptions {
        termination,
        insecure_policy: policy.map(str::parse).transpose()?,
        certificate: pem("certificate")?,
        key: pem("key")?,
        ca_certificate: pem("ca_certificate")?,
        destination_ca_certificate: pem("destination_ca_certificate")?,
        external_certificate: given.text(&["external_certificate"]).into(),
    })
}
