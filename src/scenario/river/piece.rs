//! A part of a line that knows where it stands.

use itertools::Itertools;

use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Fix, Span};
use crate::base::words::{quoted, shortened};
use crate::scenario::formula::{continues_name, leading_word, unquote};

/// Never starts or ends with white space.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    start: usize,
}

/// The commas that keyboards type.
pub const COMMAS: [char; 3] = [',', '，', '、'];

impl<'a> Piece<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        let rest = text.trim_start();
        let start = if rest.is_empty() { start } else { start + text.len() - rest.len() };
        Self { text: rest.trim_end(), start }
    }

    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn before(self, offset: usize) -> Self {
        Self::new(&self.text[..offset], self.start)
    }

    pub fn after(self, offset: usize) -> Self {
        Self::new(&self.text[offset..], self.start + offset)
    }

    /// What follows these words, if it starts with them in any letter case.
    #[inline]
    pub fn after_words(self, words: &str) -> Option<Self> {
        // Most of what is looked for is not there, which the first letter shows.
        self.text.as_bytes().first()?.eq_ignore_ascii_case(words.as_bytes().first()?).then_some(())?;
        words.split_ascii_whitespace().try_fold(self, |rest, word| {
            leading_word(rest.text).eq_ignore_ascii_case(word).then(|| rest.after(word.len()))
        })
    }

    /// What stands before `rest`, which is the end of this piece.
    pub fn up_to(self, rest: Self) -> Self {
        self.before(self.text.len() - rest.text.len())
    }

    pub fn is_number(self) -> bool {
        Decimal::parse(self.text).is_ok()
    }

    pub fn is(self, words: &str) -> bool {
        self.after_words(words).is_some_and(Self::is_empty)
    }

    /// Up to the first white space, and the rest.
    pub fn first_word(self) -> (Self, Self) {
        let end = self.text.find(char::is_whitespace).unwrap_or(self.text.len());
        (self.before(end), self.after(end))
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        let words = std::iter::successors(Some(self.first_word()), |(_, rest)| Some(rest.first_word()));
        words.map(|(word, _)| word).take_while(|word| !word.is_empty())
    }

    /// The characters that no quotes enclose, each with its offset. An opening quote is among them. An apostrophe
    /// inside a word, as in O'Neil, opens nothing.
    pub fn unquoted(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let (mut open, mut previous) = (None, ' ');
        self.text.char_indices().filter(move |&(_, letter)| {
            let was_open = open.is_some();
            match (open, letter) {
                (Some(quote), _) if letter == quote => open = None,
                (None, '"') => open = Some(letter),
                (None, '\'') if !continues_name(previous) => open = Some(letter),
                _ => {}
            }
            previous = letter;
            !was_open
        })
    }

    /// The same, without what brackets enclose. The outermost brackets themselves are among them.
    pub fn outermost(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let mut depth = 0_usize;
        self.unquoted().filter(move |&(_, letter)| {
            depth = depth.saturating_sub(usize::from(letter == ')'));
            let is_outermost = depth == 0;
            depth += usize::from(letter == '(');
            is_outermost
        })
    }

    /// The items of a list. An empty one, as after a last comma, is passed over.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let commas = self.outermost().filter(|(_, letter)| COMMAS.contains(letter));
        let ends = commas.map(|(at, comma)| (at, comma.len_utf8())).chain([(self.text.len(), 0)]);
        let items = ends.scan(0, move |from, (end, width)| {
            let start = std::mem::replace(from, end + width);
            Some(Self::new(&self.text[start..end], self.start + start))
        });
        items.filter(|item| !item.is_empty())
    }

    /// What the opening quote encloses, in which a doubled quote stands for one, and what follows its closing one.
    pub fn quotation(self, quote: char) -> Option<Result<(String, Self), Diagnostic>> {
        let inside = self.text.strip_prefix(quote)?;
        Some(match unquote(inside, quote) {
            Some((text, length)) => Ok((text, self.after(1 + length))),
            None => Err(self.error(format!("this has no closing {quote}"))),
        })
    }

    /// With single spaces between its words.
    pub fn tidied(self) -> String {
        if self.text.contains(char::is_whitespace) {
            self.text.split_whitespace().join(" ")
        } else {
            self.text.into()
        }
    }

    /// The error for what stands where something else is `wanted`.
    pub fn is_not(self, wanted: &str) -> Diagnostic {
        self.error(format!("expected {wanted}, found {}", quoted(self.text)))
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    /// An error whose correction puts `meant` in its place.
    pub fn correct_to(self, message: impl Into<String>, meant: String) -> Diagnostic {
        let help = format!("write {}", shortened(&meant, 200));
        self.error(message).help(help).fix(Fix { span: self.span(), text: meant })
    }
}
