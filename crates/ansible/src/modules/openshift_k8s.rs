use kubewright_engine::Intent;
use kubewright_model::image_triggers::keep_triggered_images;
use serde_json::Value;

use super::k8s;
use crate::report::Failed;
use crate::spec::Spec;
use crate::task::Task;

pub fn spec() -> Spec {
    Spec {
        name: "openshift_k8s",
        summary: "Manage objects of any kind on OpenShift",
        description: &[
            "As `k8s`, with two additions for OpenShift.",
            "A missing Project is created by a ProjectRequest, which users without cluster rights may send.",
            "A container that an image trigger looks after keeps its live image, so that the task does not undo the trigger's work.",
        ],
        examples: include_str!("../../examples/openshift_k8s.yml"),
        replaces: &["community.okd.k8s"],
        ..k8s::spec()
    }
}

pub async fn run(task: &Task) -> Result<Value, Failed> {
    k8s::run_with(task, |intent| {
        let intent = Intent { request_project: true, ..intent };
        if intent.object["spec"].is_null() {
            return intent;
        }
        intent.tailored(|definition, live| {
            let mut definition = definition.clone();
            live.inspect(|live| keep_triggered_images(&mut definition, live));
            Ok(definition.into())
        })
    })
    .await
}
