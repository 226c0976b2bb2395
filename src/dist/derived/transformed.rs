//! The density of a function of a continuous variable.

use std::sync::OnceLock;

use crate::dist::curve::rounding_of;
use crate::dist::{Curve, Interval, Known, Law, Map, Rng};
use crate::numeric::quadrature::{Anchor, Landmarks};
use crate::numeric::series::End;
use crate::numeric::{Point, Real, Series, Tails, Wide};

pub struct Transformed {
    inner: Curve,
    map: Map,
    /// The inner law's sharp places that a double can hold the image of.
    pins: Vec<Pin>,
    /// What the corrections of the pins add to the error of a log density.
    slip: f64,
    /// The log density towards ∞ and towards −∞.
    far: [OnceLock<Option<Series>>; 2],
}

/// A sharp place and its image. Mapped back, the image must land on the place exactly, or a pole would be lost.
struct Pin {
    place: f64,
    image: f64,
    correction: f64,
}

impl Transformed {
    pub fn new(inner: Curve, map: Map) -> Self {
        let Landmarks { anchors, .. } = &inner.track().landmarks;
        let places = inner.track().landmarks.sharp_places();
        let closest = places.windows(2).map(|pair| pair[1] - pair[0]).chain(anchors.iter().map(|anchor| anchor.width));
        let finest = closest.filter(|&width| width > 0.0).fold(f64::INFINITY, f64::min);
        let faithful = if matches!(map, Map::Affine { .. }) { 1e-6 } else { 1e-12 };
        let pin = |place: f64| {
            let image = map.of_number(place);
            let back = map.invert(Point::from(image)).get();
            let correction = if map == Map::Abs { 0.0 } else { place - back };
            (image.is_finite() && correction.abs() <= faithful * place.abs().max(finest.min(1.0))).then_some(Pin {
                place,
                image,
                correction,
            })
        };
        let pins: Vec<Pin> = places.into_iter().filter_map(pin).collect();
        let slip = pins.iter().map(|pin| pin.correction.abs() / finest).fold(0.0, f64::max);
        Self { inner, map, pins, slip, far: Default::default() }
    }

    /// What the rounding of an inner place adds to the error of a log density: much, near a narrow bump far from 0.
    fn blur(&self, x: Point) -> f64 {
        let bumps = self
            .inner
            .track()
            .landmarks
            .anchors
            .iter()
            .filter(|anchor| anchor.width > 0.0 && !matches!(self.map, Map::Abs | Map::NEGATE));
        let of_bump = |anchor: &Anchor| {
            4.0 * f64::EPSILON * anchor.at.abs() / anchor.width.max(x.minus(anchor.at).abs().get() / 40.0)
        };
        bumps.filter(|anchor| !self.is_pinned(anchor.at)).map(of_bump).fold(0.0, f64::max).min(1.0)
    }

    fn preimage<R: Real>(&self, y: R, anchor: f64) -> R {
        let x = self.map.invert(y);
        match self.pins.iter().find(|pin| pin.image == anchor) {
            Some(pin) if pin.correction != 0.0 => x + pin.correction,
            _ => x,
        }
    }

    /// The preimage of a place. Close to 0, where a logarithm or a power resolves any size, a pin's correction would
    /// be larger than the place itself.
    fn source_of(&self, y: Point) -> Point {
        let x = self.preimage(y, y.anchor);
        let is_far = |pin: &Pin| pin.image == y.anchor && x.wide().abs().get() < pin.place.abs() / 2.0;
        if matches!(self.map, Map::Log | Map::Power(_)) && self.pins.iter().any(is_far) {
            self.map.invert(y)
        } else {
            x
        }
    }

    /// The log density where no number holds the preimage of a logarithm. It comes from the series, whose unknown
    /// constant is lost in the rounding of so vast a value.
    fn ln_far_density(&self, y: Wide) -> Wide {
        let path = || End::infinity(y.is_negative()).path();
        let series = self.far[usize::from(y.is_negative())].get_or_init(|| self.growth(&path()));
        match series.as_ref().map(|series| series.at(y.abs().ln())) {
            Some((value, rest)) if (rest + 1e3) < -value * f64::EPSILON => value,
            _ => Wide::NEG_INFINITY,
        }
    }

    fn is_pinned(&self, place: f64) -> bool {
        self.pins.iter().any(|pin| pin.place == place)
    }

    /// The image of a stretch on which the map is monotone. An end that no double holds is rounded outwards.
    fn image(&self, low: f64, high: f64) -> Interval {
        let falling = self.map.is_falling() || self.map == Map::Abs && low < 0.0;
        let (first, last) = if falling { (high, low) } else { (low, high) };
        let loose = |place: f64, step: fn(f64) -> f64| match self.map.of_number(place) {
            image if self.is_pinned(place) || place.is_infinite() || place == 0.0 || image == 0.0 => image,
            image => step(step(image)),
        };
        let (low, high) = (loose(first, f64::next_down), loose(last, f64::next_up));
        (low + 0.0, if self.map == Map::Sigmoid { high.min(1.0) } else { high + 0.0 })
    }

