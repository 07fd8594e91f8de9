//! What a module works with: its arguments, the machine that it runs on, and the engine.

use std::cell::{Cell, OnceCell, RefCell};

use kubewright_client::{Client, Machine, Settings};
use kubewright_engine::{Engine, Mode};
use kubewright_model::{Object, scalar_text};
use serde_json::{Map, Value};

use crate::connection;
use crate::report::Failed;

/// An engine, and the settings that its client was made from.
pub struct Connection {
    engine: Engine,
    settings: Settings,
}

pub struct Task {
    /// Validated by the plugin. An omitted option is null.
    pub args: Value,
    pub machine: Machine,
    pub check_mode: bool,
    pub diff: bool,
    pub in_loop: bool,
    /// That of the loop's last item. It is used again if it would be made in the same way now.
    pub earlier: Cell<Option<Connection>>,
    connection: OnceCell<Connection>,
    warnings: RefCell<Vec<String>>,
}

impl Task {
    pub fn new(args: Value, machine: Machine) -> Task {
        Task {
            args,
            machine,
            check_mode: false,
            diff: false,
            in_loop: false,
            earlier: Cell::default(),
            connection: OnceCell::new(),
            warnings: RefCell::default(),
        }
    }

    /// An omitted option reads as `""`.
    pub fn text(&self, option: &str) -> &str {
        self.args.text(&[option])
    }

    pub fn flag(&self, option: &str) -> bool {
        self.args[option] == true
    }

    /// A list's entries, or a lone value as a list of one.
    pub fn list(&self, option: &str) -> &[Value] {
        match &self.args[option] {
            Value::Null => &[],
            Value::Array(entries) => entries,
            lone => std::slice::from_ref(lone),
        }
    }

    pub fn texts(&self, option: &str) -> Vec<String> {
        self.list(option).iter().filter_map(scalar_text).collect()
    }

    /// The arguments that may bear on the connection, without copying a large definition.
    pub fn connection_args(&self) -> Map<String, Value> {
        connection::options()
            .iter()
            .map(|option| (option.name.into(), self.args[option.name].clone()))
            .collect()
    }

    pub fn settings(&self) -> Result<Settings, Failed> {
        connection::settings(&self.connection_args(), &self.machine).map_err(Failed::new)
    }

    /// The engine for the cluster that the connection options name.
    pub async fn connect(&self) -> Result<&Engine, Failed> {
        self.connect_to(self.settings()?, None).await
    }

    pub async fn connect_to(
        &self,
        settings: Settings,
        field_validation: Option<&'static str>,
    ) -> Result<&Engine, Failed> {
        let mode = Mode { dry_run: self.check_mode, field_validation };
        let still_fits = |earlier: &Connection| {
            earlier.settings == settings && earlier.engine.client().is_up_to_date()
        };
        let engine = match self.earlier.take().filter(still_fits) {
            Some(earlier) => earlier.engine.renewed(mode),
            None => Client::connect(settings.clone(), &self.machine)
                .await
                .map(|client| Engine::new(client, mode))
                .map_err(|cause| Failed::new(format!("Could not create API client: {cause}")))?,
        };
        Ok(&self.connection.get_or_init(|| Connection { engine, settings }).engine)
    }

    pub fn into_connection(self) -> Option<Connection> {
        self.connection.into_inner()
    }

    fn engine(&self) -> Option<&Engine> {
        self.connection.get().map(|connection| &connection.engine)
    }

    pub fn warn(&self, warning: impl Into<String>) {
        self.warnings.borrow_mut().push(warning.into());
    }

    pub fn redact(&self, text: &str) -> String {
        self.engine().map_or_else(|| text.into(), |engine| engine.redact(text))
    }

    pub fn take_warnings(&self) -> Vec<String> {
        let mut warnings: Vec<_> =
            self.warnings.take().iter().map(|warning| self.redact(warning)).collect();
        warnings.extend(self.engine().into_iter().flat_map(Engine::take_warnings));
        warnings
    }

    pub fn take_requests(&self) -> Vec<String> {
        self.engine().map(|engine| engine.client().take_log()).unwrap_or_default()
    }
}
