//! The measures of one distribution, or of one column of data.

use super::describe;
use super::keys::{CORRECTED, COUNT, DISTINCT, MISSING, PARAMETERS, PERCENTILES, PROBABILITIES};
use super::{Keyed, solved};
use crate::data::Kind;
use crate::dist::{Invalid, MOST_OUTCOMES};
use crate::infer::{corrected_entropy, differential_entropy};
use crate::info::{About, OF_ONE, Options, Solo};
use crate::lang::{Data, Spec, Subject};
use crate::numeric::decimal::shortest;
use crate::numeric::{Budget, Estimate, Method, Real, Tails};
use crate::report::{Entry, Grid, Report};

const LEVELS: [f64; 9] = [1.0, 5.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9];
/// The keys that read a density or a mass, which draws from a density do not have.
const NEED_MASSES: [&str; 6] = ["renyi_entropy", "min_entropy", "varentropy", "huffman_length", "density", "surprisal"];
/// The keys that need numbers.
const NEED_NUMBERS: [&str; 5] = ["mean", "variance", "median", "skewness", "excess_kurtosis"];

/// One subject being measured.
pub struct Measuring<'a> {
    subject: &'a Subject,
    kind: Kind,
    options: &'a Options,
    budget: &'a Budget,
    solo: Option<Solo>,
}

impl<'a> Measuring<'a> {
    /// Prepares to measure a subject, taken to be of this kind if it is data.
    pub fn new(subject: &'a Subject, kind: Kind, options: &'a Options, budget: &'a Budget) -> Self {
        Self { subject, kind, options, budget, solo: None }
    }

    /// The report of the keys with these names, or of the usual ones.
    pub fn report(&mut self, spec: &Spec, only: Option<&[String]>) -> Result<Report, Invalid> {
        let facts = vec![("p", spec.to_string()), ("kind", self.kind.to_string())];
        Ok(Report { facts, values: self.entries(only)?, notes: self.subject.notes.clone(), ..Report::default() })
    }

    fn measured(&mut self, key: &str) -> Option<Estimate> {
        let solo = self.solo.get_or_insert_with(|| Solo::new(self.subject.dist(), self.budget));
        (OF_ONE.iter().find(|measure| measure.about.key == key)?.compute)(solo, self.options)
    }

    fn of_data(&mut self, data: &Data, key: &str) -> Option<Estimate> {
        let sample = self.subject.sample().ok();
        Some(match key {
            "n" => Estimate::exact(data.column.count()),
            "missing" => Estimate::exact(data.column.missing),
            "distinct" => Estimate::exact(data.column.distinct() as f64),
            "median" if let Some(sample) = sample => Estimate::exact(describe::quantiles(sample, [0.5])[0]),
            _ if let Some(moment) = sample.and_then(|sample| describe::moment(sample, key)) => moment,
            "entropy_corrected" if self.kind == Kind::Discrete => corrected_entropy(data.column.values.counts()),
            _ if self.kind == Kind::Discrete => return self.measured(key),
            "entropy" | "entropy_corrected" => differential_entropy(sample?),
            "perplexity" => self.of_data(data, "entropy")?.map(Real::exp),
            _ if NEED_MASSES.contains(&key) => {
                self.options.at.or((key != "density" && key != "surprisal").then_some(0.0))?;
                Estimate::undefined(
                    "continuous data have no density of their own; fit(…) a family, or read them `as: discrete`",
                )
            }
            _ => return self.measured(key),
        })
    }

