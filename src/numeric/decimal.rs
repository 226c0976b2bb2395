//! Numbers as people write them.

use super::real::ROUNDING;

/// The shortest text that reads back as the same double, without a trailing `.0`.
pub fn shortest(value: f64) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "inf" } else { "-inf" }.into();
    }
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(value + 0.0);
    text.strip_suffix(".0").unwrap_or(text).replace("e+", "e")
}

/// A value to so many significant digits, with an exponent only when it is very large or very small.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return shortest(value);
    }
    let digits = digits.max(1);
    let scientific = format!("{value:.*e}", digits - 1);
    let exponent: i32 = scientific.rsplit('e').next().and_then(|text| text.parse().ok()).unwrap_or(0);
    if exponent < -3 || exponent >= digits.max(4) as i32 + 2 {
        return scientific;
    }
    format!("{value:.*}", (digits as i32 - 1 - exponent).max(0) as usize)
}

/// As [`significant`], without the zeros that end a short decimal: 0.5 and not 0.5000.
pub fn brief(value: f64, digits: usize) -> String {
    let text = significant(value, digits);
    let (mantissa, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    if !mantissa.contains('.') {
        return text;
    }
    format!("{}{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
}

/// The value rounded to so many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits.max(1) - 1).parse().unwrap_or(value)
}

/// The short decimal or simple fraction that a computed value misses only by rounding, so that 3 × 0.1 is the same
/// outcome as 0.3.
pub fn tidy(value: f64) -> f64 {
    if value.fract() == 0.0 || !value.is_finite() {
        return value;
    }
    let simplest = |(numerator, denominator): (f64, f64)| numerator / denominator;
    let short = fraction(value, 1e3).filter(|_| value.abs() < 1e6).map_or_else(|| rounded(value, 12), simplest);
    if (short - value).abs() <= ROUNDING * value.abs() { short } else { value }
}

/// The numerator and denominator of a fraction within rounding of `value`, if one has a denominator up to `most`.
pub fn fraction(value: f64, most: f64) -> Option<(f64, f64)> {
    let (mut before, mut denominator, mut rest) = (0.0, 1.0, value.abs().fract());
    while denominator <= most {
        let numerator = (value * denominator).round();
        if (numerator / denominator - value).abs() <= ROUNDING * value.abs() {
            return Some((numerator, denominator));
        }
        (before, denominator) = (denominator, rest.recip().floor() * denominator + before);
        rest = rest.recip().fract();
    }
    None
}

/// The largest of 1, 2 and 5 times a power of ten that is at most `size`.
pub fn round_step(size: f64) -> f64 {
    let power = 10f64.powf(size.log10().floor());
    let multiple = [5.0, 2.0].into_iter().find(|multiple| multiple * power <= size * (1.0 + ROUNDING)).unwrap_or(1.0);
    rounded(multiple * power, 1)
}

/// A count with its thousands marked: 12,500.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn significant_digits_survive_rounding_up_and_extreme_sizes() {
        let shown = [9.9996, 0.037401, 1234.56, 123456.7, 1.5e-7, 2.5e12].map(|value| significant(value, 4));
        assert_eq!(shown, ["10.00", "0.03740", "1235", "123457", "1.500e-7", "2.500e12"]);
        assert_eq!(
            [brief(1.5e-7, 4), brief(100.0, 4), shortest(1e20), grouped(12500)],
            ["1.5e-7", "100", "1e20", "12,500"]
        );
    }

    #[test]
    fn tidying_removes_rounding_and_nothing_else() {
        assert_eq!(tidy(3.0 * 0.1), 0.3);
        assert_eq!(tidy(5.0 * (1.0 / 3.0)), 5.0 / 3.0);
        assert_eq!(tidy(0.3 + 1e-14), 0.3 + 1e-14);
    }
}
