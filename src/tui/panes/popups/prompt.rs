//! Lines of text that are asked for in the bottom bar: a path, an answer, or something to find.

use std::path::{Path, PathBuf};

use ratatui_core::style::Style;

use super::field::{Field, MAX_TYPED};
use crate::base::words;
use crate::tui::panes::answer;
use crate::tui::panes::prelude::*;
use crate::tui::workspace::Notice;
use crate::tui::workspace::document::typed_path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Text,
    PathToWrite,
    /// A path, or the answer itself.
    Answer,
}

type Submit = Box<dyn Fn(&str, &mut Context)>;

pub struct Prompt {
    label: &'static str,
    purpose: Purpose,
    field: Field,
    submit: Submit,
}

impl Prompt {
    pub fn new(
        label: &'static str,
        purpose: Purpose,
        suggestion: &str,
        submit: impl Fn(&str, &mut Context) + 'static,
    ) -> Self {
        Self { label, purpose, field: Field::suggesting(suggestion), submit: Box::new(submit) }
    }

    pub fn path_to_write(&self) -> Option<PathBuf> {
        (self.purpose == Purpose::PathToWrite).then(|| typed_path(self.field.text()))
    }

    fn submit(&mut self, cx: &mut Context) {
        if !self.field.text().trim().is_empty() {
            cx.close();
            (self.submit)(self.field.text(), cx);
        }
    }

    /// Makes the path as much longer as all that it could be have in common. A folder ends in `/`, and hidden files
    /// are offered only once their dot is typed.
    fn complete(&mut self, cx: &mut Context) {
        let typed = self.field.text();
        let (folder, begun) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
        let place = if folder.is_empty() { Path::new(".").into() } else { typed_path(folder) };
        let name = |entry: std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let is_offered = name.starts_with(begun) && (!name.starts_with('.') || begun.starts_with('.'));
            is_offered.then(|| if entry.path().is_dir() { name + "/" } else { name })
        };
        let mut choices: Vec<String> =
            std::fs::read_dir(place).into_iter().flatten().flatten().filter_map(name).collect();
        choices.order_by(|one, other| natord::compare(one, other));
        let shared = choices.iter().map(String::as_str).reduce(common_start);
        self.field = Field::holding(&format!("{folder}{}", shared.unwrap_or(begun)));
        match choices.len() {
            0 => cx.complain("No file starts so"),
            1 => {}
            _ => cx.say(words::list(choices, "or")),
        }
    }
}

fn common_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let alike = one.chars().zip(other.chars()).take_while(|(left, right)| left == right);
    &one[..alike.map(|(letter, _)| letter.len_utf8()).sum()]
}

impl Pane for Prompt {
    fn place(&self) -> Place {
        Place::Bar
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Command::of(&[Tab], "Complete the path", Self::complete).when(self.purpose != Purpose::Text),
            Command::of(&[Enter], "Go", Self::submit),
        ]
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Paste(text)
                if self.purpose == Purpose::Answer
                    && (text.trim().contains(['\n', '\r']) || text.len() > MAX_TYPED) =>
            {
                cx.close();
                answer::judge_pasted(text, cx);
            }
            _ => drop(self.field.handle(event)),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let keys = if self.purpose == Purpose::Text {
            "Enter go  Esc back"
        } else {
            "Tab complete  Enter go  Esc back"
        };
        draw_bar(canvas, area, (self.label, &self.field), keys, cx);
    }
}

/// Selects each match in the editor as it is typed.
pub struct Find {
    field: Field,
    /// The offset that it searches from.
    from: usize,
}

impl Find {
    pub fn open(cx: &mut Context) {
        cx.focus_on(Place::Editor);
        cx.open(Self { field: Field::default(), from: cx.editor.cursor() });
    }

    fn find(&self, cx: &mut Context) {
        let text = self.field.text();
        cx.last_search = text.into();
        if !text.is_empty() && !cx.editor.find(text, self.from) {
            cx.complain("Not found");
        }
    }

    fn next(&mut self, cx: &mut Context) {
        self.from = cx.editor.cursor();
        if self.field.text().is_empty() {
            self.field = Field::holding(&cx.last_search);
        }
        self.find(cx);
    }
}

impl Pane for Find {
    fn place(&self) -> Place {
        Place::Bar
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Command::of(&[Enter, Down, Ctrl('f')], "Find the next", Self::next),
            Command::new(&[Ctrl('c')], "Copy the match", |cx| cx.copy()),
        ]
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        if self.field.handle(event) {
            self.find(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        draw_bar(canvas, area, ("Find", &self.field), "Enter next  Esc done", cx);
    }
}

/// A failure takes the place of the keys, and any other notice stands above the bar.
fn draw_bar(canvas: &mut Canvas, bar: Rect, (label, field): (&str, &Field), keys: &str, cx: &Context) {
    canvas.fill(bar, " ", Style::new());
    canvas.hit(bar, Target::Body);
    let rest = canvas.text(padded(bar), Tone::Accent, &format!("{label}: "));
    let rest = field.draw(canvas, rest, Tone::Plain);
    let (tone, note) = match &cx.notice {
        Some(Notice::Failure(text)) => (Tone::Bad, text.as_str()),
        Some(Notice::Plain(text)) => {
            canvas.message(cx.layout.body, Tone::Strong, text);
            (Tone::Faint, keys)
        }
        None => (Tone::Faint, keys),
    };
    if let Some(gap) = rest.width.checked_sub(width(note) + 2) {
        canvas.text(without_left(rest, gap + 2), tone, note);
    }
}
