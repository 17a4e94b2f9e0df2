//! Cuts English into sentences, and sentences into clauses.
//!
//! "He leaves the wolf and the hen, and rows back to get the goat" has the clauses "he leaves [wolf, hen]",
//! "rows back" and the purpose "get [goat]". The first "and" joins names, and so cuts nothing.

use crate::answer::crew::Mention;
use crate::answer::pieces::Mark;
use crate::answer::tokens::Token;
use crate::answer::vocabulary::{Form, Verb, Word};

/// How a clause hangs on the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It starts the sentence, or follows a comma or "then".
    Plain,
    And,
    /// It follows a colon.
    Colon,
    /// It explains: "since the wolf is safe".
    Aside,
    /// It may tell again what has been told: "after crossing with the goat".
    After,
    /// It is about whoever was named last: "who rows back".
    Relative,
    /// "to fetch the goat".
    Purpose,
}

#[derive(Debug)]
pub struct Clause<'a> {
    pub link: Link,
    pub tokens: Vec<Token<'a>>,
}

/// Drops what stands in brackets, unless it says who crosses: "(with the goat)", "the slowest two (C and D)".
fn without_remarks<'a>(tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let (mut kept, mut depth): (Vec<Token>, usize) = (Vec::new(), 0);
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            Token::Mark(Mark::Open) => {
                let says_who = matches!(
                    (&kept[..], tokens.as_slice()),
                    (_, [Token::Word(Word::With), Token::Names(_), ..] | [Token::Word(Word::Alone), ..])
                        | ([.., Token::Word(Word::Person)], [Token::Names(_), ..])
                        | ([.., Token::Word(Word::Person), Token::Number(_)], [Token::Names(_), ..])
                );
                depth += usize::from(depth > 0 || !says_who);
            }
            Token::Mark(Mark::Close) => depth = depth.saturating_sub(1),
            token if depth == 0 => kept.push(token),
            _ => {}
        }
    }
    kept
}

/// Questions are left out, since they state nothing.
pub fn sentences(tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let mut sentences = vec![Vec::new()];
    for token in without_remarks(tokens) {
        let last = sentences.len() - 1;
        match token {
            Token::Mark(Mark::FullStop | Mark::Semicolon | Mark::Bar) => sentences.push(Vec::new()),
            Token::Mark(Mark::Question) => sentences[last].clear(),
            token => sentences[last].push(token),
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

fn is_joiner(token: &Token) -> bool {
    matches!(token, Token::Mark(Mark::Comma) | Token::Word(Word::And))
}

fn is_predicate(token: Option<&Token>) -> bool {
    matches!(token, Some(Token::Word(Word::Verb(_, Form::Finite) | Word::Modal | Word::Unreal)))
}

/// Whether the tokens end in the "have" or "make" of an order such as "have Ann and Bob row back".
pub fn ends_with_causing(tokens: &[Token]) -> bool {
    let [before @ .., Token::Word(Word::Verb(Verb::Have | Verb::Rest, Form::Finite))] = tokens else {
        return false;
    };
    matches!(before.last(), None | Some(Token::Mark(_) | Token::Word(Word::And | Word::Then | Word::You)))
}

/// Makes one token of each list of names. A list that follows a verb and is followed by one is two lists:
/// in "crosses with B, and C and D wait" the second starts at the comma.
fn with_lists_joined<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut joined, mut rest): (Vec<Token>, _) = (Vec::new(), tokens);
    while let Some(first) = rest.first() {
        if !matches!(first, Token::Names(_)) {
            joined.push(first.clone());
            rest = &rest[1..];
            continue;
        }
        let mut end = 1;
        while let Some(gap) = rest[end..].iter().take(3).position(|token| !is_joiner(token))
            && matches!(rest[end + gap], Token::Names(_))
        {
            end += gap + 1;
        }
        let is_object = match joined.last() {
            _ if ends_with_causing(&joined) => false,
            Some(Token::Word(word)) => matches!(
                word,
                Word::Verb(..) | Word::With | Word::For | Word::To | Word::Apart | Word::Into | Word::From
            ),
            _ => false,
        };
        if is_object && is_predicate(rest.get(end)) {
            let list = &rest[..end];
            let comma = list.iter().position(|token| *token == Token::Mark(Mark::Comma));
            let comma_and = list.windows(2).position(|pair| pair.iter().all(is_joiner));
            end = comma_and.or(comma).or(list.iter().position(is_joiner)).unwrap_or(end);
        }
        let mentions = rest[..end].iter().flat_map(|token| match token {
            Token::Names(mentions) => &mentions[..],
            _ => &[] as &[Mention],
        });
        joined.push(Token::Names(mentions.copied().collect()));
        rest = &rest[end..];
    }
    joined
}

impl Clause<'_> {
    pub fn has(&self, word: Word) -> bool {
        self.tokens.contains(&Token::Word(word))
    }

    pub fn has_names(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Names(_)))
    }

    pub fn verbs(&self) -> impl DoubleEndedIterator<Item = Verb> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Word(Word::Verb(verb, _)) => Some(*verb),
            _ => None,
        })
    }

    /// Whether the next verb starts another clause, and is not this one's own, as it is in "has to row".
    fn is_complete(&self) -> bool {
        match self.verbs().next_back() {
            Some(verb) => !matches!(verb, Verb::Be | Verb::Begin | Verb::Have),
            None => self.has(Word::Back) || self.has(Word::Over),
        }
    }

    /// Whether names stand on both sides of an arrow, as they do where it leads to a position.
    pub fn has_arrow_between_names(&self) -> bool {
        let has_names = |part: &&[Token]| part.iter().any(|token| matches!(token, Token::Names(_)));
        self.tokens.split(|token| matches!(token, Token::Mark(Mark::Arrow(_)))).filter(has_names).count() > 1
    }

    /// Whether it heads a list of who is where, as "Left bank:" does.
    fn is_label_of_position(&self) -> bool {
        let is_where = |token: &Token| {
            matches!(token, Token::Place(_) | Token::Word(Word::Side | Word::Near | Word::Far))
        };
        let moves = self.verbs().any(|verb| !matches!(verb, Verb::Be | Verb::Begin | Verb::Rest));
        let has_way = self.has(Word::To)
            || self.tokens.iter().any(|token| matches!(token, Token::Mark(Mark::Arrow(_))));
        self.tokens.iter().any(is_where) && !moves && !has_way && !self.has_names()
    }
}

