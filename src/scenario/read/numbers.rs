//! Parameters, and the numbers that may be arithmetic over them.

use super::fields::Field;
use crate::base::decimal::{Decimal, NumberError};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::{self, quoted};

use crate::scenario::json::Node;
use crate::scenario::lower::{self, Readings, Setting};
use crate::scenario::names::Names;
use crate::scenario::scanner::Scanner;
use crate::scenario::{Format, Overrides, Parameter, formula};

/// The largest `Max` of a counter, and so the largest `MaxTrips`.
pub const MAX_COUNTER_VALUE: u32 = 1_000_000;

pub fn parameters(
    field: Option<Field>,
    overrides: &Overrides,
    diagnostics: &mut Diagnostics,
) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for (name, entry) in field.map(|field| field.named("a parameter", diagnostics)).unwrap_or_default() {
        // A bad value is reported here; 1 stands in, so that its uses add no errors of their own.
        let written = diagnostics.keep(entry.whole()).unwrap_or(1);
        let value = overrides.get(&name).copied().unwrap_or(written);
        parameters.push(Parameter { name, value, written, uses: Default::default(), span: entry.span() });
    }
    let known = || parameters.iter().map(|parameter| parameter.name.as_str());
    for name in overrides.keys().filter(|name| known().all(|known| known != *name)) {
        let help = match words::list(known(), "and") {
            names if names.is_empty() => "this scenario has no parameters".into(),
            names => format!("it has {names}"),
        };
        let span = field.map_or(Span::at(0), |field| field.key_span);
        diagnostics.push(
            Diagnostic::error(span, format!("there is no parameter {} to set", quoted(name))).help(help),
        );
    }
    parameters
}

/// The parameters of a `.river` file, whose lines need them to count the cast. Errors are left for the reading of its tree.
pub fn parameters_in(node: &Node, overrides: &Overrides) -> Vec<Parameter> {
    parameters(Some(of_line(node)), overrides, &mut Diagnostics::default())
}

/// Likewise, the size of a family.
pub fn count_of(node: &Node, parameters: &[Parameter]) -> Option<usize> {
    let count = Arithmetic::new(parameters).read(of_line(node), "", |_| true, &mut Diagnostics::default())?;
    count.whole()?.try_into().ok()
}

fn of_line<'a>(node: &'a Node) -> Field<'a> {
    Field { name: "", key_span: node.span, node, format: Format::River }
}

/// Reads a number or a string of arithmetic over the parameters.
pub struct Arithmetic<'a> {
    parameters: Names<'a>,
}

impl<'a> Arithmetic<'a> {
    pub fn new(parameters: &'a [Parameter]) -> Self {
        Self { parameters: Names::new(&[], parameters) }
    }

    /// Whether the field is this word of the format, which no parameter has taken.
    pub fn is_word(&self, field: Field, word: &str) -> bool {
        field.string().is_ok_and(|text| text.eq_ignore_ascii_case(word) && self.parameters.is_unused(&text))
    }

    /// The value, if it meets the test that `what` describes.
    pub fn read(
        &self,

        field: Field,
        what: &str,
        test: fn(Decimal) -> bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<Decimal> {
        let is_formula = |written: &str| {
            // A number with a unit is a mistaken number, and gets that error.
            let number = written.trim_end_matches(char::is_alphabetic).trim().replace(',', ".");
            Decimal::parse(&number) == Err(NumberError::NotANumber)
        };
        let Some(text) = field.text().ok().filter(|text| is_formula(&text.value)) else {
            return diagnostics
                .keep(field.number().and_then(|number| field.require(number, what, |&number| test(number))));
        };
        let formula = diagnostics.keep(formula::parse(Scanner::new(text), &self.parameters))?.formula;
        let lowered =
            lower::lower(&formula, Setting::Constant, &self.parameters, &mut Readings::new(&[]), diagnostics);
        let value = lowered?.constant(|_| 0);
        diagnostics
            .keep(field.require(value, &format!("{what}, but this comes to {value}"), |&value| test(value)))
    }
}
