//! The named families. Each is one file, with its maths and its description, and one line in [`FAMILIES`].

mod description;
pub(crate) mod fitting;
mod form;
mod located;
mod partial;
mod prelude;
mod probit;
mod variates;
mod warped;

mod bernoulli;
mod beta;
mod betabinomial;
mod binomial;
mod cauchy;
mod chisquared;
mod discreteuniform;
mod expmodnormal;
mod exponential;
mod f;
mod gamma;
mod gennormal;
mod genpareto;
mod geometric;
mod gev;
mod gumbel;
mod halfnormal;
mod hypergeometric;
mod invchisquared;
mod invgamma;
mod invgaussian;
mod laplace;
mod logistic;
mod loglogistic;
mod lognormal;
mod negbinomial;
mod normal;
mod pareto;
mod poisson;
mod rayleigh;
mod skewnormal;
mod studentt;
mod triangular;
mod uniform;
mod vonmises;
mod weibull;
mod zeta;
mod zipf;
mod zipoisson;

pub(crate) use betabinomial::ln_beta_binomial;
pub use description::{Domain, Family, Parameter};
#[doc(hidden)]
pub use form::Form;
pub(crate) use form::{Canonical, Coordinates};
pub(crate) use partial::Partial;

/// Every family, in the order that the picker lists them. The parser, the sliders and the tests all read this.
pub static FAMILIES: &[&Family] = &[
    &normal::FAMILY,
    &uniform::FAMILY,
    &exponential::FAMILY,
    &gamma::FAMILY,
    &beta::FAMILY,
    &lognormal::FAMILY,
    &studentt::FAMILY,
    &cauchy::FAMILY,
    &laplace::FAMILY,
    &logistic::FAMILY,
    &gumbel::FAMILY,
    &gev::FAMILY,
    &gennormal::FAMILY,
    &skewnormal::FAMILY,
    &expmodnormal::FAMILY,
    &triangular::FAMILY,
    &halfnormal::FAMILY,
    &rayleigh::FAMILY,
    &weibull::FAMILY,
    &loglogistic::FAMILY,
    &chisquared::FAMILY,
    &f::FAMILY,
    &invgamma::FAMILY,
    &invchisquared::FAMILY,
    &invgaussian::FAMILY,
    &pareto::FAMILY,
    &genpareto::FAMILY,
    &vonmises::FAMILY,
    &bernoulli::FAMILY,
    &binomial::FAMILY,
    &poisson::FAMILY,
    &geometric::FAMILY,
    &negbinomial::FAMILY,
    &zipoisson::FAMILY,
    &betabinomial::FAMILY,
    &hypergeometric::FAMILY,
    &discreteuniform::FAMILY,
    &zipf::FAMILY,
    &zeta::FAMILY,
];

/// The family with this name or alias, given in lower case and without underscores.
pub fn find(name: &str) -> Option<&'static Family> {
    FAMILIES.iter().copied().find(|family| family.name == name || family.aliases.contains(&name))
}
