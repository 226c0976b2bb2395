//! What a class is asked to bring about.

use crate::info::Unit;
use crate::lang;
use crate::numeric::{Estimate, Method};

const USAGE: &str = "write a challenge as `kl < 0.01` or `entropy > 1.9 bits and mean < 3`";

/// A bound on one number.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    /// The number's name.
    pub name: String,
    /// Whether it has to be under the limit, and not over it.
    pub is_under: bool,
    /// Whether the limit itself will do.
    pub is_closed: bool,
    /// The limit.
    pub limit: f64,
    /// Its unit, if that is not the step's own.
    pub unit: Option<Unit>,
}

impl Bound {
    /// Whether a result keeps the bound, whatever its numeric error. An estimate is taken as it stands.
    pub fn holds(&self, estimate: &Estimate) -> bool {
        let error = estimate
            .parts()
            .filter(|_| estimate.method() == Some(Method::Numeric))
            .map_or(0.0, |(_, error)| error.get());
        estimate.value().is_some_and(|value| {
            let worst = if self.is_under { value + error } else { value - error };
            if worst == self.limit { self.is_closed } else { (worst < self.limit) == self.is_under }
        })
    }

    /// Its comparison in words.
    pub fn sense(&self) -> &'static str {
        [["over", "at least"], ["under", "at most"]][usize::from(self.is_under)][usize::from(self.is_closed)]
    }
}

/// Bounds that have to hold together.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge(pub Vec<Bound>);

impl Challenge {
    /// Reads `NAME < NUMBER [UNIT]`, with any comparison but equality, or several joined by `and`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let bound = |text: &str| {
            let at = text.rfind(['<', '>']).filter(|&at| !text[..at].trim().is_empty()).ok_or(USAGE)?;
            let (rest, is_closed) =
                text[at + 1..].strip_prefix('=').map_or((&text[at + 1..], false), |rest| (rest, true));
            let with_unit = rest.trim().rsplit_once(' ').and_then(|(number, unit)| Some((number, Unit::named(unit)?)));
            let limit = lang::number(with_unit.map_or(rest, |(number, _)| number))
                .map_err(|fault| format!("{fault}; {USAGE}"))?;
            let (name, is_under) = (text[..at].trim().trim_matches('"').into(), text[at..].starts_with('<'));
            Ok(Bound { name, is_under, is_closed, limit, unit: with_unit.map(|(_, unit)| unit) })
        };
        text.split(" and ").map(bound).collect::<Result<_, String>>().map(Self)
    }
}
