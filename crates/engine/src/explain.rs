//! Why a wait failed: what the object's Pods say, and recent warning events.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::future::join_all;
use kubewright_formats::selector::Selector;
use kubewright_model::Object;
use kubewright_model::trace::{pod, selector_of};
use serde_json::Value;

use crate::{Engine, Filter, Unmet};

const MOST_PODS: usize = 3;
const MOST_EVENTS: usize = 5;
/// The wait may have failed because the server is slow, and the user's time is already up.
const PATIENCE: Duration = Duration::from_secs(5);

impl Engine {
    /// One line for each clue, with no secret. What cannot be read is left out.
    pub async fn explain(&self, unmet: &Unmet) -> Vec<String> {
        let mut clues = Vec::new();
        if let Some(object) = &unmet.last {
            let _ = tokio::time::timeout(PATIENCE, self.gather(object, &mut clues)).await;
        }
        clues.iter().map(|clue| self.redact(clue)).collect()
    }

    async fn gather(&self, object: &Value, clues: &mut Vec<String>) {
        let is_pod = object.is("", "Pod");
        let pods =
            if is_pod { vec![object.clone()] } else { self.selected_by(object, "Pod").await };
        let mut subjects = Vec::from_iter((!is_pod).then_some(object));
        let mut reasons = HashSet::new();
        let troubled = pods.iter().filter_map(|pod| Some((pod, pod::trouble(pod)?)));
        for (pod, trouble) in
            troubled.filter(|(_, it)| reasons.insert(it.reason.clone())).take(MOST_PODS)
        {
            clues.push(format!("Pod {}: {trouble}", pod.name()));
            subjects.push(pod);
        }
        // Why a Deployment has no Pods at all is told of its ReplicaSet.
        let is_deployment = object.is("apps", "Deployment");
        let sets =
            if is_deployment { self.selected_by(object, "ReplicaSet").await } else { Vec::new() };
        subjects.extend(sets.iter().filter(|set| set.number(&["spec", "replicas"]) > 0));

        let mut events =
            join_all(subjects.into_iter().map(|it| self.warnings_about(it))).await.concat();
        events.sort_by(|a, b| last_seen(b).cmp(last_seen(a)));
        let mut told = HashSet::new();
        events.retain(|event| {
            told.insert((event["involvedObject"]["uid"].clone(), event["reason"].clone()))
        });
        clues.extend(events.iter().take(MOST_EVENTS).map(|event| {
            let about = &event["involvedObject"];
            let (reason, message) = (event.text(&["reason"]), event.text(&["message"]).trim());
            format!("Event on {} {}: {reason}: {message}", about.kind(), about.text(&["name"]))
        }));
    }

    async fn selected_by(&self, workload: &Value, kind: &str) -> Vec<Value> {
        let modern = Selector::from_label_selector(&workload["spec"]["selector"]).ok();
        match modern.filter(|selector| !selector.is_empty()).or_else(|| selector_of(workload)) {
            Some(selector) => self
                .list_kind(kind, workload.namespace(), Filter::labels(selector))
                .await
                .unwrap_or_default(),
            None => Vec::new(),
        }
    }

    async fn warnings_about(&self, object: &Value) -> Vec<Value> {
        let fields = format!("type=Warning,involvedObject.uid={}", object.uid());
        let filter = Filter { fields, ..Filter::default() };
        self.list_kind("Event", object.namespace(), filter).await.unwrap_or_default()
    }
}

fn last_seen(event: &Value) -> &str {
    let times = [&["lastTimestamp"][..], &["series", "lastObservedTime"], &["eventTime"]];
    times.map(|path| event.text(path)).into_iter().max().unwrap_or_default()
}
