//! The generalised normal distribution.

use std::f64::consts::LN_2;

use super::prelude::*;
use super::variates::GammaVariate;

pub const FAMILY: Family = Family {
    name: "gennormal",
    aliases: &["gennorm", "generalizednormal", "generalisednormal"],
    summary: "one slider from a sharp peak through Laplace and normal to a box",
    formula: "exp(−|z|^shape), z = (x − loc)/scale",
    grain: Grain::Continuous,
    parameters: &[
        Parameter::new("shape", Domain::POSITIVE, 0.3, 20.0).also(&["beta"]),
        Parameter::location("loc").or(0.0),
        Parameter::positive("scale").or(1.0),
    ],
    presets: &[
        ("flat top", &[4.0, 0.0, 1.0]),
        ("normal", &[2.0, 0.0, 1.0]),
        ("Laplace", &[1.0, 0.0, 1.0]),
        ("spike", &[0.5, 0.0, 1.0]),
    ],
    fitting: Fitting::ANYWHERE.kinked().by_search(likeliest),
    form: Form::ENTANGLED,
    law: |v| {
        let shape = GenNormal {
            shape: v[0],
            ln_norm: LN_2 + ln_gamma(1.0 + 1.0 / v[0]),
            variate: GammaVariate::new(1.0 / v[0]),
        };
        Located::law(shape, v[1], v[2])
    },
};

struct GenNormal {
    shape: f64,
    ln_norm: f64,
    variate: GammaVariate,
}

impl Standard for GenNormal {
    fn identity(&self) -> (&'static str, f64) {
        ("gennormal", self.shape)
    }

    fn ln_density<R: Real>(&self, z: R) -> R {
        -z.abs().powf(self.shape) - self.ln_norm
    }

    fn tails(&self, z: Wide) -> Tails {
        Tails::symmetric(z, special::gamma_tails(1.0 / self.shape, z.abs().powf(self.shape)).above / 2.0)
    }

    fn quantile(&self, level: Tails) -> Option<Wide> {
        (level == Tails::HALF).then_some(Wide::ZERO)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Wide> {
        Some(self.variate.draw(rng).powf(1.0 / self.shape) * if rng.random() { 1.0 } else { -1.0 })
    }

    /// A large shape has a cliff at ±1, and a small one has its mass far out.
    fn landmarks(&self) -> Landmarks {
        let inverse = 1.0 / self.shape;
        let right = Landmarks::log_bump(inverse * inverse.max(1.0).ln(), inverse.min(inverse.sqrt()));
        right.mapped(|z| -z).and(&right).sharp(0.0)
    }

    fn known(&self) -> Known {
        let ln_moment = |order: f64| ln_gamma((order + 1.0) / self.shape) - ln_gamma(1.0 / self.shape);
        let kurtosis = if self.shape == 2.0 { 0.0 } else { (ln_moment(4.0) - 2.0 * ln_moment(2.0)).exp() - 3.0 };
        let known = Known::new(&[1.0 / self.shape, self.ln_norm], &[0.0, ln_moment(2.0).exp(), 0.0, kurtosis]);
        known.mode(0.0).varentropy(&[1.0 / self.shape])
    }

    fn ln_power_integral(&self, order: f64) -> Vec<f64> {
        vec![(1.0 - order) * self.ln_norm, -order.ln() / self.shape]
    }

    fn steepness(&self) -> f64 {
        self.shape
    }
}

/// The likelihood also grows without bound as the shape nears 0 with the location on a value. This is the peak that is
/// reached from the normal.
fn likeliest(data: Sample, budget: &Budget) -> Result<Vec<f64>, Invalid> {
    let (values, counts) = data.condensed(200);
    let rough = climb(Sample { values: &values, counts: &counts }, [2.0, data.quantile(0.5), 1.0], budget)?;
    climb(data, rough, budget).map(Vec::from)
}

/// Improves the shape and the location in turn. The scale follows from them.
fn climb(data: Sample, [mut shape, mut loc, _]: [f64; 3], budget: &Budget) -> Result<[f64; 3], Invalid> {
    for _ in (0..100).take_while(|_| !budget.is_cancelled()) {
        let reach = data.reach(loc);
        let powers = |shape: f64| {
            data.means(|x| {
                let ln = ((x - loc).abs() / reach).ln() * shape;
                if x == loc { [0.0; 2] } else { [ln.exp(), ln.exp() * ln] }
            })
        };
        let score = |shape: f64| {
            let is_wanted = (0.02..1e3).contains(&shape) && !budget.is_cancelled();
            let [power, tilted] = if is_wanted { powers(shape) } else { [f64::NAN; 2] };
            shape + digamma(1.0 / shape) + (shape * power).ln() - tilted / power
        };
        shape = fitting::positive_root(score, shape)
            .map_err(|_| fitting::no_maximum("it tends to a uniform, or to a spike on one value"))?;
        let scale = reach * (shape * powers(shape)[0]).powf(1.0 / shape);
        let next = if shape > 1.0 {
            let pull = |loc: f64| data.mean_of(|x| ((x - loc).abs() / reach).powf(shape - 1.0).copysign(x - loc));
            solve::falling_root(pull, loc, scale / 100.0).unwrap_or(loc)
        } else {
            // Every value is a cusp of the likelihood, so the best location is one of them.
            let height = |loc: f64| -data.mean_of(|x| ((x - loc).abs() / reach).powf(shape));
            let last = (data.values.len() - 1) as f64;
            let (index, best) = solve::best_whole(|index| height(data.values[index as usize]), 0.0, last);
            if best > height(loc) { data.values[index as usize] } else { loc }
        };
        if (std::mem::replace(&mut loc, next) - next).abs() <= 1e-8 * scale {
            return Ok([shape, loc, scale]);
        }
    }
    Err(Invalid::new("the search for the maximum did not settle"))
}
