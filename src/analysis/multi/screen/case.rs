//! The state of the Multi screen.

use std::ops::{Index, IndexMut};

use crate::dist::family::Domain;
use crate::dist::multi::{MULTI_FAMILIES, Shape};
use crate::lang::{self, Knob, MultiSpec, Scale, Scope};

/// What the screen shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum View {
    #[default]
    Picture,
    Given,
    Forms,
    Observe,
    Joint,
    Affine,
    Polar,
    Shell,
    Natural,
}

impl View {
    /// Every view, with its name and what it shows.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Picture, "picture", "the distribution and its draws; ← → go through the other views"),
        (Self::Given, "given", "one coordinate given another: drag the line, or turn `at`"),
        (Self::Forms, "forms", "the moment form and the information form, side by side"),
        (Self::Observe, "observe", "the prior P, a noisy reading y = h1·x + h2·x′, and the posterior"),
        (Self::Joint, "joint", "the joint of a coordinate and the reading: the posterior is a slice of it"),
        (Self::Affine, "affine", "the image A·x + b, whose entropy is greater by log |det A|"),
        (Self::Polar, "polar", "polar to Cartesian coordinates: a cell's area grows as r"),
        (Self::Shell, "shell", "a standard normal in D dimensions, whose draws gather at √D"),
        (Self::Natural, "natural", "the exponential family: η, E[T], and A(η) with its tangent"),
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The settings that are its own.
    pub fn settings(self) -> &'static [Setting] {
        use Setting::*;
        match self {
            Self::Picture | Self::Forms => &[],
            Self::Given => &[At],
            Self::Observe | Self::Joint => &[Reading, Noise, H1, H2],
            Self::Affine => &[A11, A12, A21, A22, B1, B2],
            Self::Polar => &[Radius, Theta],
            Self::Shell => &[Dimension],
            Self::Natural => &[Statistic],
        }
    }
}

macro_rules! settings {
    ($($name:ident $key:literal $default:literal $domain:expr, $usual:expr, $help:literal;)*) => {
        /// A number of the screen that belongs to neither distribution.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting { $(#[doc = $help] $name),* }

        impl Setting {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its knob at its default value, and what it is.
            pub fn described(self) -> (Knob, &'static str) {
                let (knob, help) = match self { $(Self::$name => (Knob::new($key, $default, $domain, $usual), $help)),* };
                (if self == Self::Dimension { Knob { scale: Scale::Log(0.0), ..knob } } else { knob }, help)
            }
        }
    };
}

const PLACE: Domain = Domain::Whole(1.0);

settings! {
    Across "across" 1.0 PLACE, (1.0, 2.0), "the coordinate that runs across the picture";
    Up "up" 2.0 PLACE, (1.0, 2.0), "the coordinate that runs up the picture";
    Row "row" 1.0 PLACE, (1.0, 2.0), "the row of the entry of the mean that has the slider";
    Column "column" 1.0 PLACE, (1.0, 2.0), "the column of the entry of the mean that has the slider";
    Draws "draws" 200.0 Domain::Whole(0.0), (0.0, 5000.0), "how many draws of P; Space adds one and d a thousand";
    Seed "seed" 1.0 Domain::Whole(0.0), (0.0, 100.0), "the same seed gives the same draws; n takes the next";
    At "at" 1.0 Domain::Real, (-5.0, 5.0), "the known value of the coordinate across; the mouse drags the line too";
    Reading "y" 2.0 Domain::Real, (-5.0, 5.0), "the value that was read; the mouse drags the line too";
    Noise "noise" 0.5 Domain::POSITIVE, (0.1, 10.0), "the standard deviation of the noise on the reading";
    H1 "h1" 1.0 Domain::Real, (-5.0, 5.0), "the weight in the reading of the coordinate across";
    H2 "h2" 1.0 Domain::Real, (-5.0, 5.0), "the weight in the reading of the coordinate up";
    A11 "a11" 2.0 Domain::Real, (-5.0, 5.0), "how far across the map takes a step across";
    A12 "a12" -1.0 Domain::Real, (-5.0, 5.0), "how far across the map takes a step up";
    A21 "a21" 0.0 Domain::Real, (-5.0, 5.0), "how far up the map takes a step across";
    A22 "a22" 1.0 Domain::Real, (-5.0, 5.0), "how far up the map takes a step up";
    B1 "b1" 9.0 Domain::Real, (-10.0, 10.0), "the shift across, which costs no entropy";
    B2 "b2" 0.0 Domain::Real, (-10.0, 10.0), "the shift up, which costs no entropy";
    Radius "r" 2.5 Domain::POSITIVE, (0.1, 10.0), "the radius of the marked cell; the mouse drags it too";
    Theta "theta" 45.0 Domain::Real, (-180.0, 180.0), "the angle of the marked cell, in degrees";
    Dimension "dimension" 10.0 Domain::POSITIVE, (1.0, 1e6), "D, from 1 to a million; Shift-→ goes faster";
    Statistic "statistic" 1.0 PLACE, (1.0, 5.0), "which entry of T(x) the picture runs along";
}

