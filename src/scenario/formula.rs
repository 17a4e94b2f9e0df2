//! The syntax of rule expressions and of arithmetic over parameters.

use super::Comparison;
use super::scanner::{Parsed, Scanner};
use crate::decimal::Decimal;
use crate::diagnostic::{Diagnostic, Span};

pub const KEYWORDS: [&str; 7] = ["all", "raft", "sum", "i", "and", "or", "not"];

/// Longer marks first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, Comparison); 9] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    (">", Comparison::More),
    ("≤", Comparison::AtMost),
    ("≥", Comparison::AtLeast),
    ("≠", Comparison::Unequal),
];

#[derive(Debug)]
pub struct Formula {
    pub span: Span,
    pub term: Term,
}

#[derive(Debug)]
pub enum Term {
    Number(Decimal),
    Name(String),
    /// `Wife[i]`.
    Indexed(String),
    All,
    Raft,
    /// `sum(value)` or `sum(value, over)`.
    Total {
        value: String,
        value_span: Span,
        over: Option<Box<Formula>>,
    },
    Minus(Box<Formula>),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
    Compare(Comparison, Box<[Formula; 2]>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
}

/// Marks that join or accent letters count too, so that names in any script can go bare.
pub fn continues_name(letter: char) -> bool {
    use unicode_width::UnicodeWidthChar;
    letter.is_alphanumeric() || letter == '_' || (!letter.is_ascii() && letter.width() == Some(0))
}

/// A name as an expression must write it.
pub fn spelling(name: &str) -> String {
    let bare = name.starts_with(char::is_alphabetic)
        && name.chars().all(continues_name)
        && !KEYWORDS.contains(&name);
    if bare { name.into() } else { format!("'{}'", name.replace('\'', "''")) }
}

pub fn parse(mut scanner: Scanner) -> Parsed<Formula> {
    let formula = disjunction(&mut scanner)?;
    let help = match scanner.peek() {
        Some('=') => "write == to compare",
        Some('&' | '|') => "write and, or",
        Some(')') => "this ) closes nothing",
        Some('/' | '%') => "there is no division; multiply the other side instead",
        _ => "and, or and not are lower case; a name with a space needs quotes, as in 'Old Man'",
    };
    scanner.finish("an operator").map_err(|error| error.help(help))?;
    Ok(formula)
}

fn keyword(scanner: &mut Scanner, word: &str) -> bool {
    scanner.rest().strip_prefix(word).is_some_and(|after| !after.starts_with(continues_name))
        && scanner.eat(word)
}

/// Operands in a row make one flat node, so that a long rule is not a deep tree.
fn chain(
    scanner: &mut Scanner,
    operand: fn(&mut Scanner) -> Parsed<Formula>,
    goes_on: fn(&mut Scanner) -> bool,
    join: fn(Vec<Formula>) -> Term,
) -> Parsed<Formula> {
    let (mark, first) = (scanner.mark(), operand(scanner)?);
    if !goes_on(scanner) {
        return Ok(first);
    }
    let mut operands = vec![first, operand(scanner)?];
    while goes_on(scanner) {
        operands.push(operand(scanner)?);
    }
    Ok(Formula { span: scanner.span_from(mark), term: join(operands) })
}

fn disjunction(scanner: &mut Scanner) -> Parsed<Formula> {
    chain(scanner, conjunction, |scanner| keyword(scanner, "or"), Term::Or)
}

fn conjunction(scanner: &mut Scanner) -> Parsed<Formula> {
    chain(scanner, negation, |scanner| keyword(scanner, "and"), Term::And)
}

fn negation(scanner: &mut Scanner) -> Parsed<Formula> {
    let mark = scanner.mark();
    if !keyword(scanner, "not") {
        return comparison(scanner);
    }
    let inner = scanner.nested(negation)?;
    Ok(Formula { span: scanner.span_from(mark), term: Term::Not(Box::new(inner)) })
}

fn comparison(scanner: &mut Scanner) -> Parsed<Formula> {
    let operator = |scanner: &mut Scanner| COMPARISONS.into_iter().find(|(mark, _)| scanner.eat(mark));
    let (mark, left) = (scanner.mark(), sum(scanner)?);
    let Some((_, comparison)) = operator(scanner) else {
        return Ok(left);
    };
    let right = sum(scanner)?;
    let (span, next) = (scanner.span_from(mark), scanner.mark());
    if operator(scanner).is_some() {
        return Err(Diagnostic::error(scanner.span_from(next), "comparisons cannot be chained")
            .help("join two with and, as in \"1 <= Goat and Goat <= 2\""));
    }
    Ok(Formula { span, term: Term::Compare(comparison, Box::new([left, right])) })
}

fn sum(scanner: &mut Scanner) -> Parsed<Formula> {
    // A minus stays in the text, to be read as the sign of the next operand.
    chain(scanner, signed, |scanner| scanner.eat("+") || scanner.peek() == Some('-'), Term::Sum)
}

fn signed(scanner: &mut Scanner) -> Parsed<Formula> {
    let mark = scanner.mark();
    if !scanner.eat("-") {
        return chain(scanner, atom, |scanner| scanner.eat("*"), Term::Product);
    }
    let inner = scanner.nested(signed)?;
    Ok(Formula { span: scanner.span_from(mark), term: Term::Minus(Box::new(inner)) })
}

fn atom(scanner: &mut Scanner) -> Parsed<Formula> {
    let mark = scanner.mark();
    if scanner.eat("(") {
        let inner = scanner.nested(disjunction)?;
        return scanner.expect(")").map(|()| inner);
    }
    scanner.count_term()?;
    let term = if let Some(number) = number(scanner)? {
        Term::Number(number)
    } else if keyword(scanner, "all") {
        Term::All
    } else if keyword(scanner, "raft") {
        Term::Raft
    } else if keyword(scanner, "sum") {
        total(scanner)?
    } else {
        return entities(scanner);
    };
    Ok(Formula { span: scanner.span_from(mark), term })
}

fn number(scanner: &mut Scanner) -> Parsed<Option<Decimal>> {
    if !scanner.peek().is_some_and(|first| first.is_ascii_digit() || first == '.') {
        return Ok(None);
    }
    let unless_a_name = scanner.expected("a name or a number");
    let (rest, number) = (scanner.rest(), scanner.decimal()?);
    let after = &rest[rest.len() - scanner.rest().len()..];
    let is_attached = !rest[..rest.len() - after.len()].ends_with(char::is_whitespace);
    let word = after.split(|letter| !continues_name(letter)).next().unwrap_or_default();
    if number.is_some() && is_attached && !["", "and", "or"].contains(&word) {
        return Err(unless_a_name.help("a name that starts with a digit needs quotes, as in '1kg'"));
    }
    Ok(number)
}

fn total(scanner: &mut Scanner) -> Parsed<Term> {
    scanner.expect("(")?;
    let mark = scanner.mark();
    let value = name(scanner)?;
    let value_span = scanner.span_from(mark);
    let over =
        if scanner.eat(",") && !keyword(scanner, "all") { Some(Box::new(entities(scanner)?)) } else { None };
    scanner.expect(")")?;
    Ok(Term::Total { value, value_span, over })
}

fn entities(scanner: &mut Scanner) -> Parsed<Formula> {
    let (mark, name) = (scanner.mark(), name(scanner)?);
    let term = if scanner.eat("[") {
        if !keyword(scanner, "i") {
            return Err(scanner.expected("the index i").help("one member is written like Wife2"));
        }
        scanner.expect("]")?;
        Term::Indexed(name)
    } else {
        Term::Name(name)
    };
    Ok(Formula { span: scanner.span_from(mark), term })
}

fn name(scanner: &mut Scanner) -> Parsed<String> {
    let (mark, rest) = (scanner.mark(), scanner.rest());
    if let Some(inside) = rest.strip_prefix('\'') {
        // A doubled quote stands for one.
        let mut end = 0;
        while let Some(quote) = inside[end..].find('\'') {
            end += quote;
            if !inside[end + 1..].starts_with('\'') {
                scanner.take(end + 2);
                return Ok(inside[..end].replace("''", "'"));
            }
            end += 2;
        }
        scanner.take(rest.len());
        return Err(Diagnostic::error(scanner.span_from(mark), "this name has no closing '"));
    }
    let error = |help| Err(scanner.expected("a name or a number").help(help));
    let word = rest.split(|letter| !continues_name(letter)).next().unwrap_or_default();
    match scanner.peek() {
        _ if KEYWORDS.contains(&word) => {
            error("this word belongs to the language; as a name it needs 'quotes'")
        }
        Some(letter) if letter.is_alphabetic() => Ok(scanner.take(word.len()).into()),
        Some('‘' | '’' | '“' | '”' | '"') => {
            error("a name takes straight single quotes, not curly or double ones")
        }
        Some('!') => error("write not"),
        _ => Err(scanner.expected("a name or a number")),
    }
}
