//! How a task writes.

use kubewright_model::Object;
use kubewright_model::plan::{PatchType, Strategy};

use crate::spec::{Opt, Type};
use crate::task::Task;

pub fn state_option() -> Opt {
    Opt::str("state", "Whether the object should exist.")
        .choices(&["present", "absent"])
        .default("present")
}

pub fn force_option() -> Opt {
    Opt::bool("force", "Replace an existing object in place of patching it, so that what the task omits is removed.").default(false)
}

pub fn apply_option() -> Opt {
    Opt::bool(
        "apply",
        "Also remove what the last apply set and this one does not, as `kubectl apply` does. What others set stays.",
    )
    .default(false)
}

pub fn merge_type_option(choices: &[&'static str]) -> Opt {
    Opt::list(
        "merge_type",
        Type::Str,
        "The patch types to use. The next one is tried where the server lacks the first, as for a custom resource. \
         The default is `strategic-merge`, then `merge`, which replaces lists whole.",
    )
    .choices(choices)
}

/// The strategy of the first option that fits. Options that a module lacks read as omitted.
pub fn strategy(task: &Task) -> Strategy {
    let server_side = &task.args["server_side_apply"];
    if task.text("state") == "absent" {
        Strategy::Delete(task.args["delete_options"].clone())
    } else if task.flag("create_only") {
        Strategy::CreateOnly
    } else if task.flag("apply") && !server_side.is_blank() {
        let manager = server_side.text(&["field_manager"]).into();
        Strategy::ServerSide {
            manager,
            force: server_side["force_conflicts"] == true,
            adopt: false,
        }
    } else if task.flag("apply") {
        Strategy::Apply
    } else if task.flag("force") {
        Strategy::Replace
    } else if task.list("merge_type").is_empty() {
        Strategy::patch()
    } else {
        Strategy::Patch(
            task.texts("merge_type").iter().map(|name| patch_type(task, name)).collect(),
        )
    }
}

fn patch_type(task: &Task, name: &str) -> PatchType {
    if name == "json" {
        task.warn("merge_type json is sent as a strategic merge patch. For a JSON Patch, use k8s_json_patch.");
    }
    if name == "merge" { PatchType::Merge } else { PatchType::Strategic }
}
