//! Where a function does something, and the spans that follow from that.

use super::span::{Grain, LARGEST_STEPPED, Span};
use crate::numeric::{Point, Real, Wide};

/// A place that distances are measured from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// The place.
    pub at: f64,
    /// The width of the smooth bump there, or 0 at a sharp place: an edge, a kink or a pole.
    pub width: f64,
}

/// The places that an integration must not step over.
#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    /// Sharp places, and the centres of bumps.
    pub anchors: Vec<Anchor>,
    /// Places that mark the scale of the function. Close ones are thinned out.
    pub hints: Vec<Point>,
    /// Kinks and jumps that are not anchors. A span always ends at each.
    pub cuts: Vec<Point>,
}

impl Landmarks {
    /// A smooth bump of this centre and width.
    pub fn bump(centre: f64, width: f64) -> Self {
        let hints = [-7.0, -2.5, 2.5, 7.0].map(|steps| Point::new(centre, Wide::new(width) * steps));
        let anchor = Anchor { at: centre, width: width.max(f64::MIN_POSITIVE) };
        Self { anchors: vec![anchor], hints: hints.into(), cuts: Vec::new() }
    }

    /// A bump in ln x, which may lie outside the range of doubles.
    pub fn log_bump(ln_centre: f64, ln_width: f64) -> Self {
        Self::bump(ln_centre, ln_width).mapped(Real::exp)
    }

    /// With a sharp place more.
    pub fn sharp(mut self, at: f64) -> Self {
        self.anchors.push(Anchor { at, width: 0.0 });
        self
    }

    /// Both sets together.
    pub fn and(mut self, other: &Self) -> Self {
        self.anchors.extend(&other.anchors);
        self.hints.extend(&other.hints);
        self.cuts.extend(&other.cuts);
        self
    }

    /// The finite sharp places, in order and without repeats.
    pub fn sharp_places(&self) -> Vec<f64> {
        let sharp = self.anchors.iter().filter(|anchor| anchor.width == 0.0 && anchor.at.is_finite());
        let mut places: Vec<f64> = sharp.map(|anchor| anchor.at + 0.0).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    /// The images of these landmarks. What the map has no finite value for is dropped.
    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let images = |points: &[Point]| points.iter().map(|&x| map(x)).filter(|y| y.wide().is_finite()).collect();
        let mut mapped = Self { anchors: Vec::new(), hints: images(&self.hints), cuts: images(&self.cuts) };
        for &Anchor { at, width } in &self.anchors {
            let image = map(at.into());
            let reach = |step: f64| map(Point::new(at, step)).distance_from(image).abs().get();
            let width = if width == 0.0 { 0.0 } else { reach(width).min(reach(-width)).max(f64::MIN_POSITIVE) };
            if image.wide().fits() {
                mapped.anchors.push(Anchor { at: image.get(), width });
            }
            if width > image.get().abs() / 4.0 && image.wide().is_finite() {
                mapped.hints.push(image);
            }
        }
        mapped
    }
}

/// An interval to integrate over, or a range of integers to sum over with both ends included.
#[derive(Clone, Debug)]
pub struct Track {
    /// Its left end, which may be −∞.
    pub low: f64,
    /// Its right end, which may be ∞.
    pub high: f64,
    /// What it is made of.
    pub grain: Grain,
    /// Its landmarks. Those outside it are passed over. On integers, a sharp place is the first of a new stretch.
    pub landmarks: Landmarks,
}

impl Track {
    /// The spans that cover it, from left to right, marked with the number `track`.
    pub fn spans(&self, track: usize) -> Vec<Span> {
        let anchors = self.anchors();
        let mut rays = Vec::new();
        for (index, anchor) in anchors.iter().enumerate() {
            let (before, after) = (index.checked_sub(1).map(|index| &anchors[index]), anchors.get(index + 1));
            for (direction, ahead, behind, end) in [(-1.0, before, after, self.low), (1.0, after, before, self.high)] {
                if ahead.is_some() || end.is_infinite() {
                    rays.push(self.ray(track, anchor.at, direction, ahead, behind));
                }
            }
        }
        let marks =
            self.landmarks.hints.iter().map(|&x| (x, false)).chain(self.landmarks.cuts.iter().map(|&x| (x, true)));
        for (place, is_cut) in marks {
            let index = rays.partition_point(|ray| place.distance_from(ray.span.ends().1) > Wide::ZERO);
            if let Some(ray) = rays.get_mut(index) {
                ray.breaks.push((place.minus(ray.span.anchor) * ray.span.direction, is_cut));
            }
        }
        // The open spans at the two ends of a ray are each read as one smooth power. So the first ends before any
        // other landmark can be felt, and an endless one starts only where all of them have fallen behind.
        let outermost = [anchors[0].at, anchors[anchors.len() - 1].at];
        let mut hints: Vec<Point> = self.landmarks.hints.clone();
        hints.sort_by(|a, b| a.wide().total_cmp(&b.wide()).then(a.offset.total_cmp(&b.offset)));
        for ray in &mut rays {
            let (anchor, distance) = (ray.span.anchor, |place: &Point| place.minus(ray.span.anchor).abs());
            let around = hints[hints.partition_point(|hint| hint.minus(anchor).is_negative()).saturating_sub(1)..]
                .iter()
                .take(2);
            let nearest = around.map(distance).filter(|gap| !gap.is_zero()).fold(ray.behind, Wide::min) * 4.0;
            let ends = outermost.map(Point::from);
            let furthest =
                ends.iter().chain(hints.first()).chain(hints.last()).map(distance).fold(Wide::ZERO, Wide::max);
            let is_first = ray.breaks.iter().all(|&(other, _)| other > nearest || other <= Wide::ZERO);
            ray.breaks.extend((is_first && nearest.is_finite()).then_some((nearest, false)));
            ray.breaks.extend(
                (!ray.span.to.is_finite()).then_some((if furthest.is_zero() { Wide::ONE } else { furthest }, false)),
            );
        }
        rays.into_iter().flat_map(Ray::spans).collect()
    }

