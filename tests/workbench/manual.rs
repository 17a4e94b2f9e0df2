//! The commands, and what the manual says of them.

use std::collections::BTreeSet;

use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE};

#[test]
fn every_row_of_the_manuals_keys_is_a_command() {
    let mut rows = BTreeSet::new();
    for keys in ["", "m", "y", "v", "p"] {
        let mut bench = Bench::built_in("short-candle", LARGE, Settings::default());
        rows.extend(bench.press(keys).app.commands().map(|(keys, name)| {
            let keys = if keys.is_empty() { "palette".into() } else { format!("`{}`", keys.join("` `")) };
            format!("| {keys} | {name} |")
        }));
    }
    let manual = include_str!("../../docs/workbench.md");
    let section = manual.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
    let listed: Vec<_> =
        section.lines().filter(|line| line.starts_with("| `") || line.starts_with("| palette")).collect();
    assert!(listed.len() > 70);
    let untrue: Vec<_> = listed.into_iter().filter(|row| !rows.contains(*row)).collect();
    assert!(untrue.is_empty(), "{untrue:#?}");
}
