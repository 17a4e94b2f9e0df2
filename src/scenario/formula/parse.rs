//! The grammar of expressions, by recursive descent. Each line is a function here, the loosest first.
//!
//! ```text
//! expression  = phrase | disjunction
//! disjunction = conjunction { "or" conjunction }
//! conjunction = negation { "and" negation }
//! negation    = "not" negation | comparison
//! comparison  = sum [ ("<" | "<=" | "==" | "!=" | ">=" | ">") sum ]
//! sum         = signed { ("+" | "-") signed }
//! signed      = "-" signed | product
//! product     = factor { ("*" | "mod") factor }
//! factor      = "(" expression ")" | "-" factor | number | "all" | "raft" | call | name [ "[i]" ]
//! ```

use std::ops::RangeInclusive;

use super::functions::{Arguments, FUNCTIONS};
use super::{Atom, DURATION, Formula, Function, KEYWORDS, LegPart, Name, Over, Syntax, unquote};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::game::{Comparison, Fold};
use crate::scenario::directory::{Directory, is_reserved};
use crate::scenario::json::MAX_DEPTH;
use crate::scenario::names::Names;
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

pub struct Expression {
    pub formula: Formula,
    pub first_phrase: Option<Span>,
}

pub(super) struct Parser<'a> {
    pub scanner: Scanner<'a>,
    pub names: &'a Names<'a>,
    pub first_phrase: Option<Span>,
}

/// One line of the grammar.
type Rule<'a> = fn(&mut Parser<'a>) -> Parsed<Formula>;

pub fn parse<'a>(scanner: Scanner<'a>, names: &'a Names<'a>) -> Parsed<Expression> {
    let mut parser = Parser { scanner, names, first_phrase: None };
    let formula = parser.expression()?;
    let help = match parser.scanner.peek() {
        Some('=') => "write == to compare",
        Some('&' | '|') => "write and, or",
        Some(')') => "this ) closes nothing",
        Some('/') => "there is no division; multiply the other side instead",
        Some('%') => "write mod for a remainder",
        _ if names.kinds.is_empty() => "write one number, or arithmetic such as n + 1",
        Some(',') => "a rule is no list; write (wolf or cabbage) for either, or make two rules",
        _ if parser.scanner.word == "eats" => {
            "say who may not be together, as in \"wolf with goat without farmer\""
        }
        _ => "a rule is like \"dog with wolf without shepherd\" or \"dog and not shepherd\"",
    };
    parser.scanner.finish("an operator").map_err(|error| error.help(help))?;
    Ok(Expression { formula, first_phrase: parser.first_phrase })
}

impl<'a> Parser<'a> {
    pub(super) fn keyword(&mut self, word: &str) -> bool {
        self.scanner.word == word && self.scanner.eat(word)
    }

    /// What has been read from `mark` on.
    fn since(&self, mark: usize, syntax: Syntax) -> Formula {
        Formula { span: self.scanner.span_from(mark), syntax }
    }

    /// The operand of a sign that stood at `mark`.
    fn prefixed(
        &mut self,
        mark: usize,
        operand: Rule<'a>,
        sign: fn(Box<Formula>) -> Syntax,
    ) -> Parsed<Formula> {
        self.nested(operand).map(|inner| self.since(mark, sign(inner.into())))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.scanner.descend()?;
        let parsed = parse(self);
        self.scanner.ascend();
        parsed
    }

    fn expression(&mut self) -> Parsed<Formula> {
        let (mark, first) = (self.scanner.mark(), self.disjunction()?);
        if self.starts_phrase() { self.phrase(mark, first) } else { Ok(first) }
    }

    /// Operands in a row make one flat node, so that a long rule is not a deep tree.
    #[inline]
    fn chain(
        &mut self,
        operand: Rule<'a>,
        goes_on: fn(&mut Self) -> bool,
        join: fn(Vec<Formula>) -> Syntax,
    ) -> Parsed<Formula> {
        let (mark, first) = (self.scanner.mark(), operand(self)?);
        if !goes_on(self) {
            return Ok(first);
        }
        let mut operands = vec![first, operand(self)?];
        while goes_on(self) {
            operands.push(operand(self)?);
        }
        Ok(self.since(mark, join(operands)))
    }

