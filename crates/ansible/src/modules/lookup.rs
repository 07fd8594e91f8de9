use std::collections::HashSet;

use kubewright_engine::{Engine, Filter};
use kubewright_model::Object;
use kubewright_model::manifest::Defaults;
use serde_json::{Value, json};

use super::k8s_cluster_info::server_version;
use crate::connection;
use crate::options::input;
use crate::report::Failed;
use crate::selection::Selection;
use crate::spec::{Opt, Spec};
use crate::task::Task;

pub fn spec() -> Spec {
    let mut target = input::target_options();
    target.retain(|option| option.name != "name");
    let own = vec![
        Opt::str("resource_name", "The object's name. Without it, all that match are returned."),
        Opt::str(
            "label_selector",
            "Without `resource_name`, a label selector such as `app=shop,tier!=cache`.",
        ),
        Opt::str(
            "field_selector",
            "Without `resource_name`, a field selector such as `status.phase=Running`.",
        ),
        Opt::str("cluster_info", "`version` or `api_groups`: return that in place of objects."),
    ];
    Spec {
        name: "lookup",
        summary: "Read objects of any kind, in a template",
        description: &[
            "Runs on the controller, and returns a list, so use it with `query`. Without `namespace` it looks in every namespace.",
            "A definition only names the object, and wins over the options that do.",
        ],
        options: [target, own, input::definition_options(), connection::options()].concat(),
        returns: &[("_list", "list", "The objects. Empty if there are none.")],
        examples: include_str!("../../examples/lookup.yml"),
        replaces: &["kubernetes.core.k8s"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let engine = task.connect().await?;
    let items = match task.text("cluster_info") {
        "version" => vec![server_version(engine).await?],
        "api_groups" => vec![api_groups(engine).await?],
        other if !other.is_empty() && task.text("kind").is_empty() => {
            return Err(Failed::new(format!(
                "cluster_info must be version or api_groups, not {other:?}"
            )));
        }
        _ => objects(task, engine).await?,
    };
    let mut result = json!({});
    result.set(&["items"], items);
    Ok(result)
}

async fn api_groups(engine: &Engine) -> Result<Value, Failed> {
    let (catalog, mut seen) = (engine.catalog().await?, HashSet::new());
    let groups = catalog.resources.iter().map(|resource| resource.group.as_str());
    let broken = catalog.broken.iter().filter_map(|api_version| api_version.split('/').next());
    Ok(groups.chain(broken).filter(|group| seen.insert(*group)).collect())
}

async fn objects(task: &Task, engine: &Engine) -> Result<Vec<Value>, Failed> {
    let filter = Filter {
        fields: task.text("field_selector").into(),
        ..Filter::labels(task.text("label_selector"))
    };
    let mut objects = Vec::new();
    for mut reference in input::documents(task, engine)
        .await?
        .filter(|documents| !documents.is_empty())
        .unwrap_or_else(|| vec![json!({})])
    {
        Defaults { name: task.text("resource_name"), ..input::defaults(task) }.fill(&mut reference);
        objects.extend(
            Selection::to_read(engine, &reference, filter.clone()).await?.read(engine).await?,
        );
    }
    Ok(objects)
}
