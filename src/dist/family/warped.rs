//! The shape parameter of extreme-value theory: X = loc + scale·(exp(shape·Y) − 1)/shape, for a fixed law of Y.

use super::prelude::*;

/// The most that the rounding of the support's end may stretch the scale.
const MOST_DRIFT: f64 = 1e-6;
/// Past this shape a fit is closing in on its least value.
const HEAVIEST: f64 = 20.0;

/// The law of X, for a shape that is not 0.
pub struct Warped<S> {
    base: S,
    shape: f64,
    loc: f64,
    ln_scale: f64,
    /// Where 1 + shape·z is 0, if the support ends there.
    edge: Option<f64>,
    /// scale/shape, as the distance from the rounded edge, so that the density ends exactly where the support does.
    reach: Wide,
    /// By what share that differs from the true one.
    drift: f64,
    known: Known,
}

impl<S: Standard> Warped<S> {
    /// From the mean, variance, skewness and kurtosis at location 0 and scale 1, and the Y at which X's density peaks.
    pub fn law(base: S, [shape, loc, scale]: [f64; 3], moments: &[f64], peak: f64) -> Result<Box<dyn Law>, Invalid> {
        if shape == 0.0 {
            return Located::law(base, loc, scale);
        }
        let exact = Wide::new(scale) / shape;
        let edge = Some((-exact + loc).get()).filter(|edge| edge.is_finite() && (shape < 0.0 || S::LOW < 0.0));
        let reach = edge.map_or(exact, |edge| Wide::new(loc) - edge);
        let drift = ((reach - exact) / exact).abs().get() + f64::EPSILON;
        if drift > MOST_DRIFT {
            return Err(Invalid::parameter(
                "scale",
                "is too small beside loc and shape for a double to hold the support's end",
            ));
        }
        let own = base.known();
        let entropy =
            [own.entropy, own.moments[0].map(|mean| mean * shape)].map(|term| term.map_or(f64::NAN, Wide::get));
        let known = Known::new(&entropy, moments).frame((base.identity().0, shape), 0.0, 1.0).affine(scale, loc, true);
        let mut law = Self { base, shape, loc, ln_scale: scale.ln(), edge, reach, drift, known };
        law.known.mode = Some(law.place(peak.into()));
        Ok(Box::new(law))
    }

    /// The Y of a place.
    fn reduce(&self, x: Point) -> Wide {
        let step = x.minus(self.loc) / self.reach;
        match self.edge {
            Some(edge) if step < Wide::new(-0.5) => (x.minus(edge) / self.reach).abs().ln() / self.shape,
            _ => step.ln_1p() / self.shape,
        }
    }

    fn place(&self, y: Wide) -> Point {
        match self.edge {
            Some(edge) if y * self.shape < Wide::new(-0.7) => Point::new(edge, (y * self.shape).exp() * self.reach),
            _ => Point::new(self.loc, (y * self.shape).exp_m1() * self.reach),
        }
    }

    fn of_reduced<R: Real>(&self, y: R) -> R {
        // Both bases have a term −y. It joins the Jacobian's first, since the two may cancel and y may be huge.
        let bend = if S::LOW < 0.0 { (-y.clone()).exp() } else { 0.0.into() };
        -(y * (1.0 + self.shape)) - bend - self.ln_scale
    }
}

impl<S: Standard> Law for Warped<S> {
    fn support(&self) -> Vec<Interval> {
        let edge = |is_there: bool| self.edge.filter(|_| is_there);
        vec![(edge(self.shape > 0.0).unwrap_or(self.loc + S::LOW), edge(self.shape < 0.0).unwrap_or(f64::INFINITY))]
    }

    fn landmarks(&self) -> Landmarks {
        let mut marks = Landmarks::bump(0.0, 1.0).mapped(|y| self.place(y.wide()));
        marks.hints.extend([-1.0, 1.0, 20.0].map(|y| self.place(y.into())).iter().filter(|x| x.wide().is_finite()));
        marks
    }

