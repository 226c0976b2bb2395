//! The rule for one span: its nodes, its sum and a bound on that sum's error.

use super::span::{Grain, LARGEST_STEPPED, Span};
use crate::numeric::{Point, Real, Wide};

/// The 21-point Gauss–Kronrod rule on [−1, 1], from the edge to the centre: abscissa, weight, 10-point Gauss weight.
const KRONROD: [(f64, f64, f64); 11] = [
    (0.995_657_163_025_808_1, 0.011_694_638_867_371_874, 0.0),
    (0.973_906_528_517_171_7, 0.032_558_162_307_964_725, 0.066_671_344_308_688_14),
    (0.930_157_491_355_708_2, 0.054_755_896_574_351_995, 0.0),
    (0.865_063_366_688_984_5, 0.075_039_674_810_919_96, 0.149_451_349_150_580_6),
    (0.780_817_726_586_416_9, 0.093_125_454_583_697_6, 0.0),
    (0.679_409_568_299_024_4, 0.109_387_158_802_297_64, 0.219_086_362_515_982_04),
    (0.562_757_134_668_604_7, 0.123_491_976_262_065_84, 0.0),
    (0.433_395_394_129_247_2, 0.134_709_217_311_473_34, 0.269_266_719_309_996_35),
    (0.294_392_862_701_460_2, 0.142_775_938_577_060_09, 0.0),
    (0.148_874_338_981_631_22, 0.147_739_104_901_338_49, 0.295_524_224_714_752_87),
    (0.0, 0.149_445_554_002_916_9, 0.0),
];
const RULE: usize = 21;
/// A fall in the logarithm of a term from one node to the next, after which nothing is left of it.
const PLUNGE: f64 = 5000.0;

/// Gregory's correction from an integral to a sum, on the six integers at one end: its weights times 60480, and the
/// fifth difference that bounds its error.
const GREGORY: [(f64, f64); 6] =
    [(41393.0, 1.0), (-23719.0, -5.0), (22742.0, 10.0), (-14762.0, -10.0), (5449.0, 5.0), (-863.0, -1.0)];

/// The value `factor·exp(ln_scale)` of an integrand. The scale is its smooth envelope, and the factor is of modest size.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// The logarithm of the envelope.
    pub ln_scale: f64,
    /// The rest, with the sign.
    pub factor: f64,
    /// A bound on the rounding error, in the factor's units.
    pub noise: f64,
}

impl Term {
    /// Nothing.
    pub const ZERO: Self = Self { ln_scale: f64::NEG_INFINITY, factor: 0.0, noise: 0.0 };

    /// `exp(ln_value)`, whose logarithm is known to within `noise`.
    pub fn exp(ln_value: f64, noise: f64) -> Self {
        Self { ln_scale: ln_value, factor: 1.0, noise }
    }

    /// This term times a number that is known to within `noise`.
    #[inline]
    pub fn times(self, value: Wide, noise: Wide) -> Self {
        if self.ln_scale == f64::NEG_INFINITY {
            return Self::ZERO;
        }
        // A large multiplier joins the envelope, which is what shows a peak or a growing tail between the nodes.
        let size = value.abs().max(noise);
        let modest = (1e-30..=30.0).contains(&size.get()) || size.is_zero() || !size.is_finite();
        let (ln_size, size) = if modest { (0.0, Wide::ONE) } else { (size.ln_abs(), size) };
        let (value, noise) = ((value / size).get(), (noise / size).get());
        Self {
            ln_scale: self.ln_scale + ln_size,
            factor: self.factor * value,
            noise: self.noise * value.abs() + self.factor.abs() * noise,
        }
    }

    /// Its value.
    pub fn value(self) -> Wide {
        Wide::from_ln(self.ln_scale) * self.factor
    }
}

/// A place where the function was sampled.
#[derive(Clone, Debug)]
pub struct Node<S> {
    /// The place, on its track.
    pub at: Point,
    /// What was found there.
    pub sample: S,
    ln_jacobian: f64,
    weight: f64,
    /// The weight in the difference of two rules, which measures the error.
    check: f64,
}

impl<S> Node<S> {
    /// What a term at this node adds to the panel's sum.
    pub fn share(&self, term: Term) -> f64 {
        (term.ln_scale + self.ln_jacobian).exp() * term.factor * self.weight
    }
}

/// What a panel adds to an integral.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The sum.
    pub value: Wide,
    /// The sum of absolute values.
    pub size: Wide,
    /// The error of the rule, which splitting reduces.
    pub error: Wide,
    /// The error from rounding, which it does not.
    pub noise: Wide,
}

