//! The keys of exponential families, of maximum entropy and of Bayes' rule.

use super::keys::keys;
use crate::dist::Dist;
use crate::dist::family::{Coordinates, Form};
use crate::info::{About, Pair, Solo};
use crate::lang::{Manifold, Solved, Spec, Subject};
use crate::numeric::{Budget, Estimate, Real, Tails, Wide};
use crate::report::{Entry, Grid};

keys! {
    NATURAL: "natural_parameters", "η", 0, "η, in h(x)·exp(ηᵀT(x) − A(η))", "{X} weighs its statistics by {v} in the exponent";
    MOMENTS: "moment_parameters", "E[T]", 0, "E[T], the gradient of the log-partition", "the statistics of {X} average {v}";
    LOG_PARTITION: "log_partition", "A(η)", 0, "log ∫ h·exp(ηᵀT), in nats", "dividing by exp({v}) makes the density of {X} integrate to 1";
    FISHER: "fisher_information", "Fisher", 0, "the covariance of T, the Hessian of the log-partition", "how sharply draws tell η: {v}";
    MULTIPLIERS: "multipliers", "λ", 0, "maxent's Lagrange multipliers: p ∝ prior·exp(Σ λ·feature)", "the features are weighed by {v} in the exponent";
    COSTS: "costs", "cost", 1, "the entropy that each constraint takes away, given those before it; with a prior, the KL that it adds", "the constraint costs {v}";
    EVIDENCE: "log_evidence", "log evidence", 1, "the logarithm of the probability that the prior gave to the observations, in their order", "the prior gave these observations a log probability of {v}";
    GAINED: "information_gained", "gained", 1, "KL(posterior‖prior)", "the observations have taught {v}: KL(posterior‖prior)";
    INTERVAL: "credible_interval", "interval", 0, "the posterior's central 95%", "the unknown lies in {v} with this probability";
}

/// On the MaxEnt screen, what a prior makes least.
pub static FROM_PRIOR: About = About {
    key: "kl",
    label: "KL from prior",
    power: 1,
    formula: "KL(solution‖prior)",
    sentence: "the constraints move the solution {v} from the prior",
};
/// On the Bayes screen, the mean of the predictive.
pub static NEXT_MEAN: About = About {
    key: "predictive_mean",
    label: "next, on average",
    power: 0,
    formula: "the mean of the predictive",
    sentence: "the next observation is expected to average {v}",
};

/// The keys of an exponential family.
pub const OF_FAMILY: [&About; 4] = [&NATURAL, &MOMENTS, &LOG_PARTITION, &FISHER];

/// The keys that a subject has because of how it was made.
pub(super) fn usual(subject: &Subject) -> Vec<&'static About> {
    let own: &[&About] = match subject.solved.as_deref() {
        Some(Solved::Maxent(problem, _)) if !problem.constraints.is_empty() => &[&MULTIPLIERS, &COSTS],
        Some(Solved::Bayes(..)) => &[&INTERVAL, &EVIDENCE, &GAINED],
        _ => &[],
    };
    let is_exponential =
        matches!(&subject.member, Some(Spec::Family(family, _)) if matches!(family.form, Form::Exponential(_)));
    own.iter().copied().chain(OF_FAMILY.into_iter().filter(|_| is_exponential)).collect()
}

/// Computes one of these keys.
pub(super) fn entry(subject: &Subject, about: &'static About, budget: &Budget) -> Entry {
    let undefined = |why: &str| Entry::new(about, Estimate::undefined(why));
    match (about.key, subject.solved.as_deref()) {
        _ if OF_FAMILY.contains(&about) => match Manifold::of(subject) {
            Ok((manifold, place)) => of_family(&manifold, &place, about, subject),
            Err(why) => undefined(&why.message),
        },
        ("multipliers" | "costs", Some(Solved::Maxent(problem, solution))) => {
            let names: Vec<String> = problem.constraints.iter().map(|own| own.name.clone()).collect();
            let estimates = if about == &COSTS { problem.costs(solution, budget) } else { solution.multipliers() };
            let known = names.into_iter().zip(&estimates).filter_map(|(name, own)| Some((name, own.value()?)));
            let (names, values): (Vec<String>, Vec<f64>) = known.unzip();
            let error = estimates.iter().filter_map(Estimate::parts).map(|own| own.1.get()).fold(0.0, f64::max);
            let note = (values.len() < estimates.len())
                .then(|| "a constraint after which there is still no maximum is left out".into());
            Entry::grid(about, Grid { error, ..Grid::vector(&names, &values, true) }).noted(note)
        }
        ("multipliers" | "costs", _) => undefined("it is no solution of maxent(…)"),
        ("log_evidence", Some(Solved::Bayes(belief, data))) => Subject::observations(data.as_ref())
            .map_or_else(|why| undefined(&why.message), |sample| Entry::new(about, belief.ln_evidence(sample))),
        ("information_gained", Some(Solved::Bayes(belief, data))) => Entry::new(
            about,
            data.as_ref()
                .map_or(Estimate::exact(0.0), |_| Pair::new(&belief.posterior, &belief.prior, budget).kl(false)),
        ),
        (_, Some(Solved::Bayes(belief, _))) => interval(&belief.posterior, 0.95, budget),
        _ => undefined("it is no posterior(…)"),
    }
}

