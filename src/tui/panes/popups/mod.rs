//! The pop-ups. They are panes like any other, which lie in a stack over the rest.
//!
//! Most things that are asked need no pop-up of their own. A [`Question`], a `picker` or a `prompt` is given what to do
//! with the reply:
//!
//! ```text
//! cx.open(Question::new("Solve again?".into()).reply(&[Char('s')], "solve", |cx| cx.solve()));
//! ```

pub mod field;
pub mod help;
pub mod library;
pub mod picker;
pub mod prompt;

use self::picker::{Item, Picker};
use super::prelude::*;

/// Finds a command by its name.
pub fn palette(cx: &mut Context) {
    let is_listed = |command: &&Command| {
        command.applies
            && command.keys != [Esc]
            && command.place.is_none_or(|place| place != Place::Side && !place.is_popup())
    };
    let mut commands: Vec<Command> = cx.commands.iter().filter(is_listed).cloned().collect();
    // Those with no key can be found only here, so they lead.
    commands.order_by_key(|command| !command.keys.is_empty());
    let item = |command: Command| {
        let key = command.keys.first().map(Key::to_string).unwrap_or_default();
        Item::new(command.name, key, move |cx| cx.requests.push(Request::Run(command.clone())))
    };
    cx.open(Picker::new("Commands", "run", 68, commands.into_iter().map(item).collect()));
}

/// `y` and Enter serve for its first reply and `n` for its second, and Esc backs out.
pub struct Question {
    text: String,
    replies: Vec<Command>,
}

impl Question {
    pub fn new(text: String) -> Self {
        Self { text, replies: Vec::new() }
    }

    pub fn overwrite(why: &str, then: impl Fn(&mut Context) + 'static) -> Self {
        let question = Self::new(format!("{why} Overwrite it?"));
        question.reply(&[Char('o')], "overwrite", then).reply(&[Char('n')], "do not", |_| {})
    }

    pub fn reply(
        mut self,
        key: &'static [Key; 1],
        word: &'static str,
        then: impl Fn(&mut Context) + 'static,
    ) -> Self {
        self.replies.push(Command::new(key, word, move |cx| {
            cx.close();
            then(cx);
        }));
        self
    }
}

impl Pane for Question {
    fn place(&self) -> Place {
        Place::Popup
    }

    fn takes_text(&self) -> bool {
        false
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        self.replies.clone()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        let Event::Key(event) = event else { return };
        let reply = match Key::of(event) {
            Char('y' | 'Y') | Enter => self.replies.first(),
            Char('n' | 'N') => self.replies.get(1),
            Char(letter) => {
                self.replies.iter().find(|reply| reply.keys == [Char(letter.to_ascii_lowercase())])
            }
            _ => None,
        };
        cx.requests.extend(reply.map(|reply| Request::Run(Command::clone(reply).at(Place::Popup))));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let lines = paragraph(Tone::Strong, &self.text, area.width.min(60).saturating_sub(4));
        let inside = padded(canvas.frame(centre(area, 60, lines.len().min(20) as u16 + 4), "", NO_NOTE));
        let (text, mut row) = cut_bottom(inside, 1);
        canvas.lines(text, &lines);
        let replies = self.replies.iter().map(|reply| (reply.keys[0], reply.name));
        for (key, word) in replies.chain([(Esc, "not now")]) {
            row = canvas.hint(row, &key.to_string(), word, key);
        }
    }
}
