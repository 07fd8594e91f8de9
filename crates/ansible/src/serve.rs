//! Calls come on standard input, and each result is one line of standard output.

use std::io::{self, BufRead, BufWriter, Write};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group};
use serde_json::Value;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::time::timeout;

use crate::call::Caller;

/// After a longer pause, nobody notices the start of another process.
const LONGEST_IDLE: Duration = Duration::from_secs(2);

/// Answers one line of standard input, which may be closed long before that is done.
pub fn serve_detached() -> ExitCode {
    serve(async {
        let mut input = Vec::new();
        io::stdin().lock().read_until(b'\n', &mut input)?;
        print(&Caller::default().answer(input).await)
    })
}

/// Answers a call for each line, until none comes for a while or standard input is closed.
/// Closing it also stops a call that is under way.
pub fn serve_attended() -> ExitCode {
    serve(async {
        let (mut lines, mut caller) = (input_lines(), Caller::default());
        let mut next = lines.recv().await;
        while let Some(input) = next {
            // Without this space, the plugin knows that its call never began and is safe to repeat.
            io::stdout().write_all(b" ")?;
            io::stdout().flush()?;
            tokio::select! {
                biased;
                None = lines.recv() => return end_own_group(),
                result = caller.answer(input) => print(&result)?,
            }
            next = timeout(LONGEST_IDLE, lines.recv()).await.unwrap_or(None);
        }
        Ok(())
    })
}

/// Ansible's signals do not reach a group of our own, where a login plugin may have left children.
fn end_own_group() -> io::Result<()> {
    if getpgrp() == getpid() {
        kill_current_process_group(Signal::TERM)?;
    }
    Ok(())
}

fn input_lines() -> UnboundedReceiver<Vec<u8>> {
    let (sender, lines) = mpsc::unbounded_channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock().split(b'\n').map_while(Result::ok);
        let _ = input.try_for_each(|line| sender.send(line));
        drop(sender);
        // A call that is stuck, as in reading a pipe, cannot stop in good order.
        thread::sleep(Duration::from_secs(1));
        std::process::exit(1);
    });
    lines
}

fn serve(work: impl Future<Output = io::Result<()>>) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.and_then(|runtime| {
        let outcome = runtime.block_on(work);
        runtime.shutdown_background();
        outcome
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn print(result: &Value) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut out, result)?;
    out.write_all(b"\n")?;
    out.flush()
}
