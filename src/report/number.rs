//! Writing a value with no more digits than it has.

use std::f64::consts::LN_10;

use crate::numeric::decimal::{brief, significant};
use crate::numeric::{Estimate, Method, Real, Wide};

/// A number of any size to so many significant digits.
pub fn shown_wide(value: Wide, digits: usize) -> String {
    if value.fits() || !value.is_finite() {
        return significant(value.get(), digits);
    }
    let (power, sign) = (value.ln_abs() / LN_10, if value.is_negative() { "-" } else { "" });
    // Each digit of the exponent costs one of the mantissa.
    match 12 - power.abs().log10() as i32 {
        room @ 4.. => {
            let mantissa = 10f64.powf(power - power.floor());
            let text = significant(mantissa, digits.min(room as usize));
            if text.starts_with("10") {
                format!("{sign}1e{}", power.ceil())
            } else {
                format!("{sign}{text}e{}", power.floor())
            }
        }
        _ if value.abs() == Wide::VAST => "overflow".into(),
        _ => format!("{sign}10^{}", brief(power, 3)),
    }
}

/// `∞` or `−∞`, if a value is either.
pub fn infinity(value: f64) -> Option<String> {
    value.is_infinite().then(|| if value > 0.0 { "∞" } else { "−∞" }.into())
}

/// A result as it is shown: plain if exact, with ≈ if numeric, with ± if estimated, and otherwise in a word.
pub fn shown(estimate: &Estimate, digits: usize) -> String {
    let (value, method, error) = match estimate {
        Estimate::Finite { value, method, error } => (*value, *method, *error),
        Estimate::Infinite { negative, .. } => return if *negative { "−∞" } else { "∞" }.into(),
        Estimate::Undefined(_) => return "undefined".into(),
        Estimate::Unresolved(_) => return "unknown".into(),
    };
    let known = ((value / error).ln_abs() / LN_10).floor();
    match method {
        Method::Exact if value.get().fract() == 0.0 && value.abs() < Wide::new(1e9) && value.fits() => {
            brief(value.get(), 9)
        }
        Method::Exact if digits > 4 && value.fits() => brief(value.get(), digits),
        Method::Exact => shown_wide(value, digits),
        Method::Numeric if value.fits() && value.abs() <= error => match error > Wide::new(1e-6) {
            true => format!("≈ 0 ± {}", brief(error.get(), 1)),
            false => "≈ 0".into(),
        },
        Method::Numeric => format!("≈ {}", shown_wide(value, known.clamp(1.0, digits as f64) as usize)),
        Method::Statistical if error.is_zero() => format!("{} ± 0", brief(value.get(), digits)),
        Method::Statistical => {
            // The value ends at the place of the error's last shown digit.
            let spread = if digits > 4 { 2 } else { 1 };
            let last = (error.ln_abs() / LN_10).floor() - (spread - 1) as f64;
            let own = ((value.ln_abs() / LN_10).floor() - last + 1.0).min(digits as f64);
            let value = if own < 1.0 { "0".into() } else { significant(value.get(), own as usize) };
            format!("{value} ± {}", significant(error.get(), spread))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_digit_is_shown_that_the_error_does_not_allow() {
        assert_eq!(shown(&Estimate::numeric(0.374_012, 1e-12), 4), "≈ 0.3740");
        assert_eq!(shown(&Estimate::numeric(0.374_012, 1e-3), 4), "≈ 0.37");
        assert_eq!(shown(&Estimate::numeric(3e-17, 1e-15), 4), "≈ 0");
        assert_eq!(shown(&Estimate::statistical(2.0412, 0.031), 4), "2.04 ± 0.03");
        assert_eq!(shown(&Estimate::exact(Wide::from_ln(1000.0)), 4), "1.970e434");
    }
}
