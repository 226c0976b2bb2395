//! A member of an exponential family in that form: its parts, its log-partition, and maximum likelihood.
//!
//! With more than one natural parameter, each picture follows the straight line between two members.

use super::frame::{drawable, extent, padded};
use super::{Scene, View, empty};
use crate::dist::Invalid;
use crate::dist::family::Coordinates;
use crate::info::Pair;
use crate::lang::{Chart, Manifold, Spec};
use crate::numeric::decimal::{brief, grouped};
use crate::report::{Axis, Figure, Picture, Role, Trace, shown};

/// How many members along a line are worked out.
const STEPS: usize = 41;
/// The most statistics that are written out.
const MOST_WRITTEN: usize = 6;
/// The most that a table may have, to be drawn.
const MOST_STATISTICS: usize = 60;

fn listed<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    let more = if items.len() > MOST_WRITTEN { ", …" } else { "" };
    let text = items.iter().take(MOST_WRITTEN).map(write).collect::<Vec<_>>().join(", ");
    if items.len() == 1 { text } else { format!("({text}{more})") }
}

fn number(value: f64) -> String {
    if value.is_nan() { "unknown".into() } else { brief(value, 4).replace("inf", "∞") }
}

fn numbers(values: &[f64]) -> String {
    listed(values, |&value| number(value))
}

/// The members whose η is `origin + x·direction`. With one statistic, x is η itself.
struct Line<'a> {
    manifold: &'a Manifold,
    origin: Vec<f64>,
    direction: Vec<f64>,
    /// The x of the two members that it runs through.
    ends: [f64; 2],
}

impl<'a> Line<'a> {
    fn through(manifold: &'a Manifold, from: &[f64], to: &[f64]) -> Self {
        match (from, to) {
            (&[from], &[to]) => Self { manifold, origin: vec![0.0], direction: vec![1.0], ends: [from, to] },
            _ => Self {
                manifold,
                origin: from.into(),
                direction: to.iter().zip(from).map(|(to, from)| to - from).collect(),
                ends: [0.0, 1.0],
            },
        }
    }

    fn along(&self, vector: &[f64]) -> f64 {
        self.direction.iter().zip(vector).map(|(a, b)| a * b).sum()
    }

    /// A and its slope at a place; NaN outside the family.
    fn at(&self, x: f64) -> (f64, f64) {
        let natural: Vec<f64> =
            self.origin.iter().zip(&self.direction).map(|(origin, direction)| origin + x * direction).collect();
        self.manifold
            .place(Chart::Natural, &natural)
            .map_or((f64::NAN, f64::NAN), |own| (own.log_partition, self.along(&own.moments)))
    }

    /// Each place with A and its slope, over the two members and some way past them while the family lasts.
    fn sampled(&self, margin: f64) -> Vec<(f64, f64, f64)> {
        let (low, high) = extent(self.ends);
        // A soars at the edge of the family, so only half the way there is taken.
        let reach = |end: f64, side: f64| {
            let mut steps = (0..12).map(|halvings| side * margin * (high - low) / f64::from(1 << halvings));
            end + steps.find(|step| self.at(end + 1.6 * step).0.is_finite()).unwrap_or(0.0)
        };
        let places = Axis::new((reach(low, -1.0), reach(high, 1.0)), false).grid(STEPS);
        places.into_iter().map(|x| (x, self.at(x))).map(|(x, (height, slope))| (x, height, slope)).collect()
    }
}

/// A curve with some traces over it, and a guide under it. The guide does not count for the frame.
fn figure(title: &str, curve: Vec<(f64, f64)>, over: Vec<Trace>) -> Figure {
    let framed =
        || curve.iter().chain(over.iter().filter(|trace| trace.role != Role::Guide).flat_map(|trace| &trace.points));
    let [x, y] = [extent(framed().map(|own| own.0)), extent(framed().map(|own| own.1))];
    let mut traces = over;
    traces.insert(usize::from(traces[0].role == Role::Guide), Trace::line(Role::P, "", curve));
    Figure {
        title: title.into(),
        x: Axis::new(drawable(x, false), false),
        y: Axis::new(padded(y, false), false),
        traces,
    }
}

