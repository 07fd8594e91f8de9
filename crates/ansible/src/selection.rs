//! The live objects that a task picks, by name or by selectors.

use kubewright_engine::{Engine, Error, Filter};
use kubewright_model::{Identity, Object, Resource};
use serde_json::{Value, json};

use crate::options::input;
use crate::report::Failed;
use crate::spec::{Opt, Type};
use crate::task::Task;

pub fn selector_options() -> Vec<Opt> {
    vec![
        input::label_selectors_option(
            "Without `name`, take the objects whose labels match all of these.",
        ),
        Opt::list(
            "field_selectors",
            Type::Str,
            "Without `name`, take the objects that match all of these, such as `status.phase=Running`.",
        ),
    ]
}

/// `api_version`, `kind`, `name` and `namespace`, of which a task must give those named here.
pub fn target_options(required: &[&str]) -> Vec<Opt> {
    let require = |option: Opt| Opt { required: required.contains(&option.name), ..option };
    input::target_options().into_iter().map(require).collect()
}

/// The least document that says what the task's options name.
pub fn reference(task: &Task) -> Value {
    let mut reference = json!({});
    input::defaults(task).fill(&mut reference);
    reference
}

pub fn filter(task: &Task) -> Result<Filter, Failed> {
    let labels = input::selector(task)?.map(|selector| selector.to_string()).unwrap_or_default();
    Ok(Filter { fields: task.texts("field_selectors").join(","), ..Filter::labels(labels) })
}

pub struct Selection {
    pub resource: Resource,
    /// An empty name stands for all that the filter selects, and an empty namespace for all namespaces.
    pub id: Identity,
    pub filter: Filter,
}

impl Selection {
    /// Without a namespace, it reaches into all of them. A name wins over the filter's selectors.
    pub async fn to_read(
        engine: &Engine,
        reference: &Value,
        filter: Filter,
    ) -> Result<Selection, Error> {
        if reference.kind().is_empty() {
            return Err(Error::invalid(
                "no Kind specified. Give kind, or a definition that has one",
            ));
        }
        let resource = engine.resolve(reference.api_version(), reference.kind()).await?;
        let id = resource.reference(reference.namespace(), reference.name()).identity();
        let filter = if id.name.is_empty() {
            filter
        } else {
            Filter { metadata_only: filter.metadata_only, ..Filter::named(&id.name) }
        };
        Ok(Selection { resource, id, filter })
    }

    /// Stays in one namespace, and does not take a variable that came out empty to mean everything.
    pub async fn to_change(
        task: &Task,
        engine: &Engine,
        reference: &Value,
    ) -> Result<Selection, Failed> {
        let filter = filter(task)?;
        let gave_blank = task.args["name"] == "" || !task.list("label_selectors").is_empty();
        if gave_blank
            && reference.name().is_empty()
            && filter.labels.is_empty()
            && filter.fields.is_empty()
        {
            return Err(Failed::new(
                "name is empty, and so is every selector. Give one of them a value",
            ));
        }
        let mut selection = Selection::to_read(engine, reference, filter).await?;
        selection.id.namespace = engine.namespace_of(&selection.resource, reference).into();
        Ok(selection)
    }

    /// Whether it is the address of one object, which can be read without the right to list.
    pub fn is_single(&self) -> bool {
        !self.id.name.is_empty() && (!self.id.namespace.is_empty() || !self.resource.namespaced)
    }

    /// For a change that must not reach every object of a kind because the task named none.
    pub fn refuse_everything(&self, verb: &str) -> Result<(), Failed> {
        if self.filter.labels.is_empty() && self.filter.fields.is_empty() {
            return Err(Failed::new(format!(
                "Say what to {verb}: give name, label_selectors or field_selectors."
            )));
        }
        Ok(())
    }

    pub fn none_found(&self, done: &str) -> String {
        format!("No matching {} was found, so nothing was {done}.", self.id)
    }

    pub async fn read(&self, engine: &Engine) -> Result<Vec<Value>, Error> {
        if self.is_single() {
            Ok(Vec::from_iter(engine.get(&self.resource, &self.id.namespace, &self.id.name).await?))
        } else {
            engine.list(&self.resource, &self.id.namespace, &self.filter).await
        }
    }

    /// As [`Selection::read`], but a named object must exist.
    pub async fn require(&self, engine: &Engine) -> Result<Vec<Value>, Failed> {
        match self.read(engine).await? {
            none if none.is_empty() && self.is_single() => Err(Failed::not_found(&self.id)),
            objects => Ok(objects),
        }
    }

    pub fn reference_to(&self, object: &Value) -> Value {
        self.resource.reference(object.namespace(), object.name())
    }
}