/// The clauses of a sentence, up to any condition or list of who is where.
pub fn clauses<'a>(sentence: &[Token<'a>]) -> Vec<Clause<'a>> {
    let tokens = with_lists_joined(sentence);
    let (mut clauses, mut clause) = (Vec::new(), Clause { link: Link::Plain, tokens: Vec::new() });
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        let is_before_verb = matches!(next, Some(Token::Word(Word::Verb(..))));
        let link = match token {
            // "If he rows back, …" makes the whole sentence a supposition, but "…if they meet, so he rows back" does not.
            Token::Word(Word::If) if clause.tokens.is_empty() => break,
            Token::Word(Word::If) => Some(Link::Aside),
            Token::Mark(Mark::Colon) if clause.is_label_of_position() => return clauses,
            Token::Mark(Mark::Colon) => Some(Link::Colon),
            Token::Mark(Mark::Comma | Mark::Dash) => Some(Link::Plain),
            Token::Mark(Mark::Arrow(_)) if clause.is_complete() => Some(Link::Plain),
            Token::Word(Word::And | Word::Then)
                if clause.link == Link::Aside && !clause.tokens.is_empty() =>
            {
                Some(Link::Aside)
            }
            Token::Word(Word::And) if clause.link == Link::Purpose => Some(Link::Purpose),
            Token::Word(Word::And) => Some(Link::And),
            Token::Word(Word::Then) => Some(Link::Plain),
            Token::Word(Word::Aside) => Some(Link::Aside),
            Token::Word(Word::Or) if clause.tokens.is_empty() && !clauses.is_empty() && !is_before_verb => {
                Some(Link::Aside)
            }
            Token::Word(Word::After) => Some(Link::After),
            Token::Word(Word::Relative) => Some(Link::Relative),
            Token::Word(Word::To) if is_before_verb && (clause.is_complete() || clause.tokens.is_empty()) => {
                Some(if clause.tokens.is_empty() || clause.link == Link::Aside {
                    Link::Aside
                } else {
                    Link::Purpose
                })
            }
            _ => None,
        };
        let starts_with_gerund =
            matches!(token, Token::Word(Word::Verb(_, Form::Gerund))) && clause.is_complete();
        if link.is_some() || starts_with_gerund {
            let inherited = if clause.link == Link::Aside { Link::Aside } else { Link::Plain };
            let link = link.unwrap_or(inherited);
            // ", and" is "and", and "after that," is nothing.
            let link = if clause.tokens.is_empty() && clause.link == Link::Colon && link == Link::Plain {
                Link::Colon
            } else {
                link
            };
            let finished = std::mem::replace(&mut clause, Clause { link, tokens: Vec::new() });
            clauses.extend((!finished.tokens.is_empty()).then_some(finished));
        }
        clause.tokens.extend(link.is_none().then(|| token.clone()));
    }
    clauses.extend((!clause.tokens.is_empty()).then_some(clause));
    clauses
}
