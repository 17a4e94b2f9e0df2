//! The classic patterns, by ids or by types. Each describes a whole group.

use hashbrown::HashSet;

use super::KindId;
use super::kind::entity_count;
use super::lower::Expr;
use super::names::Names;
use super::scanner::{Parsed, Scanner};
use super::tally::{ALL, Tallies, Who, normalized, tally};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::{self, quoted};
use crate::game::Comparison;

/// What a pattern asks of a group.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub parts: Vec<Part>,
    /// How many the group holds that no part mentions.
    pub others: usize,
    pub more_others: bool,
}

#[derive(Clone, Debug)]
pub enum Part {
    Present(KindId),
    Optional(KindId),
    Absent(KindId),
    OneOf(Comparison, Vec<KindId>),
    OfType(Comparison, usize, String),
}

/// One alternative, lowered.
#[derive(Debug)]
pub struct Pattern {
    pub span: Span,
    pub written: String,
    pub shape: Shape,
    pub matches: Expr,

    /// The size of the smallest group that matches; `None` if there is none.
    pub smallest: Option<usize>,
}

/// Reads each alternative by itself, so that one fault does not hide the next.
pub fn alternatives<'a>(
    scanner: Scanner<'a>,
    names: &'a Names,
    tallies: &'a mut Tallies,
) -> impl Iterator<Item = Parsed<Pattern>> {
    scanner.split(';').filter(|part| part.peek().is_some()).map(move |mut part| {
        let (mark, written) = (part.mark(), part.rest.trim_end());
        let shape = if written.contains(char::is_alphabetic) {
            by_types(&mut part, names)
        } else {
            by_ids(&mut part, names)
        };
        shape?.lower(part.span_from(mark), written, names, tallies)
    })
}

/// How many of a set a matching group holds.
struct Quota {
    set: Vec<Who>,
    comparison: Comparison,
    count: usize,
}

impl Shape {
    fn quotas(&self, names: &Names) -> Vec<Quota> {
        let mut quotas = Vec::new();
        let (mut present, mut absent, mut optional) = (Vec::new(), Vec::new(), Vec::new());
        for part in &self.parts {
            match *part {
                Part::Present(kind) => present.push(Who::Kind(kind)),
                Part::Optional(kind) => optional.push(Who::Kind(kind)),
                Part::Absent(kind) => absent.push(Who::Kind(kind)),
                Part::OneOf(comparison, ref kinds) => {
                    let set = kinds.iter().copied().map(Who::Kind).collect();
                    quotas.push(Quota { set, comparison, count: 1 });
                }
                Part::OfType(comparison, count, ref name) => {
                    quotas.push(Quota { set: names.bearers_of_type(name).to_vec(), comparison, count });
                }
            }
        }
        quotas.extend([
            Quota { count: present.len(), set: present, comparison: Comparison::Equal },
            Quota { count: 0, set: absent, comparison: Comparison::Equal },
            Quota { count: optional.len(), set: optional, comparison: Comparison::AtMost },
        ]);
        quotas
    }

    /// One test for each quota, and one for those whom no quota mentions. With `#{…}` for how many of some ids are
    /// in the group, `1 2 !0 * ...` becomes `#{1, 2} == 2 and #{0} == 0 and all >= #{0, 1, 2} + 1`.
    fn lower(self, span: Span, written: &str, names: &Names, tallies: &mut Tallies) -> Parsed<Pattern> {
        let number = |count: usize| Expr::Constant(count as i64);
        let (mut tests, mut mentioned, mut smallest) = (Vec::new(), Vec::new(), Some(self.others));
        // An alternative costs as much as this many mentions, which bounds how many there can be.
        tallies.mentions.add(10, span)?;
        for Quota { set, comparison, count } in
            self.quotas(names).iter().filter(|quota| !quota.set.is_empty())
        {
            let least = if *comparison == Comparison::AtMost { 0 } else { *count };
            smallest = smallest.filter(|_| least <= names.head_count(set)).map(|so_far| so_far + least);
            let set = normalized(set.clone());
            tests.push(Expr::compare(tally(tallies.count(&set, span)?), *comparison, number(*count)));
            mentioned.extend(set);
        }
        let everyone = entity_count(names.kinds);
        let mentioned = normalized(mentioned);
        smallest = smallest.filter(|_| self.others + names.head_count(&mentioned) <= everyone);
        if self.others > 0 || !self.more_others {
            let comparison = if self.more_others { Comparison::AtLeast } else { Comparison::Equal };
            let mentioned = tally(tallies.count(&mentioned, span)?);
            tests.push(Expr::compare(tally(ALL), comparison, mentioned.plus(number(self.others))));
        }
        let written = words::shortened(written, 80).into_owned();
        Ok(Pattern { span, written, matches: Expr::And(tests), smallest, shape: self })
    }
}

