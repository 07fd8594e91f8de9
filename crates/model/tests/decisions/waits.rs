use kubewright_model::wait::{Condition, Goal, Verdict, judge};
use serde_json::{Value, json};

fn object(kind: &str, spec: Value, status: Value) -> Value {
    let (api_version, kind) = kind.rsplit_once('/').expect("a version and a kind");
    json!({ "apiVersion": api_version, "kind": kind, "metadata": { "generation": 2 }, "spec": spec, "status": status })
}

fn verdict(goal: Goal, object: &Value) -> &'static str {
    match judge(&[goal], Some(object)) {
        Verdict::Met => "met",
        Verdict::Pending(_) => "pending",
        Verdict::Failed(_) => "failed",
    }
}

fn conditions(kind: &str, status: &str) -> Value {
    json!({ "conditions": [{ "type": kind, "status": status }] })
}

#[test]
fn a_deployment_is_ready_with_all_replicas_new() {
    for (seen, all, updated, expected) in
        [(2, 3, 3, "met"), (1, 3, 3, "pending"), (2, 3, 2, "pending"), (2, 4, 3, "pending")]
    {
        let status = json!({ "observedGeneration": seen, "replicas": all, "updatedReplicas": updated, "availableReplicas": 3 });
        assert_eq!(
            verdict(Goal::Ready, &object("apps/v1/Deployment", json!({ "replicas": 3 }), status)),
            expected
        );
    }
}

#[test]
fn a_failed_job_ends_every_wait_but_one_for_its_failure() {
    let job = object("batch/v1/Job", json!({}), conditions("Failed", "True"));
    assert_eq!(verdict(Goal::Ready, &job), "failed");
    assert_eq!(verdict(Goal::Condition(Condition::is_true("Complete")), &job), "failed");
    assert_eq!(verdict(Goal::Condition(Condition::is_true("Failed")), &job), "met");
    assert_eq!(verdict(Goal::Gone, &job), "pending");
}

#[test]
fn unknown_matches_only_unknown() {
    for (live, expected) in [("Unknown", "met"), ("False", "pending"), ("True", "pending")] {
        let goal =
            Goal::Condition(Condition { status: "Unknown".into(), ..Condition::is_true("Synced") });
        assert_eq!(
            verdict(goal, &object("x.test/v1/Thing", json!({}), conditions("Synced", live))),
            expected
        );
    }
}

#[test]
fn only_routers_of_the_present_host_count() {
    let table: [(&[(&str, &str)], &str); 5] = [
        (&[("new", "True"), ("old", "False")], "met"),
        (&[("old", "True")], "pending"),
        (&[("new", "True"), ("new", "False")], "pending"),
        (&[("new", "False"), ("old", "True")], "failed"),
        (&[], "pending"),
    ];
    for (routers, expected) in table {
        let entry = |&(host, status): &(&str, &str)| json!({ "host": host, "conditions": conditions("Admitted", status)["conditions"] });
        let status = json!({ "ingress": routers.iter().map(entry).collect::<Value>() });
        assert_eq!(
            verdict(
                Goal::Admitted,
                &object("route.openshift.io/v1/Route", json!({ "host": "new" }), status)
            ),
            expected
        );
    }
}
