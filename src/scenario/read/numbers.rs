//! Parameters, and the numbers that may be arithmetic over them.

use super::fields::{Field, Source};
use crate::base::decimal::{Decimal, NumberError};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Fix, Span};
use crate::base::words::{self, quoted};
use crate::scenario::formula::{Atom, Syntax};
use crate::scenario::json::Node;
use crate::scenario::lower::{self, Readings, Setting};
use crate::scenario::names::Names;
use crate::scenario::scanner::Scanner;
use crate::scenario::{Format, Overrides, Parameter, formula};

/// The largest `Max` of a counter, and so the largest `MaxTrips`.
pub const MAX_COUNTER_VALUE: u32 = 1_000_000;

pub fn parameters(entries: Vec<(String, Field)>, overrides: &Overrides) -> Vec<Parameter> {
    let parameter = |(name, entry): (String, Field)| {
        // A bad value is reported here; 1 stands in, so that its uses add no errors of their own.
        let written = entry.parse(Field::whole).unwrap_or(1);
        let value = overrides.get(&name).copied().unwrap_or(written);
        Parameter { name, value, written, uses: Default::default(), span: entry.span() }
    };
    entries.into_iter().map(parameter).collect()
}

/// An error for each name that is set, and is no parameter.
pub fn unknown_overrides(
    parameters: &[Parameter],
    overrides: &Overrides,
    span: Span,
) -> impl Iterator<Item = Diagnostic> {
    let known = || parameters.iter().map(|parameter| &parameter.name);
    overrides.keys().filter(move |name| known().all(|known| known != *name)).map(move |name| {
        let help = format!("it has {}", words::list(known(), "and"));
        Diagnostic::error(span, format!("there is no parameter {} to set", quoted(name)))
            .help(if parameters.is_empty() { "this scenario has no parameters" } else { &help })
    })
}

/// The parameters of a `.river` file, whose lines need them to count the cast. Errors are left for the reading of its tree.
pub fn parameters_in(node: &Node, overrides: &Overrides) -> Vec<Parameter> {
    parameters(Source::new("", Format::River, &Diagnostics::default()).field(node).named(""), overrides)
}

/// The numbers that a key takes, in words and as a test.
#[derive(Clone, Copy)]
pub struct Wanted(pub &'static str, pub fn(Decimal) -> bool);

pub const COUNT: Wanted = Wanted("a whole number, 0 or more", |count| count.whole() >= Some(0));

/// Dropping the unit, as for any other number, would make `80 kg` eighty seats.
fn weight_as_seats(seats: Field) -> Diagnostic {
    let load = seats.source.format.pick(seats.name.replace("Capacity", "MaxLoad"), "load".into());
    let error = seats
        .must_be("a number of heads, and this is a weight")
        .help(format!("a weight goes under \"{load}\""));
    error.fix(Fix { span: seats.key_span, text: load })
}

fn unequal_seats(seats: Field) -> Diagnostic {
    let example = seats.source.format.pick(
        "give each a \"Weight\", and limit the load",
        "write \"weights: soldier 2, others 1\" and \"load: 2\" instead",
    );
    seats
        .must_be("one number, which counts everyone alike")
        .help(format!("if some take more room than others, {example}"))
}

/// Reads a number or a string of arithmetic over the parameters.
pub struct Arithmetic<'a>(Names<'a>);

impl<'a> Arithmetic<'a> {
    pub fn new(parameters: &'a [Parameter]) -> Self {
        Self(Names::new(&[], parameters, &[], Vec::new(), Vec::new(), Format::Json))
    }

    /// Whether the field is this word of the format, which no parameter has taken.
    pub fn is_word(&self, field: Field, word: &str) -> bool {
        field.string().is_ok_and(|text| text.eq_ignore_ascii_case(word) && self.0.is_unused(&text))
    }

    /// The size of a family in a `.river` file. Errors are left for the reading of its tree.
    pub fn count(&self, node: &Node) -> Option<usize> {
        self.read(Source::new("", Format::River, &Diagnostics::default()).field(node), COUNT)?
            .whole()?
            .try_into()
            .ok()
    }

    /// `None` if an error was reported.
    pub fn read(&self, field: Field, Wanted(what, test): Wanted) -> Option<Decimal> {
        let is_seats = field.name.ends_with("Capacity");
        if is_seats && field.text().is_ok_and(|text| words::is_a_weight(text.trimmed())) {
            return field.parse(|seats| Err(weight_as_seats(seats)));
        }
        let is_formula = |written: &str| {
            // A number with a unit is a mistaken number, and gets that error.
            let number = written.trim_end_matches(char::is_alphabetic).trim().replace(',', ".");
            Decimal::parse(&number) == Err(NumberError::NotANumber)
        };
        let Some(text) = field.text().ok().filter(|text| is_formula(&text.value)) else {
            return field.parse(|field| field.require(field.number()?, what, |&number| test(number)));
        };
        let diagnostics = field.source.diagnostics;
        // As in "1 soldier or 2 boys".
        let counts_kinds = is_seats && text.value.split_whitespace().any(words::is_a_word);
        let parsed = formula::parse(Scanner::new(text), &self.0);
        let parsed = parsed.map_err(|error| if counts_kinds { unequal_seats(field) } else { error });
        let formula = diagnostics.keep(parsed)?.formula;
        // As a claim, "2 or 3" would come to 1.
        if let Syntax::Or(parts) | Syntax::And(parts) = &formula.syntax
            && parts.iter().any(|part| matches!(part.atom(), Some(Atom::Number(_))))
        {
            return field.parse(|field| Err(field.must_be("one number, and this gives several")));
        }
        let lowered = lower::lower(formula, Setting::Constant, &self.0, &mut Readings::new(&[]), diagnostics);
        let value = lowered?.constant(|_| 0);
        diagnostics
            .keep(field.require(value, &format!("{what}, but this comes to {value}"), |&value| test(value)))
    }
}
