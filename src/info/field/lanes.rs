//! Matching the outcomes of discrete distributions without listing them.
//!
//! Strands with the same outer maps and commensurable strides interleave periodically. Each residue class of that
//! period is a lane: a range of integers j on which every strand is either present throughout or absent, so that a
//! term is smooth in j and an endless sum can be integrated. Strands of other groups are looked up outcome by outcome.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Edge, Sides, Site, mass_noise};
use crate::dist::{Discrete, Strand};
use crate::numeric::quadrature::{Grain, Landmarks, Span, Track};
use crate::numeric::series::End;
use crate::numeric::{Point, Real, Series, Wide, decimal, solve};

/// The most residue classes that one strand is split into.
const MOST_CLASSES: f64 = 64.0;

/// The most outcomes of a strand that are listed to spare other groups from being summed term by term.
const MOST_LISTED: f64 = 4096.0;

pub struct Lanes {
    sides: Sides,
    strands: Vec<Entry>,
    lanes: Vec<Lane>,
    /// The outcomes of strands that are listed along with the atoms.
    listed: Vec<f64>,
    are_labels: bool,
}

struct Entry {
    strand: Strand,
    /// 0 for P and 1 for Q.
    side: usize,
    group: usize,
    /// Whether all of it that matters is among the atoms, so that other groups need not look out for it.
    is_listed: bool,
}

struct Lane {
    group: usize,
    members: Vec<Member>,
}

/// A strand on a lane: its index is `step·j + first`.
struct Member {
    strand: usize,
    step: f64,
    first: f64,
}

impl Member {
    fn index<R: Real>(&self, j: R) -> R {
        if (self.step, self.first) == (1.0, 0.0) { j } else { j * self.step + self.first }
    }

    fn position(&self, k: f64) -> f64 {
        (k - self.first) / self.step
    }

    /// The first and the last j that it covers.
    fn range(&self, strand: &Strand) -> (f64, f64) {
        let (a, b) = (self.position(strand.low), self.position(strand.high));
        (a.min(b).ceil(), a.max(b).floor())
    }

    fn landmarks(&self, strand: &Strand) -> Landmarks {
        let own = &strand.curve.track().landmarks;
        let (low, high) = self.range(strand);
        let mut smooth = own.clone();
        smooth.anchors.retain(|anchor| anchor.width > 0.0);
        // A new stretch starts at k, which is between k − 1 and k whichever way the lane runs.
        let starts = own.sharp_places().into_iter().map(|k| self.position(if self.step > 0.0 { k } else { k - 0.5 }));
        starts.chain([low, high + 1.0]).fold(smooth.mapped(|k| (k - self.first) / self.step), Landmarks::sharp)
    }
}

