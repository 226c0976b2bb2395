//! The double sum of a Gaussian kernel over weighted places, in one pass.
//!
//! The kernel is a narrower Gaussian convolved with itself, so MMD² is the integral of the square of P − Q blurred by
//! that Gaussian. The blur is scattered onto a grid on which the trapezoid rule is exact to rounding.

use std::f64::consts::FRAC_PI_2;

use crate::numeric::Point;

/// The grid's step, in bandwidths.
const STEP: f64 = 0.375;
/// How many cells the blur of one place reaches on each side.
const REACH: usize = 17;

/// Weights scattered onto the grid, from left to right. Places out of each other's reach start a new grid.
pub(super) struct Blur {
    fade: [f64; REACH + 1],
    grid: Vec<f64>,
    squares: f64,
}

impl Default for Blur {
    fn default() -> Self {
        Self { fade: std::array::from_fn(|cell| (-(cell as f64 * STEP).powi(2)).exp()), grid: Vec::new(), squares: 0.0 }
    }
}

impl Blur {
    /// Whether the next place, so many bandwidths after the last, is the origin of a new grid.
    pub fn starts_afresh(&mut self, gap: f64) -> bool {
        let is_far = gap >= 2.0 * REACH as f64 * STEP;
        if is_far {
            self.squares += self.grid.drain(..).map(|value| value * value).sum::<f64>();
        }
        is_far
    }

    /// Adds a weight so many bandwidths after the origin.
    pub fn add(&mut self, position: f64, weight: f64) {
        let nearest = (position / STEP + 0.5).max(0.0) as usize;
        let (centre, gap) = (nearest + REACH, position - nearest as f64 * STEP);
        self.grid.resize(self.grid.len().max(centre + REACH + 1), 0.0);
        let (start, growth) = (weight * (-gap * gap).exp(), (2.0 * gap * STEP).exp());
        let (mut right, mut left, shrink, cells) =
            (start, start, growth.recip(), &mut self.grid[nearest..=centre + REACH]);
        cells[REACH] += start;
        for cell in 1..=REACH {
            (right, left) = (right * growth, left * shrink);
            cells[REACH + cell] += right * self.fade[cell];
            cells[REACH - cell] += left * self.fade[cell];
        }
    }

    /// ΣΣ wᵢ·wⱼ·k(xᵢ, xⱼ).
    pub fn energy(mut self) -> f64 {
        self.starts_afresh(f64::INFINITY);
        self.squares * STEP / FRAC_PI_2.sqrt()
    }
}

/// The sum for places in any order, at the bandwidth `h`.
pub(super) fn kernel_energy(places: &mut [(Point, f64)], h: f64) -> f64 {
    // Places that round to one double are told apart by what the rounding left out.
    let rest = |x: Point| x.minus(x.get()).get();
    places.sort_by(|(a, _), (b, _)| a.get().total_cmp(&b.get()).then_with(|| rest(*a).total_cmp(&rest(*b))));
    let bandwidths = |from: Point, to: Point| (to.distance_from(from) / h).get();
    let (mut blur, mut origin) = (Blur::default(), 0);
    for (index, &(x, weight)) in places.iter().enumerate() {
        if blur.starts_afresh(bandwidths(places[index.saturating_sub(1)].0, x).abs()) {
            origin = index;
        }
        blur.add(bandwidths(places[origin].0, x), weight);
    }
    blur.energy()
}
