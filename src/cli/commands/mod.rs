//! The commands. Each reads what it needs through an `Input`, calls the module that does the work, and words a `Reply`.

pub mod analyze;
pub mod check;
pub mod describe;
pub mod explain;
pub mod export;
pub mod generate;
pub mod mark;
pub mod options;
pub mod plans;
pub mod reference;
pub mod solve;
pub mod sweep;
pub mod verify;
pub mod walk;
pub mod workbench;
