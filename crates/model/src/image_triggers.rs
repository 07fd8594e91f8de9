//! OpenShift's image triggers write a container's image. Writing the definition's image back would undo that.

use serde_json::Value;

use crate::Object;

const ANNOTATION: &str = "image.openshift.io/triggers";

/// Gives `desired` the live image of each container that a trigger looks after.
pub fn keep_triggered_images(desired: &mut Value, live: &Value) {
    if desired.kind() == "DeploymentConfig" {
        keep_deployment_config_images(desired, live);
    } else if let Some(on_live) = live.annotation(ANNOTATION) {
        let triggers: Value =
            serde_json::from_str(desired.annotation(ANNOTATION).unwrap_or(on_live))
                .unwrap_or_default();
        for trigger in triggers.list(&[]) {
            let Some((list, choice)) = trigger.text(&["fieldPath"]).split_once('[') else {
                continue;
            };
            let list: Vec<_> = list.split('.').collect();
            let choice = choice.split_once(']').unwrap_or_default().0;
            let name = match choice.parse::<usize>() {
                Ok(index) => desired.at(&list)[index].text(&["name"]).to_string(),
                Err(_) => choice.split(['"', '\'']).nth(1).unwrap_or_default().to_string(),
            };
            keep_image(desired, live, &list, &name);
        }
    }
}

fn keep_deployment_config_images(desired: &mut Value, live: &Value) {
    const PARAMS: &str = "imageChangeParams";
    let mut names = Vec::new();
    let triggers =
        desired.at_mut(&["spec", "triggers"]).and_then(Value::as_array_mut).into_iter().flatten();
    for trigger in triggers.filter(|trigger| trigger["type"] == "ImageChange") {
        let containers = trigger.list(&[PARAMS, "containerNames"]).to_vec();
        let twin = live.list(&["spec", "triggers"]).iter().find(|twin| {
            twin.list(&[PARAMS, "containerNames"]).iter().any(|name| containers.contains(name))
        });
        if let Some(twin) = twin {
            let [last, source, namespace] = [
                &[PARAMS, "lastTriggeredImage"][..],
                &[PARAMS, "from", "name"],
                &[PARAMS, "from", "namespace"],
            ];
            trigger.set_given(last, twin.at(last).clone());
            if trigger.at(source) == twin.at(source) {
                trigger.fill(namespace, twin.at(namespace).clone());
            }
        }
        names.extend(containers);
    }
    for name in names.iter().filter_map(Value::as_str) {
        for list in ["containers", "initContainers"] {
            keep_image(desired, live, &["spec", "template", "spec", list], name);
        }
    }
}

fn keep_image(desired: &mut Value, live: &Value, list: &[&str], name: &str) {
    let Some(running) = live.list(list).iter().find(|container| container["name"] == name) else {
        return;
    };
    let containers = desired.at_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    for container in containers.filter(|container| container["name"] == name) {
        container.set_given(&["image"], running["image"].clone());
    }
}
