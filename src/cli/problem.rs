//! A diagnostic placed in a named file, to be printed as JSON or as a compiler would.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::base::diagnostic::{Diagnostic, Location, Severity, Span};
use crate::base::words::{is_unprintable, printable};
use crate::english::report::in_ascii;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT: usize = 100;
/// What stands for the file where a problem is in the arguments.
const COMMAND_LINE: &str = "<command line>";

#[derive(Debug, serde::Serialize)]
pub struct Problem {
    pub severity: Severity,
    message: String,
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
}

/// The line that holds the fault, or the part of a long one that is around it.
#[derive(Debug)]
struct Excerpt {
    before: String,
    fault: String,
    after: String,
}

impl Problem {
    pub fn in_text(file: &str, text: &str, diagnostic: Diagnostic) -> Self {
        let start = text.floor_char_boundary(diagnostic.span.start);
        let Location { line, column } = Location::of(text, start);
        let line_end = text[start..].find('\n').map_or(text.len(), |end| start + end);
        let end = text.floor_char_boundary(diagnostic.span.end).clamp(start, line_end);
        let before: Vec<char> = text[..start].chars().rev().take((column - 1).min(CONTEXT)).collect();
        let cut = if column > CONTEXT + 1 { "..." } else { "" };
        let shown = |text: &str| crate::base::words::shortened(text, CONTEXT).replace(is_unprintable, " ");
        let excerpt = Excerpt {
            before: cut.to_owned() + &shown(&before.iter().rev().collect::<String>()),
            fault: shown(&text[start..end]),
            after: shown(&text[end..line_end]),
        };
        Self { line, column, excerpt: Some(excerpt), ..Self::about(file, diagnostic) }
    }

    /// A problem with a file as a whole, or with the command line.
    pub fn about(file: &str, Diagnostic { severity, message, help, .. }: Diagnostic) -> Self {
        Self { severity, message, file: file.into(), line: 1, column: 1, help, excerpt: None }
    }

    pub fn usage_error(message: impl Into<String>) -> Self {
        Self::about(COMMAND_LINE, Diagnostic::error(Span::default(), message))
    }

    pub fn usage_warning(message: impl Into<String>) -> Self {
        Self::about(COMMAND_LINE, Diagnostic::warning(Span::default(), message))
    }

    pub fn render(&self, renderer: &Renderer, is_ascii: bool) -> String {
        let shown = |text: &str| if is_ascii { in_ascii(&printable(text)) } else { printable(text).into() };
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let (file, help) = (printable(&self.file), self.help.as_deref().map(shown));
        let excerpt = self.excerpt.as_ref().map(|Excerpt { before, fault, after }| Excerpt {
            before: shown(before),
            fault: shown(fault),
            after: shown(after),
        });
        let snippet = excerpt.as_ref().map(|Excerpt { before, fault, after }| {
            let mark = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
            // The space gives a fault at the end of the line something to point at.
            Snippet::source(format!("{before}{fault}{after} "))
                .path(file.clone())
                .line_start(self.line)
                .annotation(mark)
        });
        let group = Group::with_title(level.primary_title(shown(&self.message))).elements(snippet);
        let rendered = renderer.render(&[group.elements(help.map(|help| Level::HELP.message(help)))]);
        // The renderer counts columns in the excerpt, which may be cut from a longer line.
        let place = |column| format!("{file}:{}:{column}", self.line);
        let shown_column = excerpt.as_ref().map_or(1, |excerpt| excerpt.before.chars().count() + 1);
        rendered.replacen(&place(shown_column), &place(self.column), 1)
    }
}
