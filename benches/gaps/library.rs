//! The library's main entries, on data that are in memory already.

use std::hint::black_box;
use std::sync::Arc;

use entroscope::analysis::{Comparing, Keyed, Measuring};
use entroscope::analysis::{Slice, drift};
use entroscope::data::{Dialect, Kind, Sources, Table};
use entroscope::files::Files;
use entroscope::infer::{self, Classifier, ModelSettings, Problem, Target};
use entroscope::info::Options;
use entroscope::lang::{self, NoFiles, Scope, Subject};
use entroscope::numeric::Budget;

use super::{Inputs, Timing, least};

struct Loaded<'a> {
    inputs: &'a Inputs,
    budget: Budget,
    tables: [Arc<Table>; 2],
    rows: Vec<usize>,
    samples: [Subject; 2],
    mixture: Subject,
    model: Classifier,
}

fn keep<T>(result: T) {
    black_box(result);
}

fn evaluate(text: &str) -> Subject {
    lang::evaluate(text, &Scope::default(), &NoFiles, &Budget::default()).unwrap().1
}

fn compare(p: &Subject, q: &Subject, own: &Loaded) {
    keep(Comparing::new(p, q, &Options::default(), &own.budget).entries(None).unwrap());
}

fn model(table: &Table, rows: &[usize]) -> Classifier {
    Classifier::fit(Problem::new(table, "y", rows, ModelSettings::default()).unwrap().into(), &Budget::default())
        .unwrap()
}

type Case = (&'static str, fn(&Loaded));

const CASES: [Case; 14] = [
    ("evaluate, a table", |own| keep(evaluate(&own.inputs.fill("{TABLE}")))),
    ("Files::table", |own| keep(Files::new().table(&own.inputs.path("a.csv"), &Dialect::default()).unwrap())),
    ("Measuring, a mixture", |own| {
        keep(Measuring::new(&own.mixture, Kind::Continuous, &Options::default(), &own.budget).entries(None).unwrap())
    }),
    ("Comparing, a mixture and a normal", |own| compare(&own.mixture, &evaluate("normal(2, 4)"), own)),
    ("Comparing, two samples", |own| compare(&own.samples[0], &own.samples[1], own)),
    ("Dist::fill, a mixture", |own| own.mixture.dist().fill(1, 0, black_box(&mut vec![0.0; own.rows.len()]))),
    ("Dist::draws, a gamma", |own| evaluate("gamma(2, 1)").dist().draws(1).take(own.rows.len()).for_each(keep)),
    ("differential_entropy", |own| keep(infer::differential_entropy(own.samples[0].sample().unwrap()))),
    ("rank_fits", |own| keep(infer::rank_fits(own.samples[0].sample().unwrap(), Kind::Continuous, None, &own.budget))),
    ("joint_of_columns", |own| keep(infer::joint_of_columns(&own.tables[0], [2, 5], &own.rows).unwrap())),
    ("Target::rank", |own| keep(Target::new(&own.tables[0], 7, &own.rows).unwrap().rank(&own.budget).unwrap())),
    ("drift::between", |own| {
        let sides = own.tables.clone().map(|table| Slice { table, rows: None, notes: Vec::new() });
        keep(drift::between(&sides, &[], &own.budget).unwrap())
    }),
    ("Classifier::fit", |own| keep(model(&own.tables[0], &own.rows))),
    ("Classifier::given, one column", |own| keep(own.model.given(&[Some(0)]).unwrap())),
];

fn load(inputs: &Inputs) -> Loaded<'_> {
    let (files, budget, rows) = (Files::new(), Budget::default(), Vec::from_iter(0..inputs.rows));
    let tables = ["a.csv", "b.csv"].map(|name| files.table(&inputs.path(name), &Dialect::default()).unwrap());
    let sample = |name| lang::evaluate(&inputs.path(name), &Scope::default(), &files, &budget).unwrap().1;
    let (samples, mixture) = (["a.npy", "b.npy"].map(sample), evaluate(&inputs.fill("{MIXTURE}")));
    Loaded { inputs, budget, model: model(&tables[0], &rows), tables, rows, samples, mixture }
}

pub fn time(inputs: &[Inputs; 2], wanted: &str) -> impl Iterator<Item = Timing> {
    let loaded = std::cell::LazyCell::new(|| inputs.each_ref().map(load));
    let named = CASES.into_iter().map(|(name, work)| (format!("library: {name}"), work));
    named.filter(move |(name, _)| name.contains(wanted)).map(move |(name, work)| Timing {
        name,
        seconds: loaded.each_ref().map(|own| least(|| work(own))),
        megabytes: None,
    })
}
