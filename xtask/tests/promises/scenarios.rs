//! Runs `scenarios/` in Rust. Its README gives the format.

use std::collections::HashSet;

use brain_core::{OPERATIONS, Options, Store};
use serde_json::{Value, json};

use crate::steps::*;

#[test]
fn every_scenario_holds() {
    for (path, steps) in scenarios() {
        let folder = tempfile::tempdir().unwrap();
        let options = Options::new().embedder(Letters);
        let store = Store::open_with(folder.path().join("test.brain"), options).unwrap();
        let mut kept = json!({"scratch": folder.path().join("scratch")});
        for (index, step) in steps.iter().enumerate() {
            let place = format!("{} step {index}", path.display());
            let outcome = play(&store, step, &mut kept);
            let kind = outcome.as_ref().err().map(|error| error.kind().as_str());
            assert_eq!(kind, step["error"].as_str(), "{place}: {outcome:?}");
            if let (Ok(answer), Some(expected)) = (outcome, step.get("expect")) {
                assert_holds(&answer, &resolve(expected, &kept), &place);
            }
        }
    }
}

#[test]
fn every_operation_succeeds_in_some_scenario() {
    let steps: Vec<Value> = scenarios().into_iter().flat_map(|(_, steps)| steps).collect();
    let successes = steps.iter().filter(|step| step.get("error").is_none());
    let covered: HashSet<_> = successes.filter_map(|step| step["op"].as_str()).collect();
    let names = OPERATIONS.iter().map(|operation| operation.name);
    let missing: Vec<_> = names.filter(|name| !covered.contains(name)).collect();
    assert!(missing.is_empty(), "add a scenario for {missing:?}");
}
