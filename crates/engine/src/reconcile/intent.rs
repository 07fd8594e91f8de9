//! What a caller asks of the reconciler, and what it gets back.

use std::rc::Rc;
use std::time::Duration;

use kubewright_model::plan::Strategy;
use kubewright_model::{Identity, Invalid, Resource, Tailored};
use serde_json::Value;

use crate::Wait;

/// Makes the definition from [`Intent::object`] and the live object. It runs again after each conflict.
pub type Tailor = Rc<dyn Fn(&Value, Option<&Value>) -> Result<Tailored, Invalid>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Skip,
    Fail,
}

#[derive(Clone)]
pub struct Intent {
    /// The definition. A delete, a JSON Patch or a tailor needs only what names the object.
    pub object: Value,
    pub strategy: Strategy,
    pub if_missing: IfMissing,
    pub tailor: Option<Tailor>,
    /// What the caller has just read, which saves reading it again. `Some(None)` is a missing object.
    pub live: Option<Option<Value>>,
    /// Reads and writes this part, such as `scale`, in place of the object. A wait is still for the object.
    /// A delete is posted to it as an Eviction, whose reply does not say when the Pod is gone.
    pub subresource: Option<&'static str>,
    /// Deletes and creates the object if the server refuses to change an immutable field.
    pub recreate: bool,
    /// Skipped in a dry run.
    pub wait: Option<Wait>,
    /// Where the definition has no namespace, delete in the default one whoever wrote the object.
    pub trust_default_namespace: bool,
    /// Creates a missing OpenShift Project by a ProjectRequest, as users without cluster rights must.
    pub request_project: bool,
}

impl Intent {
    pub fn new(object: Value, strategy: Strategy) -> Intent {
        Intent {
            object,
            strategy,
            if_missing: IfMissing::Create,
            tailor: None,
            live: None,
            subresource: None,
            recreate: false,
            wait: None,
            trust_default_namespace: false,
            request_project: false,
        }
    }

    /// A change to an object that must exist.
    pub fn edit(object: Value, strategy: Strategy) -> Intent {
        Intent { if_missing: IfMissing::Fail, ..Intent::new(object, strategy) }
    }

    pub fn tailored(
        self,
        tailor: impl Fn(&Value, Option<&Value>) -> Result<Tailored, Invalid> + 'static,
    ) -> Intent {
        Intent { tailor: Some(Rc::new(tailor)), ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Created,
    Updated,
    Recreated,
    Deleted,
    Unchanged,
    /// It does not exist, and was left so.
    Absent,
}

/// Holds objects whole, secrets included: mask them before showing them.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub id: Identity,
    /// `None` where the server does not have the kind.
    pub resource: Option<Resource>,
    pub action: Action,
    /// The object before an update, a recreation or a delete.
    pub before: Option<Value>,
    /// The object now. After a delete it is the server's reply: the object, or a `Status`.
    pub object: Option<Value>,
    pub waited: Option<Duration>,
}

impl Outcome {
    pub fn changed(&self) -> bool {
        !matches!(self.action, Action::Unchanged | Action::Absent)
    }

    /// The masked states before and after, for a diff. `None` if nothing changed.
    pub fn masked_states(&self) -> Option<(Value, Value)> {
        let after = self.object.as_ref().filter(|_| self.action != Action::Deleted);
        self.changed().then(|| kubewright_model::change::masked_states(self.before.as_ref(), after))
    }
}
