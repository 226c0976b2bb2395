//! One distribution, or two of the same kind, laid out for the quadrature engine.
//!
//! A [`Field`] offers each measure the same two things: its [`Edge`]s, where series decide whether the measure is
//! finite, and a mesh of [`Site`]s, on which it is then integrated or summed.

mod edge;
mod lanes;

use std::cell::OnceCell;
use std::rc::Rc;

pub use edge::{Edge, Verdict};
use lanes::Lanes;

use crate::dist::{Curve, Discrete, Dist, rounding_of};
use crate::numeric::quadrature::{Grain, Integral, Mesh, Span, Term, Track};
use crate::numeric::series::End;
use crate::numeric::{Budget, Estimate, Point, Real, Wide};

/// P and Q at one place.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// The place.
    pub x: Point,
    /// The logarithm of P's density or mass.
    pub ln_p: Wide,
    /// The logarithm of Q's.
    pub ln_q: Wide,
    /// ln(p/q), or 0 where both are 0.
    pub ln_ratio: Wide,
    /// A bound on the error of `ln_p`.
    pub noise_p: f64,
    /// A bound on the error of `ln_q`.
    pub noise_q: f64,
}

impl Site {
    /// From the two logarithms, each with its error.
    fn new(x: Point, (ln_p, noise_p): (Wide, f64), (ln_q, noise_q): (Wide, f64)) -> Self {
        Self { x, ln_p, ln_q, ln_ratio: if ln_p == ln_q { Wide::ZERO } else { ln_p - ln_q }, noise_p, noise_q }
    }

    /// Two densities or masses at a place, for a picture or a table of the working.
    pub fn of(x: f64, ln_p: Wide, ln_q: Wide) -> Self {
        Self::new(x.into(), (ln_p, 0.0), (ln_q, 0.0))
    }

    /// The same with P and Q exchanged.
    pub fn swapped(&self) -> Self {
        Self {
            x: self.x,
            ln_p: self.ln_q,
            ln_q: self.ln_p,
            ln_ratio: -self.ln_ratio,
            noise_p: self.noise_q,
            noise_q: self.noise_p,
        }
    }

    /// The same, exchanged if `condition` holds.
    pub fn swapped_if(&self, condition: bool) -> Self {
        if condition { self.swapped() } else { *self }
    }

    /// p, as a term.
    pub fn p(&self) -> Term {
        Term::exp(self.ln_p.get(), self.noise_p)
    }

    /// ln(p/q) less a level, with its noise, for finding where the two cross.
    pub fn ratio_above(&self, ln_level: f64) -> (f64, f64) {
        let vacant = self.ln_p.max(self.ln_q).get() == f64::NEG_INFINITY;
        (if vacant { 0.0 } else { self.ln_ratio.get() - ln_level }, self.noise_p + self.noise_q)
    }
}

/// What a field is laid over.
enum Ground {
    Continuous(Curve, Option<Curve>),
    Discrete(Lanes),
}

pub struct Field {
    ground: Rc<Ground>,
    budget: Budget,
    edges: OnceCell<Vec<Edge>>,
    /// Made on first use, since a closed form needs only the edges.
    sampled: Option<Sampled>,
}

pub struct Sampled {
    pub mesh: Mesh<'static, Site>,
    /// The integral of p + q. Its panels resolve both.
    pub mass: Integral,
    /// Whether that came to the right total. If not, some mass was missed and no other integral can be trusted.
    pub is_sound: bool,
}

impl Field {
    /// `q`, if given, is of the same kind as `p`.
    pub fn new(p: &Dist, q: Option<&Dist>, budget: &Budget) -> Self {
        let ground = match p.curve() {
            Some(curve) => Ground::Continuous(curve.clone(), q.and_then(Dist::curve).cloned()),
            None => {
                let sides = [Some(p), q].map(|side| side.and_then(Dist::shared_discrete));
                Ground::Discrete(Lanes::new(sides, p.labels.is_some()))
            }
        };
        let budget = budget.at_cost(p.cost() + q.map_or(0, Dist::cost));
        Self { ground: Rc::new(ground), budget, edges: OnceCell::new(), sampled: None }
    }

