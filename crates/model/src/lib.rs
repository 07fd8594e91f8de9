//! Decisions about Kubernetes objects, with no I/O.