    /// The ends, the sharp places, and those centres that no narrower anchor is close to, in order.
    fn anchors(&self) -> Vec<Anchor> {
        let stepped = self.grain != Grain::Continuous;
        let end = if stepped { self.high + 1.0 } else { self.high };
        let ends = [self.low, end].map(|at| Anchor { at, width: 0.0 });
        let mut candidates: Vec<Anchor> = (ends.iter().chain(&self.landmarks.anchors))
            .map(|anchor| Anchor { at: if stepped { anchor.at.ceil() } else { anchor.at } + 0.0, ..*anchor })
            .filter(|anchor| anchor.at.is_finite() && (self.low..=end).contains(&anchor.at))
            .collect();
        candidates.sort_by(|a, b| a.width.total_cmp(&b.width).then(a.at.total_cmp(&b.at)));
        let mut kept: Vec<Anchor> = Vec::new();
        for anchor in candidates {
            let place = kept.partition_point(|other| other.at < anchor.at);
            let mut neighbours = kept[place.saturating_sub(1)..].iter().take(2);
            let reach = if stepped && anchor.width > 0.0 { anchor.width.max(8.0) } else { anchor.width };
            if neighbours.all(|other| (other.at - anchor.at).abs() > 3.0 * reach) {
                kept.insert(place, anchor);
            }
        }
        if kept.is_empty() {
            kept.push(Anchor { at: 0.0, width: 1.0 });
        }
        kept
    }

    /// The stretch from an anchor to halfway to the next one, or to infinity.
    fn ray(&self, track: usize, anchor: f64, direction: f64, ahead: Option<&Anchor>, behind: Option<&Anchor>) -> Ray {
        let gap = |other: &Anchor| (Wide::new(other.at) - anchor).abs();
        let (mut from, mut to) = (Wide::ZERO, ahead.map_or(Wide::INFINITY, |ahead| gap(ahead) / 2.0));
        if self.grain != Grain::Continuous {
            // The anchor itself belongs to the stretch on its right.
            (from, to) = if direction > 0.0 {
                (from, to.get().ceil().into())
            } else {
                (Wide::ONE, (to.get().floor() + 1.0).into())
            };
        }
        let span = Span { track, grain: self.grain, anchor, direction, from, to, depth: 0 };
        Ray { span, behind: behind.map_or(Wide::INFINITY, gap), breaks: Vec::new() }
    }
}

struct Ray {
    span: Span,
    /// The distance to the next anchor in the other direction.
    behind: Wide,
    /// Distances from the anchor, and whether each must be kept.
    breaks: Vec<(Wide, bool)>,
}

impl Ray {
    /// Its spans from left to right.
    fn spans(mut self) -> Vec<Span> {
        const THINNING: f64 = 1.4;
        let whole = self.span;
        self.breaks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut spans, mut from) = (Vec::new(), whole.from);
        for (distance, is_cut) in self.breaks {
            let distance = match distance.get() {
                steps if whole.grain != Grain::Continuous && steps < LARGEST_STEPPED => {
                    Wide::new(if is_cut { steps.ceil() } else { steps.ceil().max(24.0) })
                }
                _ => distance,
            };
            let room = if is_cut { 1.0 } else { THINNING };
            if distance > from * room && distance * room < whole.to {
                spans.push(whole.between(from, distance));
                from = distance;
            }
        }
        if from < whole.to {
            spans.push(whole.between(from, whole.to));
        }
        let mut spans: Vec<Span> = spans.into_iter().flat_map(|span| peeled(span, 4.0)).collect();
        if whole.direction < 0.0 {
            spans.reverse();
        }
        spans
    }
}

/// A span of many orders of magnitude with its two ends apart, since the foot of a neighbour's bump can hide there.
/// What is left is peeled again, more thickly, while it is that much longer still.
fn peeled(span: Span, peel: f64) -> Vec<Span> {
    if span.grain != Grain::Continuous || span.is_open() || peel > 1e30 || span.to <= span.from * peel.powi(6) {
        return vec![span];
    }
    let (near, far) = (span.from * peel, span.to / peel);
    let inner = peeled(span.between(near, far), peel.powi(4));
    [vec![span.between(span.from, near)], inner, vec![span.between(far, span.to)]].concat()
}
