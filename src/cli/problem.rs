//! A diagnostic placed in a named file, as JSON and compiler style.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::report::in_ascii;
use crate::words::{is_unprintable, printable};

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 100;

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
        let shown = |text: &str| crate::words::shortened(text, CONTEXT).replace(is_unprintable, " ");
        let excerpt = [
            cut.to_owned() + &shown(&before.iter().rev().collect::<String>()),
            shown(&text[start..end]),
            shown(&text[end..line_end]),
        ];
        Self { line, column, excerpt: Some(excerpt), ..Self::about(file, diagnostic) }
    }

    /// A problem with a file as a whole, or with the command line.
    pub fn about(file: &str, Diagnostic { severity, message, help, .. }: Diagnostic) -> Self {
        Self { severity, message, file: file.into(), line: 1, column: 1, help, excerpt: None }
    }

    pub fn render(&self, renderer: &Renderer, is_ascii: bool) -> String {
        let shown = |text: &str| if is_ascii { in_ascii(&printable(text)) } else { printable(text).into() };
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let (file, help) = (printable(&self.file), self.help.as_deref().map(shown));
        let excerpt = self.excerpt.as_ref().map(|parts| parts.each_ref().map(|part| shown(part)));
        let snippet = excerpt.as_ref().map(|excerpt @ [before, fault, _]| {
            let mark = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
            Snippet::source(excerpt.concat() + " ").path(file.clone()).line_start(self.line).annotation(mark)
        });
        let group = Group::with_title(level.primary_title(shown(&self.message))).elements(snippet);
        let rendered = renderer.render(&[group.elements(help.map(|help| Level::HELP.message(help)))]);
        // The renderer counts columns in the excerpt, which may be cut from a longer line.
        let place = |column| format!("{file}:{}:{column}", self.line);
        let shown_column = excerpt.as_ref().map_or(1, |excerpt| excerpt[0].chars().count() + 1);
        rendered.replacen(&place(shown_column), &place(self.column), 1)
    }
}
