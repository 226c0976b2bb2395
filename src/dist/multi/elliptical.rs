//! The multivariate normal and t: one shape of contour, and two ways to fall away from the centre.

use super::{Closed, Contest, Covariance, MultiLaw, Sampler, Shape, gamma, normal_draw};
use crate::dist::{Invalid, Rng};
use crate::numeric::definite::{Definite, Mat, Vector, axes, procrustes};
use crate::numeric::special::{LN_SQRT_TAU, stirling_remainder};
use crate::numeric::stirling::digamma_rise;
use crate::numeric::{Estimate, Noisy, ROUNDING, Real, Wide};

/// A multivariate t, which with infinitely many degrees of freedom is a normal.
#[derive(Clone, Debug)]
pub struct Elliptical {
    /// The degrees of freedom.
    pub df: f64,
    /// The mean or location.
    pub centre: Vector,
    /// The covariance of a normal, and the shape matrix of a t.
    pub scale: Definite,
    /// A bound on the error of the entries of the centre and the scale, as a share of the largest.
    pub doubt: f64,
}

/// One elliptical distribution in coordinates in which another is standard and its own axes are the coordinate axes.
pub struct Spectrum {
    /// Its variances less 1.
    pub excess: Vec<f64>,
    /// Its centre.
    pub centre: Vec<f64>,
    /// A bound on the error of each excess.
    pub doubt: f64,
}

/// ln of the density at the centre of the standard member, in so many dimensions.
fn ln_peak(df: f64, size: f64) -> Noisy {
    let (a, half) = (df / 2.0, size / 2.0);
    let normal = Noisy::new(-size * LN_SQRT_TAU);
    if df.is_infinite() {
        return normal;
    }
    normal
        + Noisy::of([
            (a + half - 0.5) * (half / a).ln_1p(),
            -half,
            stirling_remainder(a + half),
            -stirling_remainder(a),
        ])
}

/// How far the log density has fallen from its peak at a squared distance.
fn fall(df: f64, size: f64, distance: Wide) -> f64 {
    if df.is_infinite() { distance / 2.0 } else { (distance / df).ln_1p() * ((df + size) / 2.0) }.get()
}

fn standard_entropy(df: f64, size: f64) -> Noisy {
    let mean_fall = if df.is_infinite() {
        Noisy::new(size / 2.0)
    } else {
        digamma_rise(df / 2.0, size / 2.0) * ((df + size) / 2.0)
    };
    mean_fall - ln_peak(df, size)
}

/// A sum of squares, unless it is too large for a double.
fn in_range(squares: Noisy) -> Closed {
    squares.value.is_finite().then_some(squares).ok_or_else(|| Estimate::exact(Wide::VAST))
}

/// Draws of the factor that turns a standard normal vector into a t.
fn stretcher(df: f64) -> impl Fn(&mut Rng) -> Wide + Sync {
    let spread = df.is_finite().then(|| gamma(df / 2.0));
    move |rng| spread.as_ref().map_or(Wide::ONE, |spread| (spread.draw(rng).wide() * (2.0 / df)).powf(-0.5))
}

impl Spectrum {
    /// The contest between members with these degrees of freedom, whose scales' determinants have this log ratio.
    pub(super) fn contest(self, [own, other]: [f64; 2], ln_ratio: f64) -> Contest<'static> {
        let (size, stretch) = (self.excess.len() as f64, stretcher(own));
        let sds: Vec<f64> = self.excess.iter().map(|excess| (1.0 + excess).max(0.0).sqrt()).collect();
        let lead = ln_peak(own, size).value - ln_peak(other, size).value - ln_ratio / 2.0;
        Box::new(move |rng| {
            // A heavy tail throws draws past the doubles, so their size is kept apart.
            let stretch = stretch(rng);
            let unit = stretch.max(Wide::ONE);
            let (gain, pull) = ((stretch / unit).get(), (Wide::ONE / unit).get());
            let (near, far) = sds.iter().zip(&self.centre).fold((0.0, 0.0), |(near, far), (sd, centre)| {
                let z = gain * normal_draw(rng);
                (near + z * z, far + (sd * z + pull * centre).powi(2))
            });
            lead - fall(own, size, unit.squared() * near) + fall(other, size, unit.squared() * far)
        })
    }
}

impl Elliptical {
    /// The normal with this mean and covariance.
    pub fn normal(centre: Vector, scale: Definite) -> Self {
        Self { df: f64::INFINITY, centre, doubt: scale.blur, scale }
    }

