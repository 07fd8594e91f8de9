//! Decisions about running workloads: their size, their history and their restarts.

pub mod history;
pub mod restart;
pub mod scale;