/// The state of the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// P: a valid member of a family, or a fit.
    pub p: MultiSpec,
    /// What it is compared with.
    pub q: Option<MultiSpec>,
    /// The view that was chosen, which a family without it passes over.
    pub chosen: View,
    /// The value of each of [`Setting::ALL`].
    pub settings: Vec<f64>,
}

impl Default for Case {
    fn default() -> Self {
        let p = lang::multi(MULTI_FAMILIES[0].example, &Scope::default()).and_then(Result::ok);
        let settings = Setting::ALL.iter().map(|setting| setting.described().0.value).collect();
        Self { p: p.expect("the example parses"), q: None, chosen: View::Picture, settings }
    }
}

impl Index<Setting> for Case {
    type Output = f64;
    fn index(&self, setting: Setting) -> &f64 {
        &self.settings[setting as usize]
    }
}

impl IndexMut<Setting> for Case {
    fn index_mut(&mut self, setting: Setting) -> &mut f64 {
        &mut self.settings[setting as usize]
    }
}

/// The name of a spec's family, told without reading a file.
pub fn family_of(spec: &MultiSpec) -> &'static str {
    match spec {
        MultiSpec::Family(family, _) => family.name,
        MultiSpec::Posterior(inner, _) | MultiSpec::Marginal(inner, _) | MultiSpec::Given(inner, _) => family_of(inner),
        _ => "mvnormal",
    }
}

/// The shape of a member's values, which a fit does not tell.
pub fn shape_of(spec: &MultiSpec) -> Option<Shape> {
    let MultiSpec::Family(_, arguments) = spec else { return None };
    arguments.iter().map(|(_, array)| array.shape).find(|shape| *shape != Shape::Number)
}

impl Case {
    /// The most draws.
    pub const MOST_DRAWS: f64 = 5000.0;

    /// The views that P's family has.
    pub fn views(&self) -> Vec<View> {
        let has_plane = shape_of(&self.p).is_none_or(|shape| shape.size() > 1);
        let suits = |view: &View| match (view, family_of(&self.p)) {
            (View::Picture | View::Shell, _) | (View::Natural | View::Forms, "mvnormal") => true,
            (View::Natural, "dirichlet") => true,
            (_, "mvnormal") | (View::Given | View::Affine | View::Polar, "mvt") => has_plane,
            _ => false,
        };
        View::ALL.into_iter().map(|(view, ..)| view).filter(suits).collect()
    }

    /// The view that is shown.
    pub fn view(&self) -> View {
        if self.views().contains(&self.chosen) { self.chosen } else { View::Picture }
    }

    /// The position of the chosen statistic, among so many.
    pub fn statistic(&self, count: usize) -> usize {
        (self[Setting::Statistic] as usize).clamp(1, count) - 1
    }

    /// The two settings that choose what is in view of a value of this shape, and the most that each can be.
    pub fn choosers(&self, shape: Shape) -> [(Setting, usize); 2] {
        match shape {
            Shape::Matrix(rows, columns) if family_of(&self.p) == "matrixnormal" => {
                [(Setting::Row, rows), (Setting::Column, columns)]
            }
            Shape::Matrix(size, _) | Shape::Vector(size) => [(Setting::Across, size), (Setting::Up, size)],
            Shape::Number => [(Setting::Across, 1), (Setting::Up, 1)],
        }
    }

    /// The positions in view of a value of this shape: two coordinates, or a row and a column.
    pub fn focus(&self, shape: Shape) -> [usize; 2] {
        let choosers = self.choosers(shape);
        let [first, second] = choosers.map(|(setting, most)| (self[setting] as usize).clamp(1, most) - 1);
        let clashes = first == second && choosers[0].0 == Setting::Across;
        [first, if clashes { (first + 1) % choosers[1].1 } else { second }]
    }
}
