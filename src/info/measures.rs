//! The registry of measures. Reports, panes, sweeps, help and docs all read it.

use super::{Generator, Pair, Site, Solo, at_bandwidth, terms};
use crate::numeric::{Estimate, Real, Wide};

/// The settings that some measures take.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The order of Rényi's entropy.
    pub order: f64,
    /// The α of the α-divergence and of Rényi's divergence.
    pub alpha: f64,
    /// The width of MMD's kernel, or `None` for the median distance.
    pub bandwidth: Option<f64>,
    /// The generator of the f-divergence.
    pub f: Option<Generator>,
    /// The place for the density, the surprisal and the tails.
    pub at: Option<f64>,
    /// The level for the quantile.
    pub quantile: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { order: 2.0, alpha: 0.5, bandwidth: None, f: None, at: None, quantile: None }
    }
}

/// Computes a measure, or gives `None` when the option that it needs is not set.
pub type Compute<S> = fn(&mut S, &Options) -> Option<Estimate>;

/// What one place adds to a measure, as a textbook would write it.
pub type Contribution = fn(&Site, &Options) -> Wide;

/// What a key of a report is.
#[derive(Debug)]
pub struct About {
    /// Its name in JSON and in `--only`.
    pub key: &'static str,
    /// Its name on screen.
    pub label: &'static str,
    /// The power of the unit of information that it carries: 0, 1 or 2.
    pub power: i32,
    /// Its definition.
    pub formula: &'static str,
    /// What a finite value means. `{v}` is the value with its unit, and `{X}` the distribution's name.
    pub sentence: &'static str,
}

impl PartialEq for About {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// A measure of a subject `S`: a [`Solo`] or a [`Pair`].
pub struct Measure<S> {
    /// What it is.
    pub about: About,
    /// How to compute it.
    pub compute: Compute<S>,
    /// Its integrand, and how that is written.
    #[doc(hidden)]
    pub term: Option<(&'static str, Contribution)>,
}

const fn measure<S>(key: &'static str, label: &'static str, power: i32, compute: Compute<S>) -> Measure<S> {
    Measure { about: About { key, label, power, formula: "", sentence: "" }, compute, term: None }
}

impl<S> Measure<S> {
    const fn means(self, formula: &'static str, sentence: &'static str) -> Self {
        Self { about: About { formula, sentence, ..self.about }, ..self }
    }

