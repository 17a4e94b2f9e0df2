//! No import runs upward. The order of the modules is read from the tables of the architecture page, so it stays true.

use std::path::Path;

const PAGE: &str = include_str!("../../docs/architecture.md");

/// The names in the first column of the table with this heading, from the lowest layer up.
fn layers(heading: &str) -> Vec<&'static str> {
    let rows =
        PAGE.lines().skip_while(|line| !line.starts_with(heading)).take_while(|line| line.starts_with('|'));
    rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect()
}

/// The first names of the paths that follow `prefix` in a source file, outside its comments and its tests.
fn imports(source: &str, prefix: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let name = |path: &str| {
        path.trim_start()
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
            .unwrap()
            .to_owned()
    };
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(name).collect(),
        None => vec![name(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

/// Each import in `folder` of a layer above the importing one.
fn upward(folder: &Path, prefix: &str, layers: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for file in walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let path = file.path().strip_prefix(folder).unwrap().with_extension("");
        let own = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main", "mod"].contains(&own) || path.to_str().unwrap().ends_with("tests") {
            continue;
        }
        let height =
            layers.iter().position(|layer| *layer == own).unwrap_or_else(|| panic!("the page lacks {own}"));
        let imports = imports(&std::fs::read_to_string(file.path()).unwrap(), prefix);
        let above = imports.into_iter().filter(|name| layers[height + 1..].contains(&name.as_str()));
        found.extend(above.map(|name| format!("{} imports {name}", path.display())));
    }
    found
}

#[test]
fn no_import_runs_upward() {
    let (source, mut modules) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), layers("| Module"));
    assert_eq!(upward(&source, "crate::", &modules), [""; 0]);
    assert_eq!(upward(&source.join("tui"), "crate::tui::", &layers("| Folder")), [""; 0]);
    modules.reverse();
    assert!(upward(&source, "crate::", &modules).len() > 100, "the check sees no imports");
}
