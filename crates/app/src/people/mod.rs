//! Accounts, and how people come to sit at a table.

pub mod accounts;
pub mod invites;
mod recovery;
pub mod seats;
pub mod sessions;
pub mod tokens;
