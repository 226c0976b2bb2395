//! Closed forms, offered only where they keep their digits.

use crate::numeric::{Point, Real, Wide};

/// How much larger than their sum the terms of a closed form may be.
const MOST_CANCELLATION: f64 = 1e3;

/// The sum of the terms of a closed form, unless they cancel so far that quadrature would do better.
pub fn stable_sum(terms: &[f64]) -> Option<Wide> {
    sum_beside(terms, 0.0)
}

/// As [`stable_sum`], for a logarithm such as an entropy, whose error counts beside 1 and not beside its own size.
pub fn stable_logarithm(terms: &[f64]) -> Option<Wide> {
    sum_beside(terms, 0.03)
}

fn sum_beside(terms: &[f64], floor: f64) -> Option<Wide> {
    let (sum, size) = terms.iter().fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()));
    (!terms.is_empty() && sum.is_finite() && size <= MOST_CANCELLATION * sum.abs().max(floor)).then_some(sum.into())
}

/// What a distribution knows about itself in closed form. Its tails decide first whether a measure exists, so a
/// formula here may be meaningless where it does not.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// The entropy in nats.
    pub entropy: Option<Wide>,
    /// The variance of the surprisal.
    pub varentropy: Option<Wide>,
    /// The mean, variance, skewness and excess kurtosis.
    pub moments: [Option<Wide>; 4],
    /// Where the density peaks. It falls all the way on each side, unless it `dips`.
    pub mode: Option<Point>,
    /// Whether the density may fall and then rise again.
    pub dips: bool,
    /// Its place in a family with closed forms for pairs.
    pub twin: Option<Twin>,
    /// Its place in a location–scale family.
    pub frame: Option<Frame>,
}

impl Known {
    /// From the terms of the entropy, and as many of the four moments as have a closed form.
    pub fn new(entropy: &[f64], moments: &[f64]) -> Self {
        let moment = |index: usize| {
            let usable = |value: &&f64| value.is_normal() || **value == 0.0 && index != 1;
            moments.get(index).filter(usable).map(|&value| Wide::new(value))
        };
        Self { entropy: stable_logarithm(entropy), moments: std::array::from_fn(moment), ..Self::default() }
    }

    /// With the peak at this place.
    pub fn mode(self, mode: impl Into<Point>) -> Self {
        Self { mode: Some(mode.into()), ..self }
    }

    /// With a varentropy that is the sum of these terms.
    pub fn varentropy(self, terms: &[f64]) -> Self {
        Self { varentropy: stable_sum(terms), ..self }
    }

    /// With a place in a family that has closed forms for pairs.
    pub fn twin(self, forms: &'static PairForms, through: (&'static str, f64), parameters: [f64; 2]) -> Self {
        let usable = parameters.iter().all(|value| value.is_normal() || *value == 0.0);
        Self { twin: usable.then_some(Twin { forms, through, parameters }), ..self }
    }

    /// With a place in a location–scale family.
    pub fn frame(self, shape: (&'static str, f64), loc: f64, scale: f64) -> Self {
        Self { frame: Some(Frame { shape, loc, scale }), ..self }
    }

    /// What carries over to `scale·X + shift`. A density's entropy gains ln|scale|, and a mass function's does not.
    pub fn affine(&self, scale: f64, shift: f64, continuous: bool) -> Self {
        let [mean, variance, skewness, kurtosis] = self.moments;
        Self {
            entropy: self.entropy.map(|entropy| if continuous { entropy + scale.abs().ln() } else { entropy }),
            varentropy: self.varentropy,
            moments: [
                mean.map(|mean| mean * scale + shift),
                variance.map(|variance| variance * Wide::new(scale).squared()),
                skewness.map(|skewness| skewness * scale.signum()),
                kurtosis,
            ],
            mode: self.mode.filter(|mode| continuous && mode.get() == 0.0).map(|_| shift.into()),
            dips: self.dips,
            twin: None,
            frame: self.frame.map(|frame| Frame {
                loc: frame.loc * scale + shift,
                scale: frame.scale * scale,
                ..frame
            }),
        }
    }
}

/// A distribution as `loc + scale·Z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The name and the shape parameter of Z.
    pub shape: (&'static str, f64),
    /// The location.
    pub loc: f64,
    /// The scale.
    pub scale: f64,
}

/// The closed forms that two members of one family share.
#[derive(Debug)]
pub struct PairForms {
    /// KL(p‖q), where it is finite.
    pub kl: fn([f64; 2], [f64; 2]) -> Option<Wide>,
    /// In an exponential family, the member proportional to pᵅ·q¹⁻ᵅ.
    pub blend: Option<Blend>,
}

/// Takes p, q and α.
pub type Blend = fn([f64; 2], [f64; 2], f64) -> [f64; 2];

/// A distribution seen as a member of a family with [`PairForms`], perhaps through a change of variable.
///
/// Divergences do not notice a change that both sides share, so two log-normals compare as two normals.
#[derive(Clone, Copy, Debug)]
pub struct Twin {
    forms: &'static PairForms,
    /// The change of variable, and any fixed parameter, that two twins must share.
    through: (&'static str, f64),
    parameters: [f64; 2],
}

impl Twin {
    fn shared(&self, other: &Self) -> Option<&'static PairForms> {
        (std::ptr::eq(self.forms, other.forms) && self.through == other.through).then_some(self.forms)
    }

    /// KL(self‖other), where it is finite.
    pub fn kl(&self, other: &Self) -> Option<Wide> {
        (self.shared(other)?.kl)(self.parameters, other.parameters).filter(|kl| kl.is_finite())
    }

    /// ln ∫pᵅ·q¹⁻ᵅ, where it is finite. For the blend m it is −α·KL(m‖p) − (1 − α)·KL(m‖q).
    pub fn ln_affinity(&self, other: &Self, alpha: f64) -> Option<Wide> {
        let PairForms { kl, blend } = self.shared(other)?;
        let (p, q) = (self.parameters, other.parameters);
        let middle = blend.as_ref()?(p, q, alpha);
        let sum = stable_sum(&[-alpha * kl(middle, p)?.get(), (alpha - 1.0) * kl(middle, q)?.get()])?;
        // The blend is rounded. That error is of second order, but it can still swamp two members an ulp apart.
        let moved = |index: usize| if p[index] == q[index] { middle[index] } else { middle[index].next_up() };
        let rounding = kl(middle, [moved(0), middle[1]]).unwrap_or_default()
            + kl(middle, [middle[0], moved(1)]).unwrap_or_default();
        (rounding * 1e12 <= sum.abs()).then_some(sum)
    }
}
