use std::time::Duration;

use kubewright_engine::{Drain, Drained, Error, Step};
use kubewright_formats::selector::Selector;
use kubewright_model::node::drain::Consent;
use serde_json::{Value, json};

use crate::connection;
use crate::report::Failed;
use crate::spec::{Opt, Spec, Type};
use crate::task::Task;

pub fn spec() -> Spec {
    let removal = vec![
        Opt::bool("force", "Also remove Pods that have no owner, which nothing will recreate.")
            .default(false),
        Opt::bool(
            "delete_emptydir_data",
            "Also remove Pods that have an `emptyDir` volume, whose data is lost.",
        )
        .default(false),
        Opt::bool("ignore_daemonsets", "Leave the Pods of DaemonSets where they are.")
            .default(false),
        Opt::bool(
            "disable_eviction",
            "Delete Pods in place of evicting them, which passes over their disruption budgets.",
        )
        .default(false),
        Opt::int(
            "terminate_grace_period",
            "The seconds that each Pod gets to stop, in place of its own setting. 0 means none.",
        ),
        Opt::int(
            "wait_timeout",
            "Wait until the Pods are gone, and fail after this many seconds; 0 means never. Without it the task does not wait, \
             and retries an eviction that a disruption budget blocks for 120 s.",
        ),
        Opt::int("wait_sleep", "The most seconds between two tries of a blocked eviction.")
            .default(5),
    ];
    let own = vec![
        Opt::str("name", "The Node's name.").required(),
        Opt::str("state", "`cordon` keeps new Pods off the Node, `drain` also removes its Pods, and `uncordon` lets Pods back.")
            .choices(&["cordon", "drain", "uncordon"])
            .default("drain"),
        Opt::list("pod_selectors", Type::Str, "Drain only the Pods whose labels match all of these.").aliases(&["label_selectors"]),
        Opt::dict("delete_options", "Which Pods a drain may remove, and how.").options(removal),
    ];
    Spec {
        name: "k8s_drain",
        summary: "Drain, cordon or uncordon a Node",
        description: &[
            "A drain cordons the Node and evicts its Pods. Finished Pods are always removed, and mirror Pods are left with a warning.",
            "If any Pod needs one of the `delete_options` that the task lacks, the task fails, and leaves the Node and all Pods as they were.",
        ],
        options: [own, connection::options()].concat(),
        returns: &[("result", "str", "What was done, in words.")],
        examples: include_str!("../../examples/k8s_drain.yml"),
        replaces: &["kubernetes.core.k8s_drain"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let (node, state) = (task.text("name"), task.text("state"));
    let engine = task.connect().await?;
    let done = match state {
        "drain" => engine.drain(node, &drain(task)?).await,
        _ => engine
            .cordon(node, state == "cordon")
            .await
            .map(|cordoned| Drained { cordoned, ..Drained::default() }),
    };
    let Drained { cordoned, removed, errors } =
        done.map_err(|error| Failed { msg: explain(&error), ..Failed::from(error) })?;
    let changed = cordoned || removed > 0;
    if !errors.is_empty() {
        let causes: Vec<_> = errors.iter().map(explain).collect();
        return Err(Failed::new(causes.join("\n")).with(json!({ "changed": changed })));
    }
    let already = if cordoned { "" } else { "already " };
    let mark = if state == "uncordon" { "schedulable" } else { "unschedulable" };
    let pods = match (removed, task.check_mode) {
        (0, _) => String::new(),
        (_, false) => format!(" {removed} Pod(s) deleted from node."),
        (_, true) => {
            format!(" Would have deleted {removed} Pod(s) from node if not in check mode.")
        }
    };
    Ok(
        json!({ "changed": changed, "result": format!("node {node} {already}marked {mark}.{pods}") }),
    )
}

fn drain(task: &Task) -> Result<Drain, Failed> {
    let options = &task.args["delete_options"];
    let selector = task.texts("pod_selectors").join(",").parse::<Selector>();
    let seconds = |option: &str| {
        options[option].as_i64().map(|seconds| Duration::from_secs(seconds.max(0).unsigned_abs()))
    };
    Ok(Drain {
        pods: selector.map_err(|cause| Failed::new(format!("pod_selectors: {cause}")))?.to_string(),
        consent: Consent {
            lose_ownerless_pods: options["force"] == true,
            lose_local_data: options["delete_emptydir_data"] == true,
            leave_daemon_pods: options["ignore_daemonsets"] == true,
        },
        // As for kubectl, a negative period means the Pod's own. The server would make it one second.
        grace_seconds: options["terminate_grace_period"].as_i64().filter(|seconds| *seconds >= 0),
        disable_eviction: options["disable_eviction"] == true,
        timeout: seconds("wait_timeout")
            .map(|timeout| if timeout.is_zero() { Duration::MAX } else { timeout }),
        poll: seconds("wait_sleep").unwrap_or(Duration::from_secs(5)),
    })
}

fn explain(error: &Error) -> String {
    match error {
        Error::Missing { object } => format!("Node {} not found.", object.name),
        Error::Request { step: Step::Delete, object, source } => {
            format!("Failed to delete pod {}/{} due to: {source}", object.namespace, object.name)
        }
        Error::Wait(unmet) => format!(
            "timeout reached while pods were still running. {}: {}",
            unmet.object, unmet.seen
        ),
        _ => error.to_string(),
    }
}
