//! Conditions and value lists: how they are written, and how they are put in words.

use super::scanner::{Parsed, Scanner};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Diagnostic;
use crate::game::condition::{Condition, Value, ValueList};

impl Value {
    /// The part that varies, and the constant that is added to it.
    fn split(&self) -> (Option<&Self>, Decimal) {
        match (self.constant(), self) {
            (Some(constant), _) => (None, constant),
            (None, Self::Add(terms)) => match terms.each_ref().map(Self::constant) {
                [None, Some(added)] => (Some(&terms[0]), added),
                [Some(added), None] => (Some(&terms[1]), added),
                _ => (Some(self), Decimal::ZERO),
            },
            _ => (Some(self), Decimal::ZERO),
        }
    }

    fn parse(scanner: &mut Scanner) -> Parsed<Self> {
        let dividend = Self::operand(scanner)?;
        if !scanner.eat("mod") {
            return Ok(dividend);
        }
        let mark = scanner.mark();
        let divisor = Self::operand(scanner)?;
        if divisor.constant() == Some(Decimal::ZERO) {
            return Err(Diagnostic::error(scanner.span_from(mark), "mod 0 has no value")
                .help("divide by a number other than 0"));
        }
        Ok(Self::Mod(Box::new([dividend, divisor])))
    }

    fn operand(scanner: &mut Scanner) -> Parsed<Self> {
        let mark = scanner.mark();
        if scanner.eat("(") {
            let inner = scanner.nested(Self::parse)?;
            return scanner.expect(")").map(|()| inner);
        }
        if scanner.eat("add") {
            scanner.expect("(")?;
            let first = scanner.nested(Self::parse)?;
            scanner.expect(",")?;
            let second = scanner.nested(Self::parse)?;
            return scanner.expect(")").map(|()| Self::Add(Box::new([first, second])));
        }
        scanner.count_term()?;
        if scanner.eat("%") {
            let name = scanner.take_while(char::is_alphanumeric);
            scanner.expect("%")?;
            return match name.to_lowercase().as_str() {
                "crossingindex" => Ok(Self::Index),
                "previousraftload" | "previousbridgeload" => Ok(Self::PreviousLoad),
                _ => {
                    let known = ["%CrossingIndex%", "%PreviousRaftLoad%"].into_iter();
                    Err(Diagnostic::unknown(scanner.span_from(mark), "variable", &format!("%{name}%"), known))
                }
            };
        }
        let negative = !scanner.eat("+") && scanner.eat("-");
        let number =
            scanner.decimal()?.ok_or_else(|| scanner.expected("a number, a %variable% or add(…)"))?;
        Ok(Self::Number(if negative { -number } else { number }))
    }
}

impl ValueList {
    /// A whole string: the items, with or without braces.
    pub fn parse(mut scanner: Scanner) -> Parsed<Self> {
        let list =
            if scanner.peek() == Some('{') { Self::braced(&mut scanner) } else { Self::items(&mut scanner) }?;
        scanner.finish("a comma").map(|()| list)
    }

    fn braced(scanner: &mut Scanner) -> Parsed<Self> {
        scanner.expect("{")?;
        let list = Self::items(scanner)?;
        scanner.expect("}").map(|()| list)
    }

    fn items(scanner: &mut Scanner) -> Parsed<Self> {
        let mut ranges = Vec::new();
        while scanner.peek() != Some('}') && (ranges.is_empty() || scanner.eat(",")) {
            let mark = scanner.mark();
            let low = Value::parse(scanner)?;
            let high = if scanner.eat("..") { Value::parse(scanner)? } else { low.clone() };
            let ((low_part, low_offset), (high_part, high_offset)) = (low.split(), high.split());
            if low_part == high_part && low_offset > high_offset {
                return Err(Diagnostic::error(scanner.span_from(mark), "this range runs backwards")
                    .help("put the smaller end first"));
            }
            ranges.push([low, high]);
        }
        Ok(Self::new(ranges))
    }
}

/// `true` or `false` as people write them.
pub fn boolean(text: &str) -> Option<bool> {
    match text.trim() {
        text if text == "1" || text.eq_ignore_ascii_case("true") => Some(true),
        text if text == "0" || text.eq_ignore_ascii_case("false") => Some(false),
        _ => None,
    }
}

impl Condition {
    pub fn parse(mut scanner: Scanner) -> Parsed<Self> {
        if let Some(fixed) = boolean(scanner.rest) {
            return Ok(Self::Fixed(fixed));
        }
        scanner.eat("if");
        let negated = scanner.eat("not");
        if negated {
            scanner.expect("(")?;
        }
        let condition = Self::test(&mut scanner, negated)?;
        if negated {
            scanner.expect(")")?;
        }
        scanner.finish("the end of the condition").map(|()| condition)
    }

    fn test(scanner: &mut Scanner, negated: bool) -> Parsed<Self> {
        for (word, fixed) in [("true", true), ("false", false)] {
            if scanner.eat(word) {
                return Ok(Self::Fixed(fixed != negated));
            }
        }
        let value = Value::parse(scanner).map_err(|error| {
            error.or_help("a condition is true, false, or like \"if (%CrossingIndex% mod 2) in {1}\"")
        })?;
        let negated = negated != scanner.eat("not");
        scanner.expect("in")?;
        Ok(Self::In { value, list: ValueList::braced(scanner)?, negated })
    }
}
