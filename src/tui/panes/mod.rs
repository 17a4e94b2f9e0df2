//! The panes. Each owns its state, its commands and its drawing, and knows the workspace but no other pane.

pub mod editor;
pub mod game;
pub mod help;
mod problems;
mod progress;
pub mod report;
pub mod river;
pub mod solver;
mod steps;
pub mod study;
mod syntax;
pub mod words;
