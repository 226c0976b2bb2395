//! Deciding from asymptotic series whether an integral is finite, and saying why not.

use crate::numeric::decimal::brief;
use crate::numeric::series::{End, Trend};
use crate::numeric::{Estimate, Series};

/// P and Q on the way to infinity, or to one side of a sharp place.
#[derive(Clone, Debug)]
pub struct Edge {
    /// The end of the track.
    pub end: End,
    /// The outcome on the way there.
    pub x: Series,
    /// ln p to within a constant, or `None` where P has no mass.
    pub p: Option<Series>,
    /// The same for Q.
    pub q: Option<Series>,
}

impl Edge {
    pub fn swapped_if(&self, condition: bool) -> Self {
        let (p, q) = if condition { (&self.q, &self.p) } else { (&self.p, &self.q) };
        Self { end: self.end, x: self.x.clone(), p: p.clone(), q: q.clone() }
    }

    /// Where the outcomes go.
    pub fn limit(&self) -> End {
        self.x.end().unwrap_or(self.end)
    }

    /// "right tail" or "left tail", at an infinite limit.
    pub fn tail(&self) -> Option<&'static str> {
        let at = self.limit().at;
        at.is_infinite().then_some(if at > 0.0 { "right tail" } else { "left tail" })
    }

    /// How a log density behaves here, as a clause about the distribution called `owner`, such as "P's" or "its".
    pub fn describe(&self, growth: Option<&Series>, owner: &str) -> String {
        let place = brief(self.limit().at, 6);
        match (self.tail(), growth.map_or(Trend::Unknown, Series::trend)) {
            (Some(tail), _) => match growth.and_then(Series::describe_decay).filter(|_| self.x.is_linear()) {
                Some(decay) => format!("{owner} {tail} falls {decay}"),
                None => format!("{owner} {tail} is heavy"),
            },
            (None, Trend::Rising) => format!("{owner} density has a pole at {place}"),
            (None, Trend::Falling) => format!("{owner} density falls to 0 at {place}"),
            (None, _) => format!("{owner} density does not vanish at {place}"),
        }
    }
}

/// Whether an integral is finite.
#[derive(Clone, Debug)]
pub enum Verdict {
    Finite,
    /// It runs off to infinity at this edge, downwards if the flag is set.
    Diverges(Box<Edge>, bool),
    /// It runs off upwards at one edge and downwards at another.
    Torn(Box<Edge>),
    Unknown(End),
}

impl Verdict {
    /// Judges an integrand, given at each edge as its logarithm and whether it is negative, or `None` where it is tame.
    pub fn of(edges: &[Edge], integrand: impl Fn(&Edge) -> Option<(Series, bool)>) -> Self {
        let (mut diverging, mut unknown) = (Vec::new(), None);
        for edge in edges {
            let Some((ln_size, negative)) = integrand(edge) else { continue };
            // Every density has a finite total. If its series says otherwise, a parameter has been lost to rounding.
            let readable =
                || [&edge.p, &edge.q].into_iter().flatten().all(|ln| edge.end.converges(ln.clone()) == Some(true));
            match edge.end.converges(ln_size) {
                Some(true) => {}
                Some(false) if readable() => diverging.push((edge, negative)),
                _ => unknown = Some(edge.limit()),
            }
        }
        match (diverging.last(), unknown) {
            (Some(&(edge, negative)), _) if diverging.iter().any(|other| other.1 != negative) => {
                Self::Torn(edge.clone().into())
            }
            (Some(&(edge, negative)), _) => Self::Diverges(edge.clone().into(), negative),
            (None, Some(end)) => Self::Unknown(end),
            (None, None) => Self::Finite,
        }
    }

    /// The result of an integral that is not finite, given how to put the cause at an edge into words.
    pub fn failure(self, cause: impl Fn(&Edge) -> String) -> Option<Estimate> {
        Some(match self {
            Self::Finite => return None,
            Self::Diverges(edge, negative) => Estimate::Infinite { negative, reason: cause(&edge) },
            Self::Torn(edge) => {
                Estimate::Undefined(format!("it runs to ∞ on one side and to −∞ on the other; {}", cause(&edge)))
            }
            Self::Unknown(end) => {
                Estimate::Unresolved(format!("cannot tell whether it is finite towards x = {}", brief(end.at, 6)))
            }
        })
    }
}
