//! Finds those who are said to come along in a remark or a fragment, which tells no crossing.
//!
//! "He returns (bringing the goat)" would otherwise be read as a return with nobody. The remark is not trusted to add
//! to a crew. It only raises a doubt where the crew lacks whom it names.

use super::clause::{Clause, Link};
use crate::answer::crew::Who;
use crate::answer::lexicon::Lexicon;
use crate::answer::pieces::Mark::{Arrow, Close, Comma, Open};
use crate::answer::tokens::Token::{self, Mark, Names, Unknown, Word};
use crate::answer::vocabulary::Word::{
    Alone, Apart, Aside, Back, Boat, Far, For, Into, Near, Over, Side, Then, Unreal, Verb, With,
};
use crate::answer::vocabulary::{self, Form};

/// Whether the name between these tokens is of somebody who comes along.
fn comes_along(lexicon: &Lexicon, before: &[Token], after: &[Token]) -> bool {
    use vocabulary::Verb::{Be, Carry, Cross, Go, Load, Rest, Return};
    let place = if let [Word(Verb(Be | Rest, _)), place @ ..] = after { place } else { after };
    match (before, after) {
        // "(bringing the goat)", "while carrying the goat".
        ([.., Mark(Open), Word(Verb(Carry, _))] | [.., Word(Aside), Word(Verb(Carry, Form::Gerund))], _) => {
            matches!(after, [] | [Mark(_) | Word(Back | Over | With), ..])
        }
        // "Accompanied by the goat", "not without the goat".
        ([.., Word(Verb(Carry, _) | Unreal), Word(Apart)], _) => true,
        // "As does the goat", "as well as the goat".
        (
            [.., Word(Aside | Then), Unknown("do" | "does")]
            | [.., Word(Aside), Unknown("well"), Word(Aside)],
            _,
        ) => true,
        // "Farmer (Goat)". Where several can row, such a bracket more likely says which member of a family it is.
        (
            [.., Names(_) | Mark(Arrow(_)) | Word(Back | Over | Verb(Cross | Go | Return, _)), Mark(Open)],
            [Mark(Close), ..],
        ) => lexicon.sole_rower.is_some(),
        // "Holding the goat". Where several can row, the crew is the subject, and such a remark is about others.
        ([.., Mark(Comma), Word(Verb(Rest, Form::Gerund))], [] | [Mark(_), ..]) => {
            lexicon.sole_rower.is_some()
        }
        ([.., Word(Unreal), Unknown("forget")], _) => true,
        // "(goat on board)", "keeping the goat in the boat".
        _ => matches!(place, [Word(Into)] | [Word(Into), Word(Boat | Verb(Load, _)) | Mark(_), ..]),
    }
}

/// Those whom the remarks in a line put aboard.
pub fn in_remarks(lexicon: &Lexicon, tokens: &[Token]) -> Vec<Who> {
    let passengers = tokens.iter().enumerate().filter(|&(index, token)| {
        matches!(token, Names(_)) && comes_along(lexicon, &tokens[..index], &tokens[index + 1..])
    });
    passengers.flat_map(|(_, token)| token.named()).collect()
}

/// Those named in a clause that does nothing by itself, as "along with the goat" does in "he returns, along with the
/// goat". A clause puts nobody aboard if it follows a label, says where they are, or says that they are left alone.
pub fn in_fragment(clause: &Clause) -> Vec<Who> {
    let is_where = |token: &Token| {
        matches!(token, Token::Place(_) | Mark(Arrow(_)) | Word(Apart | Side | Near | Far | Alone | For))
    };
    let says_where = clause.link == Link::Colon || clause.tokens.iter().any(is_where);
    clause.tokens.iter().filter(|_| !says_where).flat_map(Token::named).collect()
}
