//! What the MaxEnt screen shows.

use super::desk::{Context, Spread, Tile};
use super::plot::{Layer, Outline, Settings, View, empty};
use super::solved::{COSTS, MULTIPLIERS};
use super::{Comparing, Keyed, Measuring};
use crate::dist::{Dist, Invalid};
use crate::infer::maxent::{Solution, Space};
use crate::info::Options;
use crate::lang::{Claim, Solved, Spec, Subject, Task};
use crate::numeric::decimal::brief;
use crate::report::{Entry, Picture, Role, Row};

/// What the plot can show.
pub const VIEWS: [View; 3] = [View::Density, View::LogDensity, View::Cdf];

/// The state of the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The outcomes.
    pub space: Space,
    /// Each constraint, and whether it is switched on.
    pub claims: Vec<(Claim, bool)>,
    /// The distribution to stay nearest to.
    pub prior: Option<Spec>,
    /// The place of the view among [`VIEWS`].
    pub view: usize,
}

impl Case {
    /// The problem with the constraints that are switched on, or with all of them.
    pub fn spec(&self, with_all: bool) -> Spec {
        let claims = self.claims.iter().filter(|(_, is_on)| *is_on || with_all).map(|(claim, _)| claim.clone());
        Task::Maxent(self.space.clone(), claims.collect()).about(self.prior.clone())
    }

    fn active(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(|(_, is_on)| *is_on).map(|(claim, _)| claim)
    }

    /// The form of the solution, with its multipliers in place.
    fn formula(&self, solution: &Solution) -> String {
        let terms = self.active().zip(&solution.multipliers).filter(|(_, multiplier)| **multiplier != 0.0);
        let term = |((claim, multiplier), index): ((&Claim, &f64), usize)| {
            let sign = [["", "−"], [" + ", " − "]][index.min(1)][usize::from(*multiplier < 0.0)];
            format!("{sign}{}·{}", brief(multiplier.abs(), 3), claim.feature())
        };
        let exponent: String = terms.zip(0..).map(term).collect();
        let factors = [
            self.prior.as_ref().map(|_| "prior(x)".into()),
            (!exponent.is_empty()).then(|| format!("exp({exponent})")),
        ];
        let product =
            factors.into_iter().flatten().reduce(|left, right| format!("{left}·{right}")).unwrap_or("1".into());
        format!("p(x) ∝ {product}{}", if solution.is_on_boundary { ", where not ruled out" } else { "" })
    }

    /// Answers it. A problem with no solution is shown as that, so that the next key can mend it.
    pub fn spread(&self, context: Context, early: &mut dyn FnMut(&[Tile])) -> Result<Spread, Invalid> {
        let Context { request, sources, budget } = context;
        let (spec, prior) =
            (self.spec(false), self.prior.as_ref().map(|prior| prior.build(sources, budget)).transpose()?);
        let rows = |values: Vec<Vec<Entry>>| {
            let row = |(claim, values)| Row::new(format!("{claim:.4}"), values);
            let title = format!("What each constraint costs, in {}", request.unit.name());
            vec![Tile::Rows(title, self.active().zip(values).map(row).collect())]
        };
        let subject = match spec.build(sources, budget) {
            Ok(subject) => subject,
            Err(fault) => {
                let upper = vec![Tile::Picture(empty(
                    "No solution",
                    &format!("{fault}. u undoes the last change, and Space switches a constraint off."),
                ))];
                return Ok(Spread { upper, lower: rows(vec![Vec::new(); self.claims.len()]), ..Spread::default() });
            }
        };
        let Some(Solved::Maxent(problem, solution)) = subject.solved.as_deref() else { return Ok(Spread::default()) };
        let upper = vec![Tile::Picture(self.picture(&subject, prior.as_ref(), solution, context))];
        early(&upper);
        let columns = solution.multipliers().into_iter().zip(problem.costs(solution, budget));
        let lower =
            rows(columns.map(|(own, cost)| vec![Entry::new(&MULTIPLIERS, own), Entry::new(&COSTS, cost)]).collect());
        let options = Options::default();
        let keys = ["entropy", "perplexity", "mean", "variance"].map(String::from);
        let keys = &keys[..if subject.dist().labels.is_some() { 2 } else { 4 }];
        let mut measures = Measuring::new(&subject, subject.kind(), &options, budget).entries(Some(keys))?;
        if let Some(prior) = &prior {
            let mut kl = Comparing::new(&subject, prior, &options, budget).entries(Some(&["kl".into()]))?.remove(0);
            kl.about = &super::solved::FROM_PRIOR;
            measures.insert(1, kl);
        }
        Ok(Spread {
            name: "the solution",
            upper,
            lower,
            measures,
            results: vec![("the solution".into(), spec)],
            ..Spread::default()
        })
    }

    /// The solution, in front of what it would be with no constraint.
    fn picture(&self, subject: &Subject, prior: Option<&Subject>, solution: &Solution, context: Context) -> Picture {
        let unconstrained =
            || Task::Maxent(self.space.clone(), Vec::new()).about([]).build(context.sources, context.budget).ok();
        let (low, high) = self.space.range();
        let before = prior.cloned().or_else(|| (high - low).is_finite().then(unconstrained).flatten());
        let outlines = before.as_ref().map(|before| Outline::pair(subject, before));
        let alone = Outline::from(Dist::clone(subject.dist()));
        let layers: Vec<Layer> = match &outlines {
            Some([own, before]) => vec![
                (Role::Q, if prior.is_some() { "prior" } else { "no constraint" }, before),
                (Role::P, "solution", own),
            ],
            None => vec![(Role::P, "", &alone)],
        };
        let (view, plot) = (VIEWS[self.view], &context.request.plot);
        let figure = Settings { view, ..plot.clone() }.figure(&layers, context.request.unit);
        let title = match view {
            View::Density if prior.is_some() => "Nearest the prior".into(),
            View::Density => "Most entropy".into(),
            View::Cdf => "Cdf".into(),
            _ => format!("Log p, {}", context.request.unit.name()),
        };
        let is_flat = solution.multipliers.iter().all(|own| *own == 0.0) && prior.is_none();
        let known = solution.recognised.as_ref().map(|known| format!("This is {:.4}", Spec::of_placed(known)));
        let caption = known.or(is_flat.then(|| "This is uniform".into())).unwrap_or_default();
        Picture { card: vec![self.formula(solution)], ..Picture::of(title, figure, caption) }
    }
}
