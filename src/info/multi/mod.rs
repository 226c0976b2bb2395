//! The divergences between two distributions of several variables: closed forms where they exist, and otherwise
//! Monte Carlo, once the tails have said that the answer is finite.

mod evidence;
mod geometry;

use std::cell::OnceCell;
use std::f64::consts::{LN_2, SQRT_2};

use evidence::Evidence;

use super::{Generator, OF_A_PAIR, Options, Pair, Site, terms};
use crate::dist::multi::{Closed, Multi};
use crate::dist::{Dist, Invalid};
use crate::numeric::special::erf;
use crate::numeric::{Budget, Estimate, Noisy, ROUNDING, Real, Wide};

/// Two distributions with values of one shape, ready to be compared.
pub struct MultiPair<'a> {
    sides: [&'a Multi; 2],
    is_identical: bool,
    /// The most draws from each side for one estimate.
    draws: usize,
    budget: &'a Budget,
    evidence: OnceCell<Closed<Evidence>>,
    distances: OnceCell<Closed<Vec<[f64; 4]>>>,
}

/// Where a family's values lie. Two with different homes share no mass.
fn home(law: &Multi) -> String {
    match law {
        Multi::Elliptical(_) | Multi::MatrixNormal(_) => "the whole space".into(),
        Multi::Sphere(_) => "the sphere".into(),
        Multi::Dirichlet(_) => "the simplex".into(),
        Multi::Multinomial(law) => format!("the counts that sum to {}", law.n),
        Multi::Wishart(_) => "the symmetric matrices".into(),
    }
}

fn too_heavy(swapped: bool) -> Estimate {
    let (owner, other) = super::names(swapped);
    Estimate::infinite(format!("{owner}'s tails are too heavy for {other}"))
}

impl<'a> MultiPair<'a> {
    /// Prepares to compare P with Q, with at most so many draws from each for what has no closed form.
    pub fn new(p: &'a Multi, q: &'a Multi, draws: usize, budget: &'a Budget) -> Result<Self, Invalid> {
        if p.shape() != q.shape() {
            return Err(Invalid::new(format!("P is {} and Q is {}: the shapes must agree", p.shape(), q.shape())));
        }
        let has_no_tries = |law: &Multi| matches!(law, Multi::Multinomial(law) if law.n == 0.0);
        let is_identical = std::ptr::eq(p, q)
            || has_no_tries(p) && has_no_tries(q)
            || p.doubt() + q.doubt() == 0.0 && p.arguments() == q.arguments();
        Ok(Self { sides: [p, q], is_identical, draws, budget, evidence: OnceCell::new(), distances: OnceCell::new() })
    }

    /// The measure of a pair with this key, unless it needs an option that is not set.
    pub fn measure(&self, key: &str, options: &Options) -> Option<Estimate> {
        let estimate = match key {
            "f" if options.f.is_none() => return None,
            "ks" => Estimate::undefined("it compares cdfs, and several variables have no one order"),
            "bandwidth" => options.bandwidth.map_or_else(|| self.median_distance(), Estimate::exact),
            "cross_entropy" if self.is_identical => self.sides[0].law().entropy().logarithm(),
            _ if self.is_identical => Estimate::exact(0.0),
            "wasserstein" => self.wasserstein(1),
            "wasserstein2" => self.wasserstein(2),
            "mmd" => self.mmd(self.measure("bandwidth", options)?),
            _ if let Some(why) = self.why_apart() => {
                let mut points = Pair::new(&Dist::certain(0.0), &Dist::certain(1.0), self.budget);
                match (OF_A_PAIR.iter().find(|measure| measure.about.key == key)?.compute)(&mut points, options)? {
                    Estimate::Infinite { negative, .. } => Estimate::Infinite { negative, reason: why },
                    finite => finite,
                }
            }
            "kl" => self.kl(false),
            "kl_reverse" => self.kl(true),
            "cross_entropy" => self.kl(false).with(self.sides[0].law().entropy().bounded(), |kl, own| kl + own),
            "hellinger" => self.alpha(0.5).map(|own| (own / 4.0).min(Wide::ONE).max(Wide::ZERO).powf(0.5)),
            "hellinger_squared" => self.alpha(0.5).scaled(0.25),
            "chi_squared" => self.alpha(2.0).scaled(2.0),
            "chi_squared_reverse" => self.alpha(-1.0).scaled(2.0),
            "alpha" => self.alpha(options.alpha),
            "renyi" => self.renyi(options.alpha),
            "js" => self.integral(|site| terms::jensen_shannon(site).value(), Some(LN_2)),
            "total_variation" => self.total_variation(),
            "f" => self.f(options.f.as_ref()?),
            _ => return None,
        };
        Some(estimate.settled())
    }