fn by_ids(scanner: &mut Scanner, names: &Names) -> Parsed<Shape> {
    let mut shape = Shape::default();
    if scanner.eat("-") {
        return scanner.finish("nothing after \"-\", which means nobody").map(|()| shape);
    }
    let mut seen = HashSet::new();
    while scanner.peek().is_some() {
        if scanner.eat("...") || scanner.eat("…") {
            shape.more_others = true;
            scanner.finish("\";\" or the end after \"...\"")?;
        } else if scanner.eat("*") {
            scanner.count_term()?;
            shape.others += 1;
        } else if scanner.eat("!") {
            shape.parts.push(Part::Absent(id(scanner, names, &mut seen)?));
        } else if scanner.eat("(") {
            let mut choices = vec![id(scanner, names, &mut seen)?];
            while !scanner.eat(")") {
                if !scanner.eat("|") {
                    return Err(scanner.expected("\"|\" or the \")\" that closes the group"));
                }
                choices.push(id(scanner, names, &mut seen)?);
            }
            let comparison = if scanner.eat("?") { Comparison::AtMost } else { Comparison::Equal };
            shape.parts.push(Part::OneOf(comparison, choices));
        } else {
            let kind = id(scanner, names, &mut seen)?;
            shape.parts.push(if scanner.eat("?") { Part::Optional(kind) } else { Part::Present(kind) });
        }
    }
    Ok(shape)
}

fn id(scanner: &mut Scanner, names: &Names, seen: &mut HashSet<KindId>) -> Parsed<KindId> {
    scanner.count_term()?;
    let mark = scanner.mark();
    let id = scanner.decimal()?.ok_or_else(|| scanner.expected("an id"))?;
    let kind = names.with_id(id.whole(), scanner.span_from(mark))?;
    if seen.insert(kind) { Ok(kind) } else { Err(twice(scanner.span_from(mark), format!("id {id}"))) }
}

fn twice(span: Span, what: String) -> Diagnostic {
    Diagnostic::error(span, format!("the {what} is in this pattern twice"))
}

fn by_types(scanner: &mut Scanner, names: &Names) -> Parsed<Shape> {
    let unmixed = |error: Diagnostic| {
        error.help("a pattern is by ids, or by types as in \"2 x cop + robber\"; never both")
    };
    let (mut shape, mut seen) = (Shape::default(), HashSet::new());
    while shape.parts.is_empty() || scanner.eat("+") {
        scanner.count_term()?;
        let (comparison, count) = quantity(scanner).map_err(unmixed)?;
        let mark = scanner.mark();
        if !scanner.peek().is_some_and(char::is_alphabetic) {
            return Err(unmixed(scanner.expected("a type")));
        }
        let name = scanner.take_while(|letter| letter == '-' || super::formula::continues_name(letter));
        names.of_type(name, scanner.span_from(mark))?;
        if !seen.insert(name) {
            return Err(twice(scanner.span_from(mark), format!("type {}", quoted(name))));
        }
        shape.parts.push(Part::OfType(comparison, count, name.into()));
    }
    scanner.finish("\"+\" or \";\"").map_err(unmixed)?;
    Ok(shape)
}

fn quantity(scanner: &mut Scanner) -> Parsed<(Comparison, usize)> {
    let mark = scanner.mark();
    let Some(written) = scanner.decimal()? else {
        return Ok((Comparison::Equal, 1));
    };
    let count = Decimal::whole(written).and_then(|count| usize::try_from(count).ok());
    let count =
        count.ok_or_else(|| Diagnostic::error(scanner.span_from(mark), "a count is a whole number"))?;
    let sign = [("+", Comparison::AtLeast), ("-", Comparison::AtMost)]
        .into_iter()
        .find(|(sign, _)| scanner.eat(sign));
    if !scanner.eat("×") {
        scanner.expect("x")?;
    }
    Ok((sign.map_or(Comparison::Equal, |(_, comparison)| comparison), count))
}
