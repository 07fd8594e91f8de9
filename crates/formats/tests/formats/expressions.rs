//! Selectors, JSONPath, field paths, quantities and port specs.

use kubewright_formats::field_path::FieldPath;
use kubewright_formats::jsonpath::JsonPath;
use kubewright_formats::port::PortSpec;
use kubewright_formats::quantity::canonical;
use kubewright_formats::selector::Selector;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{seeded, soup, values};

#[test]
fn selectors_match_as_in_kubernetes() {
    let labels = json!({"a": "1", "example.com/tier": "web", "empty": ""});
    let matching =
        "|a|!b|a=1|a == 1|b!=1|empty=|a>0|a<2|example.com/tier in (api, web),a|b notin (x)";
    for (texts, expected) in
        [(matching, true), ("b|!a|a=|a!=1|b>0|a,b|a in ()|a notin (1,2)", false)]
    {
        for text in texts.split('|') {
            assert_eq!(text.parse::<Selector>().unwrap().matches(&labels), expected, "{text}");
        }
    }
    for text in "a,|,a|=1|a=b=c|a b|a in b|a in (b|a=(b)|!a=b|a>x|a/b/c|A_/b|a=-b|a: b".split('|') {
        assert!(text.parse::<Selector>().is_err(), "{text}");
    }
}

#[test]
fn a_workloads_selector_becomes_text() {
    let expressions = json!([
        {"key": "b", "operator": "NotIn", "values": ["x", "y"]},
        {"key": "c", "operator": "DoesNotExist"},
    ]);
    let selector = json!({"matchLabels": {"a": "1"}, "matchExpressions": expressions});
    let text = Selector::from_label_selector(&selector).unwrap().to_string();
    assert_eq!(text, "a=1,b notin (x,y),!c");
    assert!(Selector::from_label_selector(&json!({"matchLabels": {"a": "1,b"}})).is_err());
}