    fn ordered(&self, swapped: bool) -> [&'a Multi; 2] {
        [self.sides[usize::from(swapped)], self.sides[usize::from(!swapped)]]
    }

    fn why_apart(&self) -> Option<String> {
        let [p, q] = self.sides.map(home);
        match self.sides {
            _ if p != q => Some(format!("P lives on {p} and Q on {q}, so they share no mass")),
            [Multi::Multinomial(p), Multi::Multinomial(q)] if p.p.iter().zip(&q.p).all(|(p, q)| p.min(*q) == 0.0) => {
                Some("no outcome has a chance under both, so they share no mass".into())
            }
            _ => None,
        }
    }

    /// For two multinomials, their number of tries and the pair of single tries.
    fn tries(&self) -> Option<(f64, Pair)> {
        let [Multi::Multinomial(p), Multi::Multinomial(q)] = self.sides else { return None };
        let [one, other] = [p, q].map(|law| Dist::table((1..).map(f64::from).zip(law.p.iter().copied())).ok());
        Some((p.n, Pair::new(&one?, &other?, self.budget)))
    }

    fn kl(&self, swapped: bool) -> Estimate {
        if let Some((n, mut one)) = self.tries() {
            return one.kl(swapped).scaled(n);
        }
        let closed = match self.ordered(swapped) {
            [Multi::Elliptical(p), Multi::Elliptical(q)] => p.kl(q),
            [Multi::Sphere(p), Multi::Sphere(q)] => Some(Ok(p.kl(q))),
            [Multi::Dirichlet(p), Multi::Dirichlet(q)] => Some(Ok(p.kl(q))),
            [Multi::MatrixNormal(p), Multi::MatrixNormal(q)] => Some(Ok(p.kl(q))),
            [Multi::Wishart(p), Multi::Wishart(q)] => Some(p.kl(q)),
            _ => None,
        };
        let by_draws = || self.integral(|site| terms::alpha(site, f64::from(u8::from(!swapped))).value(), None);
        closed.map_or_else(by_draws, |closed| closed.map_or_else(|reason| reason, Noisy::bounded))
    }

    /// ln ∫pᵅ·q¹⁻ᵅ, if it has a closed form or the tails make it infinite.
    fn ln_affinity(&self, alpha: f64) -> Option<Estimate> {
        if let Some((n, mut one)) = self.tries() {
            return Some(one.renyi(alpha).scaled((alpha - 1.0) * n));
        }
        let (is_bounded, swapped) = ((0.0..=1.0).contains(&alpha), alpha < 0.5);
        // In an exponential family it is −α·KL(m‖p) − (1 − α)·KL(m‖q), for the blend m, whose rounding is of second order.
        let around = |[to_p, to_q]: [Noisy; 2], weight: f64| {
            (to_p * -alpha + to_q * (alpha - 1.0)).widened(weight * (ROUNDING * (1.0 + alpha.abs())).powi(2))
        };
        let closed = match self.sides {
            _ if alpha == 0.0 => return Some(Estimate::exact(0.0)),
            [Multi::Elliptical(p), Multi::Elliptical(q)] if p.is_normal() && q.is_normal() => p.ln_affinity(q, alpha),
            [Multi::Elliptical(p), Multi::Elliptical(q)] => {
                let is_finite = if swapped { q.has_affinity(p, 1.0 - alpha) } else { p.has_affinity(q, alpha) };
                return (!is_bounded && !is_finite).then(|| too_heavy(swapped));
            }
            [Multi::Sphere(p), Multi::Sphere(q)] => {
                let blend = p.blend(q, alpha);
                Some(around([p, q].map(|side| blend.kl(side)), blend.kappa))
            }
            [Multi::Dirichlet(p), Multi::Dirichlet(q)] => {
                p.blend(q, alpha).map(|blend| around([p, q].map(|side| blend.kl(side)), blend.alpha().iter().sum()))
            }
            [Multi::MatrixNormal(p), Multi::MatrixNormal(q)] => match p.ln_affinity(q, alpha) {
                Ok(found) => found,
                Err(failure) => return Some(failure),
            },
            [Multi::Wishart(p), Multi::Wishart(q)] if p.is_inverse == q.is_inverse => {
                p.blend(q, alpha).and_then(|blend| Some(around([blend.kl(p).ok()?, blend.kl(q).ok()?], blend.df)))
            }
            // A Wishart and an inverse Wishart each fall as a power where the other falls exponentially.
            _ => return (!is_bounded).then(|| too_heavy(swapped)),
        };
        Some(match closed {
            Some(ln) if ln.value.is_infinite() && self.sides[0].normal().is_some() => {
                Estimate::exact(Wide::VAST * ln.value.signum())
            }
            Some(ln) => ln.bounded(),
            None if is_bounded => Estimate::not_converged(),
            None => too_heavy(swapped),
        })
    }

