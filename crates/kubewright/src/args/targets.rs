//! Objects as kubectl names them: `pods`, `pods,svc`, `pod a b`, `pod/a svc/b`, or by their files.

use kubewright_engine::{Error, Filter, Result};
use kubewright_model::plan::Strategy;
use kubewright_model::{Object, Resource};

use super::Files;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Targets {
    /// KIND[,KIND] [NAME]..., or KIND/NAME...; a kind may be short or plural
    #[arg(
        value_name = "OBJECT",
        required_unless_present = "filename",
        conflicts_with = "filename"
    )]
    words: Vec<String>,

    #[command(flatten)]
    files: Files,
}

/// One object or, with no name, all of a kind that the selector matches.
pub struct Target {
    pub resource: Resource,
    /// Empty for all namespaces, and for a kind that has none.
    pub namespace: String,
    pub name: Option<String>,
}

impl Targets {
    /// Named objects are in `namespace`, unless their files say otherwise.
    pub async fn resolve(&self, session: &Session<'_>, namespace: &str) -> Result<Vec<Target>> {
        let mut targets = Vec::new();
        let mut add = |resource: Resource, namespace: &str, name: Option<&str>| {
            let namespace = if resource.namespaced { namespace } else { "" }.into();
            targets.push(Target { resource, namespace, name: name.map(String::from) });
        };
        if self.words.is_empty() {
            // Like a delete, this needs only what names each object.
            for intent in self.files.read(session, &Strategy::delete()).await?.intents {
                let object = intent.object;
                let resource = session.engine.resolve(object.api_version(), object.kind()).await?;
                add(resource, object.namespace(), Some(object.name()));
            }
        }
        for (kind, name) in pairs(&self.words).map_err(Error::invalid)? {
            if name.is_some() && self.files.selector.is_some() {
                return Err(Error::invalid("give names or a selector, not both"));
            }
            for resource in resources(session, kind).await? {
                if name.is_some() && resource.namespaced && namespace.is_empty() {
                    return Err(Error::invalid(
                        "a name needs one namespace, so leave out --all-namespaces",
                    ));
                }
                add(resource, namespace, name);
            }
        }
        Ok(targets)
    }

    pub fn filter(&self) -> Filter {
        self.files.selector.as_ref().map(Filter::labels).unwrap_or_default()
    }
}

fn pairs(words: &[String]) -> Result<Vec<(&str, Option<&str>)>, &'static str> {
    const FORMS: &str = "name objects as KIND NAME... or as KIND/NAME..., with no part empty";
    let pairs: Vec<_> = match words {
        [kinds] if !kinds.contains('/') => kinds.split(',').map(|kind| (kind, None)).collect(),
        [kinds, names @ ..] if !words.iter().any(|word| word.contains('/')) => {
            let of_kind = |kind| names.iter().map(move |name| (kind, Some(name.as_str())));
            kinds.split(',').flat_map(of_kind).collect()
        }
        _ => {
            let split = words
                .iter()
                .map(|word| word.split_once('/').map(|(kind, name)| (kind, Some(name))));
            split.collect::<Option<_>>().ok_or(FORMS)?
        }
    };
    let whole = pairs.iter().all(|(kind, name)| !kind.is_empty() && *name != Some(""));
    whole.then_some(pairs).ok_or(FORMS)
}

/// One kind, or each kind of a category such as `all`.
async fn resources(session: &Session<'_>, kind: &str) -> Result<Vec<Resource>> {
    match session.engine.resolve("", kind).await {
        Err(Error::UnknownKind { .. }) => {}
        resource => return Ok(vec![resource?]),
    }
    let mut members: Vec<Resource> = Vec::new();
    for resource in &session.engine.catalog().await?.resources {
        let is_known =
            members.iter().any(|it| it.kind == resource.kind && it.group == resource.group);
        if !is_known && resource.categories.iter().any(|category| category == kind) {
            members.push(resource.clone());
        }
    }
    let unknown =
        format!("the server has no kind {kind}. Check its spelling, and that its CRD is installed");
    if members.is_empty() { Err(Error::invalid(unknown)) } else { Ok(members) }
}
