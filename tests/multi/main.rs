//! Distributions of several variables: their laws, their commands and their screen.

mod commands;
mod pairs;
#[allow(dead_code, reason = "other tests use the rest")]
#[path = "../program/mod.rs"]
mod program;
mod samplers;
mod screen;

use entroscope::dist::Dist;
use entroscope::dist::multi::Multi;
use entroscope::lang::{self, NoFiles, Scope};
use entroscope::numeric::{Budget, Estimate};

const A: &str = "[[2, 0.6], [0.6, 1]]";
const B: &str = "[[1.5, 0.2], [0.2, 1.2]]";

/// `A` and `B` in the text stand for the two matrices.
fn filled(text: &str) -> String {
    text.replace('A', A).replace('B', B)
}

fn several(text: &str) -> Multi {
    lang::multi(&filled(text), &Scope::default()).unwrap().unwrap().build(&NoFiles).unwrap().law
}

fn one(text: &str) -> Dist {
    lang::evaluate(&filled(text), &Scope::default(), &NoFiles, &Budget::default()).unwrap().1.dist().clone()
}

/// Two results agree to nine digits, or within four of their standard errors.
#[track_caller]
fn assert_agree(got: &Estimate, want: &Estimate, what: &str) {
    match got.parts().zip(want.parts()) {
        Some(((got, error), (want, other))) => {
            let allowed = 4.0 * (error + other).get() + 1e-9 * want.get().abs();
            assert!((got - want).get().abs() <= allowed, "{what}: {} and {}", got.get(), want.get());
        }
        None => assert_eq!(got.value(), want.value(), "{what}: {got:?} and {want:?}"),
    }
}