fn hull(a: (f64, f64), b: (f64, f64)) -> (f64, f64) {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The whole number that a quotient of decimals stands for, if any.
fn whole(value: f64) -> Option<f64> {
    ((value - value.round()).abs() <= 1e-12 * value.abs().clamp(1.0, 1e3)).then(|| value.round())
}

/// The outcomes of a strand out to where its mass underflows, if they are few and doubles tell them apart.
fn short_list(strand: &Strand) -> Option<Vec<f64>> {
    let faint = |k: f64, upper: bool| strand.curve.tails(k.into()).flipped_if(upper).below < Wide::new(1e-300);
    let (low, high) = (strand.low.max(-1e15), strand.high.min(1e15));
    let first = if high - low < MOST_LISTED { low } else { solve::least_whole_where(|k| !faint(k, false), low, high) };
    let last = if high - low < MOST_LISTED { high } else { solve::least_whole_where(|k| faint(k, true), first, high) };
    let outcome = |k: f64| Some(strand.number(k)).filter(|&x| strand.index_of(x) == Some(k));
    (last - first < MOST_LISTED)
        .then(|| (0..=(last - first) as u32).map(|step| outcome(first + f64::from(step))).collect())?
}

impl Lanes {
    pub fn new(sides: Sides, are_labels: bool) -> Self {
        let of_side = |side: usize| {
            let strands = sides[side].iter().flat_map(|own| &own.strands);
            strands.map(move |strand| Entry { strand: strand.clone(), side, group: 0, is_listed: false })
        };
        let mut strands: Vec<_> = of_side(0).chain(of_side(1)).collect();
        let (mut periods, mut listed) = (Self::group(&mut strands), Vec::new());
        if periods.len() > 1 {
            for entry in &mut strands {
                let outcomes = short_list(&entry.strand);
                entry.is_listed = outcomes.is_some();
                listed.extend(outcomes.into_iter().flatten());
            }
            periods = Self::group(&mut strands);
        }
        let lanes =
            periods.iter().enumerate().flat_map(|(group, &period)| Self::lanes_of(&strands, group, period)).collect();
        Self { sides, strands, lanes, listed, are_labels }
    }

    /// Every listed outcome in order.
    fn outcomes(&self) -> Vec<f64> {
        let mut all: Vec<f64> =
            self.sides().flat_map(|side| side.atoms.outcomes()).chain(&self.listed).copied().collect();
        all.sort_by(f64::total_cmp);
        all.dedup();
        all
    }

    /// Gives each strand its group, and returns each group's period.
    fn group(strands: &mut [Entry]) -> Vec<f64> {
        // An outcome that two groups share is counted by the first, which had better be the sparser.
        let rank = |entry: &Entry| (!entry.is_listed, entry.strand.outer.len(), entry.strand.stride.abs().to_bits());
        strands.sort_by_key(|entry| std::cmp::Reverse(rank(entry)));
        let mut periods: Vec<(usize, f64)> = Vec::new();
        for index in 0..strands.len() {
            let own = &strands[index].strand;
            let joint = |&(founder, period): &(usize, f64)| {
                let founder = &strands[founder].strand;
                let (_, multiple) = decimal::fraction(period / own.stride.abs(), MOST_CLASSES)?;
                let classes = period * multiple / own.stride.abs().min(founder.stride.abs());
                (founder.outer == own.outer && classes <= MOST_CLASSES + 0.5).then_some(period * multiple)
            };
            let found = periods.iter().enumerate().find_map(|(group, entry)| Some((group, joint(entry)?)));
            let (group, period) = found.unwrap_or((periods.len(), own.stride.abs()));
            periods.resize(periods.len().max(group + 1), (index, period));
            (periods[group].1, strands[index].group) = (period, group);
        }
        periods.into_iter().map(|(_, period)| period).collect()
    }

    /// The lanes of one group.
    fn lanes_of(strands: &[Entry], group: usize, period: f64) -> Vec<Lane> {
        let own = || {
            strands
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.group == group)
                .map(|(index, entry)| (index, &entry.strand))
        };
        let mut residues: Vec<f64> = Vec::new();
        for (_, strand) in own() {
            for residue in
                (0..(period / strand.stride.abs()).round() as u32).map(|k| strand.shift + f64::from(k) * strand.stride)
            {
                if residues.iter().all(|other| whole((residue - other) / period).is_none()) {
                    residues.push(residue);
                }
            }
        }
        let lane = |residue: f64| {
            let member = |(index, strand): (usize, &Strand)| {
                let member = Member {
                    strand: index,
                    step: (period / strand.stride).round(),
                    first: whole((residue - strand.shift) / strand.stride)?,
                };
                (member.range(strand).0 <= member.range(strand).1).then_some(member)
            };
            Lane { group, members: own().filter_map(member).collect() }
        };
        residues.into_iter().map(lane).filter(|lane| !lane.members.is_empty()).collect()
    }

    pub fn sides(&self) -> impl Iterator<Item = &Discrete> {
        self.sides.iter().flatten().map(AsRef::as_ref)
    }

    fn members(&self, lane: usize) -> impl Iterator<Item = (&Member, &Strand, usize)> {
        self.lanes[lane]
            .members
            .iter()
            .map(|member| (member, &self.strands[member.strand].strand, self.strands[member.strand].side))
    }

    fn strangers(&self, lane: usize) -> impl Iterator<Item = &Entry> {
        self.strands.iter().filter(move |entry| entry.group != self.lanes[lane].group)
    }

    /// The spans of every lane, leaving out the outcomes that are atoms too.
    pub fn spans(&self) -> Vec<Span> {
        let (mut spans, atoms) = (Vec::new(), std::cell::LazyCell::new(|| self.outcomes()));
        for lane in 0..self.lanes.len() {
            let landmarks = self
                .members(lane)
                .fold(Landmarks::default(), |all, (member, strand, _)| all.and(&member.landmarks(strand)));
            let ranges = self.members(lane).map(|(member, strand, _)| member.range(strand));
            let (mut low, high) = ranges.fold((f64::INFINITY, f64::NEG_INFINITY), hull);
            let on_lane =
                |x: f64| self.members(lane).find_map(|(member, strand, _)| whole(member.position(strand.index_of(x)?)));
            let mut holes: Vec<f64> = atoms.iter().filter_map(|&x| on_lane(x)).filter(|j| j + 1.0 > *j).collect();
            holes.sort_by(f64::total_cmp);
            let reach =
                self.members(lane).map(|(_, strand, _)| strand.range()).fold((f64::INFINITY, f64::NEG_INFINITY), hull);
            let meets = |entry: &Entry| {
                !entry.is_listed && entry.strand.range().0 < reach.1 && reach.0 < entry.strand.range().1
            };
            let grain = if self.strangers(lane).any(meets) { Grain::RoughIntegers } else { Grain::Integers };
            for hole in holes.into_iter().chain([high + 1.0]) {
                if low < hole {
                    spans.extend(Track { low, high: hole - 1.0, grain, landmarks: landmarks.clone() }.spans(lane));
                }
                low = hole + 1.0;
            }
        }
        spans
    }

    /// The listed outcomes of both sides, each with all the mass that falls on it and the number of times it counts.
    pub fn atoms(&self) -> impl Iterator<Item = (Site, f64)> {
        let outcomes = self.outcomes().into_iter();
        let counted = if self.are_labels { self.classes_of(outcomes) } else { outcomes.map(|x| (x, 1.0)).collect() };
        counted.into_iter().map(|(x, times)| (self.atom(x), times))
    }

    /// Only their masses tell labels apart, so the last of those with equal masses stands for them all.
    fn classes_of(&self, labels: impl Iterator<Item = f64>) -> Vec<(f64, f64)> {
        let mut sides: Vec<_> = self.sides().map(|side| side.atoms.entries().peekable()).collect();
        let mut classes = IndexMap::<_, (f64, f64), RandomState>::default();
        for x in labels {
            let mass = |side: usize| Some(sides.get_mut(side)?.next_if(|entry| entry.0 == x)?.1.to_bits());
            let class = classes.entry([0, 1].map(mass)).or_default();
            *class = (x, class.1 + 1.0);
        }
        let mut classes: Vec<(f64, f64)> = classes.into_values().collect();
        classes.sort_by(|a, b| a.0.total_cmp(&b.0));
        classes
    }

    fn atom(&self, x: f64) -> Site {
        let read = |side: usize| self.sides[side].as_ref().map_or(Wide::NEG_INFINITY, |own| own.ln_mass(x));
        let [p, q] = [0, 1].map(read).map(|ln| (ln, mass_noise(ln, 0.0)));
        let site = Site::new(x.into(), p, q);
        match (&self.sides, site.ln_ratio.abs().get()) {
            // The difference of two logarithms would lose the digits of two masses that nearly agree.
            ([Some(p), Some(q)], ..0.1) if site.ln_p < Wide::new(-0.5) && site.ln_p.is_finite() => {
                let (p, q) = (p.mass(x), q.mass(x));
                let noise = if p == q { 0.0 } else { site.noise_p };
                Site { ln_ratio: ((p - q) / q).ln_1p(), noise_p: noise, noise_q: noise, ..site }
            }
            _ => site,
        }
    }

    /// The outcome at a place on a lane, and the distance between outcomes there.
    pub fn locate(&self, lane: usize, j: Point) -> (Point, Wide) {
        let Some((member, strand, _)) = self.members(lane).next() else { return (j, Wide::ONE) };
        (strand.outcome(member.index(j)), strand.spacing(member.index(j)) * member.step.abs())
    }

    pub fn site(&self, lane: usize, j: Point) -> Site {
        let (mut masses, mut extra, mut present) = ([Wide::NEG_INFINITY; 2], [0.0; 2], None);
        for (member, strand, side) in self.members(lane) {
            let k = member.index(j);
            let ln_mass = strand.ln_mass(k);
            if ln_mass != Wide::NEG_INFINITY {
                masses[side] = masses[side].ln_add_exp(ln_mass);
                extra[side] += strand.curve.noise(k)
                    + if strand.weight == Wide::ONE {
                        0.0
                    } else {
                        32.0 * crate::dist::rounding_of(strand.weight.ln())
                    };
                present = Some((strand, k));
            }
        }
        if let Some((strand, k)) = present.filter(|(_, k)| k.offset.get().fract() == 0.0) {
            for Entry { strand: stranger, side, group, .. } in self.strangers(lane) {
                // An outcome that a double has rounded onto another, as sigmoid(40) onto 1, matches nothing.
                let x = strand.number(k.get());
                let Some(index) = stranger.index_of(x).filter(|_| strand.index_of(x) == Some(k.get())) else {
                    continue;
                };
                if *group < self.lanes[lane].group && stranger.ln_mass(index.into()) != Wide::NEG_INFINITY {
                    masses = [Wide::NEG_INFINITY; 2];
                    break;
                }
                masses[*side] = masses[*side].ln_add_exp(stranger.ln_mass(index.into()));
            }
        }
        let [p, q] = [0, 1].map(|side| (masses[side], mass_noise(masses[side], extra[side])));
        Site::new(present.map_or(j, |(strand, k)| strand.outcome(k)), p, q)
    }

    /// The endless ends of the lanes.
    pub fn edges(&self) -> Vec<Edge> {
        let ends = (0..self.lanes.len()).flat_map(|lane| [true, false].map(|negative| (lane, End::infinity(negative))));
        ends.filter_map(|(lane, end)| self.edge(lane, end)).collect()
    }

    fn edge(&self, lane: usize, end: End) -> Option<Edge> {
        let endless =
            |(member, strand, _): &(&Member, &Strand, usize)| <[f64; 2]>::from(member.range(strand)).contains(&end.at);
        let (guide, guide_strand, _) = self.members(lane).find(endless)?;
        let x = guide_strand.outcome_along(guide.index(end.path()));
        // A stranger counts if it holds a whole run of this lane's outcomes, as the integers hold the squares.
        let start = <[f64; 2]>::from(guide.range(guide_strand)).into_iter().find(|j| j.is_finite()).unwrap_or(0.0);
        let run = (20..28)
            .map(|step| guide_strand.number(guide.index(Wide::new(start + f64::from(step) * end.at.signum())).get()));
        let growth = |side: usize| {
            let members = self.members(lane).filter(|entry| endless(entry) && entry.2 == side);
            let own = members.filter_map(|(member, strand, _)| strand.curve.growth(&member.index(end.path())));
            let hosts = self.strangers(lane).filter(|Entry { strand, side: of, .. }| {
                *of == side && strand.count().is_infinite() && run.clone().all(|x| strand.index_of(x).is_some())
            });
            own.chain(hosts.filter_map(|Entry { strand, .. }| strand.curve.growth(&strand.invert(x.clone()))))
                .reduce(Series::larger)
        };
        Some(Edge { end, p: growth(0), q: growth(1), x: x.clone() })
    }
}
