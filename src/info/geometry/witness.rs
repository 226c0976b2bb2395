//! Where two distributions differ, as the kernel of the maximum mean discrepancy sees it.

use crate::dist::Dist;
use crate::numeric::{Budget, Point};

/// The witness function E k(x, X) − E k(x, Y) at some places, to the accuracy of a picture. Its size is MMD.
pub fn witness(p: &Dist, q: &Dist, h: f64, places: &[f64], budget: &Budget) -> Vec<f64> {
    // The kernel is a stack of intervals around x, so its mean is a weighted sum of their masses.
    const LAYERS: u32 = 24;
    let radius = |layer: u32| 4.0 * f64::from(layer) / f64::from(LAYERS);
    let height = |layer: u32| (-radius(layer).powi(2) / 2.0).exp();
    let at = |x: f64| {
        let layer = |layer: u32| {
            let reach = h * radius(layer).midpoint(radius(layer + 1));
            let mass = |side: &Dist| side.tails(Point::new(x, reach)).minus(side.tails(Point::new(x, -reach))).get();
            (height(layer) - height(layer + 1)) * (mass(p) - mass(q))
        };
        (0..LAYERS).map(layer).sum()
    };
    places.iter().take_while(|_| !budget.is_cancelled()).map(|&x| at(x)).collect()
}