    /// The normal with this mean and precision.
    pub fn informed(centre: Vector, precision: &Definite) -> Result<Self, Invalid> {
        let scale = precision.inverted().ok_or(Invalid::parameter("precision", "is singular to within rounding"))?;
        Ok(Self::normal(centre, scale))
    }

    /// Whether it is a normal.
    pub fn is_normal(&self) -> bool {
        self.df.is_infinite()
    }

    fn size(&self) -> f64 {
        self.centre.len() as f64
    }

    /// The covariance over the scale.
    fn inflation(&self) -> Closed<f64> {
        self.mean()?;
        let reason = "with df at most 2 every variance is infinite";
        (self.df > 2.0).then(|| 1.0 + 2.0 / (self.df - 2.0)).ok_or_else(|| Estimate::infinite(reason))
    }

    /// The squared distance between the two centres, by some scale.
    fn separation(&self, other: &Self, scale: &Definite) -> Noisy {
        let distance = scale.distance(&(&self.centre - &other.centre));
        let slack = |law: &Self| law.doubt * (scale.whitener.abs() * law.centre.abs()).norm();
        let slack: f64 = [self, other].into_iter().filter(|law| law.doubt > 0.0).map(slack).sum();
        distance.widened(slack * (2.0 * distance.value.sqrt() + slack))
    }

    /// KL(self‖other), which has a closed form when the other is a normal.
    pub fn kl(&self, other: &Self) -> Option<Closed> {
        other.is_normal().then(|| {
            let heavy = |_| Estimate::infinite("a t with df at most 2 has no variance, which a normal punishes");
            let (inflation, size) = (self.inflation().map_err(heavy)?, self.size());
            let moments = (self.scale.gap(&other.scale, 1.0 / inflation) + self.separation(other, &other.scale)) * 0.5;
            let moments = in_range(moments)?;
            if self.is_normal() {
                return Ok(moments);
            }
            let matched = standard_entropy(f64::INFINITY, size) + size / 2.0 * inflation.ln();
            Ok(moments + matched - standard_entropy(self.df, size))
        })
    }

    /// ln ∫pᵅ·q¹⁻ᵅ of two normals, unless that is infinite.
    pub fn ln_affinity(&self, other: &Self, alpha: f64) -> Option<Noisy> {
        let (p, q) = (&self.scale, &other.scale);
        let blend = q.blend(p, alpha)?;
        let near = (p.gap(&blend, 1.0) * (1.0 - alpha) + q.gap(&blend, 1.0) * alpha).widened(blend.doubt.powi(2));
        let near = if p.matrix == q.matrix && p.blur + q.blur == 0.0 { Noisy::default() } else { near };
        let spread = near.or_surer(blend.ln_det - p.ln_det * (1.0 - alpha) - q.ln_det * alpha);
        Some((spread + self.separation(other, &blend) * (alpha * (1.0 - alpha))) * -0.5)
    }

    /// Whether ∫pᵅ·q¹⁻ᵅ is finite at an α above 1, where one of the two is a t.
    pub fn has_affinity(&self, other: &Self, alpha: f64) -> bool {
        self.is_normal()
            || !other.is_normal() && crate::numeric::cancelling_sum(alpha * self.df, (1.0 - alpha) * other.df) > 0.0
    }

    /// The distance between the centres, if that is all that tells the two apart.
    pub fn translation(&self, other: &Self) -> Option<Vector> {
        (self.df == other.df && self.scale.matrix == other.scale.matrix).then(|| &self.centre - &other.centre)
    }

    /// W₂, which has a closed form between members with the same tails and a variance.
    pub fn wasserstein2(&self, other: &Self) -> Option<Noisy> {
        let inflation = self.inflation().ok().filter(|_| self.df == other.df)?;
        let reshaping = procrustes(&self.scale.factor, &other.scale.factor)? * inflation.sqrt();
        let slack = |law: &Self| {
            ((law.scale.doubt * ROUNDING).sqrt() + law.doubt) * law.scale.factor.norm() + law.doubt * law.centre.norm()
        };
        let distance = reshaping.hypot((&self.centre - &other.centre).norm());
        Some(Noisy::new(distance).widened((slack(self) + slack(other)) * inflation.sqrt()))
    }

