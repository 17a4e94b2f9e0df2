//! A line of an answer as names, known words and marks.
//!
//! `**The two cannibals** row back (1 min)` gives the names "2 × Cannibal", the verb "go", the word "back", an
//! opening bracket, a number, the word "time" and a closing bracket.

use super::crew::{Mention, Who};
use super::lexicon::{Lexicon, key};
use super::pieces::{Mark, Piece, pieces};
use super::vocabulary::{self, Form, Verb, Word};
use crate::decimal::Decimal;
use crate::game::{PlaceId, RaftId};
use crate::words;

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
    Some(crate::decimal::Unit::default().amount(spelt))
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

    /// "One of each" is a crew only where the cast is two families, and "one of each couple" is none.
    fn one_of_each(&mut self, word: &str) -> Option<usize> {
        let says =
            |index, wanted: &str| self.word_at(index).is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        if !says(1, "of") || !says(2, "each") || number(word).and_then(as_count) != Some(1) {
            return None;
        }
        let [_, _] = self.lexicon.scenario.kinds[..] else { return None };
        let families = [0, 1].map(|kind| Mention { who: self.lexicon.of_kind(kind), count: Some(1) });
        let has_noun = ["kind", "type", "sort", "group"].into_iter().any(|noun| says(3, noun));
        let is_other_noun = self.word_at(3).is_some_and(|next| {
            next.len() > 1
                && self.lexicon.place(&key(next)).is_none()
                && matches!(self.known_at(3), None | Some(Word::Person))
        });
        let is_crew =
            families.iter().all(|family| matches!(family.who, Who::AnyOf(_))) && (has_noun || !is_other_noun);
        is_crew.then(|| self.push(Token::Names(families.into()), 3 + usize::from(has_noun)))
    }

    /// "Couple 2".
    fn couple(&mut self, word: &str) -> Option<usize> {
        let couple = self.lexicon.couple(self.word_at(1).filter(|_| word.eq_ignore_ascii_case("couple"))?)?;
        Some(self.push(Token::Names(couple.map(|who| Mention { who, count: Some(1) }).into()), 2))
    }

    /// The second member in "hen 1 and 2 cross", where the name took the pieces before `and`.
    fn relative_at(&self, and: usize, member: Who) -> Option<Mention> {
        let is_after_number = self.word_at(and - 1)?.ends_with(|last: char| last.is_ascii_digit());
        // In "hen 1 and 2 foxes" the number counts.
        let is_whole =
            matches!(self.known_at(and + 2), Some(Word::Verb(..) | Word::Over | Word::Back | Word::To));
        let number = self
            .word_at(and + 1)
            .filter(|_| is_after_number && is_whole && self.word_at(and) == Some("and"))?;
        self.lexicon.relative_of(member, number).map(|who| Mention { who, count: Some(1) })
    }

    /// A number, or "the 5-minute person".
    fn number(&mut self, number: Decimal) -> usize {
        let is_unit = |index| self.word_at(index).is_some_and(|unit| ["minute", "min"].contains(&unit));
        let is_person = |index| self.known_at(index) == Some(Word::Person);
        let is_first_of_two = self.known_at(2) == Some(Word::And) && is_unit(4) && is_person(5);
        match self.lexicon.taking(number).filter(|_| is_unit(1) && (is_person(2) || is_first_of_two)) {
            Some(entity) => self.names(vec![Mention { who: Who::One(entity), count: Some(1) }], 2),
            None => self.push(Token::Number(number), 1),
        }
    }

    /// The count that follows a name, as in `Hen ×3`, and how many pieces it takes.
    fn times_at(&self, index: usize) -> Option<(usize, usize)> {
        match self.word_at(index)?.strip_prefix('x')? {
            "" => Some((self.word_at(index + 1)?.parse().ok()?, 2)),
            digits => Some((digits.parse().ok()?, 1)),
        }
    }

    /// The members that follow a plural, as in "hens 1, 2 and 4", and how many pieces they take.
    fn numbers_at(&self, first: usize, family: Mention) -> Option<(Vec<Mention>, usize)> {
        let (mut members, mut end) = (Vec::new(), first);
        for (index, piece) in
            self.pieces.iter().enumerate().skip(first).take_while(|_| family.count.is_none())
        {
            match piece {
                Piece::Mark(Mark::Comma) | Piece::Word("and") if !members.is_empty() && index < end + 2 => {}
                Piece::Word(number) => {
                    let Some(who) = self.lexicon.member_of(family.who, number) else { break };
                    members.push(Mention { who, count: Some(1) });
                    end = index + 1;
                }
                _ => break,
            }
        }
        (members.len() > 1).then_some((members, end - first))
    }

    /// Leaves only the number of what stands between "the" and a name: "the last two hungry hens".
    fn drop_adjectives(&mut self) {
        let is_adjective = |token: &Token| {
            matches!(token, Token::Unknown(_) | Token::Word(Word::Trip | Word::OtherSide | Word::Time))
        };
        let Some(start) = self.phrase_start else { return };
        let phrase = self.tokens.get(start..).filter(|phrase| phrase.len() <= 3);
        if phrase.is_some_and(|phrase| {
            phrase.iter().all(|token| is_adjective(token) || matches!(token, Token::Number(_)))
        }) {
            let phrase = self.tokens.split_off(start);
            let has_time = phrase.contains(&Token::Word(Word::Time)) && matches!(phrase[0], Token::Number(_));
            self.tokens.extend(phrase.into_iter().filter(|token| !is_adjective(token) && !has_time));
        }
    }

    /// Takes in the words that lead up to a name: "two of the remaining hens", "Person A".
    fn names(&mut self, mut mentions: Vec<Mention>, mut used: usize) -> usize {
        self.drop_adjectives();
        while let Some(Token::Word(Word::Person)) = self.tokens.last() {
            self.tokens.pop();
        }
        if let [mention @ Mention { who: Who::AnyOf(_), .. }] = &mut mentions[..] {
            let is_between = |token: &&Token| {
                matches!(token, Token::Word(Word::Side | Word::OtherSide | Word::Apart) | Token::Unknown("x"))
            };
            let lead = self.tokens.len() - self.tokens.iter().rev().take(2).take_while(is_between).count();
            let count = match self.tokens[..lead].last() {
                Some(&Token::Number(number)) => as_count(number),
                Some(Token::Word(Word::They)) => Some(2),
                // "A pair of".
                Some(Token::Word(Word::Person)) if lead < self.tokens.len() => Some(2),
                Some(Token::Word(Word::Everyone)) if lead == self.tokens.len() => {
                    Some(self.lexicon.size(mention.who))
                }
                _ => None,
            };
            if let Some(count) = count {
                mention.count = Some(count);
                self.tokens.truncate(lead - 1);
            } else if let Some((count, length)) = self.times_at(used) {
                (mention.count, used) = (Some(count), used + length);
            } else if let Some((members, length)) = self.numbers_at(used, *mention) {
                (mentions, used) = (members, used + length);
            }
        }
        if let [Mention { who, .. }] = mentions[..]
            && let Some(relative) = self.relative_at(used, who)
        {
            mentions.push(relative);
            used += 2;
        }
        // "Both A and B" and "all three hens" need no more than the names.
        while let Some(Token::Word(Word::They | Word::Everyone)) = self.tokens.last() {
            self.tokens.pop();
        }
        self.push(Token::Names(mentions), used)
    }
}
