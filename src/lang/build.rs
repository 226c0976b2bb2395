//! Turning a spec into the distribution or the data that it names.

use super::spec::{Outcome, Spec};
use super::subject::{Data, Subject};
use crate::data::{self, Column, Kind, Sources, Values};
use crate::dist::{Atoms, Dist, Invalid, MOST_OUTCOMES, Map};
use crate::numeric::decimal::brief;
use crate::numeric::formula::Function;
use crate::numeric::vector::misses_one;
use crate::numeric::{Budget, Wide};

impl From<data::Error> for Invalid {
    fn from(fault: data::Error) -> Self {
        Self::new(fault.to_string())
    }
}

impl Spec {
    /// The maps that this step puts its inner distribution through, if it is a change of variable.
    pub(crate) fn maps(&self, inner: &Dist) -> Result<Vec<Map>, Invalid> {
        Ok(match self {
            Self::Affine(_, scale, shift) => vec![Map::Affine { scale: *scale, shift: *shift }],
            Self::Power(_, power) => inner.power_maps(*power)?,
            Self::Apply(Function::Exp, _) => vec![Map::Exp],
            Self::Apply(Function::Log, _) => vec![Map::Log],
            Self::Apply(Function::Abs, _) => vec![Map::Abs],
            Self::Apply(_, _) => vec![Map::Sigmoid],
            _ => Vec::new(),
        })
    }

    /// Reads every file that it names, so that building it later waits for none.
    pub(crate) fn load(&self, sources: &dyn Sources) -> Result<(), data::Error> {
        match self {
            Self::Data(query) => sources.column(query).map(drop),
            Self::Coordinate(several) => several.load(sources),
            _ => self.parts().iter().try_for_each(|part| part.load(sources)),
        }
    }

    /// The distribution or the data that it names.
    pub fn build(&self, sources: &dyn Sources, budget: &Budget) -> Result<Subject, Invalid> {
        if let Self::Task(task, parts) = self {
            return task.build(parts, sources, budget);
        }
        let parts = self.parts().iter().map(|part| part.build(sources, budget)).collect::<Result<Vec<_>, _>>()?;
        let mut subject = match (self, parts.first()) {
            (Self::Family(family, values), _) => Subject { member: Some(self.clone()), ..family.build(values)?.into() },
            (Self::List(weights) | Self::Table(_, weights), _) => table(&self.outcomes(), weights)?.into(),
            (Self::Mix(_, weights), _) => Dist::mix(
                &weights.iter().zip(&parts).map(|(weight, part)| (*weight, part.dist().clone())).collect::<Vec<_>>(),
            )?
            .into(),
            (Self::Density(formula, low, high), _) => Dist::density(formula, *low, *high)?.into(),
            (Self::Mass(formula, low, high), _) => Dist::mass(formula, *low, *high)?.into(),
            (Self::Observed(values), _) => {
                Subject::of_column(Column::from_numbers("observations", values.clone()).into(), None)?
            }
            (Self::Data(query), _) => Subject::of_column(sources.column(query)?, query.kind)?,
            (Self::Sample(_, count, seed), Some(inner)) => inner.sampled(*count as usize, *seed as u64, budget)?,
            (Self::Coordinate(several), _) => {
                let built = several.build(sources)?;
                Subject { notes: built.notes.clone(), ..built.one_variable()?.build(sources, budget)? }
            }
            (Self::Ranks(_), Some(inner)) => ranks(inner)?,
            (Self::Fit(family, _, count), Some(inner)) => inner.fitted(family, *count as usize, budget)?,
            (_, Some(inner)) => self.step(inner)?,
            (_, None) => return Err(Invalid::new("a part is missing")),
        };
        if let Self::List(weights) | Self::Table(_, weights) | Self::Mix(_, weights) = self {
            let total: f64 = weights.iter().sum();
            // Thirds and tenths that were meant to sum to 1 miss it by a rounding each.
            let missed = misses_one(total, weights.len());
            let digits = if (total - 1.0).abs() < 1e-10 { 16 } else { 12 };
            subject
                .notes
                .extend(missed.then(|| format!("the weights sum to {} and were normalised", brief(total, digits))));
        }
        Ok(subject.built_on(parts))
    }

    /// A change of variable, a truncation or a rounding. Done to data, it gives data.
    fn step(&self, inner: &Subject) -> Result<Subject, Invalid> {
        let dist = match self {
            Self::Truncate(_, low, high) => inner.dist().truncated(*low, *high)?,
            Self::Round(_) => inner.dist().rounded()?,
            _ => self.maps(inner.dist())?.into_iter().try_fold(inner.dist().clone(), |dist, map| dist.mapped(map))?,
        };
        let Some((data, (values, counts))) = inner.data.as_ref().and_then(|data| Some((data, data.numbers()?))) else {
            return Ok(dist.into());
        };
        let maps = self.maps(inner.dist())?;
        let image = |x: f64| match self {
            Self::Truncate(_, low, high) => (low..=high).contains(&&x).then_some(x),
            Self::Round(_) => Some(Map::nearest_whole(x)),
            _ => Some(maps.iter().fold(x, |x, map| map.of_number(x))),
        };
        let atoms =
            Atoms::new(values.iter().zip(counts).filter_map(|(&x, &count)| Some((image(x)?, Wide::new(count)))));
        let (values, counts) = atoms.entries().map(|(x, count)| (x, count.get())).unzip();
        let kind = if matches!(self, Self::Round(_)) { Kind::Discrete } else { data.kind };
        Subject::observed(Data { kind, ..data.replaced(Values::Numbers { values, counts }) })
    }
}

fn table(outcomes: &[Outcome], weights: &[f64]) -> Result<Dist, Invalid> {
    match Outcome::numbers(outcomes) {
        Some(numbers) => Dist::table(numbers.into_iter().zip(weights.iter().copied())),
        None => Dist::labelled(outcomes.iter().map(Outcome::name).zip(weights.iter().copied())),
    }
}

fn ranks(inner: &Subject) -> Result<Subject, Invalid> {
    let masses = || Some(inner.dist().discrete()?.list(MOST_OUTCOMES)?.entries().map(|(_, mass)| mass.get()).collect());
    let mut counts: Vec<f64> = inner
        .data
        .as_ref()
        .map(|data| data.column.values.counts().into())
        .or_else(masses)
        .ok_or(Invalid::new("ranks needs data or a finite table"))?;
    counts.sort_by(|a, b| b.total_cmp(a));
    let values: Vec<f64> = (1..=counts.len()).map(|rank| rank as f64).collect();
    match &inner.data {
        Some(data) => Subject::observed(Data {
            kind: Kind::Discrete,
            forced: true,
            ..data.replaced(Values::Numbers { values, counts })
        }),
        None => Ok(Dist::table(values.into_iter().zip(counts))?.into()),
    }
}
