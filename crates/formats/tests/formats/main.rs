//! Tables and seeded property tests for every reader.

mod certificate;
mod expressions;
mod limits;
mod yaml;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

/// `PROPTEST_CASES` raises the number of cases, which turns these tests into a fuzzer.
fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Text made of a grammar's own tokens, which reaches further than random characters do.
fn soup(tokens: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    let token = prop_oneof![
        30 => prop::sample::select(tokens).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(token, 0..most).prop_map(|tokens| tokens.concat())
}

fn values<S: Strategy<Value = String> + 'static>(text: fn() -> S) -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        1 => Just(Value::Null),
        1 => any::<bool>().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(|it| Value::from(if it.fract() == 0.0 { 0.5 } else { it })),
        6 => text().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}
