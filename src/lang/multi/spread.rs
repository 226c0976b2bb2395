//! A covariance as standard deviations and correlations.

use super::edit::{Dial, Walk};
use crate::dist::family::Domain;
use crate::dist::multi::Array;
use crate::lang::Knob;
use crate::numeric::decimal::{brief, rounded, shortest};
use crate::numeric::definite::{Definite, Mat};

/// Which numbers of a covariance are free. It is told by how the matrix is written, so the expression keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Every standard deviation and every correlation.
    Full,
    /// The standard deviations.
    Diagonal,
    /// One standard deviation.
    Spherical,
    /// One standard deviation, and a correlation ρ between neighbours that is ρᵏ at k places apart.
    Decaying,
}

impl Form {
    /// Every form, with its name.
    pub const ALL: [(Self, &str); 4] =
        [(Self::Full, "full"), (Self::Diagonal, "diagonal"), (Self::Spherical, "spherical"), (Self::Decaying, "ar1")];

    fn of(array: &Array) -> Self {
        let marks = [
            ("diag", Self::Diagonal),
            ("identity", Self::Spherical),
            ("eye", Self::Spherical),
            ("ar1", Self::Decaying),
        ];
        let is_used = |mark: &str| array.written.as_ref().is_some_and(|written| written.contains(mark));
        marks.into_iter().find(|(mark, _)| is_used(mark)).map_or(Self::Full, |(_, form)| form)
    }
}

pub(super) struct Spread {
    form: Form,
    sds: Vec<f64>,
    correlations: Mat,
}

impl Spread {
    /// Lists the dials of a covariance, and turns the one that is asked for.
    pub fn walk(walk: &mut Walk, name: &'static str, array: &mut Array) -> Result<(), String> {
        let matrix = array.matrix(name).map_err(|fault| fault.message)?;
        let (size, sds): (usize, Vec<f64>) = (matrix.nrows(), matrix.diagonal().iter().map(|own| own.sqrt()).collect());
        let correlations = Mat::from_fn(size, size, |i, j| if i == j { 1.0 } else { matrix[(i, j)] / sds[i] / sds[j] });
        let (mut own, first) = (Self { form: Form::of(array), sds, correlations }, walk.dials.len());
        let prefix =
            name.strip_suffix("cov").filter(|side| !side.is_empty()).map_or(String::new(), |side| format!("{side}."));
        own.list(walk, &prefix)?;
        walk.dials.push(Dial::Form(name, own.form));
        let Some((turned, value)) = walk.turn else { return Ok(()) };
        if turned == name {
            own.form = Form::ALL[value as usize].0;
        } else if !walk.dials[first..].iter().any(|dial| matches!(dial, Dial::Number(knob) if knob.name == turned)) {
            return Ok(());
        }
        *array = own.written()?;
        Ok(())
    }

    fn list(&mut self, walk: &mut Walk, prefix: &str) -> Result<(), String> {
        let (size, listed) = (self.sds.len(), walk.listed(self.sds.len()));
        let sd =
            |place: &str, value: f64| Knob::new(&format!("{prefix}sd{place}"), value, Domain::POSITIVE, (0.1, 10.0));
        if matches!(self.form, Form::Full | Form::Diagonal) {
            for &at in &listed {
                self.sds[at] = walk.knob(sd(&(at + 1).to_string(), self.sds[at])).unwrap_or(self.sds[at]);
            }
        } else if let Some(value) = walk.knob(sd("", self.sds[0])) {
            self.sds.fill(value);
        }
        let pairs: Vec<(usize, usize)> = match self.form {
            Form::Full => {
                listed.iter().flat_map(|&i| listed.iter().filter(move |&&j| i < j).map(move |&j| (i, j))).collect()
            }
            Form::Decaying if size > 1 => vec![(0, 1)],
            _ => Vec::new(),
        };
        for (i, j) in pairs {
            let name = match self.form {
                Form::Full => format!("{prefix}corr{}{}{}", i + 1, if size > 9 { "_" } else { "" }, j + 1),
                _ => format!("{prefix}corr"),
            };
            let Some(value) = walk.knob(Knob::new(&name, self.correlations[(i, j)], Domain::Real, (-1.0, 1.0))) else {
                continue;
            };
            let (low, high) = self.room(i, j);
            (self.correlations[(i, j)], self.correlations[(j, i)]) = (value, value);
            if value.abs() >= 1.0 || self.form == Form::Full && Definite::new(&self.correlations).is_none() {
                let [low, high] = [low, high].map(|end| brief((end * 1e12).round() / 1e12, 3));
                return Err(format!("{name} stops here: positive definite only between {low} and {high}"));
            }
        }
        Ok(())
    }

    /// The values of one correlation between which the matrix is positive definite.
    fn room(&self, i: usize, j: usize) -> (f64, f64) {
        let Some(whole) = Definite::new(&self.correlations).filter(|_| self.form == Form::Full) else {
            return (-1.0, 1.0);
        };
        let [first, second] = [i, j].map(|at| whole.whitener.column(at));
        let (own, reach, shared) = (self.correlations[(i, j)], first.norm() * second.norm(), first.dot(&second));
        (own - 1.0 / (reach + shared), own + 1.0 / (reach - shared))
    }

    fn written(&self) -> Result<Array, String> {
        // Squares of round numbers are written as the round numbers that they are.
        let (size, tidy) = (self.sds.len(), |value: f64| rounded(value, 15));
        let variances: Vec<f64> = self.sds.iter().map(|sd| tidy(sd * sd)).collect();
        let shared = shortest(tidy(variances.iter().sum::<f64>() / size as f64));
        let text = match self.form {
            Form::Full => {
                let entry = |i: usize, j: usize| self.sds[i] * self.sds[j] * self.correlations[(i, j)];
                return Ok(
                    (&Mat::from_fn(size, size, |i, j| if size > 9 { entry(i, j) } else { tidy(entry(i, j)) })).into()
                );
            }
            Form::Diagonal => format!("diag({})", Array::from(variances.as_slice())),
            Form::Spherical => format!("{shared}*identity({size})"),
            Form::Decaying => {
                format!(
                    "{shared}*ar1({size}, {})",
                    shortest(rounded(*self.correlations.get((0, 1)).unwrap_or(&0.0), 13))
                )
            }
        };
        crate::lang::array(&text).map_err(|fault| fault.message)
    }
}
