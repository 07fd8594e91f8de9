//! From a definition, the live object and a strategy to the one write that is needed, if any.

mod adopt;
mod claim;
mod json_patch;
mod last_applied;
mod ownership;
mod patch;
mod release;
mod satisfied;
mod schema;
mod strategic;
mod three_way;
mod write;

use serde_json::{Value, json};

pub use self::json_patch::without_absent_removals;
pub use adopt::Adoption;
pub use last_applied::LAST_APPLIED;
pub use ownership::{owns_label, written_by};
pub use release::remove_released;
pub use schema::Schema;
pub use write::{PatchType, Verb, Write};

use crate::config_data::{displace_keys, fold_string_data};
use crate::json::drop_nulls;
use crate::service::{self, PortPolicy};
use crate::workload::history::REVISION;
use crate::{Invalid, MANAGER, Object, Resource, route, secrets};

#[derive(Debug, Clone, PartialEq)]
pub enum Strategy {
    /// Send the definition as a patch, of each type in turn. What it does not mention stays.
    Patch(Vec<PatchType>),
    /// Three-way apply: also remove what the last apply set and this one does not.
    Apply,
    ServerSide {
        manager: String,
        force: bool,
        /// Take over the fields that client-side tools set.
        adopt: bool,
    },
    Replace,
    /// Leave an existing object as it is.
    CreateOnly,
    /// RFC 6902 operations. With `repeatable`, removing what is not there is no error.
    JsonPatch {
        operations: Vec<Value>,
        repeatable: bool,
    },
    /// Holds the fields of `DeleteOptions`, or null.
    Delete(Value),
}

impl Strategy {
    pub fn patch() -> Strategy {
        Strategy::Patch(vec![PatchType::Strategic, PatchType::Merge])
    }

    pub fn merge() -> Strategy {
        Strategy::Patch(vec![PatchType::Merge])
    }

    pub fn delete() -> Strategy {
        Strategy::Delete(Value::Null)
    }

    pub fn is_delete(&self) -> bool {
        matches!(self, Strategy::Delete(_))
    }

    pub fn manager(&self) -> &str {
        match self {
            Strategy::ServerSide { manager, .. } => manager,
            _ => MANAGER,
        }
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    /// `None` only where the write would provably change nothing.
    pub write: Option<Write>,
    /// Comes before the write.
    pub adoption: Option<Adoption>,
    pub warnings: Vec<String>,
}

pub fn plan(
    resource: &Resource,
    definition: &Value,
    live: Option<&Value>,
    strategy: &Strategy,
) -> Result<Plan, Invalid> {
    let mut plan = Plan::default();
    if let Strategy::Delete(options) = strategy {
        plan.write = live.map(|live| delete(options, live));
        return Ok(plan);
    }
    let mut desired = normalized(definition);
    desired.unset(&["metadata", "resourceVersion"]);
    desired.unset(&["metadata", "creationTimestamp"]);
    if resource.separate_status && live.is_some() {
        desired.unset(&["status"]);
    }
    if let (Strategy::Patch(_) | Strategy::Apply, Some(live)) = (strategy, live) {
        displace_keys(&mut desired, live);
    }
    plan.write = match (strategy, live) {
        (Strategy::ServerSide { manager, force, adopt }, _) => {
            let desired = without_nulls(desired);
            plan.adoption =
                live.filter(|_| *adopt).and_then(|live| Adoption::of(&desired, live, manager));
            let needed = plan.adoption.is_some()
                || !live.is_some_and(|live| ownership::already_applied(&desired, live, manager));
            needed.then(|| Write::new(Verb::Apply { force: *force }, desired))
        }
        (Strategy::Apply, None) => {
            let mut object = without_nulls(desired);
            last_applied::record(&mut object, definition, None);
            Some(Write::new(Verb::Create, object))
        }
        (_, None) => Some(Write::new(Verb::Create, without_nulls(desired))),
        (Strategy::Patch(types), Some(live)) => {
            patch::plan(desired, live, types, &mut plan.warnings)
        }
        (Strategy::Apply, Some(live)) => {
            three_way::plan(desired, definition, live, &mut plan.warnings)?
        }
        (Strategy::Replace, Some(live)) => Some(replace(desired, live)),
        (Strategy::JsonPatch { operations, repeatable }, Some(live)) => {
            json_patch::plan(operations, *repeatable, live)
        }
        (Strategy::CreateOnly | Strategy::Delete(_), Some(_)) => None,
    };
    plan.write.iter().try_for_each(|write| secrets::refuse_mask(&write.body))?;
    Ok(plan)
}

/// The definition in the form that the server stores.
fn normalized(definition: &Value) -> Value {
    let mut object = definition.clone();
    fold_string_data(&mut object);
    service::coerce_types(&mut object);
    object
}

/// In a whole object, "remove this field" means leaving it out. Sent as null, a label would become `""`.
fn without_nulls(mut object: Value) -> Value {
    let nulls_in_lists_mean_nothing =
        Resource::is_stable(&object) && !crate::order::is_crd(&object);
    drop_nulls(&mut object, nulls_in_lists_mean_nothing);
    object
}

fn replace(desired: Value, live: &Value) -> Write {
    let mut object = without_nulls(desired);
    service::fit(&mut object, live, PortPolicy::Exact);
    service::keep_addresses(&mut object, live);
    route::keep_generated_host(&mut object, live);
    // The controller would put it back at once, and every run would report a change.
    object.fill(&["metadata", "annotations", REVISION], live.annotation(REVISION));
    Write { depends_on_live: true, ..Write::new(Verb::Replace, without_nulls(object)) }
}

fn delete(options: &Value, live: &Value) -> Write {
    let mut body = json!({ "apiVersion": "v1", "kind": "DeleteOptions" });
    options.entries(&[]).for_each(|(key, value)| body.set(&[key], value.clone()));
    drop_nulls(&mut body, false);
    // A retry must not delete a successor of the same name.
    body.fill(&["preconditions", "uid"], live.uid());
    Write::new(Verb::Delete, body)
}
