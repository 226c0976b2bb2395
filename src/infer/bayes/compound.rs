//! The distribution of an observation whose parameter is itself uncertain: ∫ p(x|θ)·belief(θ) dθ.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::Product;
use super::beyond::Beyond;
use super::likelihood::{Kernel, Likelihood, Unknown};
use crate::dist::{Curve, Dist, Interval, Invalid, Law, Rng, Sample};
use crate::numeric::quadrature::{Landmarks, Mesh, Panel, Tally, Term};
use crate::numeric::series::{End, Trend};
use crate::numeric::special::LN_SQRT_TAU;
use crate::numeric::{Budget, Memo, Point, Polynomial, Real, Series, Tails, Wide};

/// The share of error that one value of the density may have.
const TOLERANCE: f64 = 1e-11;

/// The logarithmic scale reaches this far on either side of 0, which is all the doubles.
const REACH: f64 = 700.0;
/// The places on that scale where a tail may be handed to [`Beyond`].
const EDGES: RangeInclusive<u16> = 250..=690;
/// The most trials of a binomial, each of whose masses is integrated.
const MOST_TRIALS: f64 = 10_000.0;
/// The largest size of a usual observation, which leaves its tails room among the doubles.
const LARGEST: f64 = 1e100;

struct Compound {
    likelihood: Likelihood,
    belief: Curve,
    /// The belief on a rule that resolves it, which also serves every x that is no great surprise.
    panels: Vec<Panel<(Point, Term)>>,
    /// The likelihood at a middling, a low and a high value of the unknown.
    examples: [Curve; 3],
    /// The log density on each unit of a logarithmic scale, since each value of it is an integral.
    memos: Vec<Memo>,
    /// The two ends of that scale.
    ends: [OnceLock<Option<Beyond>>; 2],
    /// The error of the belief where most of it is.
    noise: f64,
}

pub fn of(likelihood: &Likelihood, belief: &Dist) -> Result<Dist, Invalid> {
    let Some(curve) = belief.curve() else {
        let table = belief.discrete().and_then(|own| own.list(2000));
        let table =
            table.ok_or(Invalid::parameter("prior", "has too many outcomes for a predictive; truncate(…) it first"))?;
        let part =
            |(value, mass): (f64, Wide)| Ok((mass.get(), likelihood.partial.family.build(&likelihood.member(value))?));
        return Dist::mix(
            &table.entries().filter(|entry| entry.1.get() > 0.0).map(part).collect::<Result<Vec<_>, Invalid>>()?,
        );
    };
    let mut mesh = Mesh::new(&curve.track().spans(0), Budget::default(), |_, x| (x, curve.term(x)));
    let mass = mesh.integrate_within(1e-14, |(_, term)| *term);
    let panels = mass.panels().into_iter().map(|index| mesh.panel(index).clone()).collect();
    let mut nodes: Vec<(f64, f64)> = mass
        .panels()
        .into_iter()
        .flat_map(|index| &mesh.panel(index).nodes)
        .map(|node| (node.at.get(), node.share(node.sample.1)))
        .collect();
    nodes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (values, counts): (Vec<f64>, Vec<f64>) = nodes.into_iter().unzip();
    let example = |level: f64| likelihood.curve(Sample { values: &values, counts: &counts }.quantile(level));
    let examples = [example(0.5)?, example(0.02).or_else(|_| example(0.5))?, example(0.98).or_else(|_| example(0.5))?];
    if examples.iter().any(|example| example.quantile(Tails::from_below(0.75)).get().abs() > LARGEST) {
        return Err(Invalid::new("observations of over 1e100 are past the limit for a predictive by quadrature"));
    }
    let noise = curve.noise(Sample { values: &values, counts: &counts }.quantile(0.5).into());
    let grain = examples[0].track().grain;
    let memos = (0..2 * REACH as usize).map(|_| Memo::default()).collect();
    let law = Compound {
        likelihood: likelihood.clone(),
        belief: curve.clone(),
        panels,
        examples,
        memos,
        ends: Default::default(),
        noise,
    };
    match likelihood.known() {
        _ if likelihood.unknown != Unknown::Chance => {
            Ok(Dist { tabulated: true, ..Curve::new(Box::new(law), grain).into() })
        }
        n if n > MOST_TRIALS => {
            Err(Invalid::parameter("n", "is past the limit of 10,000 for a predictive whose prior is not a beta"))
        }
        n => Dist::table((0..=n as u32).map(f64::from).map(|x| (x, law.integrated(x.into()).exp().get()))),
    }
}

impl Compound {
    /// The log density at a place.
    fn integrated(&self, x: Point) -> Wide {
        if self.likelihood.unknown == Unknown::Mean && x.get().is_finite() {
            // What a double leaves out of x is kept, unless x is so far out that the kernel's landmark would miss it.
            let (spread, rest) = (self.likelihood.known(), x.minus(x.get()));
            let centre = Point::new(x.get(), if rest.abs() < spread.into() { rest } else { Wide::ZERO });
            return self.ln_mean(Kernel::Mean { centre, spread }) - (spread.ln() + LN_SQRT_TAU);
        }
        let kernel = self.kernel(x);
        let best = self.likelihood.curve(kernel.reference());
        best.map_or(Wide::NEG_INFINITY, |best| best.law().ln_density(x) + self.ln_mean(kernel))
    }

