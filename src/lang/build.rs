//! Turning a spec into the distribution or the data that it names.

use std::sync::Arc;

use super::spec::{Outcome, Spec};
use super::subject::{Data, Subject};
use crate::data::{self, Column, Dialect, Kind, Moments, Query, Sequence, Sources, Table, Values};
use crate::dist::family::Family;
use crate::dist::{Atoms, BLOCK, Dist, Invalid, MOST_OUTCOMES, Map};
use crate::infer;
use crate::numeric::decimal::{brief, grouped};
use crate::numeric::formula::Function;
use crate::numeric::{Budget, Wide};

/// The most draws that are held in memory. A distribution that is slow to draw from gets fewer.
pub const MOST_DRAWS: usize = 50_000_000;

/// [`Sources`] for expressions that name no file.
pub struct NoFiles;

impl NoFiles {
    fn refuse<T>(path: &str) -> Result<T, data::Error> {
        Err(data::Error::new("no files can be read here").in_file(path))
    }
}

impl Sources for NoFiles {
    fn column(&self, query: &Query) -> Result<Arc<Column>, data::Error> {
        Self::refuse(&query.path)
    }

    fn moments(&self, query: &Query) -> Result<Option<Moments>, data::Error> {
        Self::refuse(&query.path)
    }

    fn table(&self, path: &str, _: &Dialect) -> Result<Arc<Table>, data::Error> {
        Self::refuse(path)
    }

    fn sequence(&self, query: &Query) -> Result<Arc<Sequence>, data::Error> {
        Self::refuse(&query.path)
    }
}

impl From<data::Error> for Invalid {
    fn from(fault: data::Error) -> Self {
        Self::new(fault.to_string())
    }
}

impl Spec {
    /// The maps that this step puts its inner distribution through, if it is a change of variable.
    pub fn maps(&self, inner: &Dist) -> Result<Vec<Map>, Invalid> {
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
    pub fn load(&self, sources: &dyn Sources) -> Result<(), data::Error> {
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
            let missed = (total - 1.0).abs() > f64::EPSILON * weights.len() as f64;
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

impl Subject {
    /// With the notes and the doubts of the parts that it was built from.
    pub(super) fn built_on(mut self, parts: Vec<Self>) -> Self {
        for part in parts {
            self.doubt = if self.data.is_some() { 0.0 } else { self.doubt.max(part.doubt) };
            for note in part.notes {
                self.notes.extend(Some(note).filter(|note| !self.notes.contains(note)));
            }
        }
        self
    }

    /// A column as a subject, of the kind that is asked for or else of its own.
    pub fn of_column(column: Arc<Column>, kind: Option<Kind>) -> Result<Self, Invalid> {
        Self::observed(Data { kind: kind.unwrap_or_else(|| column.kind()), forced: kind.is_some(), column })
    }

    /// So many of a seed's draws, as data.
    pub fn sampled(&self, count: usize, seed: u64, budget: &Budget) -> Result<Self, Invalid> {
        let dist = self.dist();
        let most = MOST_DRAWS / if dist.draws_directly() { dist.cost().div_ceil(8) } else { (2 * dist.cost()).max(10) };
        if count > most {
            return Err(Invalid::parameter(
                "n",
                format!("is past the limit of {} draws of this distribution held in memory", grouped(most as u64)),
            ));
        }
        let mut draws = vec![0.0; count];
        for (index, chunk) in draws.chunks_mut(64 * BLOCK).enumerate().take_while(|_| !budget.is_cancelled()) {
            dist.fill(seed, 64 * index as u64, chunk);
        }
        if budget.is_cancelled() || draws.iter().any(|draw| !draw.is_finite()) {
            return Err(Invalid::new(if budget.is_cancelled() {
                "cancelled"
            } else {
                "a draw is past the range of a double"
            }));
        }
        let data = Data { column: Column::from_numbers("draws", draws).into(), kind: self.kind(), forced: false };
        Self::observed(match data.numbers().filter(|_| dist.labels.is_some()) {
            Some((values, counts)) => data.replaced(Values::Labels {
                labels: values.iter().map(|&x| dist.name_of(x)).collect(),
                counts: counts.into(),
            }),
            None => data,
        })
    }

    /// The likeliest member of a family, or mixture of so many members, for these data.
    pub fn fitted(&self, family: &'static Family, parts: usize, budget: &Budget) -> Result<Self, Invalid> {
        let found = infer::fit(family, self.sample()?, parts, budget)?;
        Ok(Self { member: Some(Spec::of_fit(&found)), ..found.dist()?.into() })
    }
}

fn table(outcomes: &[Outcome], weights: &[f64]) -> Result<Dist, Invalid> {
    let numbers = outcomes.iter().map(|outcome| if let Outcome::Number(x) = outcome { Some(*x) } else { None });
    match numbers.collect::<Option<Vec<f64>>>() {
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
