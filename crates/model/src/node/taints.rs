//! Adding, replacing and removing taints.

use serde_json::{Value, json};

use crate::Object;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Add,
    Replace,
    Remove,
}

/// The Node's taints after the edit. If it changes nothing, they are the live ones in their order.
pub fn edited(live: &[Value], given: &[Value], edit: Edit) -> Vec<Value> {
    let others = live
        .iter()
        .filter(|taint| edit != Edit::Replace && !given.iter().any(|named| pair(named, taint)));
    let mut taints: Vec<_> = others.cloned().collect();
    for named in given.iter().filter(|_| edit != Edit::Remove) {
        // The live one has the `timeAdded` from which tolerations count.
        let taint = live
            .iter()
            .find(|taint| says_the_same(named, taint))
            .cloned()
            .unwrap_or_else(|| stored(named));
        if !taints.contains(&taint) {
            taints.push(taint);
        }
    }
    let is_reordering =
        taints.len() == live.len() && taints.iter().all(|taint| live.contains(taint));
    if is_reordering { live.to_vec() } else { taints }
}

/// A taint that is given without an effect stands for every effect of its key.
fn pair(named: &Value, taint: &Value) -> bool {
    named["key"] == taint["key"]
        && (named["effect"].is_blank() || named["effect"] == taint["effect"])
}

fn says_the_same(named: &Value, taint: &Value) -> bool {
    ["key", "value", "effect"].iter().all(|field| named.text(&[field]) == taint.text(&[field]))
}

fn stored(named: &Value) -> Value {
    let mut taint = json!({});
    for field in ["key", "value", "effect"] {
        taint.set_given(&[field], named[field].clone());
    }
    taint
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every set of taints over two keys, two effects and two values.
    fn all_sets() -> Vec<Vec<Value>> {
        let slots = [("a", "NoSchedule"), ("a", "NoExecute"), ("b", "NoSchedule")];
        slots.iter().fold(vec![Vec::new()], |sets, (key, effect)| {
            let taints = ["", "x"].map(|value| {
                Some(stored(&json!({ "key": key, "effect": effect, "value": value })))
            });
            let choices = || [None].iter().chain(&taints);
            sets.iter()
                .flat_map(|set| choices().map(|taint| set.iter().chain(taint).cloned().collect()))
                .collect()
        })
    }

    #[test]
    fn every_edit_does_what_it_says_and_can_be_repeated() {
        for live in all_sets() {
            for given in all_sets() {
                for edit in [Edit::Add, Edit::Replace, Edit::Remove] {
                    let after = edited(&live, &given, edit);
                    assert_eq!(edited(&after, &given, edit), after);
                    assert!(
                        given.iter().all(|taint| after.contains(taint) == (edit != Edit::Remove))
                    );
                    for unnamed in
                        live.iter().filter(|taint| !given.iter().any(|named| pair(named, taint)))
                    {
                        assert_eq!(after.contains(unnamed), edit != Edit::Replace);
                    }
                    assert!(
                        after.iter().all(|one| after
                            .iter()
                            .filter(|other| pair(one, other))
                            .count()
                            == 1)
                    );
                }
            }
        }
    }

    #[test]
    fn a_repeated_taint_keeps_its_age() {
        let old = json!({ "key": "a", "effect": "NoExecute", "timeAdded": "2020-01-01T00:00:00Z" });
        let given = [
            json!({ "key": "a", "effect": "NoExecute", "value": null }),
            json!({ "key": "b", "effect": "NoExecute" }),
        ];
        assert_eq!(
            edited(std::slice::from_ref(&old), &given, Edit::Replace),
            [old, given[1].clone()]
        );
    }
}
