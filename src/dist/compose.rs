//! Making distributions: from tables, from formulas and from other distributions.

use std::sync::Arc;

use super::derived::{FormulaLaw, Mixture, Normalised, Rounded, Transformed, Truncated};
use super::{Body, Curve, Discrete, Dist, Invalid, Known, Law, Map, Numbering, Strand, Total};
use crate::numeric::decimal::{grouped, shortest};
use crate::numeric::formula::Formula;
use crate::numeric::quadrature::Grain;
use crate::numeric::{Real, Wide};

/// The most outcomes that a typed table may have, and that a formula or a rounding is listed for.
pub const MOST_OUTCOMES: usize = 100_000;
/// The most plain densities that one evaluation of a built distribution may cost.
const MOST_COST: usize = 2000;
/// The most separate ranges of outcomes in a discrete distribution.
const MOST_STRANDS: usize = 256;

impl From<Curve> for Dist {
    fn from(curve: Curve) -> Self {
        let known = curve.known();
        let body = match curve.is_stepped() {
            true => Body::Discrete(Arc::new(Discrete::of_curve(curve))),
            false => Body::Continuous(curve),
        };
        Self { body, labels: None, known, tabulated: false }
    }
}

impl From<Discrete> for Dist {
    fn from(discrete: Discrete) -> Self {
        Self { body: Body::Discrete(Arc::new(discrete)), labels: None, known: Known::default(), tabulated: false }
    }
}

impl Dist {
    /// All the mass on one number.
    pub fn certain(outcome: f64) -> Self {
        Discrete::normalised(vec![(outcome, Wide::ONE)], Vec::new()).unwrap_or_default().into()
    }

    /// Numbers with weights, which are normalised. The weights of equal numbers are added.
    pub fn table(entries: impl IntoIterator<Item = (f64, f64)>) -> Result<Self, Invalid> {
        let entries: Vec<(f64, Wide)> = entries.into_iter().map(|(outcome, weight)| (outcome, weight.into())).collect();
        if let Some((_, weight)) = entries.iter().find(|(_, weight)| weight.is_negative() || !weight.is_finite()) {
            return Err(Invalid::new(format!(
                "a weight must be a finite number of at least 0, not {}",
                shortest(weight.get())
            )));
        }
        let complaint = if entries.is_empty() { "a table needs at least one outcome" } else { "the weights are all 0" };
        Self::of_parts(entries, Vec::new(), complaint)
    }

