//! Numbers, special functions and the one quadrature engine. Nothing here knows what a distribution is.

mod budget;
mod chebyshev;
#[doc(hidden)]
pub mod decimal;
pub(crate) mod definite;
mod estimate;
#[doc(hidden)]
pub mod formula;
mod interpolated;
mod memo;
mod noisy;
mod point;
#[doc(hidden)]
pub mod quadrature;
mod real;
pub(crate) mod series;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod special;
pub(crate) mod stirling;
mod tails;
pub(crate) mod vector;
mod wide;

pub use budget::Budget;
pub(crate) use chebyshev::{Antiderivative, Polynomial};
pub use estimate::{Estimate, Method};
pub(crate) use interpolated::Interpolated;
pub(crate) use memo::Memo;
pub(crate) use noisy::NEGLIGIBLE;
#[doc(hidden)]
pub use noisy::Noisy;
pub use point::Point;
#[doc(hidden)]
pub use real::Real;
pub(crate) use real::{ROUNDING, cancelling_sum};
pub(crate) use series::Series;
pub use tails::Tails;
pub use wide::Wide;
