//! Words that know how they must be set off inside other words, so that no sentence can be read in two ways.

pub struct Phrase {
    pub words: String,
    pub form: Form,
}

/// From the plainest to the most involved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `the dog is there`.
    Simple,
    /// `the dog is there and Ann is there`.
    Compound,
    /// `the wolf is there, or (the dog is there and Ann is there), or both`.
    Bracketed,
    /// `all of these hold: the wolf is there; the dog is there, or Ann is there, or both; …`.
    List,
}

impl Phrase {
    pub fn simple(words: String) -> Self {
        Self { words, form: Form::Simple }
    }

    pub fn compound(words: String) -> Self {
        Self { words, form: Form::Compound }
    }

    pub fn alone(self) -> String {
        self.words
    }

    /// As a part of other words.
    pub fn within(self) -> String {
        self.bracketed_from(Form::Compound)
    }

    /// As an item of a list, whose semicolons set off anything but another list.
    pub fn listed(self) -> String {
        self.bracketed_from(Form::List)
    }

    fn bracketed_from(self, form: Form) -> String {
        if self.form >= form { format!("({})", self.words) } else { self.words }
    }
}
