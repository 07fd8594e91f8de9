use std::collections::BTreeMap;

use kubewright_model::Object;
use kubewright_model::plan;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{seeded, written};

/// Named ports, no two of which share both number and protocol.
fn ports() -> impl Strategy<Value = Vec<Value>> {
    let places =
        prop::sample::subsequence(vec![(53, "TCP"), (53, "UDP"), (80, "TCP"), (81, "TCP")], 1..4);
    (places.prop_shuffle(), Just(vec!["a", "b", "c", "d"]).prop_shuffle()).prop_map(|(places, names)| {
        let port = |((port, protocol), name)| json!({ "name": name, "port": port, "protocol": protocol, "targetPort": 8 });
        places.into_iter().zip(names).map(port).collect()
    })
}

fn service(ports: &[Value]) -> Value {
    json!({ "apiVersion": "v1", "kind": "Service", "metadata": { "name": "s" }, "spec": { "type": "NodePort", "ports": ports } })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_patch_sets_its_ports_and_loses_no_node_port(mut stored in ports(), listed in ports()) {
        stored.iter_mut().zip(30000..).for_each(|(port, number)| port.set(&["nodePort"], number));
        let (live, definition, patch) = (service(&stored), service(&listed), plan::Strategy::patch());
        let patched = written(&definition, Some(&live), &patch).unwrap_or(live);
        let now: BTreeMap<_, _> = patched.list(&["spec", "ports"]).iter().map(|port| (port.text(&["name"]), port)).collect();

        prop_assert_eq!(now.len(), patched.list(&["spec", "ports"]).len(), "a name is there twice");
        for port in &listed {
            let found = now[port.text(&["name"])];
            prop_assert_eq!((&found["port"], &found["protocol"]), (&port["port"], &port["protocol"]));
        }
        for port in &stored {
            prop_assert_eq!(now.values().filter(|other| other["nodePort"] == port["nodePort"]).count(), 1);
        }
        prop_assert_eq!(written(&definition, Some(&patched), &patch), None);
    }
}
