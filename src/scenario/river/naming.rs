//! Names as a line declares and uses them.

use itertools::Itertools;

use super::keys::Key;
use super::piece::Piece;
use crate::base::diagnostic::Diagnostic;
use crate::base::words::{self, quoted};
use crate::scenario::directory::{Directory, is_reserved};
use crate::scenario::formula::{continues_name, in_quotes};
use crate::scenario::scanner::Parsed;

/// Words that stand for people in a list, and so cannot be a whole name.
const LIST_WORDS: [&str; 7] = ["all", "nobody", "others", "any", "raft", "sum", "i"];

pub const NO_AND: &str = "a list has commas, and no \"and\"";

fn number_word(word: Piece) -> Option<u64> {
    (1..=12).find(|&number| word.is(&words::spelt_out(number)))
}

/// The name that a whole piece declares.
pub fn declared(piece: Piece) -> Parsed<String> {
    if let Some(quotation) = piece.quotation('\'') {
        let (name, rest) = quotation?;
        return match (name.trim(), rest.is_empty()) {
            ("", _) => Err(piece.error("a name cannot be empty")),
            (name, true) => Ok(name.into()),
            (_, false) => Err(rest.error("a comma must follow a name in quotes")),
        };
    }
    let name = piece.tidied();
    let needs_quotes =
        |why: String| piece.correct_to(why, in_quotes(name.trim_matches(['"', '“', '”', '‘', '’'])));
    if let Some(odd) = name.chars().find(|&letter| !continues_name(letter) && letter != ' ') {
        return Err(needs_quotes(format!("a name with \"{odd}\" in it needs single quotes")));
    }
    Err(match name.split(' ').find(|word| is_reserved(word)) {
        Some("and") if !format!(" {name}").ends_with(" and") => piece.correct_to(
            NO_AND,
            format!(" {name}").replacen(" and ", ", ", 1).trim_start_matches([',', ' ']).into(),
        ),
        Some(word) => {
            needs_quotes(format!("\"{word}\" is a word of the rules, so a name with it needs quotes"))
        }
        None if LIST_WORDS.contains(&name.as_str()) || piece.after_words("all but").is_some() => {
            needs_quotes(format!("{} has a meaning of its own, so as a name it needs quotes", quoted(&name)))
        }
        None if name.chars().all(|letter| letter.is_ascii_digit() || letter == ' ') => {
            piece.error("a name is missing here").help("write 3 sheep for three of a kind, or '3' as a name")
        }
        None => return Ok(name),
    })
}

/// The same for somebody in the cast, where a name must not look like a way of counting.
pub fn declared_in_cast(piece: Piece) -> Parsed<String> {
    let (first, rest) = piece.first_word();
    if rest.is_empty() || piece.text.starts_with('\'') {
        return declared(piece);
    }
    let last = piece.words().last().unwrap_or(piece);
    let is_count = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let counted = |count: &str, name: &str| {
        piece.correct_to("a count is a number before the name", format!("{count} {name}"))
    };
    let before_last = piece.up_to(last).text;
    Err(or_quotes(
        piece,
        match (number_word(first), first.text) {
            (Some(number), _) => counted(&number.to_string(), rest.text),
            (None, "a" | "an" | "An") => piece.correct_to("a name has no article", rest.text.into()),
            (None, "x") => piece.correct_to("a count needs no x", rest.text.into()),
            (None, times) if times.strip_suffix('x').is_some_and(is_count) => {
                counted(&times[..times.len() - 1], rest.text)
            }
            (None, letter) if matches!(letter.as_bytes(), [b'a'..=b'z']) => first
                .error(format!("there is no parameter {letter}"))
                .help(format!("add a line \"let {letter}: 3\"")),
            _ if last.text.strip_prefix(['x', '×']).is_some_and(is_count) => {
                counted(last.text.trim_start_matches(['x', '×']), before_last)
            }
            _ if is_count(last.text) && before_last.ends_with(" x") => {
                counted(last.text, before_last.trim_end_matches(" x"))
            }
            _ => return declared(piece),
        },
    ))
}

fn or_quotes(name: Piece, error: Diagnostic) -> Diagnostic {
    let help = error
        .help
        .as_ref()
        .map(|help| format!("{help}, or {} if that is one name", in_quotes(&name.tidied())));
    Diagnostic { help, ..error }
}

/// `4 couples` would be four entities, each of which takes one seat. `name` is the end of `item`.
pub fn counts_no_pairs(item: Piece, name: Piece) -> Parsed<()> {
    let (count, noun) = (item.up_to(name).text, name.words().take_while(|word| !word.is("of")).last());
    let message = || format!("each of the {} would count as one, and take one seat", name.text);
    Err(or_quotes(
        name,
        match noun.filter(|_| !name.text.starts_with('\'')) {
            Some(noun) if noun.is("couples") => {
                item.correct_to(message(), format!("{count} husbands, {count} wives"))
            }
            Some(noun) if noun.is("pairs") => {
                item.error(message()).help("count each kind, as in 2 rams, 2 ewes")
            }
            _ => return Ok(()),
        },
    ))
}

