//! The families and the presets of the Multi screen.

use super::set;
use crate::analysis::multi::{Case, family_of, shape_of};
use crate::dist::multi::{MULTI_FAMILIES, Shape};
use crate::lang::Scope;
use crate::tui::overlay::{Choice, Overlay, Preset};

const PRESETS: [Preset; 16] = [
    ("correlated", "two coordinates that tell of each other", MULTI_FAMILIES[0].example),
    ("round", "the standard normal in the plane", "mvnormal([0, 0], identity(2))"),
    (
        "a chain",
        "1 and 3 are independent given 2: see the view `forms`",
        "mvnormal([0, 0, 0], [[1, 0.8, 0.64], [0.8, 1, 0.8], [0.64, 0.8, 1]])",
    ),
    ("heavy tails", "uncorrelated, and yet not independent", "mvt(2.5, [0, 0], identity(2))"),
    (
        "fitted",
        "a normal over draws that are not normal",
        "fit(mvnormal, sample(mvt(4, [0, 0], [[1, -0.6], [-0.6, 1]]), 400))",
    ),
    (
        "from a file",
        "`:multi fit(mvnormal, data(FILE))` fits your own",
        "fit(mvnormal, data(\"@cafe.csv\", \"hour\", \"wait_s\", \"tip\"))",
    ),
    ("flat simplex", "every set of three probabilities is as likely", "dirichlet([1, 1, 1])"),
    ("sparse", "below 1 the mass flees to the corners", "dirichlet([0.3, 0.3, 0.3])"),
    ("confident", "after sixty observations", "dirichlet([20, 10, 30])"),
    ("many tries", "counts that close on a normal", "multinomial(100, [0.2, 0.3, 0.5])"),
    ("circle", "the von Mises distribution", "vmf([0.6, 0.8], 3)"),
    ("globe", "a direction in space", "vmf([0, 0.6, 0.8], 20)"),
    ("embedding", "in 300 dimensions even κ = 100 is nearly at right angles", "vmf(axis(300), 100)"),
    ("few observations", "a scatter matrix of three draws is often thin", "wishart(3, identity(2))"),
    ("many observations", "and one of a hundred is close to its mean", "wishart(100, [[1, 0.5], [0.5, 1]])"),
    ("stripes", "columns that agree, in rows that do not", "matrixnormal(zeros(8, 7), identity(8), ar1(7, 0.96))"),
];

/// A picker of the families or of the presets, for P (side 0) or Q. Q's are those of P's shape.
pub fn picker(case: &Case, side: usize, presets: bool) -> Overlay {
    let shape = shape_of(&case.p).filter(|_| side == 1);
    let family = |family: &crate::dist::multi::MultiFamily| {
        let text = match (family.name, shape) {
            ("mvnormal", Some(Shape::Vector(size))) => format!("mvnormal(zeros({size}), identity({size}))"),
            ("mvt", Some(Shape::Vector(size))) => format!("mvt(3, zeros({size}), identity({size}))"),
            _ => family.example.into(),
        };
        (family.name, family.summary, text)
    };
    let offers: Vec<_> = match presets {
        true => PRESETS.map(|(name, summary, text)| (name, summary, text.to_string())).into(),
        false => MULTI_FAMILIES.iter().map(family).collect(),
    };
    let suits = |text: &str| {
        let own = crate::lang::multi(text, &Scope::default()).and_then(Result::ok);
        shape.is_none() || own.is_some_and(|own| shape_of(&own) == shape)
    };
    let offers: Vec<_> = offers.into_iter().filter(|offer| suits(&offer.2)).collect();
    let present =
        offers.iter().position(|offer| offer.0 == family_of(case.q.as_ref().filter(|_| side == 1).unwrap_or(&case.p)));
    let choice = |(name, summary, text): (_, _, String)| {
        Some(Choice::new(name, summary, set(side, &text, &Scope::default()).ok()?))
    };
    let title = format!("{} for {}", if presets { "Presets" } else { "Families" }, ["P", "Q"][side]);
    Overlay::picker(&title, offers.into_iter().filter_map(choice).collect(), present.unwrap_or(0))
}
