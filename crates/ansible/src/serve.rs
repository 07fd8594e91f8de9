//! One task, from its JSON to its result. The result is final here, because `async_status` bypasses the plugin.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use kubewright_client::Machine;
use kubewright_model::{Object, scalar_text, secrets};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::task::Task;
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

/// A task that fails is still a success of the program: its result says so.
pub fn serve() -> ExitCode {
    let result =
        run().unwrap_or_else(|cause| json!({ "changed": false, "failed": true, "msg": cause }));
    let mut out = std::io::BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let written = serde_json::to_writer(&mut out, &result).is_ok()
        && out.write_all(b"\n").and_then(|()| out.flush()).is_ok();
    // Freeing thousands of objects one by one would only delay the exit.
    std::mem::forget(result);
    if written { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run() -> Result<Value, String> {
    let unreadable =
        |cause: &dyn std::fmt::Display| format!("The task's arguments cannot be read: {cause}");
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input).map_err(|cause| unreadable(&cause))?;
    let call: Call = serde_json::from_slice(&input).map_err(|cause| unreadable(&cause))?;
    drop(input);
    let module = modules::find(&call.module)
        .ok_or_else(|| format!("kubewright has no module {:?}", call.module))?;
    let files =
        call.files.into_iter().map(|(path, content)| Ok((path, BASE64_STANDARD.decode(content)?)));
    let files =
        files.collect::<Result<_, base64::DecodeError>>().map_err(|cause| unreadable(&cause))?;
    let environment = call
        .environment
        .iter()
        .map(|(name, value)| (name.clone(), scalar_text(value).unwrap_or_default()));
    let machine = Machine::with(environment.collect(), files).remote(call.remote);
    let mut task = Task::new(call.args, machine);
    (task.check_mode, task.diff, task.in_loop) = (call.check_mode, call.diff, call.in_loop);

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|cause| cause.to_string())?;
    let mut result = runtime.block_on((module.run)(&task)).unwrap_or_else(|failed| {
        let mut result = failed.into_value(&task);
        secrets::mask(&mut result);
        result.set(&["failed"], true);
        result
    });
    result.fill(&["changed"], false);
    result.set_given(&["warnings"], task.take_warnings());
    if call.verbosity >= 3 || task.args["debug"] == true {
        result.set_given(&["requests"], task.take_requests());
    }
    result.set(
        &["invocation", "module_args"],
        invocation::masked(std::mem::take(&mut task.args), &(module.spec)().options),
    );
    runtime.shutdown_background();
    Ok(result)
}
