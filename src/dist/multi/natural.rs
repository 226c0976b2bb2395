//! The multivariate normal and the Dirichlet as exponential families, h(x)·exp(ηᵀT(x) − A(η)).

use super::{Closed, Dirichlet, Elliptical, Multi, MultiFamily};
use crate::dist::Invalid;
use crate::dist::family::fitting;
use crate::numeric::definite::{Definite, Mat, Vector};
use crate::numeric::special::trigamma;
use crate::numeric::{Estimate, Noisy};

/// The most dimensions of a normal whose statistics are listed: they number d(d + 3)/2.
const MOST_SIZE: usize = 40;
const ONLY_TWO: &str = "of several variables, mvnormal and dirichlet have their exponential form here";

/// A member of an exponential family, in the minimal form.
pub struct NaturalForm<'a> {
    /// The name of each entry of T(x).
    pub statistics: Vec<String>,
    /// h(x).
    pub base: &'static str,
    /// η.
    pub natural: Vec<f64>,
    /// The mean of T(x), which is the gradient of A.
    pub moments: Vec<f64>,
    /// A(η), in nats.
    pub log_partition: Noisy,
    /// The covariance of T(x), which is the Hessian of A.
    pub fisher: super::Covariance<'a>,
    /// A bound on the error of the lists' entries, as a share of the largest.
    pub doubt: f64,
}

impl NaturalForm<'_> {
    /// The same with 0 for each parameter that is only the rounding of the others, as a slider leaves behind.
    pub fn tidied(mut self) -> Self {
        let sds: Vec<f64> = (0..self.natural.len()).map(|at| (self.fisher)(at, at).sqrt()).collect();
        for (values, power) in [(&mut self.natural, 1), (&mut self.moments, -1)] {
            let size = |(value, sd): (&f64, &f64)| value.abs() * sd.powi(power);
            let noise = self.doubt * values.iter().zip(&sds).map(size).fold(0.0, f64::max);
            values.iter_mut().zip(&sds).filter(|(value, sd)| size((value, sd)) < noise).for_each(|own| *own.0 = 0.0);
        }
        self
    }
}

/// T is x and then the products xᵢxⱼ with i ≤ j, row by row.
fn of_normal(law: &Elliptical) -> NaturalForm<'_> {
    let (size, m, s) = (law.centre.len(), &law.centre, &law.scale.matrix);
    let products = (0..size).flat_map(|i| (i..size).map(move |j| (i, Some(j))));
    let terms: Vec<(usize, Option<usize>)> = (0..size).map(|i| (i, None)).chain(products).collect();
    let (precision, shift) = (law.scale.inverse(), law.scale.solve(m));
    let name = |&(i, j): &(usize, Option<usize>)| match j {
        None => format!("x{}", i + 1),
        Some(j) if i == j => format!("x{}²", i + 1),
        Some(j) => format!("x{}·x{}", i + 1, j + 1),
    };
    let natural =
        |&(i, j): &(usize, Option<usize>)| j.map_or(shift[i], |j| -precision[(i, j)] / if i == j { 2.0 } else { 1.0 });
    NaturalForm {
        statistics: terms.iter().map(name).collect(),
        base: "(2π)^(−d/2)",
        natural: terms.iter().map(natural).collect(),
        moments: terms.iter().map(|&(i, j)| j.map_or(m[i], |j| s[(i, j)] + m[i] * m[j])).collect(),
        log_partition: (law.scale.distance(m) + law.scale.ln_det) * 0.5,
        doubt: law.scale.doubt,
        fisher: Box::new(move |first, second| {
            let with_product = |k: usize, i: usize, j: usize| m[i] * s[(j, k)] + m[j] * s[(i, k)];
            match (terms[first], terms[second]) {
                ((i, None), (k, None)) => s[(i, k)],
                ((k, None), (i, Some(j))) | ((i, Some(j)), (k, None)) => with_product(k, i, j),
                ((i, Some(j)), (k, Some(l))) => {
                    let central = s[(i, k)] * s[(j, l)] + s[(i, l)] * s[(j, k)];
                    central + m[k] * with_product(l, i, j) + m[l] * with_product(k, i, j)
                }
            }
        }),
    }
}

