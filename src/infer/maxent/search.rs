//! Solving on the nodes of a rule, and refining the rule for that solution, until the two agree.
//!
//! A rule has a last node, so whether a solution can be normalised is left to its series at each end.

use super::dual::{LOOSEST, Nodes};
use super::tilt::Tilt;
use super::{Constraint, Fault, unsettled};
use crate::dist::{Invalid, Law, rounding_of};
use crate::numeric::decimal::brief;
use crate::numeric::quadrature::{Grain, Mesh, Term};
use crate::numeric::series::{End, Trend};
use crate::numeric::vector::dot;
use crate::numeric::{Budget, Point, Real, Wide};

/// How many times one problem may be solved on nodes, all its smaller problems included.
const MOST_ROUNDS: usize = 60;
/// The share by which a solution may miss a constraint, beyond its own rounding.
const TOLERANCE: f64 = 1e-12;
/// A term of the exponent that is smaller than this on average may be nothing but the error of the rule.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Clone)]
pub struct Site {
    pub ln_prior: f64,
    pub gaps: Vec<f64>,
}

/// A solution on some panels.
#[derive(Clone)]
pub struct State {
    pub factors: Vec<f64>,
    pub panels: Vec<usize>,
    /// The true mean of each gap, and its mean size.
    pub means: Vec<(f64, f64)>,
    /// The true means less those of the rule with positive weights.
    pub defects: Vec<f64>,
    pub ln_total: f64,
    pub doubt: f64,
}

pub struct Search<'a> {
    pub constraints: &'a [&'a Constraint],
    /// The law with no terms yet.
    pub plain: Tilt,
    pub ends: Vec<End>,
    pub mesh: Mesh<'a, Site>,
    pub rounds: usize,
    pub budget: &'a Budget,
}

fn unattained(end: End) -> Fault {
    let place = brief(end.at, 6);
    Invalid::new(format!(
        "there is no maximum: ever less mass, ever nearer to x = {place}, meets the constraints at ever less cost"
    ))
    .into()
}

fn unbounded(end: End) -> Fault {
    let (place, help) = (brief(end.at, 6), "add a constraint that holds it back, or narrow the range");
    Fault::Unbounded(Invalid::new(format!(
        "there is no maximum: the entropy grows without bound as mass spreads towards x = {place}; {help}"
    )))
}

pub fn term(site: &Site, factors: &[f64]) -> Term {
    let parts = site.gaps.iter().zip(factors).filter(|(_, factor)| **factor != 0.0).map(|(gap, factor)| gap * factor);
    let (sum, size) =
        parts.fold((site.ln_prior, site.ln_prior.abs()), |(sum, size), part| (sum + part, size + part.abs()));
    Term::exp(sum, rounding_of(size.into()))
}