    const fn sums(self, written: &'static str, term: Contribution) -> Self {
        Self { term: Some((written, term)), ..self }
    }
}

fn p(site: &Site) -> Wide {
    site.ln_p.exp()
}

/// The measures of one distribution, in the order that they are shown.
pub static OF_ONE: &[Measure<Solo>] = &[
    measure::<Solo>("entropy", "entropy", 1, |solo, _| Some(solo.entropy()))
        .means("H = −∫ p log p", "the surprisal of a draw from {X}, −log p, averages {v}")
        .sums("−p log p", |site, _| -p(site) * site.ln_p),
    measure::<Solo>("perplexity", "perplexity", 0, |solo, _| Some(solo.perplexity()))
        .means("exp(H)", "{X} is as uncertain as a uniform choice of size {v}")
        .sums("−p log p", |site, _| -p(site) * site.ln_p),
    measure::<Solo>("mean", "mean", 0, |solo, _| Some(solo.mean()))
        .means("∫ x p", "the draws of {X} balance at {v}")
        .sums("x p", |site, _| site.x.wide() * p(site)),
    measure::<Solo>("variance", "variance", 0, |solo, _| Some(solo.variance()))
        .means("∫ (x − mean)² p", "the squared distance of a draw of {X} from its mean averages {v}"),
    measure::<Solo>("median", "median", 0, |solo, _| Some(solo.quantile(0.5)))
        .means("the least x with cdf ≥ ½", "half the draws of {X} are at most {v}"),
    measure::<Solo>("skewness", "skewness", 0, |solo, _| Some(solo.skewness()))
        .means("E[(x − mean)³]/sd³", "{X} leans by {v}: above 0 the longer tail is on the right"),
    measure::<Solo>("excess_kurtosis", "kurtosis−3", 0, |solo, _| Some(solo.excess_kurtosis()))
        .means("E[(x − mean)⁴]/sd⁴ − 3", "{X} has an excess kurtosis of {v}: above 0 its tails outweigh a normal's"),
    measure::<Solo>("renyi_entropy", "Rényi H", 1, |solo, options| Some(solo.renyi_entropy(options.order)))
        .means(
            "log(∫ p^r)/(1 − r), at the order r",
            "{X} holds {v} at this order; a higher order attends more to the peak",
        )
        .sums("p^r", |site, options| terms::power(site, options.order).value()),
    measure::<Solo>("min_entropy", "min-entropy", 1, |solo, _| Some(solo.min_entropy()))
        .means("−log max p", "even the likeliest draw of {X} has a surprisal of {v}"),
    measure::<Solo>("varentropy", "varentropy", 2, |solo, _| Some(solo.varentropy()))
        .means("the variance of −log p", "the surprisal of a draw from {X} has a variance of {v}"),
    measure::<Solo>("huffman_length", "Huffman", 0, |solo, _| Some(solo.huffman_length()))
        .means("Σ p × the length of its word", "the best code in whole binary digits spends {v} a symbol of {X}"),
    measure::<Solo>("density", "density", 0, |solo, options| Some(solo.density(options.at?)))
        .means("p(x), at --at", "{X} has a density or mass of {v} here"),
    measure::<Solo>("surprisal", "surprisal", 1, |solo, options| Some(solo.surprisal(options.at?)))
        .means("−log p(x), at --at", "this draw of {X} has a surprisal of {v}"),
    measure::<Solo>("cdf", "cdf", 0, |solo, options| Some(solo.tail(options.at?, false)))
        .means("P(X ≤ x), at --at", "a share {v} of {X} lies at or below here"),
    measure::<Solo>("sf", "sf", 0, |solo, options| Some(solo.tail(options.at?, true)))
        .means("P(X > x), at --at", "a share {v} of {X} lies above here"),
    measure::<Solo>("quantile", "quantile", 0, |solo, options| Some(solo.quantile(options.quantile?)))
        .means("the least x with cdf ≥ --quantile", "{X} reaches this level at {v}"),
];

fn bandwidth(pair: &mut Pair, options: &Options) -> Estimate {
    options.bandwidth.map_or_else(|| pair.default_bandwidth(), Estimate::exact)
}

fn kl_term(site: &Site) -> Wide {
    p(site) * site.ln_ratio
}

/// The measures of a pair, in the order that they are shown.
pub static OF_A_PAIR: &[Measure<Pair>] = &[
    measure::<Pair>("kl", "KL(P‖Q)", 1, |pair, _| Some(pair.kl(false)))
        .means("∫ p log(p/q)", "coding P with Q's code wastes {v} a symbol")
        .sums("p log(p/q)", |site, _| kl_term(site)),
    measure::<Pair>("kl_reverse", "KL(Q‖P)", 1, |pair, _| Some(pair.kl(true)))
        .means("∫ q log(q/p)", "coding Q with P's code wastes {v} a symbol")
        .sums("q log(q/p)", |site, _| kl_term(&site.swapped())),
    measure::<Pair>("hellinger", "Hellinger", 0, |pair, _| {
        Some(pair.hellinger_squared().map(|square| square.max(Wide::ZERO).powf(0.5)))
    })
    .means("√(½ ∫ (√p − √q)²)", "P and Q are {v} apart, where 0 is the same and 1 is no overlap")
    .sums("½(√p − √q)²", |site, _| terms::alpha(site, 0.5).value() / 4.0),
    measure::<Pair>("chi_squared", "χ²(P‖Q)", 0, |pair, _| Some(pair.chi_squared(false)))
        .means(
            "∫ (p − q)²/q; some books halve it",
            "under Q, the weights p/q that turn Q into P have a variance of {v}",
        )
        .sums("(p − q)²/q", |site, _| terms::alpha(site, 2.0).value() * 2.0),
    measure::<Pair>("js", "Jensen–Shannon", 1, |pair, _| Some(pair.js()))
        .means("½ KL(P‖M) + ½ KL(Q‖M), with M = (P + Q)/2", "one draw tells {v} about whether it came from P or from Q")
        .sums("JS term", |site, _| terms::jensen_shannon(site).value()),
    measure::<Pair>("total_variation", "total variation", 0, |pair, _| Some(pair.total_variation()))
        .means("½ ∫ |p − q|", "P and Q disagree on the chance of some event by {v}, and on none by more")
        .sums("½|p − q|", |site, _| terms::variation(site).value()),
    measure::<Pair>("wasserstein", "Wasserstein", 0, |pair, _| Some(pair.wasserstein(1)))
        .means("∫ |F − G|, the area between the cdfs", "reshaping P into Q moves the mass {v} on average"),
    measure::<Pair>("cross_entropy", "cross-entropy", 1, |pair, _| Some(pair.cross_entropy()))
        .means("−∫ p log q = H(P) + KL(P‖Q)", "coding P with Q's code costs {v} a symbol")
        .sums("−p log q", |site, _| -p(site) * site.ln_q),
    measure::<Pair>("ks", "KS", 0, |pair, _| Some(pair.ks()))
        .means("sup |F − G|", "the two cdfs are at most {v} apart"),
    measure::<Pair>("chi_squared_reverse", "χ²(Q‖P)", 0, |pair, _| Some(pair.chi_squared(true)))
        .means(
            "∫ (p − q)²/p; some books halve it",
            "under P, the weights q/p that turn P into Q have a variance of {v}",
        )
        .sums("(p − q)²/p", |site, _| terms::alpha(site, -1.0).value() * 2.0),
    measure::<Pair>("hellinger_squared", "Hellinger²", 0, |pair, _| Some(pair.hellinger_squared()))
        .means("½ ∫ (√p − √q)²", "the overlap ∫√(pq) of P and Q falls short of 1 by {v}")
        .sums("½(√p − √q)²", |site, _| terms::alpha(site, 0.5).value() / 4.0),
    measure::<Pair>("alpha", "α-divergence", 0, |pair, options| Some(pair.alpha(options.alpha)))
        .means(
            "(1 − ∫ p^α q^(1−α))/(α(1 − α)), Minka's form",
            "{v} at this α; it runs from KL(Q‖P) at 0 to KL(P‖Q) at 1, in nats",
        )
        .sums("α term", |site, options| terms::alpha(site, options.alpha).value()),
    measure::<Pair>("renyi", "Rényi D", 1, |pair, options| Some(pair.renyi(options.alpha)))
        .means("log(∫ p^α q^(1−α))/(α − 1)", "{v} at this α; a higher α attends more to where p/q is largest")
        .sums("p^α q^(1−α)", |site, options| terms::affinity(site, options.alpha).value()),
    measure::<Pair>("f", "f-divergence", 0, |pair, options| Some(pair.f(options.f.as_ref()?)))
        .means("∫ q f(p/q), for the formula f", "under Q, f(p/q) averages {v}")
        .sums("q f(p/q)", |site, options| options.f.as_ref().map_or(Wide::ZERO, |f| f.plain_term(site))),
    measure::<Pair>("wasserstein2", "Wasserstein₂", 0, |pair, _| Some(pair.wasserstein(2)))
        .means("√(∫ (F⁻¹ − G⁻¹)² du)", "reshaping P into Q moves the mass {v}, as a root mean square"),
    measure::<Pair>("mmd", "MMD", 0, |pair, options| Some(at_bandwidth(bandwidth(pair, options), |h| pair.mmd(h))))
        .means(
            "√(E k(x,x′) + E k(y,y′) − 2 E k(x,y)), k = exp(−(x − y)²/(2h²))",
            "blurred by the kernel, P and Q are still {v} apart",
        ),
    measure::<Pair>("bandwidth", "bandwidth", 0, |pair, options| Some(bandwidth(pair, options)))
        .means("h; by default the median distance between two draws of (P + Q)/2", "MMD's kernel is {v} wide"),
];
