//! The distribution of an observation whose parameter is itself uncertain: ∫ p(x|θ)·belief(θ) dθ.

use super::Product;
use super::likelihood::{Kernel, Likelihood, Unknown};
use crate::dist::{Curve, Dist, Interval, Invalid, Law, Rng, Sample};
use crate::numeric::quadrature::{Landmarks, Mesh, Panel, Tally, Term};
use crate::numeric::series::{End, Trend};
use crate::numeric::{Budget, Memo, Point, Polynomial, Real, Series, Wide};

/// The share of error that one value of the density may have.
const TOLERANCE: f64 = 1e-11;

/// The logarithmic scale reaches this far on either side of 0, which is all the doubles.
const REACH: f64 = 700.0;
/// The most trials of a binomial, each of whose masses is integrated.
const MOST_TRIALS: f64 = 10_000.0;

struct Compound {
    likelihood: Likelihood,
    belief: Curve,
    /// The belief on a rule that resolves it, which also serves every x that is no great surprise.
    panels: Vec<Panel<(Point, Term)>>,
    /// The likelihood at a middling, a low and a high value of the unknown.
    examples: [Curve; 3],
    /// The log density on each unit of a logarithmic scale, since each value of it is an integral.
    memos: Vec<Memo>,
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
    let noise = curve.noise(Sample { values: &values, counts: &counts }.quantile(0.5).into());
    let grain = examples[0].track().grain;
    let memos = (0..2 * REACH as usize).map(|_| Memo::default()).collect();
    let law = Compound { likelihood: likelihood.clone(), belief: curve.clone(), panels, examples, memos, noise };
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
        let kernel = self.likelihood.kernel(Sample { values: &[x.get()], counts: &[1.0] });
        let best = self.likelihood.curve(kernel.reference());
        best.map_or(Wide::NEG_INFINITY, |best| best.law().ln_density(x) + self.ln_mean(kernel))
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
        if error < value * TOLERANCE {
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
        // The density is smooth in the logarithm of the distance from where it starts, or from its cusp.
        let (origin, is_mean) = (self.origin(), self.likelihood.unknown == Unknown::Mean);
        let unit = if is_mean { self.likelihood.known() } else { 1.0 };
        let distance = (x.minus(origin) / unit).get();
        let scaled = if is_mean { distance.asinh() } else { distance.abs().ln() };
        let Some(memo) = (scaled.abs() < REACH).then(|| &self.memos[(scaled.floor() + REACH) as usize]) else {
            return self.integrated(x);
        };
        let place = |share: f64| {
            Point::new(
                origin,
                unit * if is_mean { (scaled.floor() + share).sinh() } else { (scaled.floor() + share).exp() },
            )
        };
        let suits = |fit: &Polynomial| fit.error() <= TOLERANCE * (1.0 + fit.least_size());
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
        TOLERANCE * (2.0 + self.ln_density(x).get().abs().min(f64::MAX)) + self.noise
    }

    fn cost(&self) -> usize {
        8
    }
}
