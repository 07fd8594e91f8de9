use kubewright_model::applyset::ApplySet;
use kubewright_model::{Object, config_data, manifest};
use serde_json::json;

#[test]
fn lists_are_flattened_and_their_items_inherit() {
    let list = json!({ "apiVersion": "v1", "kind": "SecretList", "items": [{ "metadata": { "name": "a" } }] });
    let custom =
        json!({ "apiVersion": "x.test/v1", "kind": "AllowList", "metadata": { "name": "b" } });
    let objects = manifest::objects(vec![json!(null), json!([list, {}]), custom]).unwrap();
    let seen: Vec<_> =
        objects.iter().map(|object| (object.api_version(), object.kind(), object.name())).collect();
    assert_eq!(seen, [("v1", "Secret", "a"), ("x.test/v1", "AllowList", "b")]);
}

#[test]
fn a_namespace_that_yaml_reads_as_a_number_is_refused() {
    let error = manifest::objects(vec![json!({}), json!({ "metadata": { "namespace": 2024 } })])
        .unwrap_err();
    assert_eq!(
        error.0,
        "document 2: metadata.namespace must be text, but YAML reads it as 2024. Put it in quotes"
    );
}

/// Clusters hold these names, so they must never change.
#[test]
fn stored_names_are_fixed() {
    let config = json!({ "kind": "ConfigMap", "metadata": { "name": "h" }, "data": { "a": "1" } });
    assert_eq!(config_data::hashed_name(&config).unwrap(), "h-h5t56b2k8g");
    let set = ApplySet { name: "shop".into(), namespace: "web".into() };
    assert_eq!(set.id(), "applyset-nL4O3WStL7rmT05ZYyddhgG27X3pIKnwvc_mCDqRqKs-v1");
    assert_eq!(kubewright_model::MANAGER, "kubewright");
}
