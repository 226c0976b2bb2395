//! A key on each screen and in each view, from the press to the drawn screen with every number computed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use entroscope::analysis::plot::View;
use entroscope::files::Files;
use entroscope::tui::{Headless, Start};

use super::{Inputs, Timing};

const PRESSES: usize = 20;

/// The key that goes forth and the one that goes back; then the `:` lines, or the keys, that set the screen up.
const CASES: &str = r#"
right left | :p = {MIXTURE}
right left | :p = {TABLE}; :q = {OTHER}
right left | :p = zipf(1.2, {ROWS}); :q = poisson(7)
right left | :p = density(exp(-x^4/2), -inf, inf); :q = studentt(5)
right left | :p = data("{DIR}/a.npy"); :q = lognormal(4, 0.8)
right left | :p = maxent(real(0, inf), E[x] = 2, E[sqrt(x)] = 1.3)
right left | :p = posterior(lognormal(0, 1), poisson, [2, 0, 3])
right left | :p = predictive(lognormal(0, 1), poisson, [2, 0, 3]); :q = poisson(2)
K u | :p = {MIXTURE}; :q = normal(0, 1); :measure kl_reverse
down up | :open {DIR}/a.csv; down down down down
down up | :open {DIR}/a.csv; :drift {DIR}/b.csv
down up | :open {DIR}/a.csv; :rank y
right left | :open {DIR}/a.csv; :model y --ignore user; down down down down
down up | :open {DIR}/scores.csv; :loss y
right left | :near @jack.txt cat
+ - | :joint = joint({SQUARE})
+ - | :joint = channel([3, 4, 3], [[8, 2, 1], [4, 2, 4], [1, 2, 8]])
+ - | :chain = markov({SQUARE})
+ - | :chain = markov(text("@jack.txt"), 2, 0.01)
right left | :maxent(1..{HUNDRED}, E[x] = 40, E[log(x)] = 3.3, P(x > 80) <= 0.1)
right left | :maxent(real(0, 10), E[x] = 4, E[x^2] = 24, P(x > 8) = 0.1)
right left | :maxent(real(0, inf), E[x] = 2, E[log(x)] = 0.4)
right left | :maxent(real(-inf, inf), E[x^2] = 1, E[x^4] = 1.7)
right left | :maxent(0..inf, E[x] = 3)
space u | 6; :draws {HUNDRED}
space u | :posterior(dirichlet(ones({SIDE})), categorical, [])
space u | :posterior(cauchy(0, 1), normal(sd=2), []); :draws {HUNDRED}
space u | :posterior(lognormal(0, 1), normal(mean=0), []); :draws 5
right left | :posterior(gamma(2, 1), exponential, data("{DIR}/a.npy")); :select prior.shape
right left | :multi mvnormal(zeros({SIDE}), ar1({SIDE}, 0.6))
right left | :multi mvt(4, [0, 0], identity(2)); :against mvnormal([0, 0], identity(2))
right left | :multi dirichlet([2, 3, 4]); :against dirichlet([1, 1, 1])
right left | :multi multinomial({HUNDRED}, [2, 3, 5])
right left | :multi vmf([0, 0.6, 0.8], 20)
right left | :multi wishart(5, identity(2))
right left | :multi matrixnormal(zeros({SIDE}, 7), identity({SIDE}), ar1(7, 0.9))
right left | :multi fit(mvnormal, data("{DIR}/a.csv", "ms", "score")); :scene given
right left | 7; :scene forms
right left | 7; :scene observe
right left | 7; :scene affine
right left | 7; :scene polar
right left | 7; :scene shell, dimension={ROWS}
right left | 7; :scene natural
down up | 8
"#;

/// The slowest press but one, which is the 95th percentile. A case that is very slow is cut short.
fn time_case(case: &str, inputs: &Inputs) -> f64 {
    let (keys, setup) = case.split_once(" | ").expect("a case has two parts");
    let mut explorer = Headless::new(Start::default(), Files::new(), 120, 40);
    for step in inputs.fill(setup).replace("{DIR}", &inputs.path("")).split("; ") {
        match step.strip_prefix(':') {
            Some(line) => explorer.run(line).unwrap_or_else(|fault| panic!("{case}: {fault}")),
            None => _ = explorer.press(step),
        }
    }
    let (keys, start): (Vec<&str>, _) = (keys.split(' ').collect(), Instant::now());
    let press = |index: usize| {
        let pressed = Instant::now();
        black_box(explorer.press(keys[index / 2 % 2]).screen());
        pressed.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> =
        (0..PRESSES).take_while(|_| start.elapsed() < Duration::from_secs(2)).map(press).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() * 19 / 20 - usize::from(times.len() == PRESSES)]
}

pub fn time(inputs: &[Inputs; 2], wanted: &str) -> Vec<Timing> {
    let view = |name: &str| match name {
        "working" | "codes" | "trees" => format!("right left | :p = binomial(20, 0.3); :q = poisson(6); :view {name}"),
        "transform" => format!("right left | :p = exp(gamma(3, 4)); :view {name}"),
        _ => format!("right left | :view {name}"),
    };
    let views = View::ALL.map(|(_, name, _)| view(name));
    let cases = CASES.trim().lines().map(String::from).chain(views).map(|case| (format!("key {case}"), case));
    let timing = |(name, case): (String, String)| Timing {
        seconds: inputs.each_ref().map(|own| time_case(&case, own)),
        name,
        megabytes: None,
    };
    cases.filter(|(name, _)| name.contains(wanted)).map(timing).collect()
}
