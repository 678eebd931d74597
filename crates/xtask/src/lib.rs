//! What `xtask` shares with `crates/split`.

pub mod shell;
pub mod tools;