    fn ln_density(&self, x: Point) -> Wide {
        self.of_reduced(self.reduce(x))
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let ratio = match self.edge {
            Some(edge) => (path.clone() - edge) / Series::from(self.reach),
            None => (path.clone() - self.loc) / Series::from(self.reach) + 1.0,
        };
        // A path that was mapped back may miss the edge by a rounding, and come from outside.
        if ratio.sign() == Some(-1.0) {
            return None;
        }
        // Only at an end of the support does anything grow.
        let is_bounded = ratio.limit().is_some_and(|limit| limit.is_finite() && !limit.is_zero());
        Some(if is_bounded { Series::default() } else { self.of_reduced(ratio.ln() / self.shape) })
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        Some(self.base.tails(self.reduce(x)))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        self.base.quantile(level).map(|y| self.place(y))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        self.base.draw(rng).map(|y| self.place(y))
    }

    fn known(&self) -> Known {
        self.known.clone()
    }

    fn noise(&self, x: Point) -> f64 {
        let y = self.reduce(x).get();
        let slope = 2.0 + self.shape.abs() + if S::LOW < 0.0 { (-y).exp() } else { 0.0 };
        // A place that was typed feels where the edge is. One that was measured from the edge moves with it.
        let lever = if x.offset.is_zero() { ((-y * self.shape).exp_m1() / self.shape).abs() } else { 0.0 };
        let noise = slope * (self.drift * lever.max(1.0) + f64::EPSILON * y.abs());
        if y.is_finite() { noise.min(1e200) } else { 0.0 }
    }

    fn cost(&self) -> usize {
        2
    }
}

/// The likeliest shape, location and scale. `fit` gives the likeliest location and scale of Y, `score` is the slope of
/// its log density, and `origin` is a value of the data at which the transform is anchored.
///
/// Once shape/scale is fixed, so is the transform to Y, which leaves a search in one dimension. The likelihood is
/// unbounded at both of its ends, and what is wanted is the peak between them.
pub fn likeliest(
    data: Sample,
    origin: f64,
    fit: impl Fn(Sample) -> Result<[f64; 2], Invalid>,
    score: impl Fn(f64) -> f64,
) -> Result<Vec<f64>, Invalid> {
    let (below, above) = (origin - data.least(), data.greatest() - origin);
    let width = below + above;
    // As `turn` runs over the line, the edge goes from the greatest value out to infinity and back to the least.
    let at = |turn: f64| {
        let span = above / width + below / width * turn.exp();
        let ratio = turn.exp_m1() / span;
        let reduce = |&x: &f64| match (x - origin) / width {
            step if ratio == 0.0 => step,
            step if ratio * step > -0.5 => (ratio * step).ln_1p() / ratio,
            _ => (((data.greatest() - x) / width + (x - data.least()) / width * turn.exp()) / span).ln() / ratio,
        };
        let values: Vec<f64> = data.values.iter().map(reduce).collect();
        let reduced = Sample { values: &values, ..data };
        let [loc, scale] = fit(reduced).ok()?;
        let rise = |w: f64| {
            let shrink = w * w * special::exp_remainder(-ratio * w);
            ratio * shrink - w - score((w - loc) / scale) / scale * shrink
        };
        let moved = loc + ratio * loc * loc * special::exp_remainder(ratio * loc);
        Some((reduced.mean_of(rise), [ratio * scale, origin + moved * width, scale * (ratio * loc).exp() * width]))
    };
    let slope = |turn: f64| at(turn).map_or(f64::NAN, |(slope, _)| slope);
    let mut near = (0.0, slope(0.0));
    let step = 0.7f64.copysign(near.1);
    while let Some((rise, [shape, ..])) = at(near.0 + step).filter(|(rise, _)| rise.is_finite()) {
        if rise * step <= 0.0 {
            let found = at(crate::numeric::solve::root(slope, near, (near.0 + step, rise), 1e-11));
            return found.map(|(_, parameters)| parameters.into()).ok_or(fitting::no_maximum("it is too rough"));
        } else if !(-1.0..HEAVIEST).contains(&shape) {
            break;
        }
        near = (near.0 + step, rise);
    }
    Err(fitting::no_maximum(format!(
        "it keeps rising as shape {}",
        if step > 0.0 { "grows" } else { "falls below −1" }
    )))
}
