//! Times calls of the library, from the text to the values: `cargo bench --bench library`.

use std::hint::black_box;
use std::time::Instant;

use entroscope::analysis::{Comparing, Keyed};
use entroscope::info::{OF_A_PAIR, Options};
use entroscope::lang::{self, NoFiles, Scope};
use entroscope::numeric::Budget;

const SIX: [&str; 6] = ["kl", "kl_reverse", "js", "hellinger", "total_variation", "wasserstein"];
const PAIRS: [[&str; 2]; 7] = [
    ["gamma(3, 1)", "lognormal(1, 0.5)"],
    ["gamma(3, 1)", "mix(0.3: normal(1.5, 0.5), 0.7: lognormal(1.3, 0.3))"],
    ["studentt(3)", "laplace(0.5, 1)"],
    ["density(exp(-x^4/2), -inf, inf)", "studentt(5)"],
    ["binomial(40, 0.3)", "poisson(12)"],
    ["poisson(20)", "normal(20, 4)"],
    ["zeta(3.5)", "geometric(0.4)"],
];

/// The median time of a comparison, in microseconds.
fn time(texts: [&str; 2], keys: &[&str]) -> f64 {
    let (keys, options, budget): (Vec<String>, _, _) =
        (keys.iter().map(|key| key.to_string()).collect(), Options::default(), Budget::default());
    let once = |_| {
        let start = Instant::now();
        let [p, q] = texts.map(|text| lang::evaluate(text, &Scope::default(), &NoFiles, &budget).unwrap().1);
        black_box(Comparing::new(&p, &q, &options, &budget).entries(Some(&keys)).unwrap());
        start.elapsed().as_secs_f64() * 1e6
    };
    let mut times: Vec<f64> = (0..51).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let keys: Vec<&str> = OF_A_PAIR.iter().map(|measure| measure.about.key).filter(|key| *key != "f").collect();
    for pair in PAIRS {
        let mut each: Vec<(f64, &str)> = keys.iter().map(|key| (time(pair, &[key]), *key)).collect();
        each.sort_by(|a, b| b.0.total_cmp(&a.0));
        let slowest: Vec<String> = each.iter().take(4).map(|(time, key)| format!("{key} {time:.0}")).collect();
        println!(
            "{}, {}\n  six keys {:.0} µs, all {:.0} µs; slowest alone: {}",
            pair[0],
            pair[1],
            time(pair, &SIX),
            time(pair, &keys),
            slowest.join(", ")
        );
    }
}
