//! Decisions about Nodes: their taints, and the Pods that a drain may take from them.

pub mod drain;
pub mod taints;