/// Parts `Ann 5` or `Ann 5 min` into the name and the amount.
fn with_amount(item: Piece) -> Option<(Piece, Piece)> {
    let rests = std::iter::successors(Some(item), |rest| (!rest.is_empty()).then(|| rest.first_word().1));
    let amount = rests.skip(1).find(|rest| rest.text.starts_with(|first: char| first.is_ascii_digit()))?;
    let is_amount = amount.is_number() || words::is_a_weight(amount.text) || words::is_a_time(amount.text);
    (is_amount && !item.text.starts_with('\'')).then(|| (item.up_to(amount), amount))
}

/// `Ann 1, Bob 2` and `Ann 60 kg` would be names, in a puzzle with no times or weights. `Cop 1, Cop 2` are meant so.
pub fn hold_no_amounts<'a>(names: impl Iterator<Item = Piece<'a>>) -> Parsed<()> {
    let parts: Vec<_> = names.filter_map(with_amount).collect();
    let look_like_amounts = parts.len() > 1
        && parts.iter().map(|(name, _)| name.text).all_unique()
        && parts.iter().any(|(_, amount)| amount.text != "1");
    let Some((name, amount)) = parts.iter().find(|(_, amount)| look_like_amounts || !amount.is_number())
    else {
        return Ok(());
    };
    let key = if words::is_a_weight(amount.text) { Key::Weights } else { Key::Times };
    Err(amount.error("the cast holds only names, and times and weights have lines of their own").help(
        format!(
            "write \"{}\" in a line of its own, or {} if that is one name",
            key.info().example,
            in_quotes(&format!("{} {}", name.text, amount.text))
        ),
    ))
}

/// A name as a line must write it.
pub fn spelling(name: &str) -> String {
    let piece = Piece::new(name, 0);
    let is_bare = !name.starts_with(|first: char| first == '\'' || first.is_ascii_digit())
        && !piece.words().any(|word| word.is("of"))
        && with_amount(piece).is_none()
        && Key::leading(piece).is_none_or(|(_, rest)| rest.is_empty());
    if is_bare && declared_in_cast(piece).is_ok_and(|read| read == name) {
        name.into()
    } else {
        in_quotes(name)
    }
}

/// A known name with which a piece starts.
pub struct Use<'a> {
    /// As it was declared.
    pub name: String,
    pub written: Piece<'a>,
    pub rest: Piece<'a>,
}

/// `unknown` words the error for a name that is not known, as "there is no place" does.
pub fn leading<'a>(piece: Piece<'a>, directory: &Directory, unknown: &str) -> Parsed<Use<'a>> {
    let found = |name, rest| Use { name, written: piece.up_to(rest), rest };
    let (typed, written) = match piece.quotation('\'').transpose()? {
        Some((typed, rest)) => match directory.find(typed.trim(), piece.span())? {
            Some(name) => return Ok(found(name, rest)),
            None => (typed, piece.up_to(rest)),
        },
        None => match directory.leading(piece.text, piece.span())? {
            Some((name, length)) => return Ok(found(name, piece.after(length))),
            None => {
                let is_name =
                    |word: &Piece| word.text.starts_with(char::is_alphabetic) && !is_reserved(word.text);
                let words = piece.words().take_while(is_name).last();
                let end = words.map_or(0, |last| last.span().end - piece.span().start);
                let end =
                    piece.text[..end].find(|letter| !continues_name(letter) && letter != ' ').unwrap_or(end);
                (piece.before(end).tidied(), piece.before(end))
            }
        },
    };
    if typed.is_empty() {
        return Err(if piece.is_empty() {
            piece.error("a name is missing here")
        } else {
            piece.is_not("a name")
        });
    }
    let error = written.error(format!("{unknown} {}", quoted(&typed)));
    let without_article = ["the", "a", "an"].into_iter().find_map(|article| written.after_words(article));
    let is_known =
        |rest: &Piece| directory.leading(rest.text, rest.span()).is_ok_and(|found| found.is_some());
    Err(match without_article.filter(is_known) {
        Some(rest) => error.suggest_name(rest.text),
        None => directory.suggest(error, &typed).spelt(spelling),
    })
}

/// The known name that is a whole piece.
pub fn whole(piece: Piece, directory: &Directory, unknown: &str) -> Parsed<String> {
    let Use { name, rest, .. } = leading(piece, directory, unknown)?;
    if rest.is_empty() { Ok(name) } else { Err(rest.is_not("nothing after the name")) }
}