    /// The likelihood of one observation.
    fn kernel(&self, x: Point) -> Kernel {
        let mut kernel = self.likelihood.kernel(Sample { values: &[x.get()], counts: &[1.0] });
        if let (Unknown::Variance | Unknown::Deviation, Kernel::Rate { load, .. }) =
            (self.likelihood.unknown, &mut kernel)
        {
            // Beside the known mean, x as a double has lost the digits of its distance.
            *load = x.minus(self.likelihood.known()).squared().get() / 2.0;
        }
        kernel
    }

    /// A place on the scale where the density is smooth: the logarithm of the distance from its start, or its cusp.
    fn scaled(&self, x: Point) -> f64 {
        let distance = x.minus(self.origin());
        match (self.likelihood.unknown, distance / self.likelihood.known()) {
            (Unknown::Mean, steps) if steps.abs() < Wide::new(1e300) => steps.get().asinh(),
            (Unknown::Mean, steps) => (steps * 2.0).ln_abs().copysign(steps.get()),
            _ => distance.ln_abs(),
        }
    }

    /// The inverse of that.
    fn place(&self, scaled: f64) -> Point {
        let is_mean = self.likelihood.unknown == Unknown::Mean;
        Point::new(self.origin(), if is_mean { self.likelihood.known() * scaled.sinh() } else { scaled.exp() })
    }

    /// The continuation of the tail, if the likeliest parameter for this place is near or past the limit of doubles.
    fn beyond(&self, scaled: f64) -> Option<&Beyond> {
        (scaled.is_finite() && scaled.abs() > f64::from(*EDGES.start())).then_some(())?;
        let place = |distance: f64| self.place(distance.copysign(scaled));
        let is_within = |x: Point| {
            let kernel = self.kernel(x);
            !matches!(kernel, Kernel::Rate { load: 0.0, .. }) && self.likelihood.curve(kernel.reference()).is_ok()
        };
        let continued = || {
            let edge = EDGES.rev().step_by(10).map(f64::from).find(|&edge| is_within(place(edge)))?;
            Beyond::new(edge, |distance| self.integrated(place(distance)).get())
        };
        self.ends[usize::from(scaled > 0.0)].get_or_init(continued).as_ref().filter(|own| scaled.abs() > own.edge)
    }

    /// The place that the logarithmic scale counts from.
    fn origin(&self) -> f64 {
        match self.likelihood.unknown {
            Unknown::Mean => self.examples[0].centre(),
            Unknown::Variance | Unknown::Deviation => self.likelihood.known(),
            Unknown::Rate => 0.0,
            _ => -1.0,
        }
    }

    /// The logarithm of the belief's mean of a kernel.
    fn ln_mean(&self, kernel: Kernel) -> Wide {
        let weighed = |&(x, term): &(Point, Term)| {
            let (ln, noise) = kernel.ln(x);
            Term::exp(term.ln_scale + ln.get(), term.noise + noise)
        };
        let mut scratch = Vec::new();
        let tallies: Vec<Tally> = self.panels.iter().map(|panel| panel.tally(weighed, &mut scratch)).collect();
        let [value, error] = [|tally: &Tally| tally.value, |tally: &Tally| tally.error]
            .map(|part| tallies.iter().map(part).sum::<Wide>());
        if error < value * (TOLERANCE + self.noise) {
            return value.ln();
        }
        let product = Curve::new(Box::new(Product(self.belief.clone(), kernel)), self.belief.track().grain);
        product.integrate(&product.track().spans(0)).ln()
    }

    /// The belief's log density towards an end, as a series in the distance t, or `None` if it stops short of there.
    fn belief_towards(&self, at: f64) -> Option<Series> {
        self.belief.growth(&End { at, from_above: at <= 0.0 }.path())
    }

    /// The tail where the likelihood is u^k·exp(−u·y), u being θ^power, by Laplace's method.
    fn scale_tail(&self, y: Series, k: f64, power: f64) -> Series {
        // The belief's density in log u, which is that in log θ, at u = 1/y.
        let in_logs = |y: &Series| {
            let value = y.clone().powf(-1.0 / power);
            Some(self.belief.growth(&value)? + value.ln())
        };
        let (rises, track) = (y.trend() == Trend::Rising, self.belief.track());
        let leading = in_logs(&Series::variable().powf(if rises { 1.0 } else { -1.0 })).map(|growth| growth.leading());
        let followed = || in_logs(&y).unwrap_or_else(Series::unknown) - y.clone().ln() * k;
        match (leading, rises) {
            (None, true) if self.likelihood.unknown == Unknown::Patience => (y * (-track.low).ln_1p()).roughly(),
            (None, true) => (y * -(if power > 0.0 { track.low } else { track.high }).powf(power)).roughly(),
            (Some(Some((_, [0.0, ..=1.0]))), true) => followed(),
            (Some(Some((_, [0.0, _]))), true) => followed().roughly(),
            (Some(Some((c, [a, 0.0]))), true) => {
                (y.powf(a / (a + 1.0)) * -((1.0 + 1.0 / a) * (-c * a).powf(1.0 / (a + 1.0)))).roughly()
            }
            (Some(Some((_, [0.0, 1.0]))), false) => match followed() {
                border if border.trend() == Trend::Bounded => (-y.ln()).ln(),
                heavy => heavy.larger(Series::default()),
            },
            (None | Some(Some(_)), false) => Series::default(),
            _ => Series::unknown(),
        }
    }

