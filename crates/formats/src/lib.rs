//! Files from people and other tools, turned into domain values. Like the domain, it does no I/O.

mod json;
mod stances;
mod text;

pub use stances::read_stances;
