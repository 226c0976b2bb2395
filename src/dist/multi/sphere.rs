//! The von Mises–Fisher distribution, as a density on the sphere's surface.
//!
//! Its Bessel functions are integrals over the angle θ from the mean direction. In s = ln tan(θ/2) the integrand is a
//! smooth bell, on which the trapezoid rule has every digit in any dimension and at any κ, and no moment cancels.

use std::f64::consts::{LN_2, PI};

use rand::RngExt;
use rand_distr::Exp1;

use super::{Closed, Contest, Covariance, MultiLaw, ON_SURFACE, Sampler, Shape, gamma, normal_draw, one_by_one, tied};
use crate::dist::Rng;
use crate::numeric::decimal::brief;
use crate::numeric::definite::Vector;
use crate::numeric::special::{exp_remainder, ln_gamma};
use crate::numeric::{Estimate, Noisy, ROUNDING};

/// How far under its peak, in nats, the bell is followed.
const DEPTH: f64 = 70.0;

/// A direction.
#[derive(Clone, Debug)]
pub struct VonMisesFisher {
    /// The mean direction, of length 1.
    pub direction: Vector,
    /// The concentration.
    pub kappa: f64,
    /// The values of 1 − cos θ at the rule's nodes, and their weights, which sum to 1.
    nodes: Vec<(f64, f64)>,
    /// ln ∫exp(κ·(cos θ − 1)) over the sphere.
    ln_norm: Noisy,
    /// The mean of 1 − cos θ.
    mean_drop: f64,
    /// The variance in any direction at right angles to the mean.
    across: f64,
}

/// ln of the area of the unit sphere in so many dimensions.
fn ln_ring(rank: f64) -> Noisy {
    Noisy::of([LN_2, rank / 2.0 * PI.ln(), -ln_gamma(rank / 2.0)])
}

impl VonMisesFisher {
    /// A vector that is not 0 brought to length 1, and the length that it had.
    pub fn unit(vector: &Vector) -> Option<(Vector, f64)> {
        let largest = Some(vector.amax()).filter(|&largest| largest > 0.0)?;
        let scaled = vector / largest;
        let length = Noisy::of(scaled.iter().map(|x| x * x)).value.sqrt();
        let is_unit = (length * largest - 1.0).abs() <= f64::EPSILON;
        Some((if is_unit { vector.clone() } else { scaled / length }, length * largest))
    }

    /// The member about a unit vector of at least two entries.
    pub fn new(direction: Vector, kappa: f64) -> Self {
        let rank = direction.len() as f64 - 1.0;
        let (peak, step) = (Self::likeliest_odds(rank, kappa), (0.25 / rank.sqrt()).min(0.08));
        let peak_drop = 2.0 * peak / (1.0 + peak);
        // At so many steps from the peak: the log of the integrand less the peak's, 1 − cos θ, and sin²θ.
        let node = |steps: i32| {
            let offset = f64::from(steps) * step;
            let (odds, rise) = (peak * (2.0 * offset).exp(), peak * (2.0 * offset).exp_m1() / (1.0 + peak));
            let ln = rank * (offset - rise.ln_1p()) - 2.0 * kappa * rise / (1.0 + odds);
            (ln, 2.0 * odds / (1.0 + odds), 4.0 * odds / (1.0 + odds).powi(2))
        };
        let side = |first: i32, way: i32| (0..).map(move |k| node(first + way * k)).take_while(|own| own.0 > -DEPTH);
        let nodes: Vec<(f64, f64, f64)> = side(0, 1).chain(side(-1, -1)).collect();
        let total = Noisy::of(nodes.iter().map(|node| node.0.exp())).value;
        let mean = |of: fn(&(f64, f64, f64)) -> f64| Noisy::of(nodes.iter().map(|n| n.0.exp() * of(n))).value / total;
        let ln_sine = LN_2 + 0.5 * peak.ln() - peak.ln_1p();
        Self {
            ln_norm: Noisy::of([(total * step).ln(), rank * ln_sine, -kappa * peak_drop]) + ln_ring(rank),
            mean_drop: mean(|node| node.1),
            across: mean(|node| node.2) / rank,
            nodes: nodes.iter().map(|node| (node.1, node.0.exp() / total)).collect(),
            direction,
            kappa,
        }
    }

