mod snake_case;

use kubewright_engine::{Error, Intent, Step};
use kubewright_model::Object;
use kubewright_model::node::taints::{self, Edit};
use kubewright_model::plan::Strategy;
use serde_json::{Value, json};

use crate::connection;
use crate::report::{Failed, Report, cause};
use crate::spec::{Opt, Spec, Type};
use crate::task::Task;

pub fn spec() -> Spec {
    let own = vec![
        Opt::str("name", "The Node's name.").required(),
        Opt::str("state", "Whether the Node should have the taints.").choices(&["present", "absent"]).default("present"),
        Opt::list("taints", Type::Dict, "Each stands for the Node's taint of the same key and effect.").required().options(vec![
            Opt::str("key", "The taint's key."),
            Opt::str("value", "The taint's value. It plays no part in a removal."),
            Opt::str("effect", "What happens to Pods that do not tolerate it. A removal without it removes every effect of the key.")
                .choices(&["NoSchedule", "NoExecute", "PreferNoSchedule"]),
        ]),
        Opt::bool("replace", "With `present`, remove all of the Node's other taints.").default(false),
    ];
    Spec {
        name: "k8s_taint",
        summary: "Add or remove a Node's taints",
        description: &[
            "Changes the listed taints of one Node. Its others stay, even those that somebody adds at the same moment.",
        ],
        options: [own, connection::options()].concat(),
        returns: &[(
            "result",
            "dict",
            "The Node, with its fields' names in snake case. Empty for a removal, and for a change in check mode.",
        )],
        examples: include_str!("../../../examples/k8s_taint.yml"),
        replaces: &["kubernetes.core.k8s_taint"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let (name, given) = (task.text("name"), task.list("taints").to_vec());
    let edit = match (task.text("state"), task.flag("replace")) {
        ("absent", _) => Edit::Remove,
        (_, true) => Edit::Replace,
        (_, false) => Edit::Add,
    };
    let node = json!({ "apiVersion": "v1", "kind": "Node", "metadata": { "name": name } });
    let intent = Intent::edit(node, Strategy::merge()).tailored(move |node, live| {
        let taints =
            taints::edited(live.map_or(&[], |live| live.list(&["spec", "taints"])), &given, edit);
        let mut definition = node.clone();
        definition.set(&["spec", "taints"], Some(taints).filter(|taints| !taints.is_empty()));
        Ok(definition.into())
    });
    let outcome = task
        .connect()
        .await?
        .reconcile(intent)
        .await
        .map_err(|failure| failed(name, failure.error))?;
    let has_result = edit != Edit::Remove && !(task.check_mode && outcome.changed());
    let mut result = Report::plain(task).outcome(outcome);
    let node = result.unset(&["result"]).filter(|_| has_result);
    result.set(&["result"], node.map_or(json!({}), snake_case::node));
    Ok(result)
}

fn failed(name: &str, error: Error) -> Failed {
    let msg = match &error {
        Error::Missing { .. } => format!("Node '{name}' has not been found."),
        Error::Request { step: Step::Retrieve, .. } => {
            format!("Failed to retrieve node '{name}' due to: {}", cause(&error))
        }
        Error::Request { .. } => format!("Failed to patch node due to: {}", cause(&error)),
        _ => error.to_string(),
    };
    Failed { msg, ..Failed::with_status(&error) }
}
