//! Names as a line declares and uses them.

use super::keys::Key;
use super::piece::Piece;
use crate::base::diagnostic::Diagnostic;
use crate::base::words::{self, quoted};
use crate::scenario::directory::{Directory, is_reserved};
use crate::scenario::formula::{continues_name, in_quotes};
use crate::scenario::scanner::Parsed;

/// Words that stand for people in a list, and so cannot be a whole name.
const LIST_WORDS: [&str; 7] = ["all", "nobody", "others", "any", "raft", "sum", "i"];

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
        return Err(needs_quotes(format!(
            "a name with {} in it needs single quotes",
            quoted(&odd.to_string())
        )));
    }
    if let Some(word) = piece.words().find(|word| is_reserved(word.text)) {
        let [before, after] = [
            piece.before(word.span().start - piece.span().start),
            piece.after(word.span().end - piece.span().start),
        ];
        return Err(match word.text {
            "and" if !after.is_empty() => {
                let meant = if before.is_empty() {
                    after.text.into()
                } else {
                    format!("{}, {}", before.text, after.text)
                };
                piece.correct_to("a list has commas, and no \"and\"", meant)
            }
            _ => needs_quotes(format!(
                "{} is a word of the rules, so a name with it needs quotes",
                quoted(word.text)
            )),
        });
    }
    if LIST_WORDS.contains(&name.as_str()) || piece.after_words("all but").is_some() {
        return Err(needs_quotes(format!(
            "{} has a meaning of its own, so as a name it needs quotes",
            quoted(&name)
        )));
    }
    if !name.contains(|letter: char| !letter.is_ascii_digit() && letter != ' ') {
        return Err(piece
            .error("a name is missing here")
            .help("write 3 sheep for three of a kind, or '3' as a name"));
    }
    Ok(name)
}

/// The same for somebody in the cast, where a name must not look like a way of counting.
pub fn declared_in_cast(piece: Piece) -> Parsed<String> {
    let (first, rest) = piece.first_word();
    let last = piece.words().last().unwrap_or(piece);
    let is_count = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let or_quotes = |error: Diagnostic| {
        let help = format!(
            "{}, or {} if that is one name",
            error.help.clone().unwrap_or_default(),
            in_quotes(&piece.tidied())
        );
        Diagnostic { help: Some(help), ..error }
    };
    let counted = |count: &str, name: &str| {
        or_quotes(piece.correct_to("a count is a number before the name", format!("{count} {name}")))
    };
    let before_last = piece.before(piece.text.len() - last.text.len());
    Err(match (number_word(first), first.text) {
        _ if rest.is_empty() || piece.text.starts_with('\'') => return declared(piece),
        (Some(number), _) => counted(&number.to_string(), rest.text),
        (None, "a" | "an" | "An") => or_quotes(piece.correct_to("a name has no article", rest.text.into())),
        (None, "x") => or_quotes(piece.correct_to("a count needs no x", rest.text.into())),
        (None, times) if times.strip_suffix('x').is_some_and(is_count) => {
            counted(&times[..times.len() - 1], rest.text)
        }
        (None, letter)
            if letter.len() == 1 && letter.starts_with(|letter: char| letter.is_ascii_lowercase()) =>
        {
            or_quotes(
                first
                    .error(format!("there is no parameter {letter}"))
                    .help(format!("add a line \"let {letter}: 3\"")),
            )
        }
        _ if last.text.strip_prefix(['x', '×']).is_some_and(is_count) => {
            counted(last.text.trim_start_matches(['x', '×']), before_last.text)
        }
        _ if is_count(last.text) && before_last.text.ends_with(" x") => {
            counted(last.text, before_last.text.trim_end_matches(" x"))
        }
        _ => return declared(piece),
    })
}

/// A name as a line must write it.
pub fn spelling(name: &str) -> String {
    let piece = Piece::new(name, 0);
    let is_bare = !name.starts_with(|first: char| first == '\'' || first.is_ascii_digit())
        && !piece.words().any(|word| word.is("of"))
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
    let found =
        |name, rest: Piece<'a>| Use { name, written: piece.before(piece.text.len() - rest.text.len()), rest };
    let (typed, written) = match piece.quotation('\'').transpose()? {
        Some((typed, rest)) => match directory.find(typed.trim(), piece.span())? {
            Some(name) => return Ok(found(name, rest)),
            None => (typed, found(String::new(), rest).written),
        },
        None => match directory.leading(piece.text, piece.span())? {
            Some((name, length)) => return Ok(found(name, piece.after(length))),
            None => {
                let is_name =
                    |word: &Piece| word.text.starts_with(char::is_alphabetic) && !is_reserved(word.text);
                let end = piece
                    .words()
                    .take_while(is_name)
                    .last()
                    .map_or(0, |last| last.span().end - piece.span().start);
                let end =
                    piece.text[..end].find(|letter| !continues_name(letter) && letter != ' ').unwrap_or(end);
                (piece.before(end).tidied(), piece.before(end))
            }
        },
    };
    if typed.is_empty() {
        return Err(piece.error(match piece.is_empty() {
            true => "a name is missing here".into(),
            false => format!("expected a name, found {}", quoted(piece.text)),
        }));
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
    if rest.is_empty() {
        Ok(name)
    } else {
        Err(rest.error(format!("expected nothing after the name, found {}", quoted(rest.text))))
    }
}