/// The central interval that holds a share of a distribution.
pub(super) fn interval(dist: &Dist, share: f64, budget: &Budget) -> Entry {
    let (mut solo, mut values, mut error) = (Solo::new(dist, budget), Vec::new(), 0.0);
    for end in [(1.0 - share) / 2.0, (1.0 + share) / 2.0].map(|level| solo.quantile(level)) {
        let Some((value, own)) = end.parts() else { return Entry::new(&INTERVAL, end) };
        values.push(value.get());
        error = own.get().max(error);
    }
    Entry::grid(&INTERVAL, Grid { error, ..Grid::vector(&["low".into(), "high".into()], &values, false) })
}

/// One key of a member of an exponential family.
pub(super) fn of_family(manifold: &Manifold, place: &Coordinates, about: &'static About, subject: &Subject) -> Entry {
    let names = manifold.statistics();
    let values: Vec<f64> = match about.key {
        "natural_parameters" => place.natural.clone(),
        "moment_parameters" => place.moments.clone(),
        "log_partition" => vec![place.log_partition],
        _ => place.fisher.concat(),
    };
    // Only a discrete family has members on its boundary, where η is truly infinite.
    let may_be_infinite = subject.dist().curve().is_none() && (about == &NATURAL || about == &LOG_PARTITION);
    if values.iter().any(|value| value.is_nan() || value.is_infinite() && !may_be_infinite) {
        return Entry::new(about, Estimate::Unresolved("it is past the range of a double".into()));
    }
    let size = values.iter().filter(|value| value.is_finite()).fold(0.0, |most: f64, value| most.max(value.abs()));
    let error = size * (4.0 * subject.doubt + if about == &MOMENTS || about == &FISHER { place.error } else { 0.0 });
    let entry = match about.key {
        "log_partition" if values[0].is_infinite() => {
            Entry::new(about, Estimate::infinite("the member lies on the family's boundary"))
        }
        "log_partition" => Entry::new(about, Estimate::exact(values[0]).widened((error + 4.0 * subject.doubt).into())),
        "fisher_information" => Entry::grid(
            about,
            Grid { error, ..Grid::matrix([&names, &names], |row, column| place.fisher[row][column]) },
        ),
        _ => Entry::grid(about, Grid { error, ..Grid::vector(&names, &values, false) }),
    };
    entry.noted(
        (about == &NATURAL)
            .then(|| format!("T = ({}), h = {}", names.join(", "), manifold.form().map_or("1", |form| form.base))),
    )
}

/// A measure of distributions that were found by a search, with the error that their doubt adds to it.
pub(super) fn blurred(estimate: Estimate, about: &About, subjects: &[&Subject]) -> Estimate {
    let doubt: f64 = subjects.iter().map(|subject| subject.doubt).sum();
    let Some((value, _)) = estimate.parts().filter(|_| doubt > 0.0) else { return estimate };
    let spread = |subject: &&Subject| {
        let [low, high] = [0.1, 0.9].map(|level| subject.dist().quantile(Tails::from_below(level)));
        high.distance_from(low)
    };
    // What the measure is to be set beside when it is itself near 0.
    let scale = match about.key {
        "mean" | "median" | "quantile" | "wasserstein" | "wasserstein2" => {
            subjects.iter().map(spread).fold(Wide::ZERO, Wide::max)
        }
        "variance" | "perplexity" | "density" | "cdf" | "sf" | "bandwidth" => Wide::ZERO,
        _ => Wide::ONE,
    };
    estimate.widened((value.abs() + scale) * (4.0 * doubt))
}
