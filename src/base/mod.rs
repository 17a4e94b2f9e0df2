//! What every other module builds on, none of which knows about rivers.
//!
//! A file is read by `files` and turned into text by `encoding`. Whatever is wrong with that text is a `diagnostic`,
//! which points at a span of it, and its message is put together with `words`. Numbers are a `decimal`, so that
//! weights of 0.1 and 0.2 fit a limit of 0.3.

pub mod decimal;
pub mod diagnostic;
pub mod encoding;
pub mod files;
pub mod order;
pub mod slips;
pub mod threads;
pub mod words;
