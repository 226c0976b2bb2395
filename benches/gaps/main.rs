//! Times every command and the library's main entries on an input and on one ten times its size, and lists the slowest
//! first: `cargo bench --bench gaps [WORD]`. The inputs are drawn afresh unless `SEED` is set. Memory needs `/proc`.

mod commands;
mod inputs;
mod library;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use inputs::Inputs;

/// Past this ratio of times, ten times the input has cost more than a sort would explain.
const STEEP: f64 = 15.0;

/// One feature at the two sizes.
struct Timing {
    name: String,
    seconds: [f64; 2],
    /// The peak memory at the larger size, where that is known.
    megabytes: Option<u64>,
}

/// The least time of up to five runs. Slow work is run once.
fn least(mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    let runs = (0..5).take_while(|&run| run == 0 || start.elapsed() < Duration::from_millis(300)).map(|_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    });
    runs.fold(f64::INFINITY, f64::min)
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let fresh = || RandomState::new().hash_one(0) % 1_000_000;
    let seed = std::env::var("SEED").map_or_else(|_| fresh(), |text| text.parse().expect("SEED is a whole number"));
    let inputs = [1, 10].map(|scale| Inputs::write(scale, seed));
    let mut timings: Vec<Timing> = commands::time(&inputs, &wanted).chain(library::time(&inputs, &wanted)).collect();
    timings.sort_by(|a, b| b.seconds[1].total_cmp(&a.seconds[1]));
    println!("SEED={seed}\n{:>10} {:>10} {:>7} {:>8}", "small", "10× that", "ratio", "memory");
    for Timing { name, seconds, megabytes } in timings {
        let ([small, large], memory) = (seconds.map(|own| own * 1e3), megabytes.map(|own| format!("{own} MB")));
        let flag = if large > STEEP * small { '!' } else { ' ' };
        println!(
            "{small:7.1} ms {large:7.1} ms {:5.1}×{flag} {:>8}  {name}",
            large / small,
            memory.unwrap_or_default()
        );
    }
}
