//! A line of an answer as names, known words and marks.
//!
//! `**The two cannibals** row back (1 min)` gives the names "2 × Cannibal", the verb "go", the word "back", an
//! opening bracket, a number, the word "time" and a closing bracket.

mod mentions;

use super::crew::{Mention, Who};
use super::lexicon::{Lexicon, key};
use super::pieces::{Mark, Piece, pieces};
use super::vocabulary::{self, Form, Verb, Word};
use crate::base::decimal::Decimal;
use crate::base::words;
use crate::game::{PlaceId, RaftId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Names(Vec<Mention>),
    Place(PlaceId),
    Raft(RaftId),
    Number(Decimal),
    Word(Word),
    Unknown(&'a str),
    Mark(Mark),
}

impl Token<'_> {
    /// Those whom it names, once for each mention.
    pub fn named(&self) -> impl Iterator<Item = Who> {
        let mentions = if let Self::Names(mentions) = self { &mentions[..] } else { &[] };
        mentions.iter().map(|mention| mention.who)
    }
}

/// Whether short words in lower case are names, or English.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `a, b` and `fg` are crews.
    Notation,
    English,
}

fn number(word: &str) -> Option<Decimal> {
    if word.starts_with(|letter: char| letter.is_ascii_digit()) {
        return Decimal::parse(word).ok();
    }
    let spelt =
        (1..=12).find(|&number| word.len() < 7 && words::spelt_out(number).eq_ignore_ascii_case(word))?;
    Some(crate::base::decimal::Unit::default().amount(spelt))
}

fn as_count(number: Decimal) -> Option<usize> {
    number.whole()?.try_into().ok()
}

/// Turns pieces into tokens, from left to right. Each method that reads returns how many pieces it took.
struct Scan<'a, 'b> {
    lexicon: &'b Lexicon<'b>,
    style: Style,
    pieces: &'b [Piece<'a>],
    tokens: Vec<Token<'a>>,
    /// Whether "the" or "first" came just before, so that "return" and "crossing" are nouns.
    expects_noun: bool,
    /// How many tokens there were at the last "the" or "a".
    phrase_start: Option<usize>,
}

pub fn tokens<'a>(lexicon: &Lexicon, text: &'a str, style: Style) -> Vec<Token<'a>> {
    let pieces = pieces(text);
    let mut scan =
        Scan { lexicon, style, pieces: &pieces, tokens: Vec::new(), expects_noun: false, phrase_start: None };
    while let Some(&first) = scan.pieces.first() {
        let used = match first {
            Piece::Word(word) => scan.word(word),
            Piece::Mark(Mark::Angle(arrow)) => match (style, scan.tokens.last()) {
                (Style::Notation, Some(Token::Names(_))) => scan.push(Token::Mark(Mark::Arrow(arrow)), 1),
                _ => 1,
            },
            Piece::Mark(mark) => scan.push(Token::Mark(mark), 1),
        };
        scan.pieces = &scan.pieces[used..];
    }
    scan.tokens
}

/// Those whom a text names, once for each mention.
pub fn named_in(lexicon: &Lexicon, text: &str) -> Vec<Who> {
    tokens(lexicon, text, Style::English).iter().flat_map(Token::named).collect()
}

