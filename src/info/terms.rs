//! The integrands of the measures, in forms that neither cancel near P = Q nor overflow far from it.

use std::f64::consts::LN_2;

use super::field::Site;
use crate::numeric::quadrature::Term;
use crate::numeric::special::exp_remainder;
use crate::numeric::{Real, Wide};

/// The larger of p and q as a term, the smaller over the larger, its logarithm, and the error of that.
fn ordered(site: &Site) -> (Term, f64, f64, f64) {
    let site = site.swapped_if(site.ln_ratio.is_negative());
    let ln_share = -site.ln_ratio.get();
    let share = ln_share.exp();
    (site.p(), share, ln_share, if share > 0.0 { site.noise_p + site.noise_q } else { 0.0 })
}

fn scaled(term: Term, factor: f64, noise: f64) -> Term {
    Term { ln_scale: term.ln_scale, factor, noise: noise + term.noise * factor.abs() }
}

/// p + q.
pub fn sum(site: &Site) -> Term {
    let (larger, share, _, noise) = ordered(site);
    scaled(larger, 1.0 + share, share * noise)
}

/// p − q.
pub fn difference(site: &Site) -> Term {
    let (larger, share, ln_share, noise) = ordered(site);
    scaled(larger, if site.ln_ratio.is_negative() { ln_share.exp_m1() } else { -ln_share.exp_m1() }, share * noise)
}

/// ½·|p − q|.
pub fn variation(site: &Site) -> Term {
    let term = difference(site);
    Term { factor: term.factor.abs() / 2.0, noise: term.noise / 2.0, ..term }
}

/// The Jensen–Shannon integrand.
pub fn jensen_shannon(site: &Site) -> Term {
    let (larger, share, ln_share, noise) = ordered(site);
    if share == 0.0 {
        return scaled(larger, LN_2 / 2.0, 0.0);
    }
    let rise = -(ln_share.exp_m1() / 2.0).ln_1p();
    let fall = ln_share + rise;
    let factor = match ln_share > -1.0 {
        true => rise * rise * exp_remainder(-rise) + share * fall * fall * exp_remainder(-fall),
        false => rise + share * fall,
    };
    scaled(larger, factor / 2.0, share * noise * (noise - ln_share))
}

/// −p·ln q.
pub fn cross_entropy(site: &Site) -> Term {
    site.p().times(-site.ln_q, site.noise_q.into())
}

/// pᵅ·q¹⁻ᵅ, which is 0 wherever a factor with a power of at least 0 is.
pub fn affinity(site: &Site, alpha: f64) -> Term {
    let absent = |ln: Wide, power: f64| ln == Wide::NEG_INFINITY && power >= 0.0;
    if absent(site.ln_p, alpha) || absent(site.ln_q, 1.0 - alpha) || site.ln_p.max(site.ln_q) == Wide::NEG_INFINITY {
        return Term::ZERO;
    }
    let ln = if site.ln_ratio.abs() < Wide::ONE {
        site.ln_q + site.ln_ratio * alpha
    } else {
        site.ln_p * alpha + site.ln_q * (1.0 - alpha)
    };
    Term::exp(ln.get(), alpha.abs() * site.noise_p + (1.0 - alpha).abs() * site.noise_q)
}

/// (α·p + (1 − α)·q − pᵅ·q¹⁻ᵅ)/(α·(1 − α)), which is never negative. It gives KL, Hellinger and χ² as well.
pub fn alpha(site: &Site, alpha: f64) -> Term {
    // Exchanging P and Q turns α into 1 − α, so only the pole at α = 0 needs care.
    let (site, a) = (site.swapped_if(alpha > 0.5), alpha.min(1.0 - alpha));
    let (q, ratio, noise) = (site.swapped().p(), site.ln_ratio.get(), site.noise_p + site.noise_q);
    let tilt = (site.ln_ratio * a).get();
    if ratio.abs() < 1.0 && tilt.abs() < 1.0 {
        let factor = ratio * ratio * (exp_remainder(ratio) - a * exp_remainder(tilt)) / (1.0 - a);
        return scaled(q, factor, 2.0 * noise * (ratio.abs() + noise));
    }
    if a == 0.0 && ratio < 0.0 {
        return q.times(-site.ln_ratio + ratio.exp_m1(), noise.into());
    }
    let (p, blend) = (site.p(), affinity(&site, a));
    let ln_scale = p.ln_scale.max(q.ln_scale).max(blend.ln_scale);
    if ln_scale.is_infinite() {
        return Term::exp(ln_scale, 0.0);
    }
    let share = |term: Term| match (term.ln_scale - ln_scale).exp() {
        0.0 => (0.0, 0.0),
        share => (share, share * term.noise),
    };
    let ((p, p_noise), (q, q_noise)) = (share(p), share(q));
    let (slope, slope_noise) = match tilt.abs() < 1.0 {
        true if q == 0.0 => (0.0, 0.0),
        true => (q * ratio * (1.0 + tilt * exp_remainder(tilt)), 3.0 * (q_noise * ratio.abs() + q * noise)),
        false => ((share(blend).0 - q) / a, (share(blend).1 + q_noise) / a.abs()),
    };
    Term { ln_scale, factor: (p - q - slope) / (1.0 - a), noise: (p_noise + q_noise + slope_noise) / (1.0 - a) }
}

/// pʳ − p, for an order r close to 1 or a p close to 1.
pub fn power_excess(site: &Site, order: f64) -> Term {
    match site.ln_p * (order - 1.0) {
        _ if site.ln_p == Wide::NEG_INFINITY => Term::ZERO,
        tilt if tilt < Wide::ONE => {
            site.p().times(tilt.exp_m1(), (3.0 * site.noise_p * (order - 1.0).abs()).min(1.0).into())
        }
        tilt => scaled(power(site, order), -(-tilt.get()).exp_m1(), 0.0),
    }
}

/// pʳ on the support.
pub fn power(site: &Site, order: f64) -> Term {
    if site.ln_p == Wide::NEG_INFINITY {
        Term::ZERO
    } else {
        Term::exp((site.ln_p * order).get(), order * site.noise_p)
    }
}
