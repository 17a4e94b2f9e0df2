//! A diagnostic placed in a named file, as JSON and compiler style.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::words::{is_unprintable, printable};

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 60;

#[derive(Debug, serde::Serialize)]
pub struct Problem {
    pub severity: Severity,
    message: String,
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    /// The text before the fault, the fault, and the text after it.
    #[serde(skip)]
    excerpt: Option<[String; 3]>,
}

impl Problem {
    pub fn in_text(file: &str, text: &str, diagnostic: Diagnostic) -> Self {
        let start = text.floor_char_boundary(diagnostic.span.start);
        let Location { line, column } = Location::of(text, start);
        let line_end = text[start..].find('\n').map_or(text.len(), |end| start + end);
        let end = text.floor_char_boundary(diagnostic.span.end).clamp(start, line_end);
        let before: Vec<char> = text[..start].chars().rev().take((column - 1).min(CONTEXT)).collect();
        let cut = if column > CONTEXT + 1 { "..." } else { "" };
        let shown = |text: &str| {
            crate::words::shortened(text, CONTEXT).replace('…', "...").replace(is_unprintable, " ")
        };
        let excerpt = [
            cut.to_owned() + &shown(&before.iter().rev().collect::<String>()),
            shown(&text[start..end]),
            shown(&text[end..line_end]),
        ];
        Self {
            line,
            column,
            excerpt: Some(excerpt).filter(|_| !text.is_empty()),
            ..Self::about(file, diagnostic)
        }
    }

    /// A problem with a file as a whole, or with the command line.
    pub fn about(file: &str, Diagnostic { severity, message, help, .. }: Diagnostic) -> Self {
        Self { severity, message, file: file.into(), line: 1, column: 1, help, excerpt: None }
    }

    pub fn render(&self, renderer: &Renderer) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        let place = format!("{}:{}:{}", printable(&self.file), self.line, self.column);
        let Some(excerpt @ [before, fault, _]) = &self.excerpt else {
            return renderer.render(&[
                group.elements(self.help.iter().map(|help| Level::HELP.message(printable(help))))
            ]);
        };
        // The place is given apart from the excerpt, whose columns are not the file's when it is cut.
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
        group = group.element(annotate_snippets::Origin::path(place));
        group = group.element(Snippet::source(excerpt.concat() + " ").line_start(self.line).annotation(mark));
        renderer.render(&[group.elements(self.help.iter().map(|help| Level::HELP.message(printable(help))))])
    }
}