    fn disjunction(&mut self) -> Parsed<Formula> {
        self.chain(Self::conjunction, |parser| parser.keyword("or"), Syntax::Or)
    }

    fn conjunction(&mut self) -> Parsed<Formula> {
        self.chain(Self::negation, |parser| parser.keyword("and"), Syntax::And)
    }

    fn negation(&mut self) -> Parsed<Formula> {
        let mark = self.scanner.mark();
        if self.keyword("not") { self.prefixed(mark, Self::negation, Syntax::Not) } else { self.comparison() }
    }

    fn comparison(&mut self) -> Parsed<Formula> {
        let operator = |parser: &mut Self| {
            COMPARISONS.iter().find(|(mark, _)| parser.scanner.word.is_empty() && parser.scanner.eat(mark))
        };
        let (mark, left) = (self.scanner.mark(), self.sum()?);
        let Some(&(_, comparison)) = operator(self) else { return Ok(left) };
        let right = self.sum()?;
        let (span, next) = (self.scanner.span_from(mark), self.scanner.mark());
        if operator(self).is_some() {
            return Err(Diagnostic::error(self.scanner.span_from(next), "comparisons cannot be chained")
                .help("join two with and, as in \"1 <= Goat and Goat <= 2\""));
        }
        Ok(Formula { span, syntax: Syntax::Compare(comparison, Box::new([left, right])) })
    }

    fn sum(&mut self) -> Parsed<Formula> {
        // A minus stays in the text, to be read as the sign of the next operand.
        let goes_on = |parser: &mut Self| parser.scanner.eat("+") || parser.scanner.rest.starts_with('-');
        self.chain(Self::signed, goes_on, Syntax::Sum)
    }

    fn signed(&mut self) -> Parsed<Formula> {
        let mark = self.scanner.mark();
        if self.scanner.eat("-") { self.prefixed(mark, Self::signed, Syntax::Minus) } else { self.product() }
    }

    /// `a * b mod c * d` is `((a * b) mod c) * d`. `factors` holds those before `left` since the last `mod`.
    fn product(&mut self) -> Parsed<Formula> {
        let (mark, mut left) = (self.scanner.mark(), self.factor()?);
        let mut factors = Vec::new();
        let joined = |mut factors: Vec<Formula>, last: Formula| {
            let Some(first) = factors.first() else { return last };
            let span = first.span.to(last.span);
            factors.push(last);
            Formula { span, syntax: Syntax::Product(factors) }
        };
        loop {
            if self.scanner.eat("*") {
                factors.push(std::mem::replace(&mut left, self.factor()?));
            } else if self.keyword("mod") {
                let sides = Box::new([joined(std::mem::take(&mut factors), left), self.factor()?]);
                left = self.since(mark, Syntax::Mod(sides));
                // A row of these nests to the left, where the scanner does not see it.
                if left.depth() > MAX_DEPTH {
                    return Err(too_deep(left.span));
                }
            } else {
                return Ok(joined(factors, left));
            }
        }
    }

    pub(super) fn factor(&mut self) -> Parsed<Formula> {
        let mark = self.scanner.mark();
        if self.scanner.eat("(") {
            let inner = self.nested(Self::expression)?;
            return self.scanner.expect(")").map(|()| inner);
        }
        if self.scanner.eat("-") {
            return self.prefixed(mark, Self::factor, Syntax::Minus);
        }
        self.scanner.count_term()?;
        let (word, directory) = (self.scanner.word, &self.names.directory);
        let is_a_call = self.scanner.rest[word.len()..].trim_start().starts_with('(')
            && word.starts_with(char::is_alphabetic)
            && (word == "sum" || !KEYWORDS.contains(&word));
        let syntax = if is_a_call {
            self.nested(Self::call)?
        } else if let Some((name, length)) = self.known_name(directory)? {
            self.scanner.take(length);
            Syntax::Atom(self.indexed(name)?)
        } else if let Some(number) = self.number()? {
            Syntax::Atom(Atom::Number(number))
        } else if self.keyword("all") {
            Syntax::Atom(Atom::All)
        } else if self.keyword("raft") {
            Syntax::Atom(Atom::Raft)
        } else {
            let name = self.name(directory)?.text;
            Syntax::Atom(self.indexed(name)?)
        };
        Ok(self.since(mark, syntax))
    }

