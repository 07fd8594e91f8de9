//! Taking over the fields that client-side tools set, so that server-side apply can change and remove them.

use serde_json::{Map, Value, json};

use super::claim::{claimed, held};
use super::ownership::{is_apply_by, managers, step_into, steps};
use super::three_way::{diff_maps, last_definition};
use super::{PatchType, Verb, Write, last_applied};
use crate::shape::{Nature, Shape};
use crate::{MANAGER, Object, overlay};

/// All that it owns came from an apply, or is a default.
const KUBECTL: &str = "kubectl-client-side-apply";
/// Our own modules and those of kubernetes.core. They also patch, so only what a definition names is taken.
const MODULES: [&str; 2] = [MANAGER, "OpenAPI-Generator"];

#[derive(Debug)]
pub struct Adoption {
    /// Rewrites `managedFields`, and changes nothing else.
    pub write: Write,
    /// What the apply will answer for.
    claim: Value,
}

impl Adoption {
    /// `None` if there is nothing to take over.
    pub(super) fn of(desired: &Value, live: &Value, manager: &str) -> Option<Adoption> {
        let adoptable = |entry: &Value| {
            entry["operation"] == "Update"
                && entry["subresource"].is_blank()
                && Self::covers(entry.text(&["manager"]))
        };
        let mut taken = obsolete_default(desired, live).unwrap_or_else(|| json!({}));
        if taken.is_blank() && !managers(live).iter().any(adoptable) {
            return None;
        }
        let mut earlier = claimed(&last_definition(live), desired, live);
        // The annotation goes too: it would be stale from now on, and repeats a Secret's values.
        earlier.set(&last_applied::PATH, "");
        let mut entries = managers(live).to_vec();
        for entry in entries.iter_mut().filter(|entry| adoptable(entry)) {
            let is_kubectl = entry["manager"] == KUBECTL;
            let Some(set) = entry.get_mut("fieldsV1") else { continue };
            let fields = if is_kubectl {
                set.take()
            } else {
                take(set, Some(&earlier), Some(desired), Shape::of(live))
            };
            overlay(&mut taken, if fields.is_object() { fields } else { json!({}) });
        }
        if taken.is_blank() {
            return None;
        }
        entries.retain(|entry| !entry["fieldsV1"].is_blank());
        match entries
            .iter_mut()
            .find(|entry| is_apply_by(entry, manager))
            .and_then(|ours| ours.get_mut("fieldsV1"))
        {
            Some(ours) => overlay(ours, taken),
            None => entries.push(json!({
                "manager": manager,
                "operation": "Apply",
                "apiVersion": live["apiVersion"],
                "fieldsType": "FieldsV1",
                "fieldsV1": taken,
            })),
        }
        let (ours, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| is_apply_by(entry, manager));
        let others: Vec<_> = others.iter().map(|entry| &entry["fieldsV1"]).collect();
        let claim = held(desired, live, &ours.first()?["fieldsV1"], &others);
        let body = json!({ "metadata": { "managedFields": entries } });
        Some(Adoption { write: Write::new(Verb::Patch(PatchType::Merge), body), claim })
    }

    /// Whether a conflict with this manager ends with the adoption.
    pub fn covers(manager: &str) -> bool {
        manager == KUBECTL || MODULES.contains(&manager)
    }

    /// A dry run stores no adoption, so its apply removes nothing. This patch shows the outcome instead.
    pub fn rehearsal(&self, desired: &Value, live: &Value) -> Result<Write, crate::Invalid> {
        let mut patch = Value::from(diff_maps(&self.claim, desired, live, Shape::of(live))?);
        if live.annotation(last_applied::LAST_APPLIED).is_some() {
            patch.set(&last_applied::PATH, Value::Null);
        }
        Ok(Write::new(Verb::Patch(PatchType::Merge), patch))
    }
}

/// The server fills in `rollingUpdate` with no owner, and then refuses it beside another strategy.
fn obsolete_default(desired: &Value, live: &Value) -> Option<Value> {
    let field = ["strategy", "updateStrategy"].into_iter().find(|field| {
        let strategy = desired.at(&["spec", field]);
        matches!(strategy.text(&["type"]), "Recreate" | "OnDelete")
            && strategy["rollingUpdate"].is_null()
    })?;
    let settings = live.at(&["spec", field, "rollingUpdate"]).as_object()?;
    let path = ["f:spec", &format!("f:{field}"), "f:rollingUpdate"];
    let is_owned = managers(live).iter().any(|entry| !entry["fieldsV1"].at(&path).is_null());
    (live.group() == "apps" && !is_owned).then(|| {
        let nodes = settings.keys().map(|name| format!("f:{name}")).chain([".".into()]);
        let mut set = json!({});
        set.set(&path, nodes.map(|step| (step, json!({}))).collect::<Value>());
        set
    })
}

/// Moves out of `set` the fields that the earlier or the new definition names, and returns them.
fn take(set: &mut Value, earlier: Option<&Value>, desired: Option<&Value>, shape: &Shape) -> Value {
    let Value::Object(nodes) = set else { return Value::Null };
    let mut taken = Map::new();
    nodes.retain(|step, node| {
        let [was, is] = [earlier, desired].map(|definition| step_into(definition?, step));
        if was.is_none() && is.is_none() {
            return true;
        }
        let field = step.strip_prefix("f:");
        let shape = field.map_or(shape, |name| shape.field(name));
        let dropped_entry = field.is_none() && is.is_none();
        if steps(node).next().is_none() || dropped_entry || shape.nature == Nature::OnePiece {
            taken.insert(step.clone(), node.take());
            return false;
        }
        let mut inner = take(node, was, is, shape);
        // Owning a whole map would let the apply remove the keys that stay behind.
        let emptied = steps(node).next().is_none();
        if let Some(itself) = (emptied || field.is_none()).then(|| node.unset(&["."])).flatten() {
            inner.set(&["."], itself);
        }
        if !inner.is_blank() {
            taken.insert(step.clone(), inner);
        }
        !emptied
    });
    taken.into()
}
