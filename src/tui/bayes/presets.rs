//! The lists to pick a likelihood and a prior from.

use super::{Step, case_of};
use crate::analysis::bayes::Case;
use crate::infer::bayes::{Likelihood, Unknown};
use crate::lang::{self, Scope};
use crate::tui::action::Action;
use crate::tui::overlay::{Choice, Overlay, Preset};

pub const FIRST: &str = "posterior(beta(2, 2), bernoulli, [])";

const PAIRS: [Preset; 11] = [
    ("coin", "beta with Bernoulli: the chance of heads", FIRST),
    ("batches", "beta with binomial: successes in ten trials", "posterior(beta(2, 2), binomial(n=10), [])"),
    ("tries", "beta with geometric: failures before a success", "posterior(beta(2, 2), geometric, [])"),
    ("categories", "Dirichlet with categorical", "posterior(dirichlet([1, 1, 1, 1]), categorical, [])"),
    ("counts", "gamma with Poisson: the rate of events", "posterior(gamma(2, 0.5), poisson, [])"),
    ("waits", "gamma with exponential: the rate, from the gaps", "posterior(gamma(2, 2), exponential, [])"),
    ("mean", "normal with the mean of a normal", "posterior(normal(0, 3), normal(sd=2), [])"),
    ("variance", "inverse gamma with the variance of a normal", "posterior(invgamma(3, 4), normal(mean=0), [])"),
    (
        "trick coin",
        "a prior with two humps, by quadrature",
        "posterior(mix(1: beta(4, 16), 1: beta(16, 4)), bernoulli, [])",
    ),
    ("open mind", "a Cauchy prior gives way to surprising data", "posterior(cauchy(-4, 0.5), normal(sd=2), [])"),
    ("three coins", "a prior on three values", "posterior({0.3: 0.25, 0.5: 0.5, 0.7: 0.25}, bernoulli, [])"),
];

pub fn pairs() -> Overlay {
    Overlay::presets(&PAIRS, |text| {
        let case = Case { draws: 5, ..case_of(text, &Scope::default()).ok()? };
        Some(Action::Bayes(Step::Set(case.into())))
    })
}

/// Priors that suit an unknown, the conjugate one first.
pub fn priors(likelihood: &Likelihood) -> Overlay {
    let texts: &[&str] = match likelihood.unknown {
        Unknown::Chance | Unknown::Patience => &[
            "beta(2, 2)",
            "triangular(0, 0.5, 1)",
            "sigmoid(normal(0, 1))",
            "mix(1: beta(4, 16), 1: beta(16, 4))",
            "uniform(0.4, 0.9)",
        ],
        Unknown::Intensity | Unknown::Rate => {
            &["gamma(2, 1)", "lognormal(0, 1)", "halfnormal(3)", "weibull(2, 3)", "uniform(0, 5)"]
        }
        Unknown::Mean => &[
            "normal(0, 3)",
            "cauchy(0, 1)",
            "laplace(0, 1)",
            "uniform(-5, 5)",
            "mix(1: normal(-3, 1), 1: normal(3, 1))",
        ],
        Unknown::Variance | Unknown::Deviation => {
            &["invgamma(3, 4)", "lognormal(0, 1)", "halfnormal(3)", "exponential(0.5)", "uniform(0, 10)"]
        }
    };
    let choice = |(index, text): (usize, &&str)| {
        let summary =
            if index == 0 && likelihood.unknown != Unknown::Deviation { "conjugate" } else { "by quadrature" };
        Some(Choice::new(*text, summary, Action::Bayes(Step::Prior(lang::parse(text, &Scope::default()).ok()?.into()))))
    };
    let typed = Choice::new("expression", "type any distribution", Action::Command("prior = "));
    Overlay::picker(
        &format!("Prior on {}", likelihood.name()),
        texts.iter().enumerate().filter_map(choice).chain([typed]).collect(),
        0,
    )
}
