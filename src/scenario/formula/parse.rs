//! The grammar of expressions, by recursive descent. Each line is a function here, the loosest first.
//!
//! ```text
//! disjunction = conjunction { "or" conjunction }
//! conjunction = negation { "and" negation }
//! negation    = "not" negation | comparison
//! comparison  = sum [ ("<" | "<=" | "==" | "!=" | ">=" | ">") sum ]
//! sum         = signed { ("+" | "-") signed }
//! signed      = "-" signed | product
//! product     = factor { ("*" | "mod") factor }
//! factor      = "(" disjunction ")" | "-" factor | number | "all" | "raft" | call | name [ "[i]" ]
//! ```

use std::ops::RangeInclusive;

use super::functions::{Arguments, FUNCTIONS};
use super::{Atom, Formula, Function, KEYWORDS, Name, Over, Syntax, continues_name};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Diagnostic;
use crate::base::words;
use crate::game::{Comparison, Fold};
use crate::scenario::json::MAX_DEPTH;
use crate::scenario::scanner::{Parsed, Scanner, too_deep};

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

pub fn parse(mut scanner: Scanner) -> Parsed<Formula> {
    let formula = disjunction(&mut scanner)?;
    let help = match scanner.peek() {
        Some('=') => "write == to compare",
        Some('&' | '|') => "write and, or",
        Some(')') => "this ) closes nothing",
        Some('/') => "there is no division; multiply the other side instead",
        Some('%') => "write mod for a remainder",
        _ => {
            "join names with and, or, not, as in \"Dog and not Shepherd\"; a name with a space needs quotes, as in 'Old Man'"
        }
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
    join: fn(Vec<Formula>) -> Syntax,
) -> Parsed<Formula> {
    let (mark, first) = (scanner.mark(), operand(scanner)?);
    if !goes_on(scanner) {
        return Ok(first);
    }
    let mut operands = vec![first, operand(scanner)?];
    while goes_on(scanner) {
        operands.push(operand(scanner)?);
    }
    Ok(Formula { span: scanner.span_from(mark), syntax: join(operands) })
}

fn disjunction(scanner: &mut Scanner) -> Parsed<Formula> {
    chain(scanner, conjunction, |scanner| keyword(scanner, "or"), Syntax::Or)
}

fn conjunction(scanner: &mut Scanner) -> Parsed<Formula> {
    chain(scanner, negation, |scanner| keyword(scanner, "and"), Syntax::And)
}

fn negation(scanner: &mut Scanner) -> Parsed<Formula> {
    let mark = scanner.mark();
    if !keyword(scanner, "not") {
        return comparison(scanner);
    }
    let inner = scanner.nested(negation)?;
    Ok(Formula { span: scanner.span_from(mark), syntax: Syntax::Not(Box::new(inner)) })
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
    Ok(Formula { span, syntax: Syntax::Compare(comparison, Box::new([left, right])) })
}

fn sum(scanner: &mut Scanner) -> Parsed<Formula> {
    // A minus stays in the text, to be read as the sign of the next operand.
    chain(scanner, signed, |scanner| scanner.eat("+") || scanner.peek() == Some('-'), Syntax::Sum)
}

fn signed(scanner: &mut Scanner) -> Parsed<Formula> {
    let mark = scanner.mark();
    if !scanner.eat("-") {
        return product(scanner);
    }
    let inner = scanner.nested(signed)?;
    Ok(Formula { span: scanner.span_from(mark), syntax: Syntax::Minus(Box::new(inner)) })
}

/// `a * b mod c * d` is `((a * b) mod c) * d`. `factors` holds those before `left` since the last `mod`.
fn product(scanner: &mut Scanner) -> Parsed<Formula> {
    let (mark, mut left) = (scanner.mark(), factor(scanner)?);
    let mut factors = Vec::new();
    let joined = |mut factors: Vec<Formula>, last: Formula| {
        let Some(first) = factors.first() else { return last };
        let span = first.span.to(last.span);
        factors.push(last);
        Formula { span, syntax: Syntax::Product(factors) }
    };
    loop {
        if scanner.eat("*") {
            factors.push(std::mem::replace(&mut left, factor(scanner)?));
        } else if keyword(scanner, "mod") {
            let sides = Box::new([joined(std::mem::take(&mut factors), left), factor(scanner)?]);
            left = Formula { span: scanner.span_from(mark), syntax: Syntax::Mod(sides) };
            // A row of these nests to the left, where the scanner does not see it.
            if left.depth() > MAX_DEPTH {
                return Err(too_deep(left.span));
            }
        } else {
            return Ok(joined(factors, left));
        }
    }
}

fn factor(scanner: &mut Scanner) -> Parsed<Formula> {
    let mark = scanner.mark();
    if scanner.eat("(") {
        let inner = scanner.nested(disjunction)?;
        return scanner.expect(")").map(|()| inner);
    }
    if scanner.eat("-") {
        let inner = Box::new(scanner.nested(factor)?);
        return Ok(Formula { span: scanner.span_from(mark), syntax: Syntax::Minus(inner) });
    }
    scanner.count_term()?;
    let syntax = if let Some(number) = number(scanner)? {
        Syntax::Atom(Atom::Number(number))
    } else if keyword(scanner, "all") {
        Syntax::Atom(Atom::All)
    } else if keyword(scanner, "raft") {
        Syntax::Atom(Atom::Raft)
    } else if keyword(scanner, "sum") {
        scanner.expect("(")?;
        folded(scanner, Fold::Sum)?
    } else {
        let name = name(scanner)?;
        if scanner.eat("(") {
            scanner.nested(|scanner| call(scanner, &name))?
        } else if index(scanner)? {
            Syntax::Atom(Atom::Indexed(name.text))
        } else {
            Syntax::Atom(Atom::Name(name.text))
        }
    };
    Ok(Formula { span: scanner.span_from(mark), syntax })
}

/// The rest of a call, after its `(`.
fn call(scanner: &mut Scanner, function: &Name) -> Parsed<Syntax> {
    let Some(signature) = FUNCTIONS.iter().find(|signature| signature.word == function.text) else {
        let known = || FUNCTIONS.iter().map(|signature| signature.word).chain(["sum"]);
        return Err(Diagnostic::error(
            function.span,
            format!("there is no function {}", words::quoted(&function.text)),
        )
        .suggest(&function.text, known())
        .or_help(format!("there are {}", words::list(known(), "and"))));
    };
    let of_name = |scanner: &mut Scanner, atom: &dyn Fn(Name) -> Atom| {
        let name = name(scanner)?;
        scanner.expect(")").map(|()| Syntax::Atom(atom(name)))
    };
    let syntax = match signature.arguments {
        Arguments::Exactly(count, function) => operands(scanner, function, count..=count),
        Arguments::OneOrMore(function) => operands(scanner, function, 1..=usize::MAX),
        Arguments::GroupsAndExpression => at(scanner),
        Arguments::ValueOfSome(fold) => folded(scanner, fold),
        Arguments::OwnValue => of_name(scanner, &Atom::Mine),
        Arguments::PartOfLeg(part) => of_name(scanner, &|name| Atom::Leg(part, name)),
    };
    syntax.map_err(|error| error.or_help(format!("it is used like {}", signature.usage)))
}

fn operands(scanner: &mut Scanner, function: Function, count: RangeInclusive<usize>) -> Parsed<Syntax> {
    let mut operands = vec![disjunction(scanner)?];
    while operands.len() < *count.start() || (operands.len() < *count.end() && scanner.peek() == Some(',')) {
        scanner.expect(",")?;
        operands.push(disjunction(scanner)?);
    }
    scanner.expect(")").map(|()| Syntax::Call(function, operands))
}

fn at(scanner: &mut Scanner) -> Parsed<Syntax> {
    let mut groups = vec![name(scanner)?];
    while scanner.eat("+") {
        scanner.count_term()?;
        groups.push(name(scanner)?);
    }
    scanner.expect(",")?;
    let inner = Box::new(disjunction(scanner)?);
    scanner.expect(")").map(|()| Syntax::At { groups, inner })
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
    if number.is_some() && is_attached && !["", "and", "or", "mod"].contains(&word) {
        return Err(unless_a_name.help("a name that starts with a digit needs quotes, as in '1kg'"));
    }
    Ok(number)
}

/// The rest of a `sum`, `most` or `least`, after its `(`.
fn folded(scanner: &mut Scanner, fold: Fold) -> Parsed<Syntax> {
    let value = name(scanner)?;
    let over = if scanner.eat(",") && !keyword(scanner, "all") {
        let name = name(scanner)?;
        if index(scanner)? { Over::Indexed(name) } else { Over::Set(name) }
    } else {
        Over::Everyone
    };
    scanner.expect(")").map(|()| Syntax::Atom(Atom::Folded { fold, value, over }))
}

/// Takes `[i]`, if it comes next.
fn index(scanner: &mut Scanner) -> Parsed<bool> {
    if !scanner.eat("[") {
        return Ok(false);
    }
    if !keyword(scanner, "i") {
        return Err(scanner.expected("the index i").help("one member is written like Wife2"));
    }
    scanner.expect("]").map(|()| true)
}

fn name(scanner: &mut Scanner) -> Parsed<Name> {
    let mark = scanner.mark();
    spelt_name(scanner).map(|text| Name { text, span: scanner.span_from(mark) })
}

fn spelt_name(scanner: &mut Scanner) -> Parsed<String> {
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
