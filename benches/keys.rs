//! Times the real explorer in a pseudo-terminal of 120×40: `cargo bench --bench keys`. It needs Linux's `/proc`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/pty/mod.rs"]
mod pty;

use std::time::{Duration, Instant};

use pty::{PROGRAM, Session};

/// How long nothing has to come for the screen to count as settled.
const QUIET: Duration = Duration::from_millis(60);
const KEYS: usize = 120;
const FRAME_END: &[u8] = b"\x1b[?2026l";

const MIXTURE: &str = "mix(0.3: normal(1.5, 0.5), 0.7: lognormal(1.3, 0.3))";
/// A name, the arguments, and what is typed before the timed keys.
const CASES: [(&str, &[&str], &str); 24] = [
    ("gamma, log-normal", &["gamma(3, 1)", "lognormal(1, 0.5)"], ""),
    ("gamma, a mixture", &["gamma(3, 1)", MIXTURE], ""),
    ("dragging the mixture", &["gamma(3, 1)", MIXTURE], "jjj"),
    ("the worked example", &[], ""),
    ("binomial, Poisson", &["binomial(40, 0.3)", "poisson(12)"], "j"),
    ("Poisson, normal", &["poisson(20)", "normal(20, 4)"], ""),
    ("a formula, Student's t", &["density(exp(-x^4/2), -inf, inf)", "studentt(5)"], "j"),
    ("2,000 values, log-normal", &["@server.csv:latency_ms", "lognormal(3.5, 1)"], ""),
    ("a million values, log-normal", &["lognormal(1, 0.5)", "sample(gamma(3, 1), 1000000)"], ""),
    ("the view of a sweep", &["gamma(3, 1)", MIXTURE], ":view sweep\r"),
    ("the view of means", &["gamma(3, 1)", MIXTURE], ":view means\r"),
    ("the view of codes", &["[8, 4, 3, 1, 1]", "[1, 2, 4, 3, 2]"], ":view codes\r"),
    ("a joint", &["joint([[9, 2, 1], [3, 5, 2], [1, 2, 6]])"], ""),
    ("a channel", &["channel([3, 4, 3], [[8, 2, 1], [4, 2, 4], [1, 2, 8]])"], ""),
    ("a chain", &["markov([[8, 2, 1], [3, 4, 3], [1, 3, 6]])"], ""),
    ("a learnt chain's order", &["markov(text(\"@jack.txt\"), 2, 0.01)"], ""),
    ("the window of near words", &[], ":near @jack.txt cat\r"),
    ("a column's model", &["@mail.csv"], ":model spam --ignore id\rjjj"),
    ("maxent, 1,000 outcomes", &[], ":maxent(1..1000, E[x] = 300, P(x > 800) = 0.1)\r"),
    ("maxent, a real interval", &[], ":maxent(real(0, 10), E[x] = 4, E[x^2] = 34)\r"),
    ("maxent, a gamma", &[], ":maxent(real(0, inf), E[x] = 2, E[log(x)] = 0.4)\r"),
    ("Bayes, conjugate", &[], "6"),
    ("Bayes, by quadrature", &[], ":posterior(cauchy(0, 1), normal(sd=2), [1])\r"),
    ("a multivariate normal", &[], "7"),
];

fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn milliseconds(from: Instant, to: Instant) -> f64 {
    to.duration_since(from).as_secs_f64() * 1e3
}

/// The nanoseconds that a process's threads have run, and its peak memory in kB.
fn usage(session: &Session) -> (u64, u64) {
    let folder = format!("/proc/{}", session.child.process_id().unwrap());
    let first_number = |text: &str| text.split_whitespace().find_map(|word| word.parse::<u64>().ok()).unwrap_or(0);
    let threads = std::fs::read_dir(format!("{folder}/task")).unwrap();
    let ran = threads
        .map(|thread| first_number(&std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap()))
        .sum();
    (ran, first_number(std::fs::read_to_string(format!("{folder}/status")).unwrap().split("VmHWM").nth(1).unwrap()))
}

fn main() {
    println!(
        "{:28} {:>11} {:>9} {:>8} {:>8} {:>7} {:>10} {:>9} {:>6}",
        "P and Q", "first frame", "drawn p95", "key p50", "key p95", "bytes", "idle bytes", "idle CPU", "memory"
    );
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, arguments, typed) in CASES.into_iter().filter(|case| case.0.contains(&wanted)) {
        let launch = || {
            let mut session = Session::start(&[&[PROGRAM], arguments].concat(), 120, 40);
            let pieces = session.drain(5 * QUIET);
            let (drawn, _) = pieces.iter().find(|(_, bytes)| bytes.ends_with(FRAME_END)).expect("a first frame");
            (milliseconds(session.started, *drawn), session)
        };
        let starts =
            (0..5).map(|_| launch()).map(|(time, mut session)| session.child.kill().map(|()| time).unwrap()).collect();
        let (_, mut session) = launch();
        session.send(typed);
        session.drain(10 * QUIET);
        // In a table the arrows only move the cursor.
        let is_table = arguments
            .first()
            .is_some_and(|text| ["joint", "channel", "markov"].iter().any(|name| text.starts_with(name)));
        let keys = if is_table { ["+", "-"] } else { ["\x1b[C", "\x1b[D"] };
        let press = |index: usize| {
            let pressed = Instant::now();
            session.send(keys[usize::from(index % 40 >= 20)]);
            let pieces = session.drain(QUIET);
            (
                [pieces.iter().find(|(_, bytes)| bytes.ends_with(FRAME_END)), pieces.last()]
                    .map(|piece| milliseconds(pressed, piece.expect("an answer to the key").0)),
                pieces.iter().map(|(_, bytes)| bytes.len() as f64).sum::<f64>(),
            )
        };
        let (both, sizes): (Vec<[f64; 2]>, Vec<f64>) = (0..KEYS).map(press).unzip();
        let [drawn, times] = [0, 1].map(|index| both.iter().map(|own| own[index]).collect::<Vec<_>>());
        let drawn = percentile(drawn, 0.95);
        session.drain(10 * QUIET);
        let (before, idle_bytes) = (
            usage(&session).0,
            session.drain(Duration::from_secs(1)).iter().map(|(_, bytes)| bytes.len()).sum::<usize>(),
        );
        let (after, memory) = usage(&session);
        let [start, median, tail, bytes] =
            [percentile(starts, 0.5), percentile(times.clone(), 0.5), percentile(times, 0.95), percentile(sizes, 0.5)];
        println!(
            "{name:28} {start:8.1} ms {drawn:6.1} ms {median:5.1} ms {tail:5.1} ms {bytes:7} {idle_bytes:10} {:6} µs {:3} MB",
            (after - before) / 1000,
            memory.div_ceil(1024)
        );
        session.send("q");
        session.child.wait().unwrap();
    }
}
