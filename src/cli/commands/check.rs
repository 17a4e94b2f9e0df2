//! `check`.

use std::path::PathBuf;

use serde_json::json;

use crate::base::diagnostic::Severity;
use crate::base::words::count;
use crate::cli::input::Input;
use crate::cli::reply::{Reply, Status};
use crate::english::report::Line;

pub fn check(input: &mut Input, files: &[PathBuf]) -> Reply {
    let valid = files
        .iter()
        .filter(|file| input.source(Some(file)).and_then(|source| input.content(&source)).is_ok())
        .count();
    let of = |severity| input.problems.iter().filter(|problem| problem.severity == severity).count();
    let summary = format!(
        "{}: {}, {}",
        count(files.len(), "file"),
        count(of(Severity::Error), "error"),
        count(of(Severity::Warning), "warning")
    );
    let status = if valid == files.len() { Status::Valid } else { Status::Invalid };
    input.shared.reply(status, || json!({}), || vec![Line::Text(summary)])
}
