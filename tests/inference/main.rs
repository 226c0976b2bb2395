//! Maximum entropy, exponential families, closest members and Bayes' rule.

mod bayes;
mod closest;
mod exponential;
mod maxent;
mod screens;

use entroscope::analysis::{Keyed, Measuring};
use entroscope::info::Options;
use entroscope::lang::{self, NoFiles, Scope, Spec, Subject};
use entroscope::numeric::Budget;

/// Every expression also has to read back from its own echo.
#[track_caller]
fn build(text: &str) -> Subject {
    let (spec, subject) = lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default())
        .unwrap_or_else(|fault| panic!("{text}: {}", fault.message));
    assert_eq!(lang::parse(&spec.to_string(), &Scope::default()).unwrap(), spec, "{text}");
    subject
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let Err(fault) = lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default()) else {
        panic!("{text} was accepted")
    };
    assert!(fault.message.contains(cause), "{text}: {}", fault.message);
}

#[track_caller]
fn measure(subject: &Subject, key: &str) -> f64 {
    let (options, budget) = (Options::default(), Budget::default());
    let entry =
        Measuring::new(subject, subject.kind(), &options, &budget).entries(Some(&[key.into()])).unwrap().remove(0);
    entry.estimate(entroscope::info::Unit::Nats).and_then(|own| own.value()).unwrap_or_else(|| panic!("{entry:?}"))
}

#[track_caller]
fn parameters(subject: &Subject) -> Vec<f64> {
    let Some(Spec::Family(_, values)) = &subject.member else { panic!("{:?} is no member", subject.member) };
    values.clone()
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, share: f64) {
    assert!(
        got == wanted || (got - wanted).abs() <= share * wanted.abs().max(1e-3),
        "{got} is not within {share} of {wanted}"
    );
}
