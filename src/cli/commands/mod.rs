//! The commands. Each reads what it needs through an `Input`, calls the module that does the work, and words a `Reply`.

pub mod export;
pub mod generate;
pub mod insight;
pub mod inspect;
pub mod mark;
pub mod options;
pub mod plans;
pub mod solve;
pub mod sweep;
pub mod verify;
pub mod workbench;
