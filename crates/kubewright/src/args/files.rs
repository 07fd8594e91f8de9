//! `-f`, `-R` and `-l`: the objects in files, all read and checked before any is written.

use std::rc::Rc;

use kubewright_engine::source::{Reader, Source};
use kubewright_engine::{Error, Intent, Result};
use kubewright_formats::limits::read_bounded;
use kubewright_formats::selector::Selector;
use kubewright_formats::yaml::Dialect;
use kubewright_model::plan::Strategy;
use kubewright_model::{Object, order};
use serde_json::Value;

use crate::session::Session;

#[derive(clap::Args)]
pub struct Files {
    /// A file, a folder, a URL, or - for standard input; may be repeated
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    filename: Vec<String>,

    /// Also read the folders within a folder
    #[arg(short = 'R', long, requires = "filename")]
    recursive: bool,

    /// Only the objects whose labels match, as in app=web,tier!=cache
    #[arg(short = 'l', long, value_parser = selector)]
    pub selector: Option<Selector>,
}

/// What is to be done to each object, and the file that it came from.
#[derive(Default)]
pub struct Input {
    pub intents: Vec<Intent>,
    pub files: Vec<Rc<str>>,
}

impl From<Vec<Intent>> for Input {
    fn from(intents: Vec<Intent>) -> Self {
        Self { files: vec!["".into(); intents.len()], intents }
    }
}

impl Files {
    pub async fn read(&self, session: &Session<'_>, strategy: &Strategy) -> Result<Input> {
        let mut input = Input::default();
        for Source { name, objects } in self.sources(session).await? {
            let selected = |it: &Value| {
                self.selector.as_ref().is_none_or(|selector| selector.matches(it.labels()))
            };
            input.intents.extend(
                objects.into_iter().filter(selected).map(|it| Intent::new(it, strategy.clone())),
            );
            input.files.resize(input.intents.len(), name.into());
        }
        if input.intents.is_empty() {
            let matching =
                self.selector.as_ref().map(|it| format!(" that matches {it}")).unwrap_or_default();
            return Err(Error::invalid(format!(
                "the input holds no object{matching}, so nothing was done"
            )));
        }
        let in_file = |(index, error): (usize, Error)| {
            Error::invalid(format!("{}: {error}", input.files[index]))
        };
        session.engine.preflight(&input.intents).await.map_err(in_file)?;
        place(session, &mut input.intents).await.map_err(in_file)?;
        Ok(input)
    }

    async fn sources(&self, session: &Session<'_>) -> Result<Vec<Source>> {
        let reader = Reader {
            machine: &session.machine,
            dialect: Dialect::Kubectl,
            recursive: self.recursive,
        };
        let mut sources = Vec::new();
        for location in &self.filename {
            match location.as_str() {
                "-" => sources.push(reader.parse("standard input", &standard_input()?)?),
                _ => sources.extend(reader.read(session.engine.client(), location).await?),
            }
        }
        Ok(sources)
    }
}

fn standard_input() -> Result<Vec<u8>> {
    read_bounded(std::io::stdin())
        .map_err(|cause| Error::invalid(format!("cannot read standard input: {cause}")))
}

/// Gives each object its namespace. As in kubectl, a file may not contradict `-n`.
async fn place(session: &Session<'_>, intents: &mut [Intent]) -> Result<(), (usize, Error)> {
    let mut namespaced = Vec::new();
    let objects = || intents.iter().map(|intent| &intent.object);
    let crds: Vec<_> = objects().filter(|object| order::is_crd(object)).collect();
    for (index, object) in objects().enumerate() {
        let (version, kind) = (object.api_version(), object.kind());
        namespaced.push(match crds.iter().find(|crd| order::defines(crd, version, kind)) {
            Some(crd) => crd["spec"]["scope"] == "Namespaced",
            None => match session.engine.resolve(version, kind).await {
                Err(Error::UnknownKind { .. }) => true,
                resource => resource.map_err(|error| (index, error))?.namespaced,
            },
        });
    }
    for (index, (Intent { object, .. }, namespaced)) in
        intents.iter_mut().zip(namespaced).enumerate()
    {
        if !namespaced {
            object.unset(&["metadata", "namespace"]);
            continue;
        }
        object.fill(&["metadata", "namespace"], session.namespace());
        if let Some(given) = session.namespace.as_ref().filter(|given| *given != object.namespace())
        {
            let cause = format!("it is not in the namespace {given}, which -n gives. Leave -n out");
            return Err((index, Error::about(object.identity(), cause)));
        }
    }
    Ok(())
}

/// An empty selector, as from an unset shell variable, would select everything.
fn selector(text: &str) -> Result<Selector, String> {
    let selector = text.parse::<Selector>().map_err(|error| error.to_string())?;
    if selector.is_empty() { Err("the selector is empty".into()) } else { Ok(selector) }
}
