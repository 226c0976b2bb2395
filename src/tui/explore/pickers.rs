//! The lists to pick a family, a preset and a view from.

use super::Explore;
use crate::analysis::plot::{Outline, View};
use crate::dist::family::FAMILIES;
use crate::lang::{self, Scope, Spec};
use crate::tui::action::{Action, Move};
use crate::tui::overlay::{Choice, Overlay};
use crate::tui::shell::Shell;

/// How many heights a preview has.
const PREVIEW: usize = 12;

/// Starting points that are no family: a name, what it is, and an expression in which `it` is the present one.
const OTHERS: [(&str, &str, &str); 12] = [
    ("table", "your own probabilities for 0, 1, 2, …, edited as bars", "[0.1, 0.2, 0.4, 0.3]"),
    ("labels", "your own probabilities for named outcomes", "{sun: 1/2, cloud: 1/4, rain: 1/8, snow: 1/8}"),
    ("mix", "a mixture of two normals", "mix(0.3: normal(-2, 1), 0.7: normal(2, 0.5))"),
    ("density", "any formula in x, normalised", "density(exp(-x^4), -inf, inf)"),
    ("mass", "any formula on whole numbers, normalised", "mass(x^2, 1, 10)"),
    ("scale and shift", "the present one, stretched and moved", "2*it + 1"),
    ("truncate", "the present one, given that it lies in a range", "truncate(it, 0, 3)"),
    ("round", "the present one, rounded to whole numbers", "round(it)"),
    ("exp", "e to the power of the present one", "exp(it)"),
    ("log", "the logarithm of the present one", "log(it)"),
    ("square", "the present one, squared", "it^2"),
    ("sample", "draws from the present one, as data", "sample(it, 200)"),
];

/// Pairs with something to discover.
const PAIRS: [(&str, &str, &str); 7] = [
    ("two normals", "normal(0, 1)", "normal(1, 2)"),
    ("light and heavy tails", "normal(0, 1)", "cauchy(0, 1)"),
    ("a weather code", "{sun: 1/2, cloud: 1/4, rain: 1/8, snow: 1/8}", "{sun: 1/4, cloud: 1/4, rain: 1/4, snow: 1/4}"),
    ("a loaded die", "{1: 0.1, 2: 0.1, 3: 0.1, 4: 0.1, 5: 0.1, 6: 0.5}", "discreteuniform(1, 6)"),
    ("rare events", "binomial(20, 0.2)", "poisson(4)"),
    ("two modes against one", "mix(0.3: normal(-2, 1), 0.7: normal(2, 0.5))", "normal(0.8, 2)"),
    ("no overlap", "uniform(0, 1)", "uniform(2, 3)"),
];

fn choice(name: &str, summary: &str, spec: &Spec, step: Move) -> Choice {
    let built = spec.built_at_once().and_then(Result::ok);
    let preview = built.map(|subject| Outline::of(&subject, subject.kind()).profile(PREVIEW)).unwrap_or_default();
    Choice { preview, detail: format!("{spec:.4}"), ..Choice::new(name, summary, Action::Explore(step)) }
}

impl Explore {
    pub(super) fn pick_family(&self, shell: &mut Shell) {
        let (side, present) = (self.side(), &self.document.specs[self.side()]);
        let families = FAMILIES.iter().map(|family| {
            let spec = Spec::start_of(family);
            let detail = format!("{spec}  ∝ {}", family.formula);
            Choice {
                aliases: family.aliases,
                detail,
                ..choice(family.name, family.summary, &spec, Move::Set(side, spec.clone()))
            }
        });
        let scope = Scope { named: vec![("it", present.clone())], ..Scope::default() };
        let others = OTHERS.iter().filter_map(|(name, summary, text)| {
            let spec = lang::parse(text, &scope).ok()?;
            Some(choice(name, summary, &spec, Move::Set(side, spec.clone())))
        });
        let typed = Choice::new(
            "expression",
            "type anything, or a file's column as f.csv:col",
            Action::Prefill(format!("{} = ", ["p", "q"][side])),
        );
        let choices: Vec<Choice> = families.chain(others).chain([typed]).collect();
        let index = choices.iter().position(|choice| choice.name == present.title()).unwrap_or(0);
        shell.overlay = Some(Overlay::picker(&format!("Family of {}", ["P", "Q"][side]), choices, index));
    }

    pub(super) fn pick_preset(&self, shell: &mut Shell) {
        let side = self.side();
        let mut presets: Vec<(&str, Spec)> = Vec::new();
        match &self.document.specs[side] {
            Spec::Family(family, _) => presets
                .extend(family.presets.iter().map(|(name, values)| (*name, Spec::Family(family, values.to_vec())))),
            table @ (Spec::List(weights) | Spec::Table(_, weights)) => {
                type Weight = fn(usize) -> f64;
                let shapes: [(&str, Weight); 3] = [
                    ("uniform", |_| 1.0),
                    ("halving", |k| 0.5f64.powi(k.min(900) as i32)),
                    ("certain", |k| f64::from(k == 0)),
                ];
                presets.extend(shapes.map(|(name, weight)| {
                    let total: f64 = (0..weights.len()).map(weight).sum();
                    (name, Spec::table(table.outcomes(), (0..weights.len()).map(|k| weight(k) / total).collect()))
                }));
            }
            _ => {}
        }
        let own =
            presets.iter().map(|(name, spec)| choice(name, &format!("{spec:.3}"), spec, Move::Set(side, spec.clone())));
        let pairs = PAIRS.iter().filter_map(|(name, p, q)| {
            let specs = [lang::parse(p, &Scope::default()).ok()?, lang::parse(q, &Scope::default()).ok()?];
            let summary = format!("both: {} and {}", specs[0].title(), specs[1].title());
            Some(Choice {
                detail: format!("P = {p}, Q = {q}"),
                ..choice(name, &summary, &specs[0], Move::SetBoth(specs.clone().into()))
            })
        });
        shell.overlay =
            Some(Overlay::picker(&format!("Presets for {}", ["P", "Q"][side]), own.chain(pairs).collect(), 0));
    }

    pub(super) fn pick_view(&self, shell: &mut Shell) {
        let choices =
            View::ALL.map(|(view, name, summary)| Choice::new(name, summary, Action::Explore(Move::View(view))));
        shell.overlay = Some(Overlay::picker("View", choices.into(), self.plot.view as usize));
    }
}
