//! The registry of the families of several variables.

use super::input::concentration;
use super::{Array, Dirichlet, Elliptical, MatrixNormal, Multi, Multinomial, VonMisesFisher, Wishart};
use crate::dist::Invalid;
use crate::dist::family::Domain;
use crate::numeric::decimal::brief;
use crate::numeric::vector::misses_one;

/// Each argument, in order, with the name that it was given under.
type Given<'a> = &'a [(&'static str, Array)];

/// A named family of distributions of several variables.
#[derive(Debug)]
pub struct MultiFamily {
    /// Its name.
    pub name: &'static str,
    /// Other names, in lower case.
    pub aliases: &'static [&'static str],
    /// The names of each parameter, the usual one first.
    pub parameters: &'static [&'static [&'static str]],
    /// What it models, in a line.
    pub summary: &'static str,
    /// A member worth a look.
    pub example: &'static str,
    /// Makes a member, and notes what was assumed.
    pub build: fn(Given, &mut Vec<String>) -> Result<Multi, Invalid>,
}

impl PartialEq for MultiFamily {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

const DF: &[&str] = &["df", "nu"];

/// Every family of several variables.
pub static MULTI_FAMILIES: [MultiFamily; 8] = [
    MultiFamily {
        name: "mvnormal",
        aliases: &["mvn", "multivariatenormal", "mvgaussian", "multinormal"],
        parameters: &[&["mean", "mu", "shift"], &["cov", "covariance", "precision"]],
        summary: "a normal vector, by its covariance or its precision",
        example: "mvnormal([0, 0], [[1, 0.9], [0.9, 2.25]])",
        build: normal,
    },
    MultiFamily {
        name: "mvt",
        aliases: &["multivariatet", "mvstudentt"],
        parameters: &[DF, &["loc"], &["scale", "shape"]],
        summary: "a normal vector of uncertain size, with heavy tails",
        example: "mvt(3, [0, 0], [[1, 0.9], [0.9, 2.25]])",
        build: |given, _| {
            let (df, loc) = (given[0].1.number("df", Domain::POSITIVE)?, given[1].1.vector("loc", Domain::Real, 1)?);
            let scale = given[2].1.definite_of("scale", loc.len(), "loc")?;
            Ok(Multi::Elliptical(Elliptical { df, ..Elliptical::normal(loc, scale) }))
        },
    },
    MultiFamily {
        name: "dirichlet",
        aliases: &["dir"],
        parameters: &[&["alpha"]],
        summary: "unknown probabilities of several outcomes",
        example: "dirichlet([2, 3, 5])",
        build: |given, _| Dirichlet::new(given[0].1.vector("alpha", Domain::Real, 2)?.as_slice()).map(Multi::Dirichlet),
    },
    MultiFamily {
        name: "multinomial",
        aliases: &[],
        parameters: &[&["n", "trials"], &["p", "probs"]],
        summary: "the count of each outcome in n independent tries",
        example: "multinomial(10, [0.2, 0.3, 0.5])",
        build: |given, notes| {
            let (n, p) = (given[0].1.number("n", Domain::Whole(0.0))?, given[1].1.vector("p", Domain::NonNegative, 1)?);
            notes.extend(rescaled("the entries of p sum to", p.sum(), p.len()));
            Multinomial::new(n, p.as_slice()).map(Multi::Multinomial)
        },
    },
    MultiFamily {
        name: "vmf",
        aliases: &["vonmisesfisher"],
        parameters: &[&["direction", "mu"], &["kappa"]],
        summary: "a direction: the normal distribution of the sphere",
        example: "vmf([0, 0.6, 0.8], 20)",
        build: |given, notes| {
            let direction = given[0].1.vector("direction", Domain::Real, 2)?;
            let kappa = concentration("kappa", given[1].1.number("kappa", Domain::NonNegative)?)?;
            let (unit, length) =
                VonMisesFisher::unit(&direction).ok_or(Invalid::parameter("direction", "must not be all 0"))?;
            notes.extend(rescaled("direction has a length of", length, unit.len()));
            Ok(Multi::Sphere(VonMisesFisher::new(unit, kappa)))
        },
    },
    MultiFamily {
        name: "wishart",
        aliases: &[],
        parameters: &[DF, &["scale"]],
        summary: "the scatter matrix of df normal vectors",
        example: "wishart(8, [[1, 0.5], [0.5, 1]])",
        build: |given, _| wishart(given, false),
    },
    MultiFamily {
        name: "invwishart",
        aliases: &["inversewishart"],
        parameters: &[DF, &["scale", "psi"]],
        summary: "an unknown covariance: the inverse of a Wishart matrix",
        example: "invwishart(8, [[1, 0.5], [0.5, 1]])",
        build: |given, _| wishart(given, true),
    },
    MultiFamily {
        name: "matrixnormal",
        aliases: &["matnormal"],
        parameters: &[&["mean"], &["rowcov"], &["colcov"]],
        summary: "a normal matrix, with covariances of rows and of columns",
        example: "matrixnormal(zeros(4, 6), ar1(4, 0.3), ar1(6, 0.9))",
        build: |given, _| {
            let mean = given[0].1.matrix("mean")?;
            let rows = given[1].1.definite_of("rowcov", mean.nrows(), "the rows of mean")?;
            let columns = given[2].1.definite_of("colcov", mean.ncols(), "the columns of mean")?;
            Ok(Multi::MatrixNormal(MatrixNormal { mean, sides: [rows, columns].into() }))
        },
    },
];

/// The family with this name or alias, given in lower case and without underscores.
pub fn find(name: &str) -> Option<&'static MultiFamily> {
    MULTI_FAMILIES.iter().find(|family| family.name == name || family.aliases.contains(&name))
}

fn rescaled(what: &str, size: f64, terms: usize) -> Option<String> {
    misses_one(size, terms).then(|| format!("{what} {}; it was normalised", brief(size, 12)))
}

fn normal(given: Given, _: &mut Vec<String>) -> Result<Multi, Invalid> {
    let ((place, vector), (spread, matrix)) = (&given[0], &given[1]);
    let vector = vector.vector(place, Domain::Real, 1)?;
    let matrix = matrix.definite_of(spread, vector.len(), place)?;
    Ok(Multi::Elliptical(match (*place, *spread) {
        ("shift", "precision") => Elliptical::informed(matrix.solve(&vector), &matrix)?,
        (_, "precision") => Elliptical::informed(vector, &matrix)?,
        ("shift", _) => return Err(Invalid::parameter("shift", "goes with precision=, not with a covariance")),
        _ => Elliptical::normal(vector, matrix),
    }))
}

fn wishart(given: Given, is_inverse: bool) -> Result<Multi, Invalid> {
    let (df, scale) = (concentration("df", given[0].1.number("df", Domain::Real)?)?, given[1].1.definite("scale")?);
    Wishart::new(df, scale, is_inverse).map(Multi::Wishart)
}

impl Multi {
    /// Its family, and the arguments that give it.
    #[doc(hidden)]
    pub fn arguments(&self) -> (&'static MultiFamily, Vec<Array>) {
        let (place, arguments): (usize, Vec<Array>) = match self {
            Self::Elliptical(law) => {
                let df = (!law.is_normal()).then(|| law.df.into());
                let own = [law.centre.as_slice().into(), (&law.scale.matrix).into()];
                (df.iter().count(), df.into_iter().chain(own).collect())
            }
            Self::Dirichlet(law) => (2, vec![law.alpha().into()]),
            Self::Multinomial(law) => (3, vec![law.n.into(), law.p.as_slice().into()]),
            Self::Sphere(law) => (4, vec![law.direction.as_slice().into(), law.kappa.into()]),
            Self::Wishart(law) => (5 + usize::from(law.is_inverse), vec![law.df.into(), (&law.scale.matrix).into()]),
            Self::MatrixNormal(law) => {
                (7, [&law.mean, &law.sides[0].matrix, &law.sides[1].matrix].map(Array::from).into())
            }
        };
        (&MULTI_FAMILIES[place], arguments)
    }
}