    /// E exp(−|x − y|²/(2h²)) for independent draws of two normals.
    pub fn mean_kernel(&self, other: &Self, h: f64) -> Option<Noisy> {
        let size = self.centre.len();
        let spread = (&self.scale.matrix + &other.scale.matrix) / h / h + Mat::identity(size, size);
        let spread = Definite::derived(&spread, self.doubt + other.doubt)?;
        let ln = (spread.ln_det + spread.distance(&((&self.centre - &other.centre) / h))) * -0.5;
        Some(Noisy::new(ln.value.exp()).widened(ln.value.exp() * ln.doubt.exp_m1()))
    }

    /// Its draws, as log density ratios against another.
    pub fn contest(&self, other: &Self) -> Option<Contest<'static>> {
        let (excess, axes) = axes(self.scale.excess_over(&other.scale, 1.0))?;
        let centre = axes.tr_mul(&(&other.scale.whitener * (&self.centre - &other.centre)));
        let spectrum = Spectrum { excess, centre: centre.as_slice().into(), doubt: 0.0 };
        Some(spectrum.contest([self.df, other.df], self.scale.ln_det.value - other.scale.ln_det.value))
    }

    /// The squared Mahalanobis distance within which a member in the plane has this share of its mass.
    pub fn plane_contour(&self, mass: f64) -> f64 {
        let normal = -2.0 * (-mass).ln_1p();
        if self.is_normal() { normal } else { self.df * (normal / self.df).exp_m1() }
    }
}

impl MultiLaw for Elliptical {
    fn shape(&self) -> Shape {
        Shape::Vector(self.centre.len())
    }

    fn entropy(&self) -> Noisy {
        standard_entropy(self.df, self.size()) + self.scale.ln_det * 0.5
    }

    fn mean(&self) -> Closed<Vec<f64>> {
        let reason = "with df at most 1 both tails are too heavy for a mean";
        (self.df > 1.0).then(|| self.centre.as_slice().into()).ok_or_else(|| Estimate::undefined(reason))
    }

    fn covariance(&self) -> Closed<Covariance<'_>> {
        let inflation = self.inflation()?;
        Ok(Box::new(move |i, j| self.scale.matrix[(i, j)] * inflation))
    }

    fn total_correlation(&self) -> Closed {
        let linear = self.scale.dependence() * 0.5;
        Ok(match self.is_normal() || self.centre.len() == 1 {
            true => linear,
            false => linear + standard_entropy(self.df, 1.0) * self.size() - standard_entropy(self.df, self.size()),
        })
    }

    fn surprisal(&self, x: &[f64]) -> Closed {
        let offset = Vector::from_column_slice(x) - &self.centre;
        let reach = offset.amax().max(1.0);
        let distance = self.scale.distance(&(offset / reach));
        let slack =
            if self.doubt > 0.0 { self.doubt * (self.scale.whitener.abs() * self.centre.abs()).norm() } else { 0.0 };
        let at = |squared: f64| fall(self.df, self.size(), Wide::new(reach).squared() * squared);
        let (fall, most) = (at(distance.value), at(((distance.value + distance.doubt).sqrt() + slack / reach).powi(2)));
        Ok(in_range(Noisy::new(fall).widened(most - fall))? + self.scale.ln_det * 0.5 - ln_peak(self.df, self.size()))
    }

    fn sampler(&self) -> Sampler<'_> {
        /// The factor is multiplied in bands of this many rows, each only as wide as its triangle.
        const BAND: usize = 48;
        let (size, stretch) = (self.centre.len(), stretcher(self.df));
        Box::new(move |rng, values| {
            let count = values.len() / size;
            let (mut normals, mut stretches) = (Mat::zeros(size, count), Vec::new());
            for column in normals.as_mut_slice().chunks_mut(size) {
                column.fill_with(|| normal_draw(rng));
                stretches.push(stretch(rng).get());
            }
            let mut draws = nalgebra::DMatrixViewMut::from_slice(values, size, count);
            for top in (0..size).step_by(BAND) {
                let end = size.min(top + BAND);
                let band = self.scale.factor.view((top, 0), (end - top, end));
                draws.rows_range_mut(top..end).gemm(1.0, &band, &normals.rows(0, end), 0.0);
            }
            for (draw, stretch) in values.chunks_mut(size).zip(stretches) {
                draw.iter_mut().zip(self.centre.as_slice()).for_each(|(x, centre)| *x = *x * stretch + centre);
            }
        })
    }
}
