//! Sparing a loop that creates many objects the read before each one.
//!
//! One list of names says which are free. That is only a guess: the server's answer to the
//! creation decides, and after any refusal the object is read as usual.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use kubewright_model::plan::Verb;
use kubewright_model::{Identity, Object};

use super::Target;
use crate::read::parse_names;
use crate::{Engine, Filter};

const MISSES_BEFORE_A_LIST: usize = 10;
const MOST_NAMES: usize = 200;

/// By kind and namespace.
#[derive(Default)]
pub(crate) struct Vacancies(RefCell<HashMap<Identity, Place>>);

#[derive(Default)]
struct Place {
    misses: usize,
    taken: HashSet<String>,
    /// Whether `taken` may be trusted to hold every name. `None` until the list is asked for.
    is_complete: Option<bool>,
}

impl Vacancies {
    fn at<T>(&self, id: &Identity, visit: impl FnOnce(&mut Place) -> T) -> T {
        let key = Identity { name: String::new(), ..id.clone() };
        visit(self.0.borrow_mut().entry(key).or_default())
    }

    pub(super) fn note_visit(&self, id: &Identity, was_missing: bool) {
        self.at(id, |place| {
            place.misses += usize::from(was_missing);
            place.taken.insert(id.name.clone());
        });
    }

    /// A refused creation may count against a quota for a while, so one is enough.
    pub(super) fn stop_guessing(&self, id: &Identity) {
        self.at(id, |place| place.is_complete = Some(false));
    }
}

impl Engine {
    /// Whether to create the object without reading it first.
    pub(super) async fn guesses_vacant(&self, target: &Target) -> bool {
        let (Some(vacancies), id) = (&self.vacancies, &target.id) else { return false };
        // How an exported object is written depends on whether it is a copy of the live one.
        if target.is_project() || !target.intent.object.uid().is_empty() || id.name.is_empty() {
            return false;
        }
        let is_free =
            |place: &mut Place| place.is_complete == Some(true) && !place.taken.contains(&id.name);
        let needs_a_list = vacancies
            .at(id, |place| place.is_complete.is_none() && place.misses >= MISSES_BEFORE_A_LIST);
        let creates = || {
            let plan = self.plan(target, None);
            plan.is_ok_and(|plan| plan.write.is_some_and(|write| write.verb == Verb::Create))
        };
        if !(needs_a_list || vacancies.at(id, is_free)) || !creates() {
            return false;
        }
        if needs_a_list {
            vacancies.stop_guessing(id); // Concurrent writes read, until the list is here.
            let is_complete = self.list_names(target, vacancies).await;
            vacancies.at(id, |place| place.is_complete = Some(is_complete));
        }
        vacancies.at(id, is_free)
    }

    async fn list_names(&self, Target { resource, id, .. }: &Target, into: &Vacancies) -> bool {
        let filter = Filter { metadata_only: true, ..Filter::default() };
        let listed = self.pages(resource, &id.namespace, &filter, MOST_NAMES, |page| {
            for item in page.items.iter().flatten() {
                let name = parse_names(item)?.name.into_owned();
                into.at(id, |place| place.taken.insert(name));
            }
            Ok(ControlFlow::Break(()))
        });
        listed.await.unwrap_or(false)
    }
}