    /// Whether the image of the inner law wraps through infinity, as 1/x does around 0.
    fn wraps(&self) -> bool {
        let track = self.inner.track();
        self.map.breaks_at_zero() && self.map.is_falling() && track.low < 0.0 && track.high > 0.0
    }
}

impl Law for Transformed {
    fn support(&self) -> Vec<Interval> {
        let sides = |&(low, high): &Interval| match self.map.breaks_at_zero() {
            true => [(low, if high < 0.0 { high } else { -0.0 }), (if low > 0.0 { low } else { 0.0 }, high)],
            false => [(low, high), (0.0, 0.0)],
        };
        let pieces = self.inner.support().iter().flat_map(sides).filter(|(low, high)| low < high);
        pieces.map(|(low, high)| self.image(low, high)).collect()
    }

    fn landmarks(&self) -> Landmarks {
        let mut smooth = self.inner.track().landmarks.clone();
        let loose = smooth.sharp_places().into_iter().filter(|&place| !self.is_pinned(place));
        smooth.cuts.extend(loose.map(|place| Point::from(Wide::new(place))));
        smooth.anchors.retain(|anchor| anchor.width > 0.0);
        let marks = self.pins.iter().fold(smooth.mapped(|x| self.map.apply(x)), |marks, pin| marks.sharp(pin.image));
        match self.map {
            Map::Affine { .. } | Map::Log => marks,
            Map::Sigmoid => marks.sharp(0.0).sharp(1.0),
            _ => marks.sharp(0.0),
        }
    }

    fn ln_density(&self, y: Point) -> Wide {
        let x = self.source_of(y);
        let stretch = self.map.ln_stretch(y).wide();
        match self.map {
            Map::Abs => self.inner.ln_density(x).ln_add_exp(self.inner.ln_density(-x)),
            _ if !stretch.is_finite() => f64::NAN.into(),
            Map::Log if x.wide().is_zero() || !x.wide().is_finite() => self.ln_far_density(y.wide()),
            _ => self.inner.ln_density(x) + stretch,
        }
    }

    fn growth(&self, path: &Series) -> Option<Series> {
        let x = self.preimage(path.clone(), path.end().map_or(f64::NAN, |end| end.at));
        let mirrored = (self.map == Map::Abs).then(|| self.inner.growth(&-x.clone())).flatten();
        let inner = self.inner.growth(&x).into_iter().chain(mirrored).reduce(Series::larger)?;
        Some(inner + self.map.ln_stretch(path.clone()))
    }

    fn tails(&self, y: Point) -> Option<Tails> {
        let x = self.source_of(y);
        let here = self.inner.tails(x);
        if self.map != Map::Abs && !self.wraps() {
            return Some(here.flipped_if(self.map.is_falling()));
        }
        // The event is an interval with x at one end, or all that lies outside it.
        let other = if self.map == Map::Abs { -x } else { Point::default() };
        let mut ends = [(other, self.inner.tails(other)), (x, here)];
        if x.wide().is_negative() {
            ends.reverse();
        }
        let inside = self.inner.mass_between(ends[0], ends[1].1, x.distance_from(other).abs());
        let tails = Tails { below: inside, above: ends[0].1.below + ends[1].1.above };
        Some(tails.flipped_if(self.map != Map::Abs && !x.wide().is_negative()))
    }

    fn quantile(&self, level: Tails) -> Option<Point> {
        let monotone = self.map != Map::Abs && !self.wraps() && self.inner.support().len() == 1;
        let x = monotone.then(|| self.inner.closed_quantile(level.flipped_if(self.map.is_falling())))??;
        Some(self.map.apply(x))
    }

    fn draw(&self, rng: &mut Rng) -> Option<Point> {
        let x = self.inner.draw(rng);
        let y = self.map.apply(x);
        let pin = self.pins.iter().find(|pin| pin.place == x.anchor && y.anchor != 0.0);
        Some(pin.map_or(y, |pin| {
            if (pin.image / y.anchor - 1.0).abs() < 1e-12 { Point::new(pin.image, y.offset) } else { y }
        }))
    }

    fn known(&self) -> Known {
        match self.map {
            Map::Affine { scale, shift } => self.inner.known().affine(scale, shift, true),
            _ => Known::default(),
        }
    }

    fn noise(&self, y: Point) -> f64 {
        let x = self.source_of(y);
        let inner = if self.map == Map::Abs {
            // Each branch is felt by its share of the density.
            let total = std::cell::LazyCell::new(|| self.ln_density(y));
            let felt = |x| match self.inner.noise(x) {
                0.0 => 0.0,
                noise => ((self.inner.ln_density(x) - *total).exp() * noise).get().min(noise),
            };
            felt(x) + felt(-x)
        } else {
            self.inner.noise(x)
        };
        inner + 2.0 * rounding_of(self.map.ln_stretch(y).wide()) + self.blur(x) + self.slip
    }

    fn cost(&self) -> usize {
        self.inner.cost() * if self.map == Map::Abs || self.wraps() { 2 } else { 1 } + 2
    }
}
