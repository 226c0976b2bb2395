//! A measure as a function of one parameter.

use super::keys::OPTIMUM;
use super::{Comparing, Keyed, Measuring, find_key};
use crate::data::Sources;
use crate::dist::Invalid;
use crate::dist::family::Domain;
use crate::info::{About, OF_A_PAIR, OF_ONE, Options};
use crate::lang::{Knob, Scale, Spec, Subject, suggest};
use crate::numeric::decimal::{brief, rounded};
use crate::numeric::{Budget, Estimate, Method, solve};
use crate::report::{Entry, Report, Row};

/// A measure: of P (side 0) or Q (side 1), or of the pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// Its key.
    pub about: &'static About,
    /// The distribution that it measures, or `None` for the pair.
    pub side: Option<usize>,
}

impl Target {
    /// The measure with this name: `kl`, `entropy`, or `q.entropy` for Q's, where there are so many distributions.
    pub fn named(name: &str, sides: usize) -> Result<Self, Invalid> {
        let (side, key) = name.strip_prefix("q.").map_or((0, name.strip_prefix("p.").unwrap_or(name)), |key| (1, key));
        let of_pair = || OF_A_PAIR.iter().map(|measure| &measure.about);
        let about = find_key(&OF_ONE.iter().map(|measure| &measure.about).chain(of_pair()).collect::<Vec<_>>(), key)?;
        let side = of_pair().all(|other| other != about).then_some(side);
        match side.unwrap_or(1) < sides {
            true => Ok(Self { about, side }),
            false => Err(Invalid::new(format!("{name} needs a second distribution"))),
        }
    }
}

/// A number that a measure depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Varied {
    /// A knob of P (side 0) or Q (side 1), by its place among that side's.
    Knob(usize, usize),
    /// The α of the α-divergence and Rényi's.
    Alpha,
    /// The order of Rényi's entropy.
    Order,
    /// The width of MMD's kernel.
    Bandwidth,
}

impl Varied {
    /// The settings, which belong to neither distribution.
    pub const SETTINGS: [Self; 3] = [Self::Alpha, Self::Order, Self::Bandwidth];

    /// The number with this name: `p.mean`, `q.2.sd`, `alpha`, or a parameter's bare name where only one has it.
    pub fn named(name: &str, specs: &[Spec]) -> Result<Self, Invalid> {
        let knobs = specs.iter().enumerate().flat_map(|(side, spec)| {
            spec.knobs()
                .into_iter()
                .enumerate()
                .map(move |(index, knob)| (Self::Knob(side, index), format!("{}.{}", ["p", "q"][side], knob.path)))
        });
        let settings =
            Self::SETTINGS.into_iter().filter_map(|own| Some((own, own.knob(specs, &Options::default(), 1.0)?.path)));
        let all: Vec<(Self, String)> = knobs.chain(settings).collect();
        let short: Vec<_> = all.iter().filter(|(_, path)| path.get(2..) == Some(name)).collect();
        let found = all.iter().find(|(_, path)| path == name).or((short.len() == 1).then(|| short[0]));
        found.map(|(varied, _)| *varied).ok_or_else(|| {
            let paths = || all.iter().map(|(_, path)| path.as_str());
            let listed = || format!("choose from {}", paths().take(24).collect::<Vec<_>>().join(", "));
            Invalid::new(format!(
                "there is no one parameter `{name}`; {}",
                suggest(name, paths()).filter(|_| short.is_empty()).unwrap_or_else(listed)
            ))
        })
    }

    /// Its knob. `default_bandwidth` stands in for a bandwidth that is not set.
    pub fn knob(self, specs: &[Spec], options: &Options, default_bandwidth: f64) -> Option<Knob> {
        Some(match self {
            Self::Knob(side, index) => {
                let knob = specs.get(side)?.knobs().into_iter().nth(index)?;
                Knob { path: format!("{}.{}", ["p", "q"][side], knob.path), ..knob }
            }
            Self::Alpha => Knob { name: "α".into(), ..Knob::new("alpha", options.alpha, Domain::Real, (-2.0, 3.0)) },
            Self::Order => Knob::new("order", options.order, Domain::NonNegative, (0.0, 10.0)),
            Self::Bandwidth => Knob {
                name: "MMD h".into(),
                ..Knob::new("bandwidth", options.bandwidth.unwrap_or(default_bandwidth), Domain::POSITIVE, (0.1, 10.0))
            },
        })
    }

    /// Sets it, if it is a setting.
    pub fn set(self, options: &mut Options, value: f64) {
        match self {
            Self::Alpha => options.alpha = value,
            Self::Order => options.order = value,
            Self::Bandwidth => options.bandwidth = Some(value),
            Self::Knob(..) => {}
        }
    }
}

/// P, perhaps Q, and the settings: all that a sweep holds still but for one number.
pub struct Setup<'a> {
    /// The specs of P and Q.
    pub specs: &'a [Spec],
    /// What they build to.
    pub subjects: &'a [Subject],
    /// The settings.
    pub options: &'a Options,
    /// The files that the specs read.
    pub sources: &'a dyn Sources,
    /// The limit on work.
    pub budget: &'a Budget,
}

