use std::collections::BTreeMap;

use kubewright_model::Object;
use kubewright_model::plan::{self, LAST_APPLIED};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{seeded, written};

type Pairs = BTreeMap<String, String>;

const APPLY: plan::Strategy = plan::Strategy::Apply;

fn pairs(keys: &'static str, least: usize) -> impl Strategy<Value = Pairs> {
    prop::collection::btree_map(keys, "[01]", least..4)
}

fn pod(labels: &Pairs, variables: &Pairs) -> Value {
    let env: Value =
        variables.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
    let mut pod = json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "name": "p" } });
    pod.set_given(&["metadata", "labels"], json!(labels));
    pod.set(&["spec", "containers"], json!([{ "name": "app", "env": env }]));
    pod
}

fn contents(pod: &Value) -> (Pairs, Pairs) {
    let labels =
        pod.labels().entries(&[]).map(|(key, value)| (key.clone(), value.text(&[]).into()));
    let env = pod["spec"]["containers"][0].list(&["env"]).iter();
    (
        labels.collect(),
        env.map(|entry| (entry.text(&["name"]).into(), entry.text(&["value"]).into())).collect(),
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_apply_removes_only_its_own_and_then_rests(
        first in (pairs("[a-d]", 0), pairs("[a-d]", 1)),
        theirs in (pairs("[x-z]", 0), pairs("[x-z]", 0)),
        second in (pairs("[a-d]", 0), pairs("[a-d]", 0)),
    ) {
        let created = written(&pod(&first.0, &first.1), None, &APPLY).unwrap();
        let live = written(&pod(&theirs.0, &theirs.1), Some(&created), &plan::Strategy::patch()).unwrap_or(created);
        let definition = pod(&second.0, &second.1);
        let applied = written(&definition, Some(&live), &APPLY).unwrap_or(live);

        let both = |ours: Pairs, theirs: Pairs| ours.into_iter().chain(theirs).collect::<Pairs>();
        prop_assert_eq!(contents(&applied), (both(second.0, theirs.0), both(second.1, theirs.1)));
        prop_assert_eq!(written(&definition, Some(&applied), &APPLY), None);
    }
}

#[test]
fn the_annotation_keeps_its_format() {
    let config = |text: &str| json!({ "kind": "ConfigMap", "metadata": { "name": "c" }, "data": { "k": text } });
    let mut live = written(&config("é<"), None, &APPLY).unwrap();
    assert_eq!(
        live.annotation(LAST_APPLIED),
        Some(r#"{"data":{"k":"\u00e9<"},"kind":"ConfigMap","metadata":{"name":"c"}}"#)
    );

    let kubectls = |text: &str| {
        format!(
            r#"{{"data":{{"k":"{text}"}},"kind":"ConfigMap","metadata":{{"annotations":{{}},"name":"c"}}}}"#
        ) + "\n"
    };
    live.set(&["metadata", "annotations", LAST_APPLIED], kubectls(r"é\u003c"));
    assert_eq!(written(&config("é<"), Some(&live), &APPLY), None);
    let changed = written(&config("é>"), Some(&live), &APPLY).unwrap();
    assert_eq!(changed.annotation(LAST_APPLIED), Some(kubectls(r"é\u003e").as_str()));
}
