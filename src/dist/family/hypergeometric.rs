//! The hypergeometric distribution.

use super::prelude::*;
use super::variates::ratio_of_uniforms;

pub const FAMILY: Family = Family {
    name: "hypergeometric",
    aliases: &["hypergeom"],
    summary: "the successes among draws that are not put back",
    formula: "C(successes, x)·C(population − successes, draws − x)",
    grain: Grain::Integers,
    parameters: &[
        Parameter::count("population", 1.0),
        Parameter::count("successes", 0.0),
        Parameter::count("draws", 0.0),
    ],
    presets: &[
        ("hearts in a bridge hand", &[52.0, 13.0, 13.0]),
        ("lottery", &[49.0, 6.0, 6.0]),
        ("half the urn", &[60.0, 30.0, 30.0]),
    ],
    fitting: Fitting::NON_NEGATIVE.kinked().by(likeliest),
    form: Form::MOVING_SUPPORT,
    law: |v| match [("successes", v[1]), ("draws", v[2])].into_iter().find(|(_, count)| *count > v[0]) {
        Some((name, _)) => Err(Invalid::parameter(name, "must be at most the population")),
        None => Ok(Box::new(Hypergeometric { population: v[0], successes: v[1], draws: v[2] })),
    },
};

struct Hypergeometric {
    population: f64,
    successes: f64,
    draws: f64,
}

impl Hypergeometric {
    fn range(&self) -> Interval {
        ((self.draws - (self.population - self.successes)).max(0.0), self.draws.min(self.successes))
    }

    fn mean(&self) -> f64 {
        self.draws * self.successes / self.population
    }

    fn variance(&self) -> f64 {
        let rest = |count: f64| self.population - count;
        self.mean() * (rest(self.successes) / self.population) * rest(self.draws) / rest(1.0).max(1.0)
    }
}

impl Law for Hypergeometric {
    fn support(&self) -> Vec<Interval> {
        vec![self.range()]
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks::bump(self.mean(), self.variance().sqrt())
    }

    /// Two binomials given their sum, at the chance that makes that sum likeliest.
    fn ln_density(&self, k: Point) -> Wide {
        if self.range().0 == self.range().1 {
            return Wide::ZERO;
        }
        let (drawn, left) = (Wide::new(self.draws), Wide::new(self.population - self.draws));
        let (chance, excess) = (Tails::from_masses(drawn, left), -k.minus(self.mean()));
        let least = self.draws - (self.population - self.successes);
        special::ln_binomial(k.wide(), -k.minus(self.successes), chance, excess)
            + special::ln_binomial(-k.minus(self.draws), k.minus(least), chance, -excess)
            - special::ln_binomial(drawn, left, chance, Wide::ZERO)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        Some(ratio_of_uniforms(self, self.range(), self.mean(), self.variance(), rng).into())
    }

    fn known(&self) -> Known {
        let Self { population, successes, draws } = *self;
        let tilt = (population - 2.0 * successes) / population * (population - 2.0 * draws) / (population - 2.0);
        let known = Known::new(&[], &[self.mean(), self.variance(), tilt / self.variance().sqrt()]);
        known.mode(
            ((draws + 1.0) * (successes + 1.0) / (population + 2.0)).floor().clamp(self.range().0, self.range().1),
        )
    }

    fn noise(&self, _: Point) -> f64 {
        f64::EPSILON * (32.0 + 4.0 * self.mean() / self.variance().sqrt().max(1.0))
    }

    fn cost(&self) -> usize {
        12
    }
}

/// Exchanging the successes and the draws changes nothing, so the draws are taken to be the fewer.
fn likeliest(data: Sample, budget: &Budget) -> Result<Vec<f64>, Invalid> {
    let mean = data.mean();
    if data.values.len() == 1 {
        return Ok(vec![mean.max(1.0), mean, mean]);
    }
    let (_, binomial_height) = super::binomial::likeliest(data)?;
    let best_population = |successes: f64, draws: f64| {
        let height = |population: f64| match successes + draws - population <= data.least() && !budget.is_cancelled() {
            true => data.mean_of(|x| Hypergeometric { population, successes, draws }.ln_density(x.into()).get()),
            false => f64::NEG_INFINITY,
        };
        // The population that matches the mean is all but the likeliest.
        let matched = (successes * draws / mean).floor().max(successes + draws - data.least());
        solve::best_whole(height, matched, matched + 1.0)
    };
    let best_successes = |draws: f64| solve::best_whole_from(|successes| best_population(successes, draws).1, draws);
    let (draws, _) = solve::best_whole_from(|draws| best_successes(draws).1, data.greatest());
    let successes = if draws.is_finite() { best_successes(draws).0 } else { draws };
    // The ridge of the likelihood is jagged, since few triples of whole numbers match the mean well.
    let around = |centre: f64, reach: i32| (-reach..=reach).map(move |step| centre + f64::from(step));
    let nearby = around(draws, 16).flat_map(|draws| around(successes, 48).map(move |successes| (successes, draws)));
    let valid =
        nearby.filter(|&(successes, draws)| data.greatest() <= draws && draws <= successes && successes.is_finite());
    let urns = valid.map(|(successes, draws)| (best_population(successes, draws), successes, draws));
    match urns.max_by(|a, b| a.0.1.total_cmp(&b.0.1)) {
        Some(((population, height), successes, draws)) if height > binomial_height => {
            Ok(vec![population, successes, draws])
        }
        _ => Err(fitting::no_maximum("it tends to a binomial as the population grows")),
    }
}