    /// tan²(θ/2) at the peak of the bell.
    fn likeliest_odds(rank: f64, kappa: f64) -> f64 {
        rank / (2.0 * kappa + (2.0 * kappa).hypot(rank))
    }

    /// The length of the mean.
    pub fn resultant(&self) -> f64 {
        self.kappa * self.across
    }

    fn mean_of(&self, function: impl Fn(f64) -> f64) -> f64 {
        Noisy::of(self.nodes.iter().map(|(drop, weight)| weight * function(drop - self.mean_drop))).value
    }

    /// 1 − cos of the angle to a unit vector.
    fn drop_to(&self, other: &Vector) -> Noisy {
        let apart = (&self.direction - other).norm();
        Noisy::new(apart * apart / 2.0).widened(ROUNDING * apart)
    }

    /// The angle from the mean direction within which a share of the mass lies, closely enough to draw it.
    pub fn angle_holding(&self, mass: f64) -> f64 {
        let mut nodes = self.nodes.clone();
        nodes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut below, angle) = (0.0, |drop: f64| 2.0 * (drop / 2.0).sqrt().min(1.0).asin());
        for pair in nodes.windows(2) {
            let between = pair[0].1.midpoint(pair[1].1);
            if below + between >= mass {
                return angle(pair[0].0) + (angle(pair[1].0) - angle(pair[0].0)) * (mass - below) / between;
            }
            below += between;
        }
        PI
    }

    /// The density of the angle from the mean direction, in three dimensions or more.
    pub fn angle_density(&self, angle: f64) -> f64 {
        let rank = self.direction.len() as f64 - 1.0;
        let fall = 2.0 * self.kappa * (angle / 2.0).sin().powi(2);
        (ln_ring(rank).value + (rank - 1.0) * angle.sin().ln() - fall - self.ln_norm.value).exp()
    }

    /// KL(self‖other).
    pub fn kl(&self, other: &Self) -> Noisy {
        let step = other.kappa - self.kappa;
        let tightening = if step.abs() * self.mean_of(|gap| gap * gap).sqrt() < 0.2 {
            let bend = self.mean_of(|gap| (step * gap).powi(2) * exp_remainder(-step * gap)).ln_1p();
            Noisy::new(bend).widened(bend * ROUNDING * self.direction.len() as f64)
        } else {
            other.ln_norm - self.ln_norm + step * self.mean_drop
        };
        tightening + self.drop_to(&other.direction) * (other.kappa * self.resultant())
    }

    /// The member proportional to pᵅ·q¹⁻ᵅ.
    pub fn blend(&self, other: &Self, alpha: f64) -> Self {
        let pull = &self.direction * (alpha * self.kappa) + &other.direction * ((1.0 - alpha) * other.kappa);
        let (direction, kappa) = Self::unit(&pull).unwrap_or((self.direction.clone(), 0.0));
        Self::new(direction, kappa)
    }

    /// Draws of 1 − cos θ and of sin θ, by Wood's rejection.
    fn angles(&self) -> impl Fn(&mut Rng) -> (f64, f64) + Sync + use<> {
        let (rank, kappa) = (self.direction.len() as f64 - 1.0, self.kappa);
        let (odds, half) = (Self::likeliest_odds(rank, kappa), gamma(rank / 2.0));
        let peak = 2.0 * odds / (1.0 + odds);
        move |rng| loop {
            let (near, far) = (odds * half.draw(rng).get(), half.draw(rng).get());
            let drop = 2.0 * near / (near + far);
            let envelope = rank * ((drop - peak) * (1.0 - peak) / (peak * (2.0 - peak))).ln_1p();
            if kappa * (drop - peak) - envelope <= rng.sample(Exp1) {
                return (drop, 2.0 * (near * far).sqrt() / (near + far));
            }
        }
    }

    /// Its draws, as log density ratios against another.
    pub fn contest<'a>(&'a self, other: &'a Self) -> Contest<'a> {
        let (kl, angles, apart) = (self.kl(other).value, self.angles(), self.drop_to(&other.direction).value);
        let along = self.kappa - other.kappa + other.kappa * apart;
        let aside = other.kappa * (apart * (2.0 - apart)).max(0.0).sqrt();
        let remaining = (self.direction.len() > 2).then(|| gamma(self.direction.len() as f64 / 2.0 - 1.0));
        Box::new(move |rng| {
            let ((drop, sine), z) = (angles(rng), normal_draw(rng));
            let rest = remaining.as_ref().map_or(0.0, |remaining| 2.0 * remaining.draw(rng).get());
            kl + along * (self.mean_drop - drop) + aside * sine * z / (z * z + rest).sqrt()
        })
    }
}