    pub fn is_discrete(&self) -> bool {
        matches!(*self.ground, Ground::Discrete(_))
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The places where an integral might diverge.
    pub fn edges(&self) -> &[Edge] {
        self.edges.get_or_init(|| match &*self.ground {
            Ground::Discrete(lanes) => lanes.edges(),
            Ground::Continuous(p, q) => {
                let edge = |end: End| {
                    let x = end.path();
                    Edge { end, p: p.growth(&x), q: q.as_ref().and_then(|q| q.growth(&x)), x }
                };
                let places = shared_track(p, q.as_ref()).landmarks.sharp_places();
                End::around(&places).map(edge).filter(|edge| edge.p.is_some() || edge.q.is_some()).collect()
            }
        })
    }

    /// The place on the line of a place on one of the mesh's tracks, and the distance between outcomes there.
    pub fn locate(&self, track: usize, at: Point) -> (Point, Wide) {
        match &*self.ground {
            Ground::Continuous(..) => (at, Wide::ZERO),
            Ground::Discrete(lanes) => lanes.locate(track, at),
        }
    }

    pub fn sampled(&mut self) -> &mut Sampled {
        let (ground, budget) = (&self.ground, &self.budget);
        self.sampled.get_or_insert_with(|| {
            let shared = ground.clone();
            let mut mesh = Mesh::new(&ground.spans(), budget.clone(), move |track, at| shared.site(track, at));
            if let Ground::Discrete(lanes) = &**ground {
                mesh = mesh.with_atoms(lanes.atoms().map(|(site, times)| (site.x, site, times)));
            }
            let mass = mesh.integrate(super::terms::sum);
            let is_sound =
                mass.estimate().parts().is_some_and(|(total, error)| (total - ground.sides()).abs() <= error + 1e-12);
            Sampled { mesh, mass, is_sound }
        })
    }

    /// The integral of a term, unless the mesh is unsound.
    pub fn integral(&mut self, term: impl Fn(&Site) -> Term) -> Result<Integral, Estimate> {
        let Sampled { mesh, is_sound, .. } = self.sampled();
        if *is_sound { Ok(mesh.integrate(term)) } else { Err(Self::unsound()) }
    }

    /// The value of the integral of a term.
    pub fn integrate(&mut self, term: impl Fn(&Site) -> Term) -> Estimate {
        self.integral(term).map_or_else(|failure| failure, |integral| integral.estimate())
    }

    pub fn unsound() -> Estimate {
        Estimate::Unresolved("the computation could not account for all of the mass".into())
    }

    /// A place where P has mass and Q has none, or the other way round if `swapped`.
    pub fn gap(&mut self, swapped: bool) -> Option<Gap> {
        let mut edges = self.edges().iter().map(|edge| edge.swapped_if(swapped));
        let at_edge = edges.find(|edge| edge.p.is_some() && edge.q.is_none()).map(|edge| Gap::Beside(edge.limit()));
        let hidden = |curve: &Curve| !curve.track().landmarks.cuts.is_empty();
        if matches!(&*self.ground, Ground::Continuous(p, q) if at_edge.is_some() || !hidden(p) && !q.as_ref().is_some_and(hidden))
        {
            return at_edge;
        }
        let discrete = self.is_discrete();
        let nodes = self.sampled().mesh.roots().iter().flat_map(|panel| &panel.nodes);
        let whole = nodes
            .filter(|node| !discrete || node.at.offset.get().fract() == 0.0)
            .map(|node| node.sample.swapped_if(swapped));
        let missed = whole.filter(|site| site.ln_ratio == Wide::INFINITY).max_by(|a, b| a.ln_p.total_cmp(&b.ln_p));
        missed.map(|site| Gap::At(crate::numeric::decimal::tidy(site.x.get()))).or(at_edge)
    }
}

/// Where one distribution has mass and the other has none.
#[derive(Clone, Copy, Debug)]
pub enum Gap {
    At(f64),
    Beside(End),
}

/// The hull of two densities' supports, with the landmarks of both.
pub fn shared_track(p: &Curve, q: Option<&Curve>) -> Track {
    let (own, other) = (p.track(), q.unwrap_or(p).track());
    let landmarks = q.iter().fold(own.landmarks.clone(), |marks, q| marks.and(&q.track().landmarks));
    Track { low: own.low.min(other.low), high: own.high.max(other.high), grain: Grain::Continuous, landmarks }
}

impl Ground {
    fn spans(&self) -> Vec<Span> {
        match self {
            Self::Continuous(p, q) => shared_track(p, q.as_ref()).spans(0),
            Self::Discrete(lanes) => lanes.spans(),
        }
    }

    /// How many distributions lie on it.
    fn sides(&self) -> f64 {
        match self {
            Self::Continuous(_, q) => 1.0 + q.iter().count() as f64,
            Self::Discrete(lanes) => lanes.sides().count() as f64,
        }
    }

    fn site(&self, track: usize, at: Point) -> Site {
        let read = |curve: &Curve| {
            let ln = curve.ln_density(at);
            (ln, rounding_of(ln) + curve.noise(at))
        };
        match self {
            Self::Continuous(p, q) => Site::new(at, read(p), q.as_ref().map_or((Wide::NEG_INFINITY, 0.0), read)),
            Self::Discrete(lanes) => lanes.site(track, at),
        }
    }
}

/// The error of the logarithm of a mass. Close to 1 that logarithm is right to its own last digits.
fn mass_noise(ln_mass: Wide, extra: f64) -> f64 {
    (rounding_of(ln_mass) + extra) * (4.0 * ln_mass.abs().get()).min(1.0)
}

/// The sides of a discrete field.
type Sides = [Option<std::sync::Arc<Discrete>>; 2];