/// A span with the function sampled at its nodes, or a list of lone places.
#[derive(Clone, Debug)]
pub struct Panel<S> {
    /// The span. `None` for lone places.
    pub span: Option<Span>,
    /// The nodes.
    pub nodes: Vec<Node<S>>,
}

impl<S> Panel<S> {
    /// Places, each with the number of times that it counts.
    pub fn of_atoms(atoms: impl IntoIterator<Item = (Point, S, f64)>) -> Self {
        let nodes =
            atoms.into_iter().map(|(at, sample, weight)| Node { at, sample, ln_jacobian: 0.0, weight, check: 0.0 });
        Self { span: None, nodes: nodes.collect() }
    }

    /// Samples `function` on a span.
    pub fn new(span: Span, function: impl Fn(Point) -> S) -> Self {
        let node = |distance: Wide, ln_jacobian: f64, weight: f64, check: f64| {
            let at = span.at(distance);
            Node { at, sample: function(at), ln_jacobian, weight, check }
        };
        if span.is_summed() {
            let steps = (0..span.width().get() as u32).map(|step| node(span.from + f64::from(step), 0.0, 1.0, 0.0));
            return Self { span: Some(span), nodes: steps.collect() };
        }
        let corrected = |end: Wide| span.grain != Grain::Continuous && end.get() <= LARGEST_STEPPED;
        let (from, to) = (span.from, if corrected(span.to) { span.to - 1.0 } else { span.to });
        let (ln_from, ln_width) = (from.ln_abs(), (to - from).ln_abs());
        let ln_ratio = ((to - from) / from).ln_1p().get();
        let ln_scale = ln_from + ln_ratio.ln();
        let mut nodes = Vec::with_capacity(RULE);
        for index in 0..RULE {
            let (abscissa, weight, gauss) = KRONROD[index.min(RULE - 1 - index)];
            let share = (1.0 + if index < RULE / 2 { -abscissa } else { abscissa }) / 2.0;
            // On an open span the first node is the one next to the open end.
            let (distance, ln_jacobian) = if !to.is_finite() {
                (from / share, ln_from - 2.0 * share.ln())
            } else if ln_ratio < 0.25 || from.is_zero() {
                (from + (to - from) * share, ln_width)
            } else {
                (from * Wide::from_ln(ln_ratio * share), ln_scale + ln_ratio * share)
            };
            nodes.push(node(distance, ln_jacobian, weight / 2.0, (weight - gauss) / 2.0));
        }
        for (end, inward) in [(from, 1.0), (to, -1.0)] {
            if corrected(end + 1.0) {
                let steps = GREGORY.iter().zip(0u8..);
                nodes.extend(steps.map(|(&(weight, check), step)| {
                    node(end + inward * f64::from(step), 0.0, weight / 60480.0, check)
                }));
            }
        }
        Self { span: Some(span), nodes }
    }

