//! Exact decimal numbers: 0.1 and 0.2 make 0.3.

use std::fmt;

const PLACES: u32 = 18;
const ONE: i128 = 10_i128.pow(PLACES);

/// A number with up to 18 decimals whose whole part fits 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    NotANumber,
    OutOfRange,
}

impl Decimal {
    pub const ZERO: Self = Self(0);

    pub fn parse(text: &str) -> Result<Self, NumberError> {
        if let Ok(whole) = text.parse::<i32>() {
            return Ok(Unit::default().amount(whole));
        }
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let power = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
        let are_digits =
            [whole, fraction, power].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        if !are_digits || power.is_empty() || (whole.is_empty() && fraction.is_empty()) {
            return Err(NumberError::NotANumber);
        }
        let digits = format!("{whole}{fraction}");
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Self::ZERO);
        }
        // In 12.50e1 the significant digits are 125, and the point stands after 2 + 1 of them. So the number is
        // 125 * 10^(3 - 3), and is kept as 10^18 times that.
        let scaled = || {
            let exponent = i64::from(exponent.parse::<i32>().ok()?);
            let shift = i64::from(PLACES) + exponent + whole.len() as i64 - significant.len() as i64;
            let size = significant
                .parse::<i128>()
                .ok()?
                .checked_mul(10_i128.checked_pow(shift.try_into().ok()?)?)?;
            Self::within_range(if text.starts_with('-') { -size } else { size })
        };
        scaled().ok_or(NumberError::OutOfRange)
    }

    fn within_range(raw: i128) -> Option<Self> {
        (raw.abs() / ONE <= i128::from(i64::MAX)).then_some(Self(raw))
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::within_range(self.0 + other.0)
    }

    /// The remainder, with the sign of `self`; `None` for a divisor of 0.
    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        self.0.checked_rem(divisor.0).map(Self)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn whole(self) -> Option<i64> {
        Unit::default().count(self)
    }

    /// The coarsest unit that holds this number exactly.
    pub fn unit(self) -> Unit {
        Unit((0..PLACES).find(|&places| self.0 % Unit(places).size() == 0).unwrap_or(PLACES))
    }

    /// The least whole number that is not below this one.
    pub fn ceiling(self) -> i128 {
        num_integer::Integer::div_ceil(&self.0, &ONE)
    }

    /// The least positive whole number that is a multiple of this one.
    pub fn least_whole_multiple(self) -> i128 {
        self.0.abs() / num_integer::gcd(self.0, ONE)
    }
}

impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * ONE)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(whole) = self.whole().filter(|_| formatter.width().is_none()) {
            return write!(formatter, "{whole}");
        }
        let sign = if self.0 < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:018}", self.0.abs() / ONE, self.0.abs() % ONE);
        formatter.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl serde::Serialize for Decimal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            Some(whole) => serializer.serialize_i64(whole),
            // Through the text, so that 0.3 is the nearest float to 0.3 and prints as such.
            None => serializer.serialize_f64(self.to_string().parse().map_err(serde::ser::Error::custom)?),
        }
    }
}

/// A power of ten to count in, so that the solver adds plain integers. A finer unit is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit(u32);

impl Unit {
    /// The coarsest unit that holds all these numbers exactly.
    pub fn common(numbers: impl IntoIterator<Item = Decimal>) -> Self {
        numbers.into_iter().map(Decimal::unit).max().unwrap_or_default()
    }

    fn size(self) -> i128 {
        if self.0 == 0 { ONE } else { 10_i128.pow(PLACES - self.0) }
    }

    /// How many units make `number`, if that is whole and fits 64 bits.
    pub fn count(self, number: Decimal) -> Option<i64> {
        let count = number.0 / self.size();
        count.try_into().ok().filter(|_| self.amount(count) == number)
    }

    pub fn amount(self, count: impl Into<i128>) -> Decimal {
        Decimal(count.into() * self.size())
    }

    /// The unit of a product of numbers in these two units.
    pub fn times(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0)).filter(|product| product.0 <= PLACES)
    }

    /// How many of the `finer` unit make one of this.
    pub fn ratio_to(self, finer: Self) -> i64 {
        10_i64.pow(finer.0 - self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Decimal {
        Decimal::parse(text).unwrap()
    }

    #[test]
    fn tenths_add_exactly() {
        assert_eq!(number("0.1").checked_add(number("0.2")), Some(number("0.30")));
    }

    #[test]
    fn every_spelling_gives_the_plain_one() {
        for (written, plain) in
            [("1e2", "100"), ("25E-2", "0.25"), ("-0.50", "-0.5"), ("+7.", "7"), ("0e99", "0")]
        {
            assert_eq!(number(written).to_string(), plain);
        }
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        for text in ["1e19", "1e-19", "1e99999999999", "9223372036854775808"] {
            assert_eq!(Decimal::parse(text), Err(NumberError::OutOfRange), "{text}");
        }
        for text in ["", ".", "1,5", "e1", "1e", "--1"] {
            assert_eq!(Decimal::parse(text), Err(NumberError::NotANumber), "{text}");
        }
    }
}