    /// Whether ∫pᵅ·q¹⁻ᵅ is known to be finite.
    fn has_affinity(&self, alpha: f64) -> bool {
        self.ln_affinity(alpha).is_none_or(|ln| ln.parts().is_some())
    }

    /// Minka's α-divergence.
    fn alpha(&self, alpha: f64) -> Estimate {
        let curvature = alpha * (alpha - 1.0);
        match (curvature != 0.0).then(|| self.ln_affinity(alpha)) {
            None => self.kl(alpha == 0.0),
            Some(Some(ln)) => ln.map(|ln| ln.exp_m1() / curvature),
            // The square of the integrand grows as the affinity of this order does.
            _ if curvature > 0.0 && !self.has_affinity(if alpha > 1.0 { 2.0 * alpha - 1.0 } else { 2.0 * alpha }) => {
                Estimate::Unresolved(
                    "it is finite, but draws give it no standard error: the tails are too heavy".into(),
                )
            }
            _ => self.integral(|site| terms::alpha(site, alpha).value(), (curvature < 0.0).then(|| -1.0 / curvature)),
        }
    }

    fn renyi(&self, alpha: f64) -> Estimate {
        if alpha == 1.0 {
            return self.kl(false);
        }
        let by_draws = || match self.alpha(alpha).scaled(alpha * (alpha - 1.0)) {
            excess if excess.value().is_some_and(|excess| excess < -0.5) => {
                self.integral(|site| terms::affinity(site, alpha).value(), None).map(Real::ln)
            }
            excess => excess.map(Real::ln_1p),
        };
        self.ln_affinity(alpha).unwrap_or_else(by_draws).scaled(1.0 / (alpha - 1.0))
    }

    fn total_variation(&self) -> Estimate {
        let shifted = self.sides[0].normal().zip(self.sides[1].normal()).and_then(|(p, q)| p.translation(q));
        match shifted {
            // Between two normals of one covariance, KL is half the squared distance.
            Some(_) => self.kl(false).map(|kl| erf((2.0 * kl.get().max(0.0)).sqrt() / (2.0 * SQRT_2)).into()),
            None => self.integral(|site| terms::variation(site).value(), Some(1.0)),
        }
    }

    fn f(&self, generator: &Generator) -> Estimate {
        let term = |site: &Site| generator.term(site).value();
        if self.evidence().is_ok_and(Evidence::is_complete) {
            return self.integral(term, None);
        }
        for swapped in [false, true].into_iter().filter(|&swapped| generator.punishes_gap(swapped)) {
            // The power of the ratio by which the formula outgrows a straight line; a logarithm counts as a small one.
            let ln_term =
                |ln_ratio: f64| term(&Site::of(0.0, Wide::ZERO, (-ln_ratio).into()).swapped_if(swapped)).ln_abs();
            let excess = (ln_term(400.0) - ln_term(300.0)) / 100.0;
            let order = |excess: f64| if swapped { -excess } else { 1.0 + excess };
            if excess > 0.02 && self.ln_affinity(order(excess - 0.02)).and_then(|ln| ln.value()) == Some(f64::INFINITY)
            {
                return too_heavy(swapped);
            } else if !excess.is_finite() || !self.has_affinity(order(2.0 * excess.max(1e-3))) {
                return Estimate::Unresolved("the tails are too heavy for draws to settle it".into());
            }
        }
        let ends =
            [false, true].map(|swapped| term(&Site::of(0.0, Wide::ZERO, Wide::NEG_INFINITY).swapped_if(swapped)));
        self.integral(term, Some((ends[0] + ends[1]).get()).filter(|most| most.is_finite()))
    }

    fn evidence(&self) -> Result<&Evidence, &Estimate> {
        self.evidence.get_or_init(|| Evidence::gather(self.sides, self.draws, self.budget)).as_ref()
    }

    /// The integral of a term that is never negative, and whose total is at most `most` if that is given.
    fn integral(&self, term: impl Fn(&Site) -> Wide, most: Option<f64>) -> Estimate {
        self.evidence().map_or_else(Clone::clone, |evidence| evidence.integral(term, most))
    }
}
