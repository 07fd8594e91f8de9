//! One file for each command: its options, a call into the engine, and what it prints.

pub mod apply;
pub mod delete;
pub mod diff;
pub mod get;
pub mod manual;
pub mod route;
pub mod service;
pub mod trace;
pub mod wait;

/// How a command ended. It has already said why.
#[derive(Clone, Copy)]
pub enum Status {
    Done,
    /// The command worked, and its answer is no: there are differences, or the path is broken.
    No,
    Failed,
    Signalled(u8),
}
