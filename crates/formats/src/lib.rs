//! Readers for the text formats that kubewright accepts. Nothing here does I/O.

pub mod limits;
pub mod text;
pub mod yaml;
