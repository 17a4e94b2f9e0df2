//! The pages of the manual, and the examples in them.

use std::path::{Path, PathBuf};

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

/// A fenced example.
pub struct Block<'a> {
    pub language: &'a str,
    pub code: &'a str,
    /// The paragraph that follows it.
    pub after: &'a str,
}

/// Their commands build, test and measure the program, so no test can run them.
pub const FOR_DEVELOPERS: [&str; 2] = ["docs/architecture.md", "docs/performance.md"];

/// The README and the pages for users.
pub fn pages() -> Vec<Page> {
    let docs = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let paths = docs.map(|file| file.unwrap().path()).chain(["README.md".into()]);
    paths.filter(|path| !FOR_DEVELOPERS.iter().any(|page| path.ends_with(page))).map(Page::read).collect()
}

impl Page {
    /// A relative path starts at the top of the repository.
    pub fn read(path: impl AsRef<Path>) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        Self { text: std::fs::read_to_string(&path).unwrap(), path }
    }

    pub fn blocks(&self) -> Vec<Block<'_>> {
        let parts: Vec<&str> = self.text.split("```").skip(1).collect();
        let blocks = parts.chunks(2).map(|pair| {
            let (language, code) = pair[0].split_once('\n').unwrap();
            Block { language, code, after: pair[1].trim_start().split("\n\n").next().unwrap() }
        });
        blocks.collect()
    }

    pub fn code_in(&self, language: &str) -> Vec<&str> {
        self.blocks().iter().filter(|block| block.language == language).map(|block| block.code).collect()
    }

    /// All that stands outside the fenced examples.
    pub fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }

    /// The cells of the table whose first heading is this.
    pub fn table(&self, heading: &str) -> Vec<Vec<String>> {
        let lines = self.text.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |")));
        let cells =
            |row: &str| row[2..row.len() - 2].split(" | ").map(|cell| cell.replace("\\|", "|")).collect();
        let rows: Vec<_> = lines.skip(2).take_while(|line| line.starts_with('|')).map(cells).collect();
        assert!(!rows.is_empty(), "{} has no table of {heading}", self.path.display());
        rows
    }
}

/// What stands between backticks.
pub fn spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}
