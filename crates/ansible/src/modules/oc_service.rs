use std::path::Path;

use kubewright_client::Settings;
use kubewright_engine::{Action, Engine, Error, Filter, Intent};
use kubewright_model::plan::Strategy;
use kubewright_model::service::{self, ServiceOptions};
use kubewright_model::{Invalid, Object};
use serde_json::{Value, json};

use crate::connection;
use crate::report::{Failed, Report};
use crate::spec::{Opt, Spec, Type};
use crate::task::Task;

/// Where OpenShift 3 masters keep the administrator's kubeconfig.
const MASTER_KUBECONFIG: &str = "/etc/origin/master/admin.kubeconfig";
const CLUSTER_IP: [&str; 2] = ["spec", "clusterIP"];

pub fn spec() -> Spec {
    let own = vec![
        Opt::str("state", "Whether the Service should exist. `list` only reads.")
            .choices(&["present", "absent", "list"])
            .default("present"),
        Opt::str(
            "name",
            "The Service's name. `list` without it gives all Services of the namespace.",
        ),
        Opt::str("namespace", "The Service's namespace.").default("default"),
        Opt::list("ports", Type::Raw, "All entries of `spec.ports`. A port keeps its node port."),
        Opt::dict("selector", "The whole selector."),
        Opt::dict("labels", "Labels to set. Others stay; a null removes one."),
        Opt::dict("annotations", "Annotations to set. Others stay; a null removes one."),
        Opt::str(
            "service_type",
            "`ClusterIP`, which a new Service gets by default, `NodePort`, `LoadBalancer` or `ExternalName`.",
        ),
        Opt::str("session_affinity", "`None`, which a new Service gets by default, or `ClientIP`."),
        Opt::str(
            "clusterip",
            "The cluster IP, or `None` for a headless Service. It cannot be changed later.",
        ),
        Opt::str("portalip", "Used as `clusterip` when that is omitted."),
        Opt::list("external_ips", Type::Str, "The external IPs.").aliases(&["externalips"]),
        Opt::bool("debug", "Return each request, with its status and duration, as `requests`.")
            .default(false),
    ];
    Spec {
        name: "oc_service",
        summary: "Manage or list Services, with the options of openshift-ansible",
        description: &[
            "For roles written against openshift-ansible's `oc_service`. It needs no `oc` program. Omitted options leave a live Service as it is.",
            "With no connection option, `/etc/origin/master/admin.kubeconfig` is used if it exists. \
             `K8S_AUTH_*` variables apply only when neither that file nor `kubeconfig` is used.",
        ],
        options: [own, connection::options()].concat(),
        returns: &[
            ("state", "str", "The `state` that was asked for."),
            (
                "module_results",
                "dict",
                "A record: `results` is a list of the one Service, `clusterip` its address, `returncode` 0 and `cmd` the matching `oc` command.",
            ),
            (
                "results",
                "dict",
                "The same record, under the name that earlier releases of the original gave it.",
            ),
        ],
        examples: include_str!("../../examples/oc_service.yml"),
        replaces: &["oc_service"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let state = task.text("state");
    if task.text("name").is_empty() && state != "list" {
        return Err(Failed::new(format!("name is required when state is {state}")));
    }
    let engine = task.connect_to(settings(task)?, None).await?;
    let result = if state == "list" { list(task, engine).await } else { write(task, engine).await };
    let mut result = result.map_err(|error| {
        let verb = match state {
            "list" => "get",
            "absent" => "delete",
            _ => "apply",
        };
        let stderr = task.redact(&error.to_string());
        let record = json!({ "returncode": 1, "cmd": command(task, verb), "results": {}, "stderr": stderr, "stdout": "" });
        Failed::new("").with(json!({ "msg": record }))
    })?;
    result.set(&["state"], state);
    result.set_given(&["results"], result["module_results"].clone());
    Ok(result)
}

fn settings(task: &Task) -> Result<Settings, Failed> {
    let mut args = task.connection_args();
    if args.values().all(Value::is_blank) && task.machine.exists(Path::new(MASTER_KUBECONFIG)) {
        args.insert("kubeconfig".into(), MASTER_KUBECONFIG.into());
    }
    if args.get("kubeconfig").is_none_or(Value::is_blank) {
        return task.settings();
    }
    connection::settings_without_variables(&args, &task.machine).map_err(Failed::new)
}

fn namespace(task: &Task) -> &str {
    Some(task.text("namespace")).filter(|given| !given.is_empty()).unwrap_or("default")
}

async fn list(task: &Task, engine: &Engine) -> Result<Value, Error> {
    let services = engine.resolve("v1", "Service").await?;
    let found = match task.text("name") {
        "" => {
            let items = engine.list(&services, namespace(task), &Filter::default()).await?;
            Some(
                json!({ "apiVersion": "v1", "kind": "List", "metadata": { "resourceVersion": "" }, "items": items }),
            )
        }
        name => engine.get(&services, namespace(task), name).await?,
    };
    Ok(json!({ "changed": false, "module_results": read_record(task, found) }))
}

async fn write(task: &Task, engine: &Engine) -> Result<Value, Error> {
    let strategy =
        if task.text("state") == "absent" { Strategy::delete() } else { Strategy::merge() };
    let intent = Intent::new(definition(task)?, strategy.clone());
    let intent = if strategy.is_delete() {
        intent
    } else {
        intent.tailored(|desired, live| Ok(fitted(desired, live)?.into()))
    };
    let outcome = engine.reconcile(intent).await.map_err(|failure| failure.error)?;
    let action = outcome.action;
    let mut result = Report::plain(task).outcome(outcome);
    let object = result.unset(&["result"]);
    match (action, task.check_mode) {
        (Action::Absent, _) => {}
        (Action::Created, true) => {
            result.set(&["msg"], "CHECK_MODE: Would have performed a create.")
        }
        (Action::Updated, true) => {
            result.set(&["msg"], "CHECK_MODE: Would have performed an update.")
        }
        (Action::Deleted, true) => {
            result.set(&["msg"], "CHECK_MODE: Would have performed a delete.")
        }
        (Action::Deleted, false) => {
            result.set(
                &["module_results"],
                json!({ "returncode": 0, "cmd": command(task, "delete"), "results": {} }),
            );
        }
        _ => result.set(&["module_results"], read_record(task, object)),
    }
    Ok(result)
}

fn definition(task: &Task) -> Result<Value, Invalid> {
    let options = ServiceOptions {
        name: task.text("name").into(),
        namespace: namespace(task).into(),
        service_type: task.text("service_type").into(),
        ports: task.list("ports").to_vec(),
        selector: task.args["selector"].clone(),
        labels: task.args["labels"].clone(),
        annotations: task.args["annotations"].clone(),
    };
    let mut service = options.definition(Vec::new())?;
    service.fill(&CLUSTER_IP, task.text("clusterip"));
    service.fill(&CLUSTER_IP, task.text("portalip"));
    service.set_given(&["spec", "sessionAffinity"], task.text("session_affinity"));
    service.set_given(&["spec", "externalIPs"], task.texts("external_ips"));
    Ok(service)
}

fn fitted(desired: &Value, live: Option<&Value>) -> Result<Value, Invalid> {
    let mut desired = desired.clone();
    let Some(live) = live else { return Ok(desired) };
    let (wanted, assigned) = (desired.text(&CLUSTER_IP), live.text(&CLUSTER_IP));
    if !wanted.is_empty() && !assigned.is_empty() && wanted != assigned {
        return Err(Invalid(format!(
            "its clusterip is {assigned}, and cannot be changed to {wanted}. Delete the Service first"
        )));
    }
    service::remove_other_selector_keys(&mut desired, live);
    Ok(desired)
}

fn read_record(task: &Task, found: Option<Value>) -> Value {
    let cluster_ip = found.as_ref().map_or("", |service| service.text(&CLUSTER_IP));
    let mut record =
        json!({ "returncode": 0, "cmd": command(task, "get"), "clusterip": cluster_ip });
    if found.is_none() {
        record.set(
            &["stderr"],
            format!("Error from server (NotFound): services \"{}\" not found\n", task.text("name")),
        );
        record.set(&["stdout"], "");
    }
    record.set(&["results"], vec![found.unwrap_or_else(|| json!({}))]);
    record
}

/// The `oc` command that would do the same. Nothing runs it.
fn command(task: &Task, verb: &str) -> String {
    let output = if verb == "get" { "-o json" } else { "" };
    let words = ["oc", verb, "service", task.text("name"), output, "-n", namespace(task)];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