    /// The tail where θ has to follow x out, unless the belief falls faster than the likelihood would.
    fn following_tail(&self, x: &Series, end: End) -> Series {
        let (is_count, known) = (self.likelihood.unknown == Unknown::Intensity, self.likelihood.known());
        let own = if is_count { -x.clone() * x.clone().ln() } else { x.clone().squared() * (-0.5 / known / known) };
        let (order, followed) =
            (if is_count { 1.0 } else { 2.0 }, || self.belief.growth(x).unwrap_or_else(Series::unknown));
        match self.belief_towards(end.at).map(|growth| growth.leading()) {
            None => own.roughly(),
            Some(Some((_, [0.0, ..=1.0]))) => followed(),
            Some(Some((_, [a, _]))) if a < order => followed().roughly(),
            Some(Some((_, [a, _]))) if a > order => (own * if is_count { 1.0 - 1.0 / a } else { 1.0 }).roughly(),
            Some(Some((c, [_, 0.0]))) if is_count => (x.clone() * -(-c).ln_1p()).roughly(),
            Some(Some((c, [_, 0.0]))) => (x.clone().squared() * (c / (1.0 - 2.0 * c * known * known))).roughly(),
            _ => Series::unknown(),
        }
    }
}

impl Law for Compound {
    fn support(&self) -> Vec<Interval> {
        self.likelihood.curve(0.5).map(|example| example.support().into()).unwrap_or_default()
    }

    fn landmarks(&self) -> Landmarks {
        let mut marks = self.examples[0].track().landmarks.clone();
        marks.hints.extend(self.examples[1..].iter().flat_map(|example| &example.track().landmarks.hints));
        match self.likelihood.unknown {
            Unknown::Variance | Unknown::Deviation => marks.sharp(self.likelihood.known()),
            // Where the belief has bumps of its own, so has this.
            Unknown::Mean | Unknown::Intensity => {
                let width = marks.anchors.iter().map(|anchor| anchor.width).fold(0.0, f64::max);
                let centres = self.belief.track().landmarks.anchors.iter().filter(|anchor| anchor.at.is_finite());
                centres.fold(marks, |marks, anchor| marks.and(&Landmarks::bump(anchor.at, anchor.width.hypot(width))))
            }
            _ => marks,
        }
    }

    fn ln_density(&self, x: Point) -> Wide {
        let scaled = self.scaled(x);
        if let Some(beyond) = self.beyond(scaled) {
            return beyond.at(scaled.abs());
        }
        let Some(memo) = (scaled.abs() < REACH).then(|| &self.memos[(scaled.floor() + REACH) as usize]) else {
            return self.integrated(x);
        };
        let place = |share: f64| self.place(scaled.floor() + share);
        let suits = |fit: &Polynomial| fit.error() <= TOLERANCE * (1.0 + fit.least_size()) + self.noise;
        let fitted = memo.at(scaled - scaled.floor(), |share| self.integrated(place(share)).get(), suits, 5e-6);
        fitted.map_or_else(|| self.integrated(x), Wide::new)
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let (end, known, x) = (path.end()?, self.likelihood.known(), path.clone());
        let spread = |power: f64| self.scale_tail((path.clone() - known).squared() / 2.0, 0.5, power);
        Some(match self.likelihood.unknown {
            Unknown::Mean | Unknown::Intensity if end.at.is_infinite() => self.following_tail(path, end),
            Unknown::Patience | Unknown::Rate
                if end.at.is_infinite() || end.at == 0.0 && !self.examples[0].is_stepped() =>
            {
                self.scale_tail(x.clone(), known, 1.0) + x.ln() * (known - 1.0)
            }
            Unknown::Variance if end.at.is_infinite() || end.at == known => spread(-1.0),
            Unknown::Deviation if end.at.is_infinite() || end.at == known => spread(-2.0),
            _ => Series::default(),
        })
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let value = self.belief.draw(rng).get();
        let member = self.likelihood.partial.family.build(&self.likelihood.member(value)).ok()?;
        Some(member.quantile(crate::dist::draw_level(rng)))
    }

    fn noise(&self, x: Point) -> f64 {
        let scaled = self.scaled(x);
        let drift = self.beyond(scaled).map_or(0.0, |beyond| beyond.error(scaled.abs()));
        drift.max(TOLERANCE * (2.0 + self.ln_density(x).get().abs().min(f64::MAX)) + 3.0 * self.noise)
    }

    fn cost(&self) -> usize {
        8
    }
}
