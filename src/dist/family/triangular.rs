//! The triangular distribution.

use super::prelude::*;

pub const FAMILY: Family = Family {
    name: "triangular",
    aliases: &["triangle", "triang"],
    summary: "a guess from a least, a likeliest and a greatest value",
    formula: "rises straight from low to mode, and falls straight to high",
    grain: Grain::Continuous,
    parameters: &[Parameter::location("low"), Parameter::location("mode"), Parameter::location("high")],
    presets: &[("lopsided", &[0.0, 1.0, 4.0]), ("sum of two uniforms", &[0.0, 1.0, 2.0]), ("ramp", &[0.0, 2.0, 2.0])],
    fitting: Fitting::ANYWHERE.kinked().by(likeliest),
    form: Form::MOVING_SUPPORT,
    law: |v| {
        Invalid::unless_ordered(v[0], v[2], v[0] < v[2])?;
        match (v[0]..=v[2]).contains(&v[1]) {
            true => Ok(Box::new(Triangular { low: v[0], mode: v[1], high: v[2] })),
            false => Err(Invalid::parameter("mode", "must lie from low to high")),
        }
    },
};

struct Triangular {
    low: f64,
    mode: f64,
    high: f64,
}

impl Triangular {
    /// The end of the support on one side of the mode, and the signed distance from it to the mode.
    fn side(&self, left: bool) -> (f64, f64) {
        let end = if self.mode == self.high || left && self.mode != self.low { self.low } else { self.high };
        (end, self.mode - end)
    }

    fn width(&self) -> f64 {
        self.high - self.low
    }
}

impl Law for Triangular {
    fn support(&self) -> Vec<Interval> {
        vec![(self.low, self.high)]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::default().sharp(self.mode)
    }

    fn ln_density(&self, x: Point) -> Wide {
        let (end, run) = self.side(x.minus(self.mode).is_negative());
        (x.minus(end) / run * 2.0 / self.width()).ln()
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let (end, run) = self.side((path.clone() - self.mode).sign() == Some(-1.0));
        Some(((path.clone() - end) / run).ln())
    }

    fn tails(&self, x: Point) -> Option<Tails> {
        let (end, run) = self.side(x.minus(self.mode).is_negative());
        let (share, own) = (x.minus(end) / run, run.abs() / self.width());
        let other_side = (if run > 0.0 { self.high - self.mode } else { self.mode - self.low }) / self.width();
        let beyond = -x.minus(self.mode) / run * (share + 1.0) * own + other_side;
        Some(Tails { below: share.squared() * own, above: beyond }.flipped_if(run < 0.0))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        let (end, run) = self.side(level.below < Wide::new((self.mode - self.low) / self.width()));
        let level = level.flipped_if(run < 0.0);
        // Next to a mode at the far end, the root would lose the digits of the small upper side.
        (level.above > Wide::new(1e-3))
            .then(|| Point::new(end, (level.below * self.width() / run.abs()).powf(0.5) * run))
    }

    fn known(&self) -> Known {
        let (width, peak) = (self.width(), (self.mode - self.low) / self.width());
        let spread = 1.0 - peak + peak * peak;
        let skewness = 2f64.sqrt() * (1.0 - 2.0 * peak) * (1.0 + peak) * (2.0 - peak) / (5.0 * spread.powf(1.5));
        let moments = [(self.low + self.mode + self.high) / 3.0, width * width * spread / 18.0, skewness, -0.6];
        Known::new(&[0.5, (width / 2.0).ln()], &moments).mode(self.mode).varentropy(&[0.25]).frame(
            ("triangular", peak),
            self.low,
            width,
        )
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * (self.width() / 2.0).ln(), (2.0 / (order + 1.0)).ln()]
    }
}

/// The likeliest mode is one of the values, and many are local peaks, so the search starts from modes all along them.
fn likeliest(data: Sample, budget: &Budget) -> Result<Vec<f64>, Invalid> {
    let (values, counts) = data.condensed(100);
    let rough = Sample { values: &values, counts: &counts };
    let modes = values.iter().step_by(values.len().div_ceil(32)).chain(values.last());
    let peaks = modes.map(|&mode| climb(rough, mode, budget));
    let (_, [_, mode, _]) = peaks.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    Ok(climb(data, mode, budget).1.into())
}

/// Improves the ends and the mode in turn. Gives the log-likelihood, less a constant, with the parameters.
fn climb(data: Sample, mut mode: f64, budget: &Budget) -> (f64, [f64; 3]) {
    let (least, greatest) = (data.least(), data.greatest());
    let margin = (greatest - least) / (data.values.len() as f64).sqrt();
    let (mut low, mut high, mut height) = (least - margin, greatest + margin, f64::NEG_INFINITY);
    for _ in (0..200).take_while(|_| !budget.is_cancelled()) {
        let before = (low, mode, high);
        low = likeliest_end(data, mode, least, low, high);
        high = likeliest_end(data, mode, greatest, high, low);
        (height, mode) = likeliest_mode(data, low, high);
        if mode == before.1 && (low - before.0).abs() + (high - before.2).abs() <= 1e-9 * (high - low) {
            break;
        }
    }
    (height, [low, mode, high])
}

/// The best place for the end that lies beyond the `extreme` value, given the mode and the other end.
fn likeliest_end(data: Sample, mode: f64, extreme: f64, current: f64, other: f64) -> f64 {
    if mode == extreme {
        return extreme;
    }
    let outwards = (extreme - mode).signum();
    let score = |margin: f64| {
        let end = extreme + outwards * margin;
        let pull = |x: f64| ((x - mode) * outwards).max(0.0) / ((extreme - x).abs() + margin);
        data.mean_of(pull) - (end - mode) / (end - other)
    };
    let guess = if current == extreme { extreme - mode } else { current - extreme };
    let end = extreme + outwards * fitting::positive_root(score, guess.abs()).unwrap_or(0.0);
    if outwards > 0.0 { end.max(extreme.next_up()) } else { end.min(extreme.next_down()) }
}

/// The value that is the best mode between these ends, after its log-likelihood.
fn likeliest_mode(data: Sample, low: f64, high: f64) -> (f64, f64) {
    let (total, width) = (data.total(), high - low);
    // A value on an end has no likelihood unless it is the mode.
    let on_end = [data.least(), data.greatest()].into_iter().find(|&x| x == low || x == high);
    let logs = |x: f64| [x - low, high - x].map(|gap| if gap > 0.0 { (gap / width).ln() } else { 0.0 });
    let (mut sum, mut below) = (total * (data.mean_of(|x| logs(x)[1]) - width.ln()), 0.0);
    let mut best = (f64::NEG_INFINITY, low);
    for (x, count) in data.entries() {
        let [rising, falling] = logs(x);
        (sum, below) = (sum + count * (rising - falling), below + count);
        let height = sum - below * rising - (total - below) * falling;
        if height > best.0 && on_end.is_none_or(|end| end == x) {
            best = (height, x);
        }
    }
    best
}
