//! Groups of options that several modules share, each with the code that reads it.

pub mod input;
pub mod wait;
pub mod write;
