use kubewright_model::{Object, config_data};
use serde_json::{Value, json};

use crate::report::Failed;
use crate::spec::{Opt, Spec};
use crate::task::Task;

pub fn spec() -> Spec {
    Spec {
        name: "config_resource_name",
        summary: "Give the name that `append_hash` gives a ConfigMap or Secret",
        description: &[
            "Lets a workload refer to such an object, and so roll out whenever its content changes. It needs no cluster.",
        ],
        options: vec![
            Opt::dict("resource", "The definition of a ConfigMap or a Secret.").required(),
        ],
        returns: &[("_value", "str", "The name, with the hash appended.")],
        examples: include_str!("../../examples/config_resource_name.yml"),
        replaces: &["kubernetes.core.k8s_config_resource_name"],
        ..Spec::default()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    let resource = &task.args["resource"];
    if resource.name().is_empty() {
        return Err(Failed::new("resource must have a metadata.name key"));
    }
    Ok(json!({ "name": config_data::hashed_name(resource)? }))
}