impl Search<'_> {
    pub fn law(&self, factors: &[f64]) -> Tilt {
        let terms = factors.iter().zip(self.constraints).filter(|(factor, _)| **factor != 0.0);
        Tilt { terms: terms.map(|(factor, own)| (*factor, (*own).clone())).collect(), ..self.plain.clone() }
    }

    /// The nodes of some panels at which the prior has mass, each with its panel and its place.
    pub fn nodes(&self, panels: &[usize]) -> Result<(Vec<(usize, Point)>, Nodes), Invalid> {
        let (mut places, mut nodes) =
            (Vec::new(), Nodes { gaps: vec![Vec::new(); self.constraints.len()], ..Nodes::default() });
        for &panel in panels {
            for (node, ln_weight) in
                self.mesh.panel(panel).positive_rule().filter(|(node, _)| node.sample.ln_prior.is_finite())
            {
                if let Some(row) = node.sample.gaps.iter().position(|gap| gap.is_nan()) {
                    return Err(self.constraints[row].valueless(node.at));
                }
                places.push((panel, node.at));
                nodes.ln_weights.push(ln_weight + node.sample.ln_prior);
                nodes.gaps.iter_mut().zip(&node.sample.gaps).for_each(|(gaps, gap)| gaps.push(*gap));
            }
        }
        Ok((places, nodes))
    }

    /// Solves with only the constraints in `rows`.
    ///
    /// A solution on the edge of what can be normalised, such as a normal with its third moment given too, is that of
    /// a smaller problem which happens to meet the rest. So a term that runs away, or is next to nothing, is tried without.
    pub fn settle(&mut self, rows: &[usize], start: State) -> Result<State, Fault> {
        let active: Vec<&Constraint> = rows.iter().map(|&row| self.constraints[row]).collect();
        let (mut state, mut tried, mut is_bounded) = (start.clone(), Vec::new(), false);
        while self.rounds < MOST_ROUNDS && !self.budget.is_cancelled() {
            self.rounds += 1;
            let all = self.nodes(&state.panels)?.1;
            let corrected = |&row: &usize| all.gaps[row].iter().map(|gap| gap + state.defects[row]).collect();
            let nodes = Nodes { gaps: rows.iter().map(corrected).collect(), ln_weights: all.ln_weights };
            let summit = nodes.ascend(&active, rows.iter().map(|&row| state.factors[row]).collect(), self.budget);
            state.factors.fill(0.0);
            rows.iter().zip(&summit.factors).for_each(|(&row, factor)| state.factors[row] = *factor);
            let runaway = self.runaway(&state.factors)?;
            let is_slight = |place: &usize| {
                summit.factors[*place] != 0.0 && summit.factors[*place].abs() * summit.sizes[*place] < NEGLIGIBLE
            };
            let slight =
                (0..rows.len()).rev().filter(is_slight).map(|place| rows[place]).find(|row| !tried.contains(row));
            if let Some(suspect) = runaway.and_then(|(_, row)| row).or(slight).filter(|row| !tried.contains(row)) {
                tried.push(suspect);
                match self
                    .settle(&rows.iter().copied().filter(|&row| row != suspect).collect::<Vec<_>>(), start.clone())
                {
                    Ok(fewer) if self.meets(&fewer, &[suspect], 100.0) => return Ok(fewer),
                    Ok(fewer) if let Some(end) = self.escape(&fewer, suspect, rows) => return Err(unattained(end)),
                    Ok(fewer) if runaway.is_some() => {
                        (state, is_bounded) = (fewer, true);
                        continue;
                    }
                    Err(Fault::Unbounded(_)) => {}
                    _ => is_bounded = true,
                }
            }
            if let Some((end, _)) = runaway {
                (summit.miss <= LOOSEST).then_some(()).ok_or_else(unsettled)?;
                return Err(if is_bounded { unattained(end) } else { unbounded(end) });
            }
            if summit.miss > LOOSEST && self.rounds > 6 {
                break;
            }
            state.doubt = summit.doubt(&active);
            if self.refine(&mut state, &summit.sizes, rows)? && summit.miss <= LOOSEST && self.meets(&state, rows, 1.0)
            {
                let misses = rows.iter().map(|&row| self.shortfall(&state, row));
                return Ok(State { doubt: state.doubt + misses.fold(0.0, f64::max) * 4.0, ..state });
            }
        }
        Err(unsettled().into())
    }

    /// An end at which a vanishing mass makes up what a smaller problem lacks of one constraint, and costs the others
    /// nothing. The entropy of that problem is then approached, and never reached.
    fn escape(&self, fewer: &State, suspect: usize, rows: &[usize]) -> Option<End> {
        self.ends.iter().copied().find(|end| {
            let far = end.approach(300.0);
            let own = self.constraints[suspect].gap(far);
            let others = rows.iter().filter(|&&row| row != suspect).map(|&row| self.constraints[row].gap(far));
            let mut rest = others.chain([Wide::ONE]).chain(self.plain.prior.iter().map(|prior| prior.ln_density(far)));
            (own * fewer.means[suspect].0).is_negative() && rest.all(|other| other.abs() * 1e20 < own.abs())
        })
    }

    fn shortfall(&self, state: &State, row: usize) -> f64 {
        self.constraints[row].shortfall(state.means[row].0, state.means[row].1, state.factors[row])
    }

    fn meets(&self, state: &State, rows: &[usize], leeway: f64) -> bool {
        rows.iter().all(|&row| self.shortfall(state, row) <= leeway * (TOLERANCE + state.doubt))
    }

    /// An end at which these factors give no finite total, and the constraint that counts for most there.
    fn runaway(&self, factors: &[f64]) -> Result<Option<(End, Option<usize>)>, Invalid> {
        let law = self.law(factors);
        for end in &self.ends {
            match law.growth(&end.path()).map_or(Some(true), |growth| end.converges(growth)) {
                Some(true) => {}
                Some(false) => {
                    let size = |row: usize| (self.constraints[row].gap(end.approach(300.0)) * factors[row]).abs();
                    let rows = (0..factors.len()).filter(|&row| factors[row] != 0.0 && size(row) > Wide::new(1e-3));
                    return Ok(Some((*end, rows.max_by(|&a, &b| size(a).total_cmp(&size(b))))));
                }
                None => {
                    return Err(Invalid::new(format!(
                        "cannot tell how the constraints behave towards x = {}",
                        brief(end.at, 6)
                    )));
                }
            }
        }
        Ok(None)
    }

    /// The mean of a gap where that is not finite: ±∞, or NaN if it has no limit.
    fn endless_mean(&self, law: &Tilt, row: usize) -> Option<f64> {
        let side = |end: &End| {
            let gap = self.constraints[row].growth(&end.path());
            let is_finite =
                gap.trend() == Trend::Bounded || end.converges(law.growth(&end.path())? + gap.ln_size()) == Some(true);
            (!is_finite).then(|| gap.limit().map_or(f64::NAN, Wide::get))
        };
        self.ends.iter().filter_map(side).reduce(|sum, side| sum + side)
    }

    /// Refines the rule for a state, and measures the state on it. False if the rule did not converge.
    fn refine(&mut self, state: &mut State, sizes: &[f64], rows: &[usize]) -> Result<bool, Invalid> {
        let (law, factors) = (self.law(&state.factors), state.factors.clone());
        let endless: Vec<Option<f64>> = (0..factors.len()).map(|row| self.endless_mean(&law, row)).collect();
        let scale = |row: usize| {
            let size = rows
                .iter()
                .position(|own| *own == row)
                .map_or(1.0 + self.constraints[row].target.abs(), |place| sizes[place]);
            if endless[row].is_some() || size == 0.0 { 0.0 } else { 1.0 / size }
        };
        let scales: Vec<f64> = (0..factors.len()).map(scale).collect();
        let integral = self.mesh.integrate_within(1e-12, |site| {
            let spread =
                site.gaps.iter().zip(&scales).fold(1.0, |sum, (gap, scale)| sum + (gap * scale).powi(2).min(1e300));
            term(site, &factors).times(spread.sqrt().into(), Wide::ZERO)
        });
        state.panels = integral.panels();
        let sum = |of: &dyn Fn(&Site) -> Wide| {
            let tallies = state.panels.iter().map(|&panel| {
                self.mesh.panel(panel).tally(|site| term(site, &factors).times(of(site), Wide::ZERO), &mut Vec::new())
            });
            tallies.fold((Wide::ZERO, Wide::ZERO), |(value, size), tally| (value + tally.value, size + tally.size))
        };
        let total = sum(&|_| Wide::ONE).0;
        let mean = |row: usize| {
            endless[row].map(|mean| (mean, 1.0)).unwrap_or_else(|| {
                let (value, size) = sum(&|site| site.gaps[row].into());
                ((value / total).get(), (size / total).get())
            })
        };
        (state.means, state.ln_total) = ((0..factors.len()).map(mean).collect(), total.ln_abs());
        if state
            .panels
            .iter()
            .any(|&panel| self.mesh.panel(panel).span.is_some_and(|span| span.grain != Grain::Continuous))
        {
            let nodes = self.nodes(&state.panels)?.1;
            let masses: Vec<f64> = nodes.tilted(factors).ln_masses.iter().map(|ln| ln.exp()).collect();
            let defect =
                |row: usize| Some(state.means[row].0 - dot(&nodes.gaps[row], &masses)).filter(|own| own.is_finite());
            state.defects = (0..endless.len()).map(|row| defect(row).unwrap_or(0.0)).collect();
        }
        Ok(integral.converged())
    }
}