    fn call(&mut self) -> Parsed<Syntax> {
        let word = self.scanner.word;
        let span = self.scanner.span_of_next(word.len());
        self.scanner.take(word.len());
        self.scanner.expect("(")?;
        if word == "sum" {
            return self.folded(Fold::Sum);
        }
        let Some(signature) = FUNCTIONS.iter().find(|signature| signature.word == word) else {
            let known = FUNCTIONS.iter().map(|signature| signature.word).chain(["sum"]);
            return Err(Diagnostic::unknown(span, "function", word, known));
        };
        let of_name = |parser: &mut Self, directory: Directory, atom: &dyn Fn(Name) -> Atom| {
            let name = parser.name(&directory)?;
            parser.scanner.expect(")").map(|()| Syntax::Atom(atom(name)))
        };
        let syntax = match signature.arguments {
            Arguments::Exactly(count, function) => self.operands(function, count..=count),
            Arguments::OneOrMore(function) => self.operands(function, 1..=usize::MAX),
            Arguments::GroupsAndExpression => self.at(),
            Arguments::ValueOfSome(fold) => self.folded(fold),
            Arguments::OwnValue => of_name(self, self.names.value_directory(), &Atom::Mine),
            Arguments::PartOfLeg(part) => {
                let known = if part == LegPart::By { &self.names.rafts } else { self.names.places };
                of_name(self, Directory::new(known.iter().map(String::as_str)), &|name| Atom::Leg(part, name))
            }
        };
        syntax.map_err(|error| error.or_help(format!("it is used like {}", signature.usage)))
    }

    fn operands(&mut self, function: Function, count: RangeInclusive<usize>) -> Parsed<Syntax> {
        let mut operands = vec![self.expression()?];
        while operands.len() < *count.start()
            || (operands.len() < *count.end() && self.scanner.peek() == Some(','))
        {
            self.scanner.expect(",")?;
            operands.push(self.expression()?);
        }
        self.scanner.expect(")").map(|()| Syntax::Call(function, operands))
    }

    fn at(&mut self) -> Parsed<Syntax> {
        let directory = Directory::new(self.names.groups());
        let mut groups = vec![self.name(&directory)?];
        while self.scanner.eat("+") {
            self.scanner.count_term()?;
            groups.push(self.name(&directory)?);
        }
        self.scanner.expect(",")?;
        let inner = Box::new(self.expression()?);
        self.scanner.expect(")").map(|()| Syntax::At { groups, inner })
    }

    fn number(&mut self) -> Parsed<Option<Decimal>> {
        if !self.scanner.peek().is_some_and(|first| first.is_ascii_digit() || first == '.') {
            return Ok(None);
        }
        let (before, number) = (self.scanner.clone(), self.scanner.decimal()?);
        let is_attached =
            !before.rest[..before.rest.len() - self.scanner.rest.len()].ends_with(char::is_whitespace);
        if number.is_some() && is_attached && !["", "and", "or", "mod"].contains(&self.scanner.word) {
            let error = before.expected("a name or a number");
            return Err(error.help("a name that starts with a digit needs quotes, as in '1kg'"));
        }
        Ok(number)
    }

