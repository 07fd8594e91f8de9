//! How a module declares its options, once.
//!
//! The argument specs, the `ansible-doc` pages, the reference pages and takeover's routing all
//! come from these values. Prose marks code with `backticks`.

use serde_json::Value;

/// One module: its options and its documentation.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// The name inside the collection, such as `k8s_service`.
    pub name: &'static str,
    /// One line, without a final full stop.
    pub summary: &'static str,
    /// Paragraphs.
    pub description: &'static [&'static str],
    pub options: Vec<Opt>,
    /// Groups of options, of which a task may give at most one.
    pub mutually_exclusive: &'static [&'static [&'static str]],
    /// Groups of options, of which a task must give at least one.
    pub required_one_of: &'static [&'static [&'static str]],
    /// The key, type and description of each part of the result.
    pub returns: &'static [(&'static str, &'static str, &'static str)],
    /// A YAML list of tasks.
    pub examples: &'static str,
    /// What takeover routes here, such as `kubernetes.core.k8s` or a bare `oc_service`.
    pub replaces: &'static [&'static str],
}

impl Spec {
    /// The kind of plugin that this is in Ansible, and its name there.
    pub fn plugin(&self) -> (Plugin, &'static str) {
        match self.name {
            "lookup" => (Plugin::Lookup, "k8s"),
            "config_resource_name" => (Plugin::Filter, "k8s_config_resource_name"),
            name => (Plugin::Module, name),
        }
    }

    /// The name that a playbook uses, such as `kubewright.core.k8s`.
    pub fn full_name(&self) -> String {
        format!("{}.{}", crate::generate::COLLECTION, self.plugin().1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plugin {
    Module,
    Lookup,
    Filter,
}

impl Plugin {
    /// Its folder under `plugins/`, which is also its key in a collection's routing.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Module => "modules",
            Self::Lookup => "lookup",
            Self::Filter => "filter",
        }
    }
}

/// The type to which Ansible's validator converts a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Str,
    Bool,
    Int,
    Float,
    /// Text that names a file. The module expands `~`, because only it runs where the file is.
    Path,
    /// Anything, unconverted.
    Raw,
    Dict,
    List,
}

impl Type {
    /// Ansible's name for the type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Str => "str",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::Path => "path",
            Self::Raw => "raw",
            Self::Dict => "dict",
            Self::List => "list",
        }
    }
}

/// One option of a module, or one key of a dictionary option.
#[derive(Clone, Debug)]
pub struct Opt {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: Type,
    /// The type of a list's entries.
    pub elements: Option<Type>,
    pub required: bool,
    pub aliases: Vec<&'static str>,
    pub choices: Vec<&'static str>,
    pub default: Option<Value>,
    pub secret: bool,
    /// The keys of a dictionary, or of each dictionary in a list.
    pub options: Vec<Opt>,
    /// The environment variables to which the module falls back.
    pub env: Vec<&'static str>,
    pub controller_file: bool,
    pub template: bool,
}

impl Opt {
    fn new(kind: Type, name: &'static str, doc: &'static str) -> Self {
        Self {
            name,
            doc,
            kind,
            elements: None,
            required: false,
            aliases: Vec::new(),
            choices: Vec::new(),
            default: None,
            secret: false,
            options: Vec::new(),
            env: Vec::new(),
            controller_file: false,
            template: false,
        }
    }

    pub fn str(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Str, name, doc)
    }

    pub fn bool(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Bool, name, doc)
    }

    pub fn int(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Int, name, doc)
    }

    pub fn float(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Float, name, doc)
    }

    pub fn path(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Path, name, doc)
    }

    pub fn raw(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Raw, name, doc)
    }

    pub fn dict(name: &'static str, doc: &'static str) -> Self {
        Self::new(Type::Dict, name, doc)
    }

    pub fn list(name: &'static str, elements: Type, doc: &'static str) -> Self {
        Self { elements: Some(elements), ..Self::new(Type::List, name, doc) }
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn aliases(self, aliases: &[&'static str]) -> Self {
        Self { aliases: aliases.to_vec(), ..self }
    }

    pub fn choices(self, choices: &[&'static str]) -> Self {
        Self { choices: choices.to_vec(), ..self }
    }

    pub fn default(self, value: impl Into<Value>) -> Self {
        Self { default: Some(value.into()), ..self }
    }

    /// Marks the value as one that is never shown: Ansible's `no_log`.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    pub fn options(self, options: Vec<Opt>) -> Self {
        Self { options, ..self }
    }

    pub fn env(self, variables: &[&'static str]) -> Self {
        Self { env: variables.to_vec(), ..self }
    }

    /// On a local connection, the action plugin searches `files/` for the value and decrypts it.
    ///
    /// The value is a path, a list of paths, or a dictionary whose values are paths. URLs and PEM
    /// text pass through. `kubeconfig` joins its paths with `:`, and as a dictionary is no path.
    pub fn controller_file(self) -> Self {
        Self { controller_file: true, ..self }
    }

    /// The action plugin renders the value, and passes the texts as `resource_definition`.
    pub fn template(self) -> Self {
        Self { template: true, ..self }
    }
}
