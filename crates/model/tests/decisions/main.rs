//! Tables and seeded properties for the model's decisions.

mod apply;
mod manifests;
mod ports;
mod secrets;
mod waits;

use kubewright_model::Resource;
use kubewright_model::plan::{self, Strategy};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The object after the planned write, or `None` if there is no write.
fn written(definition: &Value, live: Option<&Value>, strategy: &Strategy) -> Option<Value> {
    let plan = plan::plan(&Resource::default(), definition, live, strategy).expect("a plan");
    Some(plan.write?.predict(live).expect("a prediction"))
}