    /// Distinct labels with weights, which are normalised.
    pub fn labelled(entries: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Result<Self, Invalid> {
        let mut weights = Vec::new();
        let labels = entries.into_iter().inspect(|entry| weights.push(entry.1)).map(|entry| entry.0).collect();
        Ok(Self { labels: Some(Arc::new(labels)), ..Self::table((0u32..).map(f64::from).zip(weights))? })
    }

    /// The density that is proportional to a formula from `low` to `high`.
    pub fn density(formula: &Formula, low: f64, high: f64) -> Result<Self, Invalid> {
        Invalid::unless_ordered(low, high, low < high)?;
        Self { tabulated: true, ..FormulaLaw::curve(formula, low, high, Grain::Continuous)?.into() }.bounded()
    }

    /// A law that is known up to a constant, divided by its total. `name` is what a refusal calls it.
    pub(crate) fn normalised(law: impl Law + 'static, grain: Grain, name: &str) -> Result<(Self, Total), Invalid> {
        let (curve, total) = Normalised::curve(law, grain, name)?;
        Ok((Self { tabulated: true, ..curve.into() }.bounded()?, total))
    }

    /// The masses that are proportional to a formula on the integers from `low` to `high`.
    pub fn mass(formula: &Formula, low: f64, high: f64) -> Result<Self, Invalid> {
        let (first, last) = (low.ceil(), high.floor());
        Invalid::unless_ordered(low, high, first <= last && first < f64::INFINITY && last > f64::NEG_INFINITY)?;
        if last - first >= (MOST_OUTCOMES / formula.parts().len().div_ceil(16)) as f64 {
            return Self { tabulated: true, ..FormulaLaw::curve(formula, first, last, Grain::Integers)?.into() }
                .bounded();
        }
        let outcomes = (0..=(last - first) as u32).map(|step| first + f64::from(step));
        let entries =
            outcomes.map(|x| Ok((x, FormulaLaw::checked(formula, x)?.exp()))).collect::<Result<_, Invalid>>()?;
        Self::of_parts(entries, Vec::new(), &format!("{formula} is 0 everywhere"))
    }

    /// A mixture of parts that are all discrete or all continuous. The weights are normalised.
    pub fn mix(parts: &[(f64, Self)]) -> Result<Self, Invalid> {
        Ok(Self { tabulated: parts.iter().any(|(_, part)| part.tabulated), ..Self::mixture(parts)? })
    }

    fn mixture(parts: &[(f64, Self)]) -> Result<Self, Invalid> {
        let weights = Self::table((0u32..).map(f64::from).zip(parts.iter().map(|part| part.0)))?;
        let weights = weights.discrete().into_iter().flat_map(|table| table.atoms.entries());
        let parts: Vec<(Wide, &Self)> = weights.zip(parts).map(|((_, weight), (_, part))| (weight, part)).collect();
        let curves: Vec<_> = parts.iter().filter_map(|(weight, part)| Some((*weight, part.curve()?.clone()))).collect();
        if curves.len() == parts.len() {
            return Self::of_law(
                Mixture::new(curves.into_iter().filter(|(weight, _)| !weight.is_zero())),
                Grain::Continuous,
            );
        }
        if !curves.is_empty() {
            return Err(Invalid::new(
                "the parts of a mix must be all discrete or all continuous; round(…) makes one discrete",
            ));
        }
        if parts.iter().any(|(_, part)| part.labels.is_some()) {
            return Self::mix_labels(&parts);
        }
        let (mut entries, mut strands) = (Vec::new(), Vec::new());
        for (weight, part) in parts.iter().filter_map(|(weight, part)| Some((*weight, part.discrete()?))) {
            entries.extend(part.atoms.entries().map(|(outcome, mass)| (outcome, mass * weight)));
            strands
                .extend(part.strands.iter().map(|strand| Strand { weight: strand.weight * weight, ..strand.clone() }));
        }
        Self::of_parts(entries, strands, "the weights are all 0")
    }

    fn mix_labels(parts: &[(Wide, &Self)]) -> Result<Self, Invalid> {
        let (mut numbering, mut masses) = (Numbering::default(), Vec::<f64>::new());
        for (weight, part) in parts {
            let atoms = part.discrete().and_then(|discrete| discrete.list(usize::MAX >> 40));
            for (outcome, mass) in atoms.ok_or(Invalid::new("labels can be mixed only with finite tables"))?.entries() {
                *numbering.entry(&part.name_of(outcome), &mut masses) += (mass * *weight).get();
            }
        }
        Self::labelled(numbering.into_labels().iter().zip(masses))
    }

    /// The law of `map(X)`.
    #[doc(hidden)]
    pub fn mapped(&self, map: Map) -> Result<Self, Invalid> {
        self.needs_numbers()?;
        let (low, _) = self.range();
        let at_zero = self.discrete().is_some_and(|discrete| !discrete.mass(0.0).is_zero());
        match map {
            Map::Affine { scale: 0.0, .. } => {
                return Err(Invalid::new("a distribution cannot be multiplied by 0; {0: 1} is the constant"));
            }
            Map::Affine { scale, shift } if !scale.is_finite() || !shift.is_finite() => {
                return Err(Invalid::new("a distribution can be scaled and shifted only by finite numbers"));
            }
            Map::Log if low < 0.0 || at_zero => {
                return Err(Invalid::new(format!(
                    "log needs values above 0, and this distribution reaches {}; truncate(…) or abs(…) it first",
                    shortest(low)
                )));
            }
            Map::Power(power) if power < 0.0 && at_zero => {
                return Err(Invalid::new("the outcome 0 has mass, and cannot be divided by"));
            }
            Map::Abs if low >= 0.0 => return Ok(self.clone()),
            Map::Power(1.0) | Map::Affine { scale: 1.0, shift: 0.0 } => return Ok(self.clone()),
            _ => {}
        }
        self.passed_on(match (&self.body, map) {
            (Body::Continuous(curve), _) => Self::of_law(Transformed::new(curve.clone(), map), Grain::Continuous),
            (Body::Discrete(discrete), Map::Affine { scale, shift }) => {
                Ok(Self { known: self.known.affine(scale, shift, false), ..discrete.mapped(map)?.into() })
            }
            (Body::Discrete(discrete), _) => Self::from(discrete.mapped(map)?).bounded(),
        })
    }

    /// The maps that make `X^power`.
    pub(crate) fn power_maps(&self, power: f64) -> Result<Vec<Map>, Invalid> {
        if power == 0.0 || !power.is_finite() {
            Err(Invalid::new("the power of a distribution must be a finite number other than 0"))
        } else if power.fract() != 0.0 && self.range().0 < 0.0 {
            Err(Invalid::new(
                "a fractional power needs values of at least 0; truncate(…) or abs(…) the distribution first",
            ))
        } else {
            Ok((power % 2.0 == 0.0).then_some(Map::Abs).into_iter().chain([Map::Power(power)]).collect())
        }
    }

    /// The law of X given `low ≤ X ≤ high`.
    pub fn truncated(&self, low: f64, high: f64) -> Result<Self, Invalid> {
        self.needs_numbers()?;
        Invalid::unless_ordered(low, high, low <= high)?;
        let empty = format!("there is no mass from {} to {}", shortest(low), shortest(high));
        self.passed_on(match &self.body {
            _ if low <= self.range().0 && self.range().1 <= high => Ok(self.clone()),
            Body::Continuous(curve) => {
                Self::of_law(Truncated::new(curve.clone(), low, high).ok_or(Invalid::new(empty))?, Grain::Continuous)
            }
            Body::Discrete(discrete) => Self::of_parts(
                discrete.atoms.entries().filter(|(x, _)| (low..=high).contains(x)).collect(),
                discrete.strands.iter().filter_map(|strand| strand.within(low, high)).collect(),
                &empty,
            ),
        })
    }

    /// The law of X rounded to the nearest integer. A half goes up.
    pub fn rounded(&self) -> Result<Self, Invalid> {
        self.needs_numbers()?;
        let discrete = match &self.body {
            Body::Continuous(curve) => return self.passed_on(Self::of_law(Rounded(curve.clone()), Grain::Integers)),
            Body::Discrete(discrete) => discrete,
        };
        let (mut entries, mut strands): (Vec<_>, Vec<_>) = (discrete.atoms.entries().collect(), Vec::new());
        for strand in &discrete.strands {
            if strand.is_whole() {
                strands.push(strand.clone());
            } else if strand.count() <= MOST_OUTCOMES as f64 && strand.range().1 - strand.range().0 < f64::INFINITY {
                entries.extend(strand.entries());
            } else {
                let limit = grouped(MOST_OUTCOMES as u64);
                let complaint = format!(
                    "round takes at most {limit} outcomes that are not evenly spaced; truncate(…) the distribution first"
                );
                strands.extend(strand.rounded().ok_or(Invalid::new(complaint))?);
            }
        }
        self.passed_on(Self::of_parts(
            entries.into_iter().map(|(x, mass)| (Map::nearest_whole(x), mass)).collect(),
            strands,
            "there is no mass",
        ))
    }

    /// What is built on a tabulated distribution is tabulated too.
    fn passed_on(&self, built: Result<Self, Invalid>) -> Result<Self, Invalid> {
        built.map(|built| Self { tabulated: self.tabulated, ..built })
    }

    fn of_law(law: impl Law + 'static, grain: Grain) -> Result<Self, Invalid> {
        let curve = Curve::new(Box::new(law), grain);
        if curve.support().is_empty() || grain == Grain::Continuous && curve.track().low >= curve.track().high {
            return Err(Invalid::new("all its values are past the range or the precision of a double"));
        }
        Self::from(curve).bounded()
    }

    fn of_parts(entries: Vec<(f64, Wide)>, strands: Vec<Strand>, if_empty: &str) -> Result<Self, Invalid> {
        Self::from(Discrete::normalised(entries, strands).ok_or_else(|| Invalid::new(if_empty))?).bounded()
    }

    fn bounded(self) -> Result<Self, Invalid> {
        if self.cost() > MOST_COST || self.discrete().is_some_and(|discrete| discrete.strands.len() > MOST_STRANDS) {
            return Err(Invalid::new(format!(
                "this is past the limit of work: one value of it would cost over {} plain densities",
                grouped(MOST_COST as u64)
            )));
        }
        Ok(self)
    }

    fn needs_numbers(&self) -> Result<(), Invalid> {
        self.labels.as_ref().map_or(Ok(()), |_| Err(Invalid::new("its outcomes are labels, and this needs numbers")))
    }
}
