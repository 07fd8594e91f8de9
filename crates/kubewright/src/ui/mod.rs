//! Everything that people read.

pub mod diff;
mod line;
pub mod objects;
pub mod table;
mod terminal;
pub mod tree;

pub use line::{BOLD, DIM, GREEN, Line, PLAIN, RED, YELLOW};
pub use terminal::Terminal;
