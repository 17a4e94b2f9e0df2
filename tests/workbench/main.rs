//! The workbench as people use it: without a terminal where that is enough, and in a real one.

mod bench;
#[path = "../common/mod.rs"]
mod common;
mod disk;
mod features;
mod inventing;
mod judging;
mod keeping;
mod layout;
mod library;
mod lines;
mod manual;
mod monkey;
mod pasting;
mod picture;
mod playing;
mod screens;
mod studying;
#[cfg(unix)]
mod terminal;
mod writing;
