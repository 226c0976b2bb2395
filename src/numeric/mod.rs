//! Numbers, special functions and the one quadrature engine. Nothing here knows what a distribution is.

mod budget;
mod chebyshev;
pub mod cholesky;
pub mod decimal;
pub mod definite;
mod estimate;
pub mod formula;
mod interpolated;
mod noisy;
mod point;
pub mod quadrature;
mod real;
pub mod series;
pub mod solve;
pub mod special;
pub mod stirling;
mod tails;
mod wide;

pub use budget::Budget;
pub use chebyshev::{Antiderivative, Memo, Polynomial};
pub use estimate::{Estimate, Method};
pub use interpolated::Interpolated;
pub use noisy::{NEGLIGIBLE, Noisy};
pub use point::Point;
pub use real::{ROUNDING, Real, cancelling_sum};
pub use series::Series;
pub use tails::Tails;
pub use wide::Wide;