fn of_dirichlet(law: &Dirichlet) -> NaturalForm<'_> {
    let (alpha, shared) = (law.alpha(), trigamma(law.alpha().iter().sum()));
    NaturalForm {
        statistics: (1..=alpha.len()).map(|place| format!("log x{place}")).collect(),
        base: "1",
        natural: alpha.iter().map(|own| own - 1.0).collect(),
        moments: law.mean_logs().iter().map(|own| own.value).collect(),
        log_partition: law.ln_norm(),
        doubt: 0.0,
        fisher: Box::new(move |i, j| if i == j { trigamma(alpha[i]) - shared } else { -shared }),
    }
}

/// The vector and the symmetric matrix that a normal's list of parameters holds.
fn unpacked(values: &[f64], size: usize) -> (Vector, Mat) {
    let upper = |i: usize, j: usize| values[size + i * size - i * (i + 1) / 2 + j];
    (Vector::from_column_slice(&values[..size]), Mat::from_fn(size, size, |i, j| upper(i.min(j), i.max(j))))
}

fn normal_of(values: &[f64], size: usize, are_moments: bool) -> Option<Elliptical> {
    let (vector, matrix) = unpacked(values, size);
    if are_moments {
        return Definite::new(&(matrix - &vector * vector.transpose())).map(|scale| Elliptical::normal(vector, scale));
    }
    let precision = Definite::new(&-(Mat::from_diagonal(&matrix.diagonal()) + matrix))?;
    Elliptical::informed(precision.solve(&vector), &precision).ok()
}

fn dirichlet_of(mean_logs: &[f64]) -> Option<Dirichlet> {
    (mean_logs.iter().map(|log| log.exp()).sum::<f64>() < 1.0).then_some(())?;
    Dirichlet::new(&fitting::shapes_with_mean_logs(mean_logs).ok()?).ok()
}

impl MultiFamily {
    /// The member with these natural parameters, or whose statistics have these means.
    pub fn exponential(&self, values: &[f64], are_moments: bool) -> Result<Multi, Invalid> {
        let size = ((8 * values.len() + 9).isqrt() - 3) / 2;
        let (member, need) = match (self.name, are_moments) {
            ("dirichlet", true) => {
                (dirichlet_of(values).map(Multi::Dirichlet), "have exponentials that sum to less than 1")
            }
            ("dirichlet", false) => {
                let alpha: Vec<f64> = values.iter().map(|eta| eta + 1.0).collect();
                (Dirichlet::new(&alpha).ok().map(Multi::Dirichlet), "be above −1, and at most 1e15")
            }
            ("mvnormal", _) if size * (size + 3) != 2 * values.len() => (None, "number d(d + 3)/2 in d dimensions"),
            ("mvnormal", _) => {
                (normal_of(values, size, are_moments).map(Multi::Elliptical), "give a positive definite covariance")
            }
            _ => return Err(Invalid::new(ONLY_TWO)),
        };
        member.ok_or_else(|| Invalid::parameter("values", format!("must {need}")))
    }
}

impl Multi {
    /// Its form as a member of an exponential family, or why that is not given.
    #[doc(hidden)]
    pub fn natural_form(&self) -> Closed<NaturalForm<'_>> {
        match self {
            Self::Dirichlet(law) => Ok(of_dirichlet(law)),
            Self::Elliptical(law) if !law.is_normal() => Err(Estimate::undefined(
                "a t is no exponential family: its centre cannot be parted from x in the exponent",
            )),
            Self::Elliptical(law) if law.centre.len() <= MOST_SIZE => Ok(of_normal(law)),
            Self::Elliptical(_) => Err(Estimate::Unresolved(format!("it is past the limit of {MOST_SIZE} dimensions"))),
            _ => Err(Estimate::Unresolved(ONLY_TWO.into())),
        }
    }
}
