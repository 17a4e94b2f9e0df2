//! Which column of a spreadsheet, or field of a JSON row, holds the id and which the answer.

use crate::base::words::quoted;

#[derive(Debug, clap::Args)]
pub struct Columns {
    /// The CSV heading or JSON field that holds the id; the start of a long heading is enough
    #[arg(long = "id-column", value_name = "HEADING", default_value = ID, value_parser = Heading::parse)]
    pub id: Heading,
    /// The CSV heading or JSON field that holds the answer
    #[arg(long = "answer-column", value_name = "HEADING", default_value = ANSWER, value_parser = Heading::parse)]
    pub answer: Heading,
}

const ID: &str = "id";
const ANSWER: &str = "answer";

#[derive(Clone, Debug)]
pub struct Heading(pub(super) String);

/// A form's question may come with line breaks and doubled spaces that nobody would type.
fn folded(heading: &str) -> String {
    heading.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Heading {
    fn parse(text: &str) -> Result<Self, &'static str> {
        if text.trim().is_empty() { Err("write a heading") } else { Ok(Self(text.into())) }
    }

    pub fn quoted(&self) -> String {
        quoted(&self.0)
    }

    /// Whether a JSON field has this name.
    pub fn is(&self, key: &str) -> bool {
        key.eq_ignore_ascii_case(&self.0)
    }

    /// The cells that are this heading, or else those that start with it. The two default headings must be whole,
    /// so that "Answer key" is never marked unasked.
    pub fn among(&self, cells: &[String]) -> Vec<usize> {
        let wanted = folded(&self.0);
        let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..cells.len()).filter(|&column| fits(&folded(&cells[column]))).collect()
        };
        let whole = those(&|cell| cell == wanted);
        if whole.is_empty() && ![ID, ANSWER].contains(&wanted.as_str()) {
            those(&|cell| cell.starts_with(&wanted))
        } else {
            whole
        }
    }
}
