//! riverx-tui is a program. Its commands, exit codes and JSON are its interface; this library
//! promises nothing.

mod cli;
mod decimal;
mod diagnostic;
mod encoding;
mod export;
mod files;
mod icons;
mod insight;
mod library;
mod puzzle;
mod report;
mod sabr;
mod scenario;
mod search;
mod solver;
mod subject;
mod tui;
mod words;

/// For the binary, the tests and the benchmarks. Nothing here is promised.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::run;
}
