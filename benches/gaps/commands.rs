//! Every command, as a whole process.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::{Inputs, Timing, least};

/// As typed in a shell. Those that name no file and no `{SIZE}` are the same at both sizes.
const CASES: &str = r#"
families
lesson entropy --print
measure 'gev(0.1, 2, 3)'
measure {TABLE}
measure {MIXTURE}
measure 'zipf(1.2, {ROWS})'
measure a.csv:city
measure a.csv:user
measure a.csv:ms
measure a.csv:ms --only mean,variance
measure 'data("a.csv", "ms", where: day < "2026-02-15" and plan == "p1")'
measure quoted.csv:name
measure rows.jsonl:city
measure a.npy
measure 'text("book.txt")'
measure 'words("book.txt")'
measure 'bytes("book.txt")'
measure 'joint({SQUARE})'
measure 'joint("a.csv", "city", "score")'
measure 'markov({SQUARE})'
measure 'markov(text("book.txt"), order=3)'
measure 'markov(words("book.txt"), order=2, prior=0.1)'
measure 'mvnormal(zeros({SIDE}), ar1({SIDE}, 0.6))'
measure 'dirichlet(ones({HUNDRED}))'
measure 'maxent(1..{HUNDRED}0, E[x] = 300, E[log(x)] = 5.3)'
measure 'closest(normal, {MIXTURE}, by: kl_reverse)'
measure 'posterior(gamma(2, 1), poisson, data("a.csv", "visits"))'
measure 'posterior(lognormal(0, 1), exponential, data("a.npy"))'
measure 'fit(normal, data("a.npy"), parts=3)'
compare {TABLE} {OTHER}
compare {MIXTURE} 'skewnormal(2, 1, 5)'
compare 'poisson({ROWS})' 'negbinomial({ROWS}, 0.5)'
compare a.csv:city b.csv:city
compare a.csv:user b.csv:user
compare a.npy b.npy
compare a.npy 'lognormal(4, 0.8)'
compare 'ranks(words("book.txt"))' 'zipf(1.1, 20000)'
compare 'mvnormal(zeros({SIDE}), ar1({SIDE}, 0.6))' 'mvnormal(ones({SIDE}), identity({SIDE}))'
sample 'studentt(4)' -n {ROWS}0 --format npy
sample 'gev(0.1, 2, 3)' -n {ROWS}0 --format npy
sample 'hypergeometric(5000, 900, 700)' -n {ROWS}0 --format npy
sample 'negbinomial(2.5, 0.01)' -n {ROWS}0 --format npy
sample 'zipf(1.2, 50000)' -n {ROWS}0 --format npy
sample 'gamma(2, 1)' -n {ROWS}0
sample {MIXTURE} -n {ROWS} --format npy
sample 'density(exp(-x^4), -inf, inf)' -n {ROWS} --format npy
sample 'truncate(normal(0, 1), 2, inf)' -n {ROWS} --format npy
sample 'truncate(poisson(3), 9, inf)' -n {ROWS} --format npy
sample 'mass(1/(1 + x^3), 0, inf)' -n {ROWS} --format npy
sample 'gamma(2, 1)' -n {ROWS} --summary
sample 'markov(text("book.txt"), order=2)' -n {ROWS} --format text
sample 'dirichlet(ones(5))' -n {ROWS} --format npy
fit a.npy
fit a.csv:score
fit a.csv:visits
drift a.csv b.csv
drift a.csv --split 'day < "2026-02-15"'
rank a.csv --target y
model a.csv --target y
model a.csv --target y --select 10
model a.csv --target y --only log_loss --predictions p.csv --force
near book.txt ps
loss scores.csv --target y
sweep 'gamma(3, 1)' 'weibull(2, 3)' --vary q.shape --steps {HUNDRED}
"#;

/// The most memory that a process has held, as last seen before it ended.
fn watch(mut child: Child) -> Option<u64> {
    let (path, mut peak) = (format!("/proc/{}/status", child.id()), None);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&path).unwrap_or_default();
        let kilobytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        peak = kilobytes.map(|own: u64| own.div_ceil(1024)).or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    peak
}

pub fn time(inputs: &[Inputs; 2], wanted: &str) -> impl Iterator<Item = Timing> {
    CASES.trim().lines().filter(move |case| case.contains(wanted)).map(move |case| {
        let command = |inputs: &Inputs| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_entroscope"));
            command.args(shlex::split(case).unwrap().iter().map(|word| inputs.fill(word)));
            command.current_dir(&inputs.folder).stdout(Stdio::null()).stderr(Stdio::null());
            command
        };
        let megabytes = watch(command(&inputs[1]).spawn().unwrap());
        let mut has_failed = false;
        let seconds = inputs.each_ref().map(|own| least(|| has_failed |= !command(own).status().unwrap().success()));
        Timing { name: format!("{}{case}", if has_failed { "FAILED: " } else { "" }), seconds, megabytes }
    })
}
