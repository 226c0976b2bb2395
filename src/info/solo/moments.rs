//! The moments of one distribution.

use super::{Solo, built_on};
use crate::info::field::{Field, Verdict};
use crate::numeric::series::Trend;
use crate::numeric::{Estimate, Point, Real, Wide};

impl Solo {
    /// E X.
    pub fn mean(&mut self) -> Estimate {
        if let Some(failure) = self.moment_fails(1) {
            return failure;
        }
        self.dist.known.moments[0].map_or_else(|| self.centre().1, Estimate::exact)
    }

    /// The mean as a place that distances can be taken from, however small they are beside it, and as an estimate.
    fn centre(&mut self) -> (Point, Estimate) {
        let about = |field: &mut Field, origin: f64| {
            field.integral(|site| site.p().times(site.x.minus(origin), site.x.offset.abs() * (2.0 * f64::EPSILON)))
        };
        let rough = match about(&mut self.field, 0.0) {
            Ok(rough) => rough,
            Err(failure) => return (Point::default(), failure),
        };
        let origin = rough.total.value;
        match about(&mut self.field, origin.get()) {
            Ok(rest) if origin.fits() && rest.total.size < origin.abs() * 0.1 => {
                (Point::new(origin.get(), rest.total.value), rest.estimate().map(|rest| rest + origin))
            }
            _ => (origin.into(), rough.estimate()),
        }
    }

    /// E (X − E X)².
    pub fn variance(&mut self) -> Estimate {
        match self.moment_fails(1) {
            Some(failure) => built_on(failure, "mean"),
            None => self
                .moment_fails(2)
                .or(self.dist.known.moments[1].map(Estimate::exact))
                .unwrap_or_else(|| self.central(2)),
        }
    }

    /// The third standardised moment.
    pub fn skewness(&mut self) -> Estimate {
        self.standardised(3, 0.0)
    }

    /// The fourth standardised moment, less a normal's 3.
    pub fn excess_kurtosis(&mut self) -> Estimate {
        self.standardised(4, 3.0)
    }

    fn standardised(&mut self, order: u8, offset: f64) -> Estimate {
        let variance = self.variance();
        match variance.parts() {
            None => built_on(variance, "variance"),
            Some((value, _)) if value.is_zero() => Estimate::undefined("the variance is 0"),
            Some(_) => self
                .moment_fails(order)
                .or(self.dist.known.moments[usize::from(order) - 1].map(Estimate::exact))
                .unwrap_or_else(|| {
                    self.central(order)
                        .with(variance, |moment, variance| moment / variance.powf(f64::from(order) / 2.0) - offset)
                }),
        }
    }

    fn central(&mut self, order: u8) -> Estimate {
        let (centre, mean) = self.centre();
        let Some((_, error)) = mean.parts() else { return mean };
        let (low, high) = self.dist.range();
        if low == high {
            return Estimate::exact(0.0);
        }
        let slip = (error - centre.anchor.abs() * (2.0 * f64::EPSILON)).max(Wide::ZERO);
        self.field.integrate(|site| {
            let gap = site.x.distance_from(centre);
            let lower = (1..order).fold(Wide::ONE, |power, _| power * gap);
            let rounding = (gap.abs() + site.x.offset.abs() + centre.offset.abs()) * f64::EPSILON;
            site.p().times(
                lower * gap,
                lower.abs() * (rounding + if order > 2 { slip } else { Wide::ZERO }) * f64::from(order),
            )
        })
    }

    /// Whether E|X|ᵏ converges in the left and in the right tail, where that can be told.
    pub(in crate::info) fn has_moment(&self, order: u8) -> [Option<bool>; 2] {
        [Trend::Falling, Trend::Rising].map(|side| match self.moment_verdict(order, Some(side)) {
            Verdict::Finite => Some(true),
            Verdict::Unknown(_) => None,
            _ => Some(false),
        })
    }

    fn moment_verdict(&self, order: u8, side: Option<Trend>) -> Verdict {
        Verdict::of(self.field.edges(), |edge| {
            let trend = Some(edge.x.trend())
                .filter(|&trend| trend != Trend::Bounded && side.is_none_or(|side| side == trend))?;
            Some((edge.p.clone()? + edge.x.ln_size() * f64::from(order), order % 2 == 1 && trend == Trend::Falling))
        })
    }

    fn moment_fails(&self, order: u8) -> Option<Estimate> {
        self.needs_numbers()
            .or_else(|| self.moment_verdict(order, None).failure(|edge| edge.describe(edge.p.as_ref(), "its")))
    }
}
