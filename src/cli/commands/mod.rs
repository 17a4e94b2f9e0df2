//! The commands. Each reads what it needs through a `Context`, calls the module that does the work, and writes the reply.

pub mod export;
pub mod generate;
pub mod insight;
pub mod inspect;
pub mod mark;
pub mod solve;
pub mod sweep;
pub mod verify;
pub mod workbench;
