//! A command: its keys, its name, and what it does. The keys, the bottom bar, the help and the palette all read these.

use std::any::Any;
use std::rc::Rc;

use super::{Amount, Context, Event, Pane, Place};
use crate::tui::view::input::Direction::{Back, Forward};
use crate::tui::view::input::Key;

/// What is to happen once something has been asked or chosen.
pub type Then = Rc<dyn Fn(&mut Context)>;

/// It is given the pane whose command it is, if any.
type Action = Rc<dyn Fn(Option<&mut dyn Pane>, &mut Context)>;

/// Where hints do not all fit the bar, the least important are left out, and among equals the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    Low,
    Usual,
    High,
    Needed,
    /// It stands at the end of the bar, even over a pop-up.
    Vital,
}

#[derive(Clone)]
pub struct Command {
    /// With none, it is found only in the palette.
    pub keys: &'static [Key],
    pub name: &'static str,
    /// Its word in the bottom bar. Neighbours with the same word share one hint.
    pub hint: Option<&'static str>,
    pub importance: Importance,
    pub applies: bool,
    /// Of the pane whose command it is. The app fills this in.
    pub place: Option<Place>,
    /// Whether its keys work while another pane has the focus.
    pub is_global: bool,
    is_spoiler_free: bool,
    action: Action,
}

impl Command {
    pub fn new(keys: &'static [Key], name: &'static str, run: impl Fn(&mut Context) + 'static) -> Self {
        Self::with(keys, name, Rc::new(move |_, cx| run(cx)))
    }

    /// One that changes the pane that lists it.
    pub fn of<P: Pane>(
        keys: &'static [Key],
        name: &'static str,
        run: impl Fn(&mut P, &mut Context) + 'static,
    ) -> Self {
        let action: Action = Rc::new(move |pane, cx| {
            if let Some(pane) = pane.and_then(|pane| (pane as &mut dyn Any).downcast_mut()) {
                run(pane, cx);
            }
        });
        Self::with(keys, name, action)
    }

    /// One that sends an event to the pane that lists it.
    pub fn sending(keys: &'static [Key], name: &'static str, event: Event<'static>) -> Self {
        Self::with(
            keys,
            name,
            Rc::new(move |pane, cx| pane.into_iter().for_each(|pane| pane.handle(event, cx))),
        )
    }

    fn with(keys: &'static [Key], name: &'static str, action: Action) -> Self {
        Self {
            keys,
            name,
            hint: None,
            importance: Importance::Usual,
            applies: true,
            place: None,
            is_global: false,
            is_spoiler_free: false,
            action,
        }
    }

    pub fn hint(self, word: &'static str) -> Self {
        self.hint_if(true, word)
    }

    pub fn hint_if(self, is_worth_room: bool, word: &'static str) -> Self {
        Self { hint: is_worth_room.then_some(word), ..self }
    }

    pub fn importance(self, importance: Importance) -> Self {
        Self { importance, ..self }
    }

    /// Otherwise its keys are free for other commands, and only the help lists it.
    pub fn when(self, applies: bool) -> Self {
        Self { applies, ..self }
    }

    pub fn global(self) -> Self {
        Self { is_global: true, ..self }
    }

    /// Lets a command of [`super::COMMANDS`] run during any game. Without this it is taken to give the puzzle away.
    pub fn spoiler_free(self) -> Self {
        Self { is_spoiler_free: true, ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn is_spoiler(&self) -> bool {
        self.place.is_none() && !self.is_spoiler_free
    }

    /// Every command runs through here, whether from a key, a click or the palette.
    pub fn run(&self, pane: Option<&mut dyn Pane>, cx: &mut Context) {
        if self.is_spoiler() && cx.has_secrets() {
            return cx.complain("That would give the puzzle away. h gives a hint, and f shows the plan.");
        }
        cx.help.taken.saw_plan |= self.is_spoiler();
        (self.action)(pane, cx);
    }
}

/// `↑` and `↓`, with a word for what they do in the pane.
pub fn arrows(word: &'static str) -> Vec<Command> {
    vec![
        Command::sending(&[Key::Up], "Go up", Event::Scroll(Back, Amount::Line)).hint(word),
        Command::sending(&[Key::Down], "Go down", Event::Scroll(Forward, Amount::Line)).hint(word),
    ]
}

pub fn page_keys() -> [Command; 2] {
    [
        Command::sending(&[Key::PageUp], "Read the page before", Event::Scroll(Back, Amount::Page)),
        Command::sending(&[Key::PageDown], "Read the next page", Event::Scroll(Forward, Amount::Page)),
    ]
}

pub fn end_keys() -> [Command; 2] {
    [
        Command::sending(&[Key::Home], "Go to the top", Event::Scroll(Back, Amount::All)),
        Command::sending(&[Key::End], "Go to the bottom", Event::Scroll(Forward, Amount::All)),
    ]
}

/// What any pane at a place can do, unless it has other uses for the keys.
pub fn usual(place: Place, cx: &Context) -> Vec<Command> {
    let close = Command::new(&[Key::Esc], "Close", Context::close).hint("back");
    let paging = |is_read| page_keys().map(|command| command.global().when(is_read));
    match place {
        Place::Side => [
            arrows("scroll"),
            vec![close.when(cx.layout.has_side_pane).importance(Importance::High)],
            paging(!cx.layout.side.is_empty()).into(),
        ]
        .concat(),
        // Where the editor stands in the left column, that is paged instead.
        Place::Editor => paging(cx.layout.side.is_empty() && cx.focus != Place::Editor).into(),
        Place::Popup | Place::Screen | Place::Bar => vec![close],
        Place::River | Place::Solver => Vec::new(),
    }
}