    /// The rest of a `sum`, `most` or `least`, after its `(`.
    fn folded(&mut self, fold: Fold) -> Parsed<Syntax> {
        let value = self.name(&self.names.value_directory())?;
        let over = if self.scanner.eat(",") && !self.keyword("all") {
            let Name { text, span } = self.name(&self.names.directory)?;
            match self.indexed(text)? {
                Atom::Indexed(text) => Over::Indexed(Name { text, span }),
                Atom::Name(text) => Over::Set(Name { text, span }),
                _ => unreachable!("a name stays a name"),
            }
        } else {
            Over::Everyone
        };
        self.scanner.expect(")").map(|()| Syntax::Atom(Atom::Folded { fold, value, over }))
    }

    /// A name with the `[i]` or the `[2]` that may come next.
    fn indexed(&mut self, name: String) -> Parsed<Atom> {
        if !self.scanner.eat("[") {
            return Ok(Atom::Name(name));
        }
        let atom = if self.keyword("i") {
            Atom::Indexed(name)
        } else if self.scanner.peek().is_some_and(|first| first.is_ascii_digit()) {
            Atom::Name(name + self.scanner.take_while(|digit| digit.is_ascii_digit()))
        } else {
            return Err(self.scanner.expected("the index i, or the number of a member"));
        };
        self.scanner.expect("]").map(|()| atom)
    }

    /// A name of this directory, as it was declared. One that is unknown is taken as it stands, to be reported later.
    fn name(&mut self, directory: &Directory) -> Parsed<Name> {
        let mark = self.scanner.mark();
        self.spelt_name(directory).map(|text| Name { text, span: self.scanner.span_from(mark) })
    }

    fn spelt_name(&mut self, directory: &Directory) -> Parsed<String> {
        let (mark, rest, word) = (self.scanner.mark(), self.scanner.rest, self.scanner.word);
        if let Some(inside) = rest.strip_prefix('\'') {
            let quotation = unquote(inside, '\'');
            self.scanner.take(quotation.as_ref().map_or(rest.len(), |(_, length)| 1 + length));
            let span = self.scanner.span_from(mark);
            let (typed, _) =
                quotation.ok_or_else(|| Diagnostic::error(span, "this name has no closing '"))?;
            return Ok(directory.find(&typed, span)?.unwrap_or(typed));
        }
        if let Some((name, length)) = self.known_name(directory)? {
            self.scanner.take(length);
            return Ok(name);
        }
        let error = |help| Err(self.scanner.expected("a name or a number").help(help));
        match self.scanner.peek() {
            _ if KEYWORDS.contains(&word) || (is_reserved(word) && word != "mod") => {
                error("this word belongs to the language; as a name it needs 'quotes'")
            }
            Some(letter) if letter.is_alphabetic() => {
                let mut typed = self.scanner.take(word.len()).to_owned();
                while directory.has_longer(word)
                    && self.scanner.word.starts_with(char::is_alphabetic)
                    && !is_reserved(self.scanner.word)
                {
                    typed = format!("{typed} {}", self.scanner.take(self.scanner.word.len()));
                }
                Ok(typed)
            }
            Some('‘' | '’' | '“' | '”' | '"') => {
                error("a name takes straight single quotes, not curly or double ones")
            }
            Some('!') => error("write not"),
            _ => Err(self.scanner.expected("a name or a number")),
        }
    }

    /// The declared name that comes next, and its length in the text. A word of the language gives way only to a longer
    /// name, and a word that the language lends only to a name that is spelt exactly so.
    fn known_name(&self, directory: &Directory) -> Parsed<Option<(String, usize)>> {
        let (rest, word) = (self.scanner.rest, self.scanner.word);
        let is_taken = KEYWORDS.contains(&word)
            || word.starts_with(|first: char| first.is_ascii_digit()) && Decimal::parse(word).is_ok();
        let is_lent = (word == DURATION || is_reserved(word)) && !directory.has(word);
        if (is_taken || is_lent) && !directory.has_longer(word) {
            return Ok(None);
        }
        let found = directory.leading(rest, self.scanner.span_of_next(word.len()))?;
        Ok(found.filter(|&(_, length)| length > word.len() || !(is_taken || is_lent)))
    }
}
