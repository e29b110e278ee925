//! The built binary, used as its users and their programs use it.

mod cli;
mod client;
mod fights;
mod files;
mod live;
mod manual;
mod people;
mod rolls;
mod server;
mod undo;
mod use_cases;
