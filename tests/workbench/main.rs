//! The workbench as people use it: without a terminal where that is enough, and in a real one.

mod bench;
#[path = "../common/mod.rs"]
mod common;
mod disk;
mod features;
mod monkey;
mod picture;
mod screens;
#[cfg(unix)]
mod terminal;