impl MultiLaw for VonMisesFisher {
    fn shape(&self) -> Shape {
        Shape::Vector(self.direction.len())
    }

    fn entropy(&self) -> Noisy {
        self.ln_norm + self.kappa * self.mean_drop
    }

    fn mean(&self) -> Closed<Vec<f64>> {
        Ok(self.direction.iter().map(|x| x * self.resultant()).collect())
    }

    fn covariance(&self) -> Closed<Covariance<'_>> {
        let (along, u) = (self.mean_of(|gap| gap * gap), &self.direction);
        let (rest, kappa) = (super::dirichlet::others(u.map(|x| x * x).as_slice()), self.kappa);
        // Near the uniform distribution the two variances agree in their leading digits, and the series has the rest.
        let size = u.len() as f64;
        let excess = if kappa < 1e-5 { -2.0 * (kappa / size).powi(2) / (size + 2.0) } else { along - self.across };
        Ok(Box::new(
            move |i, j| if i == j { along * u[i] * u[i] + self.across * rest[i] } else { excess * u[i] * u[j] },
        ))
    }

    fn total_correlation(&self) -> Closed {
        Err(tied("have a length of 1"))
    }

    fn surprisal(&self, x: &[f64]) -> Closed {
        match Self::unit(&Vector::from_column_slice(x)) {
            Some((unit, length)) if (length - 1.0).abs() <= ON_SURFACE => {
                Ok(self.ln_norm + self.drop_to(&unit) * self.kappa)
            }
            found => {
                let length = brief(found.map_or(0.0, |(_, length)| length), 10);
                Err(Estimate::infinite(format!("the point is off the sphere: its length is {length}")))
            }
        }
    }

    fn sampler(&self) -> Sampler<'_> {
        // A draw about the first axis is reflected to lie about the direction, in the mirror that does not cancel.
        let (angles, sign) = (self.angles(), -(1f64.copysign(self.direction[0])));
        let mut mirror = -&self.direction;
        mirror[0] += sign;
        let mirror = mirror.normalize();
        one_by_one(mirror.len(), move |rng, value| {
            let (drop, sine) = angles(rng);
            value[1..].fill_with(|| normal_draw(rng));
            let scale = sine / value[1..].iter().map(|x| x * x).sum::<f64>().sqrt();
            value[1..].iter_mut().for_each(|x| *x *= scale);
            value[0] = sign * (1.0 - drop);
            let depth = 2.0 * value.iter().zip(mirror.as_slice()).map(|(x, normal)| x * normal).sum::<f64>();
            value.iter_mut().zip(mirror.as_slice()).for_each(|(x, normal)| *x -= depth * normal);
        })
    }
}
