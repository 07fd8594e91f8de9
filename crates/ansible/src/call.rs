//! A task, from its JSON to its result. The result is final here, because `async_status` bypasses the plugin.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use kubewright_client::Machine;
use kubewright_model::{Object, scalar_text, secrets};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::task::{Connection, Task};
use crate::{invocation, modules};

#[derive(Deserialize, Default)]
#[serde(default)]
struct Call {
    module: String,
    args: Value,
    check_mode: bool,
    diff: bool,
    verbosity: u8,
    /// Whether the result repeats the arguments.
    invocation: bool,
    in_loop: bool,
    remote: bool,
    /// The items of one loop have the same, and log in once.
    login_group: Option<String>,
    environment: BTreeMap<String, Value>,
    /// What the plugin decrypted, in base64.
    files: BTreeMap<PathBuf, String>,
}

/// Passes a connection from one item of a loop to the next, but never to another task: the play may
/// have pointed the same address at another cluster, while open connections drain.
#[derive(Default)]
pub struct Caller(Option<(Login, Connection)>);

/// Besides the connection's settings, what a call must share with the last to go on with its login.
#[derive(PartialEq)]
struct Login {
    group: String,
    environment: BTreeMap<String, Value>,
    files: BTreeMap<PathBuf, String>,
}

impl Caller {
    /// A task that fails has a result too, which says so.
    pub async fn answer(&mut self, input: Vec<u8>) -> Value {
        let result = self.run(input).await;
        result.unwrap_or_else(|cause| json!({ "changed": false, "failed": true, "msg": cause }))
    }

    async fn run(&mut self, input: Vec<u8>) -> Result<Value, String> {
        let call: Call = serde_json::from_slice(&input).map_err(unreadable)?;
        drop(input);
        let module = modules::find(&call.module)
            .ok_or_else(|| format!("kubewright has no module {:?}", call.module))?;
        let machine = call.machine()?;
        let mut task = Task::new(call.args, machine);
        (task.check_mode, task.diff, task.in_loop) = (call.check_mode, call.diff, call.in_loop);

        let (environment, files) = (call.environment, call.files);
        let login = call.login_group.map(|group| Login { group, environment, files });
        let earlier = self.0.take().filter(|(last, _)| login.as_ref() == Some(last));
        task.earlier.set(earlier.map(|(_, connection)| connection));

        let mut result = (module.run)(&task).await.unwrap_or_else(|failed| {
            let mut result = failed.into_value(&task);
            secrets::mask(&mut result);
            result.set(&["failed"], true);
            result
        });
        result.fill(&["changed"], false);
        result.set_given(&["warnings"], task.take_warnings());
        let requests = task.take_requests();
        if call.verbosity >= 3 || task.args["debug"] == true {
            result.set_given(&["requests"], requests);
        }
        if call.invocation {
            let masked =
                invocation::masked(std::mem::take(&mut task.args), &(module.spec)().options);
            result.set(&["invocation", "module_args"], masked);
        }
        self.0 = login.zip(task.into_connection());
        Ok(result)
    }
}

impl Call {
    fn machine(&self) -> Result<Machine, String> {
        let files = self
            .files
            .iter()
            .map(|(path, content)| Ok((path.clone(), BASE64_STANDARD.decode(content)?)));
        let files = files.collect::<Result<_, base64::DecodeError>>().map_err(unreadable)?;
        let environment = self
            .environment
            .iter()
            .map(|(name, value)| (name.clone(), scalar_text(value).unwrap_or_default()));
        Ok(Machine::with(environment.collect(), files).remote(self.remote))
    }
}

fn unreadable(cause: impl Display) -> String {
    format!("The task's arguments cannot be read: {cause}")
}
