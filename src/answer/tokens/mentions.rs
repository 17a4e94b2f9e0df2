//! The phrases of several words that say who is meant, and how many: "two of the remaining hens", "couple 2".

use super::{Scan, Token, as_count, number};
use crate::answer::crew::{Mention, Who};
use crate::answer::lexicon::key;
use crate::answer::pieces::{Mark, Piece};
use crate::answer::vocabulary::Word;
use crate::base::decimal::Decimal;

impl Scan<'_, '_> {
    /// "One of each" is a crew only where the cast is two families, and "one of each couple" is none.
    pub(super) fn one_of_each(&mut self, word: &str) -> Option<usize> {
        let says =
            |index, wanted: &str| self.word_at(index).is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        if !says(1, "of") || !says(2, "each") || number(word).and_then(as_count) != Some(1) {
            return None;
        }
        let [_, _] = self.lexicon.scenario.kinds[..] else { return None };
        let families = [0, 1].map(|kind| Mention::one(self.lexicon.of_kind(kind)));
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

    /// "Couple 2", or one of them: "couple 2's wife".
    pub(super) fn couple(&mut self, word: &str) -> Option<usize> {
        let number = self.word_at(1).filter(|_| word.eq_ignore_ascii_case("couple"))?;
        let couple = self.lexicon.couple(number)?;
        // The apostrophe after a number is dropped, which leaves the `s` as a word.
        let is_possessive = self.word_at(2) == Some("s");
        let used = 2 + usize::from(is_possessive);
        let family = self.word_at(used).and_then(|next| self.lexicon.named(&key(next)));
        if let Some(member) = family.and_then(|family| self.lexicon.member_of(family.who, number)) {
            return Some(self.push(Token::Names(vec![Mention::one(member)]), used + 1));
        }
        // "Couple 2's lady" is one of them, and it is not known which.
        let count = (!is_possessive).then_some(1);
        Some(self.push(Token::Names(couple.map(|who| Mention { who, count }).into()), used))
    }

    /// The member that "of couple 2" picks from the family before it.
    fn of_couple_at(&self, index: usize, family: Who) -> Option<Mention> {
        let says_couple = ["of", "from", "in"].contains(&self.word_at(index)?)
            && self.word_at(index + 1)?.eq_ignore_ascii_case("couple");
        self.lexicon.member_of(family, self.word_at(index + 2).filter(|_| says_couple)?).map(Mention::one)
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
        self.lexicon.relative_of(member, number).map(Mention::one)
    }

    /// A number, or "the 5-minute person".
    pub(super) fn number(&mut self, number: Decimal) -> usize {
        let is_unit = |index| self.word_at(index).is_some_and(|unit| ["minute", "min"].contains(&unit));
        let is_person = |index| self.known_at(index) == Some(Word::Person);
        let is_first_of_two = self.known_at(2) == Some(Word::And) && is_unit(4) && is_person(5);
        match self.lexicon.taking(number).filter(|_| is_unit(1) && (is_person(2) || is_first_of_two)) {
            Some(entity) => self.names(vec![Mention::one(Who::One(entity))], 2),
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
                    members.push(Mention::one(who));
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

    /// Takes in a name with the words around it that say who or how many: "two of the remaining hens", "Person A",
    /// "hens 1 and 2".
    pub(super) fn names(&mut self, mut mentions: Vec<Mention>, mut used: usize) -> usize {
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
            } else if let Some(member) = self.of_couple_at(used, mention.who) {
                (*mention, used) = (member, used + 3);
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
