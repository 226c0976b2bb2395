//! Probability distributions and their information measures.
//!
//! [`lang`] turns text into a distribution, and [`info`] measures it. Every result is a [`numeric::Estimate`]: a value
//! with its method and error, or the reason that there is none. Information is in nats.
//!
//! ```
//! use entroscope::info::Pair;
//! use entroscope::lang::{NoFiles, Scope, evaluate};
//! use entroscope::numeric::Budget;
//!
//! let budget = Budget::default();
//! let read = |text| evaluate(text, &Scope::default(), &NoFiles, &budget).map(|(_, subject)| subject);
//! let (p, q) = (read("normal(0, 1)")?, read("cauchy(0, 1)")?);
//!
//! let mut pair = Pair::new(p.dist(), q.dist(), &budget);
//! assert!(pair.kl(false).value().is_some_and(|kl| (kl - 0.2592445).abs() < 1e-7));
//! assert_eq!(pair.kl(true).value(), Some(f64::INFINITY));
//! # Ok::<(), entroscope::lang::Diagnostic>(())
//! ```
//!
//! [`infer`] fits families and estimates measures from samples, and [`files`] and [`data`] read tables. What these pages do not show serves the
//! commands and the explorer, and may change in any release.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod cli;
pub mod data;
pub mod dist;
#[doc(hidden)]
pub mod examples;
#[doc(hidden)]
pub mod export;
pub mod files;
pub mod infer;
pub mod info;
pub mod lang;
#[doc(hidden)]
pub mod lesson;
pub mod numeric;
#[doc(hidden)]
pub mod publish;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod tui;