    /// The nodes of a rule whose weights are all positive, with their logarithms. It is the panel's own, except that a
    /// long sum is corrected at its ends only as far as the trapezoid rule.
    pub fn positive_rule(&self) -> impl Iterator<Item = (&Node<S>, f64)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| {
            match index.checked_sub(RULE).filter(|_| !self.is_exact()) {
                None => Some((node, node.ln_jacobian + node.weight.ln())),
                Some(place) => (place % GREGORY.len() == 0).then_some((node, 0.5f64.ln())),
            }
        })
    }

    /// Whether its sum has no error but rounding.
    pub fn is_exact(&self) -> bool {
        self.span.is_none_or(|span| span.is_summed())
    }

    /// Integrates a term of the samples. `terms` is scratch space.
    pub fn tally(&self, term: impl Fn(&S) -> Term, terms: &mut Vec<Term>) -> Tally {
        terms.clear();
        terms.extend(self.nodes.iter().map(|node| {
            let term = term(&node.sample);
            let noise = term.noise + f64::EPSILON * (node.ln_jacobian.abs() + 2.0) * term.factor.abs();
            Term { ln_scale: term.ln_scale + node.ln_jacobian, factor: term.factor, noise }
        }));
        let rough = self.span.is_some_and(|span| span.grain == Grain::RoughIntegers) && !self.is_exact();
        let is_lost =
            |term: &Term| !term.factor.is_finite() || term.ln_scale == f64::INFINITY || term.ln_scale.is_nan();
        if self.span.is_some_and(|span| span.is_open()) {
            // Towards an open end a factor can overflow, long after the whole term has begun to plunge.
            let lost = terms.iter().take_while(|term| is_lost(term)).count();
            if lost < RULE / 2 && terms[lost].ln_scale < terms[lost + 1].ln_scale - PLUNGE {
                terms[..lost].fill(Term::ZERO);
            }
        }
        if terms.iter().any(is_lost) {
            let value = if rough { Wide::ZERO } else { terms.iter().map(|term| term.value()).sum() };
            return Tally { value, error: Wide::INFINITY, ..Tally::default() };
        }
        let peak = terms.iter().map(|term| term.ln_scale).fold(f64::NEG_INFINITY, f64::max);
        if peak == f64::NEG_INFINITY {
            return Tally::default();
        }
        // An exact sum keeps its own scale where it can, so that ½·ln 2 + ½·ln 2 is ln 2 to the last bit.
        let base = if peak.abs() < 40.0 { 0.0 } else { peak };
        let (mut value, mut lost, mut size, mut noise, mut checks) = (0.0, 0.0, 0.0, 0.0, [0.0; 3]);
        for (index, (node, term)) in self.nodes.iter().zip(terms.iter()).enumerate() {
            if term.ln_scale - base < -740.0 {
                continue;
            }
            let scale = (term.ln_scale - base).exp();
            let part = node.weight * scale * term.factor;
            // Kahan's compensation, for a panel of a million atoms.
            let (corrected, before) = (part - lost, value);
            value += corrected;
            lost = (value - before) - corrected;
            size += part.abs();
            noise += node.weight.abs() * scale * term.noise;
            checks[(index.saturating_sub(RULE - GREGORY.len()) / GREGORY.len()).min(2)] +=
                node.check * scale * term.factor;
        }
        let unit = Wide::from_ln(base);
        let mut tally = Tally { value: unit * value, size: unit * size, error: Wide::ZERO, noise: unit * noise };
        if let Some(span) = self.span.filter(|_| !self.is_exact()) {
            let disagreement = if rough { size } else { checks.iter().map(|check| check.abs()).sum() };
            let depth = span.is_open().then(|| self.nodes[0].at.offset.ln_abs().abs());
            tally.error = (unit * disagreement).max(unseen(&terms[..RULE], depth));
            // Further out there would be nothing but rounding, so what is left stays in the error for good.
            if span.is_open()
                && terms[0].noise > 1e-3 * terms[0].factor.abs()
                && tally.error.is_finite()
                && span.depth > 8
            {
                (tally.noise, tally.error) = (tally.noise + tally.error, Wide::ZERO);
            }
        }
        tally
    }
}

/// How much could lie where the rule has no node: in a steep peak between two nodes, or past the node at an open end.
/// `depth` is the size of the logarithm of the distance at that end.
fn unseen(terms: &[Term], depth: Option<f64>) -> Wide {
    let height = |index: usize| terms[index].ln_scale;
    if let Some(depth) = depth.filter(|_| height(0) > height(1)) {
        // Near the open end the integrand goes as s^(power − 1), and what is left of it as 1/power.
        let (first, second) = ((1.0 - KRONROD[0].0) / 2.0, (1.0 - KRONROD[1].0) / 2.0);
        let power = 1.0 - (height(0) - height(1)) / (second / first).ln();
        let size = terms[0].factor.abs().max(terms[1].factor.abs());
        let doubt = (terms[0].noise + terms[1].noise) / size;
        if power < -doubt && doubt < 1.0 {
            return Wide::INFINITY;
        } else if power < 0.8 && size > 0.0 {
            // A power lost in its own noise is that of a tail which falls only as a power of the logarithm.
            return Wide::from_ln(height(0)) * (size * first * 8.0 / (power - doubt).max(0.2 / (1.0 + depth)));
        }
    }
    let top = (0..RULE).max_by(|&a, &b| height(a).total_cmp(&height(b))).unwrap_or(0);
    let (drop, reach) = match top {
        0 => (height(0) - height(2), 0.1),
        _ if top == RULE - 1 => (height(top) - height(top - 2), 0.1),
        _ => (height(top) - height(top - 1).min(height(top + 1)), 1.0),
    };
    let significant = drop > 4.0 + 4.0 * terms[top].noise && terms[top].factor != 0.0;
    if significant { Wide::from_ln(height(top) + reach * drop) * terms[top].factor.abs() } else { Wide::ZERO }
}