impl<'a> Scan<'a, '_> {
    fn push(&mut self, token: Token<'a>, used: usize) -> usize {
        self.tokens.push(token);
        self.expects_noun = false;
        used
    }

    fn word_at(&self, index: usize) -> Option<&'a str> {
        if let Piece::Word(word) = self.pieces.get(index)? { Some(word) } else { None }
    }

    fn known_at(&self, index: usize) -> Option<Word> {
        vocabulary::look_up(&self.word_at(index)?.to_lowercase().replace('’', "'"))
    }

    fn is_name_at(&self, index: usize) -> bool {
        self.word_at(index).is_some_and(|word| self.lexicon.named(&key(word)).is_some())
    }

    /// Whether the piece is the full stop of "Mr." or "St.".
    fn is_stop_in_name(&self, index: usize) -> bool {
        self.pieces.get(index) == Some(&Piece::Mark(Mark::FullStop))
            && index > 0
            && self.word_at(index - 1).is_some_and(|word| self.lexicon.has_marked_word(&format!("{word}.")))
    }

    /// The longest run of words from here that spells something, with its length.
    fn longest<T>(&self, find: impl Fn(&str) -> Option<T>) -> Option<(T, usize)> {
        let (mut spelling, mut found) = (String::new(), None);
        // "The goat's" is not "the goats".
        let may_be_in_name =
            |word: &&str| !word.contains(['\'', '’', '.']) || self.lexicon.has_marked_word(word);
        for index in 0..self.lexicon.most_words {
            if self.is_stop_in_name(index) {
                continue;
            }
            let Some(word) = self.word_at(index).filter(may_be_in_name) else { break };
            // In "1 goat 2 hens" and "Hen 2 min" the 2 is not a member's number.
            let is_amount = index > 0
                && word.starts_with(|letter: char| letter.is_ascii_digit())
                && (matches!(self.tokens.last(), Some(Token::Number(_)))
                    || self.known_at(index + 1) == Some(Word::Time));
            if is_amount {
                break;
            }
            spelling.extend(word.chars().filter(|letter| letter.is_alphanumeric()));
            found = find(&spelling).map(|meaning| (meaning, index + 1)).or(found);
        }
        found
    }

    /// Whether "a" or "I" is here the English word, though an entity has that name or initial.
    fn is_english_letter(&self, word: &str) -> bool {
        const AFTER_ARTICLE: [&str; 8] =
            ["total", "few", "good", "quick", "common", "better", "key", "different"];
        // "Side A".
        let is_label = word == "A" && self.tokens.last() == Some(&Token::Word(Word::Side));
        self.style == Style::English
            && !is_label
            && match word {
                "a" | "i" => true,
                "A" => self.word_at(1).is_some_and(|next| {
                    AFTER_ARTICLE.contains(&next)
                        || (next.len() > 3 && self.is_name_at(1))
                        || !self.is_name_at(0)
                }),
                "I" => !self.is_name_at(0),
                _ => false,
            }
    }

    fn is_beside_arrow(&self) -> bool {
        matches!(self.tokens.last(), Some(Token::Mark(Mark::Arrow(_))))
            || matches!(self.pieces.get(1), Some(Piece::Mark(Mark::Arrow(_))))
    }

    /// The pieces that "last" takes where it means "finally": "and last he rows over", "last of all".
    fn last_as_adverb(&self, word: &str) -> Option<usize> {
        if !word.eq_ignore_ascii_case("last") || self.expects_noun {
            return None;
        }
        if [self.word_at(1), self.word_at(2)] == [Some("of"), Some("all")] {
            return Some(3);
        }
        let is_before_clause = self.is_name_at(1)
            || matches!(
                self.known_at(1),
                Some(
                    Word::He
                        | Word::You
                        | Word::They
                        | Word::Determiner
                        | Word::Verb(Verb::Carry | Verb::Send, _)
                )
            );
        let follows_clause = matches!(
            self.tokens.last(),
            None | Some(Token::Mark(_) | Token::Word(Word::And | Word::Then | Word::Apart))
        );
        (is_before_clause && follows_clause).then_some(1)
    }

    /// Reads from a word on, and returns how many pieces that took.
    fn word(&mut self, word: &'a str) -> usize {
        let is_english = self.is_english_letter(word);
        if let Some((mention, used)) =
            self.longest(|key| self.lexicon.named(key)).filter(|found| !is_english || found.1 > 1)
        {
            return self.names(vec![mention], used);
        }
        if let Some((place, used)) = self.longest(|key| self.lexicon.place(key)).filter(|_| !is_english) {
            return self.push(Token::Place(place), used);
        }
        if let Some((raft, used)) = self.longest(|key| self.lexicon.raft(key)).filter(|_| !is_english) {
            return self.push(Token::Raft(raft), used);
        }
        if let Some(used) = self.one_of_each(word).or_else(|| self.couple(word)) {
            return used;
        }
        if let Some(number) = number(word) {
            return self.number(number);
        }
        if let Some(used) = self.last_as_adverb(word) {
            return self.push(Token::Word(Word::Then), used);
        }
        let pair = self.word_at(1).and_then(|next| vocabulary::look_up_pair(word, next));
        if let Some(known) = pair {
            return self.known(known, 2);
        }
        let is_capitals = !word.contains(char::is_lowercase);
        // "cc over, c back".
        let is_curt = word.len() <= 3
            && matches!(self.tokens.last(), None | Some(Token::Mark(Mark::Comma)))
            && matches!(self.known_at(1), Some(Word::Over | Word::Back));
        let initials = (!is_english && (is_capitals || is_curt || self.style == Style::Notation))
            .then(|| self.lexicon.abbreviated(&key(word)))
            .flatten();
        match (self.known_at(0), initials) {
            (None | Some(Word::Determiner), Some(mentions)) => self.names(mentions, 1),
            // `L -> I` leads to the island.
            (Some(known), _) if word != "I" || !self.is_beside_arrow() => self.known(known, 1),
            _ => {
                let place = self.lexicon.place_with_initial(word).filter(|_| is_capitals);
                self.push(place.map_or(Token::Unknown(word), Token::Place), 1)
            }
        }
    }

    /// Takes in a word of the vocabulary, in the sense that its neighbours give it.
    fn known(&mut self, word: Word, used: usize) -> usize {
        let is_before_noun = matches!(self.known_at(1), Some(Word::Trip | Word::Time))
            || self.word_at(1).is_some_and(|next| next.eq_ignore_ascii_case("crossing"));
        let is_plural_noun = self.word_at(0).is_some_and(|word| word.ends_with('s'))
            && matches!(self.tokens.last(), Some(&Token::Number(number)) if as_count(number) > Some(1));
        let is_after_adjective = matches!(self.tokens.last(), Some(Token::Word(Word::Back | Word::Over)));
        let word = match word {
            Word::Determiner | Word::Filler => {
                if word == Word::Determiner {
                    (self.expects_noun, self.phrase_start) = (true, Some(self.tokens.len()));
                }
                return used;
            }
            Word::Unreal | Word::Alone if self.tokens.last() == Some(&Token::Word(Word::With)) => {
                // "With no passengers".
                self.push(Token::Word(Word::Alone), 0);
                return used + usize::from(self.word_at(used).is_some() && self.known_at(used).is_none());
            }
            // "11 moves".
            Word::Verb(..) if is_plural_noun => Word::Trip,
            // "Takes that across".
            Word::Aside if matches!(self.known_at(1), Some(Word::Over | Word::Back)) => Word::It,
            Word::Verb(Verb::Return, Form::Finite) if self.expects_noun || is_before_noun => Word::Back,
            Word::Verb(Verb::Cross, Form::Gerund)
                if self.expects_noun || is_before_noun || is_after_adjective =>
            {
                Word::Trip
            }
            Word::Verb(Verb::Begin, _) if self.expects_noun => {
                if self.word_at(0).is_some_and(|word| word.eq_ignore_ascii_case("end")) {
                    Word::Side
                } else {
                    Word::Near
                }
            }
            Word::Verb(..) if self.expects_noun => Word::Trip,
            word => word,
        };
        self.push(Token::Word(word), used)
    }
}
