//! Pictures of two distributions.

mod codes;
mod contrast;
mod curves;
mod exponential;
mod frame;
mod layers;
mod likelihood;
mod outline;
mod sampling;
mod sweep;
mod terms;
mod transform;

pub use frame::{Held, extent, hull};
pub use layers::Layer;
pub use likelihood::likelihood_picture;
pub use outline::Outline;
pub use sweep::sweep_picture;

use super::Target;
use crate::info::{Options, Unit};
use crate::lang::{Spec, Subject};
use crate::numeric::{Budget, Point};
use crate::report::Picture;

/// What the plot shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum View {
    #[default]
    Density,
    Cdf,
    LogDensity,
    Surprisal,
    Working,
    Sweep,
    Gap,
    Witness,
    Quantiles,
    Transform,
    Inverse,
    Means,
    Codes,
    Trees,
    Family,
    Partition,
    Matching,
}

impl View {
    /// Every view, with its name and what it shows.
    pub const ALL: [(Self, &str, &str); 17] = [
        (Self::Density, "density", "the density or mass of P and Q, with the draws"),
        (Self::Cdf, "cdf", "the chance of a value up to x"),
        (Self::LogDensity, "log-density", "the logarithm of the density, where tails show"),
        (Self::Surprisal, "surprisal", "−log p: how surprising each x is"),
        (Self::Working, "working", "the selected measure, term by term, for discrete outcomes"),
        (Self::Sweep, "sweep", "the selected measure against the selected parameter"),
        (Self::Gap, "gap", "between the cdfs: its area is Wasserstein, its height KS"),
        (Self::Witness, "witness", "the function that MMD tells P from Q by"),
        (Self::Quantiles, "qq", "the quantiles of Q against those of P"),
        (Self::Transform, "transform", "change of variables: input, map and output"),
        (Self::Inverse, "inverse-cdf", "uniform draws carried through the inverse cdf"),
        (Self::Means, "means", "the means of n draws, closing on a normal or failing to"),
        (Self::Codes, "codes", "ideal lengths and Huffman words: cross-entropy is entropy plus KL"),
        (Self::Trees, "trees", "the Huffman trees of P and Q"),
        (Self::Family, "exponential", "P as an exponential family: T, h, η, A and the Fisher information"),
        (Self::Partition, "log-partition", "A(η) and its conjugate: the tangent's slope is E[T], and its gap KL"),
        (Self::Matching, "moments", "maximum likelihood as the matching of moments, on the draws"),
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The view so many places on, round and round.
    pub fn moved(self, places: isize) -> Self {
        Self::ALL[(self as isize + places).rem_euclid(Self::ALL.len() as isize) as usize].0
    }
}

/// How the plot is set up.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// What it shows.
    pub view: View,
    /// Whether the x and the y axis are logarithmic.
    pub log: [bool; 2],
    /// The range of x that the user chose, if they did.
    pub window: Option<(f64, f64)>,
    /// The ranges of the picture before, which stay while they still serve.
    pub held: Option<Held>,
    /// How many places across can be told apart.
    pub resolution: usize,
    /// The place to read off.
    pub cursor: Option<f64>,
    /// How many draws make one mean.
    pub mean_count: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view: View::Density,
            log: [false; 2],
            window: None,
            held: None,
            resolution: 160,
            cursor: None,
            mean_count: 5,
        }
    }
}

impl Settings {
    /// The same, for the inside of a pane of so many columns. Each has two dots, and the y axis takes some.
    pub fn across(&self, columns: u16) -> Self {
        Self { resolution: (2 * usize::from(columns)).saturating_sub(12).clamp(20, 800), ..self.clone() }
    }
}

/// All that a picture is drawn from.
pub struct Scene<'a> {
    /// What P and Q were asked for as.
    pub specs: &'a [Spec],
    /// What they built to.
    pub subjects: &'a [Subject],
    /// P and Q, with their labels numbered alike.
    pub sides: [Outline; 2],
    /// The side that the draws are from.
    pub source: usize,
    /// The draws so far.
    pub draws: &'a [Point],
    /// Their seed.
    pub seed: u64,
    /// The measure whose sources are shown.
    pub selected: Target,
    /// The settings of the measures.
    pub options: &'a Options,
    /// The unit of information.
    pub unit: Unit,
    /// How the plot is set up.
    pub settings: &'a Settings,
    /// The inner distribution of a side that is a change of variable.
    pub inner: Option<(usize, Subject)>,
    /// A third distribution, drawn faintly.
    pub ghost: Option<Outline>,
    /// The limit on work.
    pub budget: &'a Budget,
}

impl Scene<'_> {
    /// The picture of any view but the sweep, which [`sweep_picture`] draws.
    pub fn picture(&self) -> Picture {
        let view = self.settings.view;
        let needs_numbers = !matches!(view, View::Density | View::LogDensity | View::Surprisal | View::Working);
        match view {
            View::Codes | View::Trees => self.codes(),
            View::Family | View::Partition | View::Matching => self.exponential(),
            _ if needs_numbers && self.sides.iter().any(|side| side.dist.labels.is_some()) => {
                empty(view.name(), "This view needs numbers, and labels have no order or distance.")
            }
            View::Gap => self.gap(),
            View::Witness => self.witness(),
            View::Quantiles => self.quantiles(),
            View::Transform => self.transform(),
            View::Inverse => self.inverse(),
            View::Means => self.means(),
            _ => self.curves(),
        }
    }
}

/// A picture that only says why there is none.
pub fn empty(title: &str, why: &str) -> Picture {
    Picture { title: title.into(), caption: Some(why.into()), ..Picture::default() }
}

const NAMES: [&str; 2] = ["P", "Q"];