/// A convex curve, its tangent at one member, and the gap between the two at the other.
fn with_tangent(
    title: &str,
    curve: Vec<(f64, f64)>,
    (touch, slope): ((f64, f64), f64),
    other: Option<(f64, f64)>,
    roles: [Role; 2],
) -> Figure {
    let tangent = |x: f64| (x, touch.1 + slope * (x - touch.0));
    let letter = |role: Role| if role == Role::P { 'P' } else { 'Q' };
    let mut over = vec![Trace::line(Role::Guide, "", curve.iter().map(|own| tangent(own.0)).collect())];
    over.extend(other.into_iter().flat_map(|other| {
        [Trace::line(Role::Derived, "", vec![tangent(other.0), other]), Trace::mark(roles[1], letter(roles[1]), other)]
    }));
    over.push(Trace::mark(roles[0], letter(roles[0]), touch));
    figure(title, curve, over)
}

impl Scene<'_> {
    fn member_of(&self, side: usize) -> Result<(Manifold, Coordinates), Invalid> {
        let (manifold, place) = Manifold::of(&self.subjects[side])?;
        match place.natural.iter().chain(&place.moments).all(|own| own.is_finite()) {
            _ if place.natural.len() > MOST_STATISTICS => {
                Err(Invalid::new(format!("this view draws tables of up to {MOST_STATISTICS} outcomes")))
            }
            true => Ok((manifold, place)),
            false => Err(Invalid::new("it lies on the edge of its family, where η is not finite")),
        }
    }

    pub(super) fn exponential(&self) -> Picture {
        let side = if self.settings.view == View::Matching { self.source } else { 0 };
        let (manifold, own) = match self.member_of(side) {
            Ok(found) => found,
            Err(why) => return empty("Exponential family", &format!("{}: {why}.", super::NAMES[side])),
        };
        match self.settings.view {
            View::Matching => self.matching(&manifold, &own),
            View::Partition => self.partition(&manifold, &own),
            _ => Picture {
                title: format!("P is {manifold}: h(x)·exp(η·T(x) − A(η))"),
                card: card(&manifold, &own),
                caption: None,
                ..self.partition(&manifold, &own)
            },
        }
    }

    /// A(η) and its convex conjugate. In both, the gap to the tangent is KL(P‖Q).
    fn partition(&self, manifold: &Manifold, p: &Coordinates) -> Picture {
        let q = self.member_of(1).ok().filter(|(own, q)| own == manifold && q.natural != p.natural).map(|own| own.1);
        // Without a Q in the family, the line runs along the first parameter, for about a nat of KL.
        let stepped = |side: f64| {
            let mut natural = p.natural.clone();
            natural[0] += side / p.fisher[0][0].sqrt();
            natural
        };
        let nearby = [1.0, -1.0, 0.1, -0.1, 1e-3]
            .map(stepped)
            .into_iter()
            .find(|natural| manifold.place(Chart::Natural, natural).is_some());
        let line = Line::through(
            manifold,
            &p.natural,
            q.as_ref().map_or(nearby.as_ref().unwrap_or(&p.natural), |q| &q.natural),
        );
        let sampled = line.sampled(if q.is_some() { 0.6 } else { 1.5 });
        let [at_p, at_q] = line.ends.map(|x| (x, line.at(x))).map(|(x, (height, slope))| (x, height, slope));
        let (primal, dual) = (
            |&(x, height, _): &(f64, f64, f64)| (x, height),
            |&(x, height, slope): &(f64, f64, f64)| (slope, x * slope - height),
        );
        let titles = match (p.natural.len(), &q) {
            (1, _) => ["A(η)", "A*(E[T])"],
            (_, Some(_)) => ["A, from P to Q", "A*, its conjugate"],
            _ => ["A, along η₁", "A*, its conjugate"],
        };
        let (touch, other) = if q.is_some() { (at_q, Some(dual(&at_p))) } else { (at_p, None) };
        let figures = vec![
            with_tangent(
                titles[0],
                sampled.iter().map(primal).collect(),
                (primal(&at_p), at_p.2),
                q.as_ref().map(|_| primal(&at_q)),
                [Role::P, Role::Q],
            ),
            with_tangent(
                titles[1],
                sampled.iter().map(dual).collect(),
                (dual(&touch), touch.0),
                other,
                if q.is_some() { [Role::Q, Role::P] } else { [Role::P; 2] },
            ),
        ];
        let slope = if p.natural.len() == 1 {
            format!("slope E[T] = {}", number(p.moments[0]))
        } else {
            "slope from E[T]".into()
        };
        let caption = match q {
            Some(_) => {
                let kl = Pair::new(&self.sides[0].dist, &self.sides[1].dist, self.budget).kl(false);
                format!("{slope}; gap KL(P‖Q) = {} nats", shown(&kl, 3))
            }
            None => format!("{slope}; a Q of this family shows KL"),
        };
        Picture { title: "Log-partition, in nats".into(), figures, caption: Some(caption), ..Picture::default() }
    }

    /// The likelihood of the draws peaks where the model's moments meet theirs.
    fn matching(&self, manifold: &Manifold, source: &Coordinates) -> Picture {
        const TITLE: &str = "Maximum likelihood matches moments";
        let (dist, count) = (&self.sides[self.source].dist, self.draws.len() as f64);
        let mean = |of: &dyn Fn(f64) -> f64| self.draws.iter().map(|x| of(x.get())).sum::<f64>() / count;
        let observed: Vec<f64> = match manifold {
            Manifold::Categorical(all) => all[..all.len() - 1]
                .iter()
                .map(|own| own.name())
                .map(|name| mean(&|x| f64::from(dist.name_of(x) == name)))
                .collect(),
            _ => manifold.form().iter().flat_map(|form| form.statistics).map(|own| mean(&own.at)).collect(),
        };
        let fitted = manifold.member(Chart::Moments, &observed).ok().zip(manifold.place(Chart::Moments, &observed));
        let Some((member, best)) =
            fitted.filter(|(_, best)| best.natural.iter().all(|own| own.is_finite()) && best.natural != source.natural)
        else {
            return empty(
                TITLE,
                "These draws single out no member inside the family. Space draws one more, and d a thousand.",
            );
        };
        let line = Line::through(manifold, &source.natural, &best.natural);
        let (sampled, level, peak) = (line.sampled(1.5), line.along(&observed), line.ends[1]);
        let likelihood = |x: f64, height: f64| (x, count * ((x - peak) * level - (height - best.log_partition)));
        let truth = line.at(line.ends[0]);
        let (role, letter) = (Role::of_side(self.source), ['P', 'Q'][self.source]);
        let seen = Trace::line(Role::Guide, "", sampled.iter().map(|own| (own.0, level)).collect());
        let figures = vec![
            figure(
                "E[T], mean T",
                sampled.iter().map(|own| (own.0, own.2)).collect(),
                vec![
                    seen,
                    Trace::mark(role, letter, (line.ends[0], truth.1)),
                    Trace::mark(Role::Derived, '●', (peak, level)),
                ],
            ),
            figure(
                "log-likelihood",
                sampled.iter().map(|own| likelihood(own.0, own.1)).collect(),
                vec![
                    Trace::mark(role, letter, likelihood(line.ends[0], truth.0)),
                    Trace::mark(Role::Derived, '●', (peak, 0.0)),
                ],
            ),
        ];
        let card = vec![format!("mean T of {} draws = {}", grouped(count as u64), numbers(&observed))];
        let caption = if let Spec::Family(..) = member {
            format!("● {member:.4} has that E[T]")
        } else {
            "● their frequencies have that E[T]".into()
        };
        Picture { title: TITLE.into(), figures, card, caption: Some(caption), ..Picture::default() }
    }
}

fn card(manifold: &Manifold, own: &Coordinates) -> Vec<String> {
    let (natural, base, partition) = match manifold.form() {
        Some(form) => (listed(form.statistics, |own| own.natural.into()), form.base, form.partition),
        None => ("log(p/p of the last outcome)".into(), "1", "log(1 + Σ exp(η))"),
    };
    let about = if own.error > 0.0 { "≈" } else { "=" };
    vec![
        format!("T(x) = {}", listed(&manifold.statistics(), String::clone)),
        format!("h(x) = {base}"),
        format!("η = {natural} = {}", numbers(&own.natural)),
        format!("A(η) = {partition} = {}", number(own.log_partition)),
        format!("E[T] = ∇A {about} {}", numbers(&own.moments)),
        format!("Fisher {about} {}", listed(&own.fisher, |row| numbers(row))),
        "N edits in η or in E[T]; ] goes on to plots".into(),
    ]
}
