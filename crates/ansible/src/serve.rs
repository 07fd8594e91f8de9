//! A task, from its JSON to its result. The result is final here, because `async_status` bypasses the plugin.

use std::collections::BTreeMap;
use std::io::{BufRead, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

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
    in_loop: bool,
    remote: bool,
    environment: BTreeMap<String, Value>,
    /// What the plugin decrypted, in base64.
    files: BTreeMap<PathBuf, String>,
}

/// Answers each line of standard input with one line. The items of a loop come one after the other,
/// and share a connection. A task that fails is still a success of the program: its result says so.
pub fn serve() -> ExitCode {
    match answer_calls() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn answer_calls() -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let mut kept = None;
    for line in std::io::stdin().lock().split(b'\n') {
        let result = runtime
            .block_on(run(line?, &mut kept))
            .unwrap_or_else(|cause| json!({ "changed": false, "failed": true, "msg": cause }));
        serde_json::to_writer(&mut out, &result)?;
        out.write_all(b"\n")?;
        out.flush()?;
    }
    runtime.shutdown_background();
    Ok(())
}

/// The last call's connection, and the variables and decrypted files that it was made with.
struct Kept {
    connection: Connection,
    environment: BTreeMap<String, Value>,
    files: BTreeMap<PathBuf, String>,
}

async fn run(input: Vec<u8>, kept: &mut Option<Kept>) -> Result<Value, String> {
    let unreadable =
        |cause: &dyn std::fmt::Display| format!("The task's arguments cannot be read: {cause}");
    let call: Call = serde_json::from_slice(&input).map_err(|cause| unreadable(&cause))?;
    drop(input);
    let module = modules::find(&call.module)
        .ok_or_else(|| format!("kubewright has no module {:?}", call.module))?;
    let files = call
        .files
        .iter()
        .map(|(path, content)| Ok((path.clone(), BASE64_STANDARD.decode(content)?)));
    let files =
        files.collect::<Result<_, base64::DecodeError>>().map_err(|cause| unreadable(&cause))?;
    let environment = call
        .environment
        .iter()
        .map(|(name, value)| (name.clone(), scalar_text(value).unwrap_or_default()));
    let machine = Machine::with(environment.collect(), files).remote(call.remote);
    let mut task = Task::new(call.args, machine);
    (task.check_mode, task.diff, task.in_loop) = (call.check_mode, call.diff, call.in_loop);

    let same_machine =
        |kept: &Kept| kept.environment == call.environment && kept.files == call.files;
    task.connection.replace(kept.take().filter(same_machine).map(|kept| kept.connection));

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
    result.set(
        &["invocation", "module_args"],
        invocation::masked(std::mem::take(&mut task.args), &(module.spec)().options),
    );
    let (environment, files) = (call.environment, call.files);
    *kept = task.connection.take().map(|connection| Kept { connection, environment, files });
    Ok(result)
}