    fn named(&self, about: &'static About) -> Result<Entry, &'static str> {
        let dist = || self.subject.dist();
        let (values, method) = if about == &PARAMETERS {
            let knobs = self.subject.member.as_ref().ok_or("it is not a member of a named family")?.knobs();
            (knobs.into_iter().map(|knob| (knob.path, knob.value)).collect(), Method::Exact)
        } else if about == &PROBABILITIES {
            let listed = dist().discrete().and_then(|own| own.list(MOST_OUTCOMES.max(own.atoms.outcomes().len())));
            (
                listed
                    .ok_or("it is not a finite table")?
                    .entries()
                    .map(|(x, mass)| (dist().name_of(x), mass.get()))
                    .collect(),
                Method::Exact,
            )
        } else if let Ok(sample) = self.subject.sample() {
            (
                LEVELS
                    .map(shortest)
                    .into_iter()
                    .zip(describe::quantiles(sample, LEVELS.map(|level| level / 100.0)))
                    .collect(),
                Method::Exact,
            )
        } else {
            dist().labels.is_none().then_some(()).ok_or("labels have no order")?;
            let is_sound = Solo::new(dist(), self.budget).quantile(0.5).parts().is_some();
            is_sound.then_some(()).ok_or("its cdf could not be found")?;
            let at = |level: f64| (shortest(level), dist().quantile(Tails::from_below(level / 100.0)).get());
            (LEVELS.map(at).into(), if dist().curve().is_some() { Method::Numeric } else { Method::Exact })
        };
        if self.subject.doubt == 0.0 {
            return Ok(Entry::named(about, values, method));
        }
        let error = 4.0 * self.subject.doubt * values.iter().fold(0.0, |most: f64, own| most.max(own.1.abs()));
        Ok(Entry::grid(about, Grid { rows: vec![(None, values)], is_keyed: true, error }))
    }
}

impl Keyed for Measuring<'_> {
    fn all(&self) -> Vec<&'static About> {
        let of_data = [&COUNT, &MISSING, &DISTINCT];
        let measures = OF_ONE.iter().flat_map(|measure| {
            [&measure.about].into_iter().chain((measure.about.key == "entropy").then_some(&CORRECTED))
        });
        of_data
            .into_iter()
            .chain(measures)
            .chain([&PERCENTILES, &PARAMETERS, &PROBABILITIES])
            .chain(solved::ALL.iter().copied())
            .collect()
    }

    fn usual(&self) -> Vec<&'static About> {
        let (data, continuous) = (self.subject.data.as_ref(), self.kind == Kind::Continuous);
        let labelled = self.subject.has_labels();
        let finite = !continuous
            && (data.is_some()
                || self
                    .subject
                    .dist()
                    .discrete()
                    .is_some_and(|own| own.list(1000).is_some() || own.strands.is_empty()));
        let wanted = |about: &&'static About| match about.key {
            _ if solved::ALL.contains(about) => solved::usual(self.subject).contains(about),
            "n" | "missing" | "distinct" => data.is_some(),
            "entropy_corrected" => data.is_some() && !continuous,
            "percentiles" => data.is_some() && !labelled,
            "parameters" => self.subject.member.is_some(),
            "density" | "surprisal" | "cdf" | "sf" if self.options.at.is_none() => false,
            "quantile" => self.options.quantile.is_some(),
            "probabilities" | "huffman_length" => finite,
            key if NEED_NUMBERS.contains(&key) => !labelled,
            key => !(NEED_MASSES.contains(&key) && continuous && data.is_some()),
        };
        self.all().into_iter().filter(wanted).collect()
    }

    fn entry(&mut self, about: &'static About) -> Option<Entry> {
        if [&PARAMETERS, &PROBABILITIES, &PERCENTILES].contains(&about) {
            return Some(self.named(about).unwrap_or_else(|reason| Entry::new(about, Estimate::undefined(reason))));
        }
        if solved::ALL.contains(&about) {
            return Some(solved::entry(self.subject, about, self.budget));
        }
        let estimate = match &self.subject.data {
            Some(data) => self.of_data(data, about.key)?,
            None if [&COUNT, &MISSING, &DISTINCT, &CORRECTED].contains(&about) => {
                Estimate::undefined("it is a distribution, not data")
            }
            None => self.measured(about.key)?,
        };
        let note = (about.key == "renyi_entropy").then(|| format!("order {}", shortest(self.options.order)));
        Some(Entry::new(about, solved::blurred(estimate, about, &[self.subject])).noted(note))
    }
}