/// A measure at a row of values of one number.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// The measure.
    pub target: Target,
    /// The number that was varied, at its present value.
    pub knob: Knob,
    /// The range that it was varied over.
    pub range: (f64, f64),
    /// Each value with the measure there, in nats.
    pub points: Vec<(f64, Estimate)>,
    /// Where a divergence is least, or a measure of one distribution greatest, and its value there.
    pub optimum: Option<(f64, Estimate)>,
}

impl Setup<'_> {
    /// The measure with one number set to a value.
    pub fn at(&self, target: Target, varied: Varied, value: f64) -> Estimate {
        let (mut options, mut subjects) = (self.options.clone(), self.subjects.to_vec());
        varied.set(&mut options, value);
        if let Varied::Knob(side, index) = varied {
            match self.specs[side].turned(index, value).build(self.sources, self.budget) {
                Ok(subject) => subjects[side] = subject,
                Err(fault) => return Estimate::Undefined(fault.message),
            }
        }
        let entry = match target.side {
            Some(side) => {
                Measuring::new(&subjects[side], subjects[side].kind(), &options, self.budget).entry(target.about)
            }
            None => Comparing::new(&subjects[0], &subjects[1], &options, self.budget).entry(target.about),
        };
        entry
            .and_then(|entry| entry.estimate(crate::info::Unit::Nats))
            .unwrap_or_else(|| Estimate::undefined("it needs an option that is not set"))
    }

    /// The measure at so many values across a range, or across the slider's.
    pub fn sweep(&self, target: Target, varied: Varied, range: Option<(f64, f64)>, steps: usize) -> Option<Sweep> {
        let mut knob = varied.knob(self.specs, self.options, 1.0)?;
        let range = range.unwrap_or_else(|| knob.range());
        if matches!(knob.scale, Scale::Log(bound) if range.0.min(range.1) <= bound) {
            knob.scale = Scale::Linear;
        }
        let mut values: Vec<f64> =
            (0..steps).map(|step| rounded(knob.at_share(range, step as f64 / (steps - 1).max(1) as f64), 12)).collect();
        values.dedup();
        let evaluate = |value: f64| match knob.domain.complaint(value) {
            Some(complaint) => Estimate::Undefined(format!("{} {complaint}", knob.name)),
            None => self.at(target, varied, value),
        };
        let points: Vec<_> = values
            .into_iter()
            .take_while(|_| !self.budget.is_cancelled())
            .map(|value| (value, evaluate(value)))
            .collect();
        let merit = |estimate: &Estimate| {
            estimate
                .parts()
                .map_or(f64::NEG_INFINITY, |(value, _)| if target.side.is_some() { value } else { -value }.get())
        };
        let best = (0..points.len()).max_by(|&a, &b| merit(&points[a].1).total_cmp(&merit(&points[b].1)));
        let varies = points.iter().any(|(_, estimate)| estimate != &points[0].1);
        let optimum = best.filter(|&index| varies && merit(&points[index].1).is_finite()).map(|index| {
            let (low, high) = (points[index.saturating_sub(1)].0, points[(index + 1).min(points.len() - 1)].0);
            let allowed = |value: f64| if knob.scale == Scale::Whole { value.round() } else { value };
            let (place, _) = solve::maximum(|value| merit(&evaluate(allowed(value))), low, high, 24);
            // The search fixes the place to about a hundred-thousandth of a step, and no more digits are claimed.
            let grain = crate::numeric::decimal::round_step((high - low).abs() * 1e-4);
            let place = allowed(rounded((place / grain).round() * grain, 12));
            Some((place, evaluate(place)))
                .filter(|(_, found)| merit(found) >= merit(&points[index].1))
                .unwrap_or_else(|| points[index].clone())
        });
        (!self.budget.is_cancelled()).then_some(Sweep { target, knob, range, points, optimum })
    }
}

impl Sweep {
    /// "least" or "greatest": what its optimum is.
    pub fn sense(&self) -> &'static str {
        if self.target.side.is_some() { "greatest" } else { "least" }
    }

    /// Its points as rows, with the optimum as the report's own values.
    pub fn report(&self, specs: &[Spec]) -> Report {
        let row = |(value, estimate): &(f64, Estimate)| Row {
            name: brief(*value, 12),
            notes: estimate.reason().map(String::from).into_iter().collect(),
            values: vec![Entry::new(self.target.about, estimate.clone())],
        };
        let optimum = self.optimum.iter().flat_map(|(place, estimate)| {
            let note = format!("the {} over this range", self.sense());
            [
                Entry::named(&OPTIMUM, vec![(self.knob.path.clone(), *place)], Method::Numeric),
                Entry::new(self.target.about, estimate.clone()).noted(note),
            ]
        });
        let facts = ["p", "q"]
            .into_iter()
            .zip(specs)
            .map(|(name, spec)| (name, spec.to_string()))
            .chain([("vary", self.knob.path.clone())]);
        Report {
            facts: facts.collect(),
            values: optimum.collect(),
            rows: self.points.iter().map(row).collect(),
            ..Report::default()
        }
    }
}