#[test]
fn jsonpath_selects_as_kubectl_does() {
    let object =
        json!({"m": {"a.b/c-d": 1}, "l": [{"t": "x]", "n": 1}, {"t": "y", "n": 2, "on": true}]});
    for (path, expected) in [
        (r"{.m.a\.b/c-d}", json!([1])),
        ("$.m['a.b/c-d']", json!([1])),
        ("m.*", json!([1])),
        ("l[0].n", json!([1])),
        (".l[-1].n", json!([2])),
        (".l[-3]", json!([])),
        (".l[*].n", json!([1, 2])),
        (".l[1:].n", json!([2])),
        ("{..n}", json!([1, 2])),
        (r#"{.l[?(@.t=="x]")].n}"#, json!([1])),
        (".l[?(@.t != 'y')].n", json!([1])),
        (".l[?(@.n>=2)].t", json!(["y"])),
        (".l[?(@.on)].n", json!([2])),
        (".l[?(@.on==true)].n", json!([2])),
        (".missing.n", json!([])),
    ] {
        assert_eq!(json!(path.parse::<JsonPath>().unwrap().select(&object)), expected, "{path}");
    }
    for path in
        "|{}|{.a|.a[|.a[x]|.a.|{.a}{.b}|.a[0,1]|.a[?(@.b==c)]|.a[?(@[?(@)])]|.a=1".split('|')
    {
        assert!(path.parse::<JsonPath>().is_err(), "{path}");
    }
    assert_eq!(r".a\ ".parse::<JsonPath>().unwrap().to_string(), r".a\ ");
    let (path, value) = JsonPath::with_value("{.l[?(@.t=='=')].n}=a=b").unwrap();
    assert_eq!((path.to_string().as_str(), value), ("{.l[?(@.t=='=')].n}", Some("a=b")));
}

#[test]
fn hiding_a_field_removes_the_parents_that_it_empties() {
    let object = json!({"m": {"n": {"a.b/c": 1}}, "l": [{"x": 1}, {"y": 2}], "e": {}});
    for (path, expected) in [
        ("m.n[a.b/c]", json!({"l": [{"x": 1}, {"y": 2}], "e": {}})),
        ("l[0].x", json!({"m": {"n": {"a.b/c": 1}}, "l": [{"y": 2}], "e": {}})),
        ("l[2]", object.clone()),
        ("e.missing", object.clone()),
    ] {
        let mut hidden = object.clone();
        path.parse::<FieldPath>().unwrap().remove_from(&mut hidden);
        assert_eq!(hidden, expected, "{path}");
    }
    for path in ["", "a..b", "a.", "a[", "a[]", "a]"] {
        assert!(path.parse::<FieldPath>().is_err(), "{path}");
    }
}

#[test]
fn quantities_take_the_servers_form_or_none() {
    let pairs =
        "0.5=500m 1000m=1 1500=1500 2000=2k 1.5G=1500M 1024Mi=1Gi 0.25Gi=256Mi 0Gi=0 1024=1024";
    for (given, stored) in pairs.split(' ').filter_map(|pair| pair.split_once('=')) {
        assert_eq!(canonical(&given.into()).as_deref(), Some(stored), "{given}");
    }
    for doubtful in " . -1 +1 01 1. 1.234 0.0001 1e3 1K 1.1Ki 0.5Ki 8Ei 1n Mi 1.2.3".split(' ') {
        assert_eq!(canonical(&doubtful.into()), None, "{doubtful}");
    }
}

#[test]
fn port_specs_hold_only_what_was_given() {
    for (text, expected) in [
        ("80", json!({"port": 80})),
        ("80:http", json!({"port": 80, "targetPort": "http"})),
        ("53/udp", json!({"port": 53, "protocol": "UDP"})),
        (
            "web=80:81:30080",
            json!({"name": "web", "port": 80, "targetPort": 81, "nodePort": 30080}),
        ),
    ] {
        assert_eq!(text.parse::<PortSpec>().unwrap().into_value(), expected);
    }
    for text in " 0 65536 http 80: :80 =80 Web=80 80/icmp 1:2:3:4 80:81:x 80,81".split(' ') {
        assert!(text.parse::<PortSpec>().is_err(), "{text}");
    }
}

const SELECTOR: &[&str] =
    &["a", "a", "1", "/", ".", "-", ",", " ", "=", "!", " in (", " notin (", ")", ">"];
const PATH: &[&str] = &[
    ".a",
    ".b",
    "..",
    ".*",
    "[0]",
    "[-1]",
    "[1:]",
    "[:-9223372036854775808]",
    "[*]",
    "[?(@",
    ")]",
    "==",
    "<",
    "1",
    "'a'",
    "\"",
    "\\",
    "[",
    "]",
    "{",
    "}",
    " ",
    "é",
];
const QUANTITY: &[&str] =
    &["0", "1", "5", "000", "1024", "999999", ".", "m", "k", "E", "Ki", "Ei", "e"];
const PORT: &[&str] = &["80", "0", "65535", "a", "-", "+", "=", ":", ":", "/", "udp"];

fn documents() -> impl Strategy<Value = Value> {
    values(|| "[ab0]")
}

fn node_count(value: &Value) -> usize {
    let members = value.as_object().into_iter().flat_map(|map| map.values());
    1 + members.chain(value.as_array().into_iter().flatten()).map(node_count).sum::<usize>()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_selector_reads_back_from_its_text(text in soup(SELECTOR, 8)) {
        if let Ok(selector) = text.parse::<Selector>() {
            prop_assert_eq!(selector.to_string().parse::<Selector>().unwrap(), selector);
        }
    }

    #[test]
    fn a_jsonpath_selects_no_more_nodes_than_exist(text in soup(PATH, 7), object in documents()) {
        if let Ok(path) = text.parse::<JsonPath>() {
            prop_assert!(path.select(&object).len() <= node_count(&object));
            prop_assert_eq!(path.to_string().parse::<JsonPath>().unwrap(), path);
        }
    }

    #[test]
    fn a_field_path_only_removes(text in soup(PATH, 5), object in documents()) {
        if let Ok(path) = text.parse::<FieldPath>() {
            let mut hidden = object.clone();
            path.remove_from(&mut hidden);
            prop_assert!(hidden == object || node_count(&hidden) < node_count(&object));
        }
    }

    #[test]
    fn a_canonical_quantity_stays_as_it_is(text in soup(QUANTITY, 6)) {
        if let Some(stored) = canonical(&text.into()) {
            prop_assert!(canonical(&stored.clone().into()).is_none_or(|again| again == stored));
        }
    }

    #[test]
    fn a_port_spec_has_a_valid_port(text in soup(PORT, 7)) {
        if let Ok(spec) = text.parse::<PortSpec>() {
            prop_assert!(matches!(spec.into_value()["port"].as_u64(), Some(1..=65535)));
        }
    }
}
