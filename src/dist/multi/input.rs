//! Numbers, vectors and matrices as arguments, and the checks that name the one at fault.

use std::fmt;

use crate::dist::Invalid;
use crate::dist::family::Domain;
use crate::numeric::decimal::{brief, grouped, shortest};
use crate::numeric::definite::{Definite, Mat, Vector};

/// The most entries of a vector.
pub const MOST_LENGTH: usize = 10_000;
/// The most rows, and the most columns, of a matrix.
pub const MOST_SIDE: usize = 1_000;
/// The largest `alpha`, `kappa` or Wishart `df`. Past it the spread of a draw is lost in its rounding.
pub const MOST_CONCENTRATION: f64 = 1e15;
/// How far two mirror entries may differ, as a share of the two standard deviations, and still count as equal.
const ASYMMETRY: f64 = 1e-12;

/// How many numbers a value has, and how they are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One number.
    Number,
    /// So many in a list.
    Vector(usize),
    /// So many rows and columns.
    Matrix(usize, usize),
}

impl Shape {
    /// The count of numbers.
    pub fn size(self) -> usize {
        match self {
            Self::Number => 1,
            Self::Vector(length) => length,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }

    /// Why it is too large or empty, as what follows an argument's name.
    pub(crate) fn complaint(self) -> Option<String> {
        let (most, what) = match self {
            Self::Vector(length) if length > MOST_LENGTH => (MOST_LENGTH, "entries"),
            Self::Matrix(rows, columns) if rows.max(columns) > MOST_SIDE => (MOST_SIDE, "rows or columns"),
            _ => return (self.size() == 0).then(|| "is empty".into()),
        };
        Some(format!("is past the limit of {} {what}", grouped(most as u64)))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number => f.write_str("a number"),
            Self::Vector(length) => write!(f, "a vector of {length}"),
            Self::Matrix(rows, columns) => write!(f, "a {rows}×{columns} matrix"),
        }
    }
}

/// A number, a vector or a matrix. It prints as text that parses back to it; `{:.4}` rounds the numbers for show.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// Its shape.
    pub shape: Shape,
    /// Its numbers, row by row.
    pub values: Vec<f64>,
    /// The short form that it was written in, such as `identity(200)`.
    pub written: Option<String>,
}

impl From<f64> for Array {
    fn from(value: f64) -> Self {
        Self::new(Shape::Number, vec![value])
    }
}

impl From<&[f64]> for Array {
    fn from(values: &[f64]) -> Self {
        Self::new(Shape::Vector(values.len()), values.into())
    }
}

impl From<&Mat> for Array {
    fn from(matrix: &Mat) -> Self {
        Self::new(Shape::Matrix(matrix.nrows(), matrix.ncols()), matrix.transpose().as_slice().into())
    }
}

impl Array {
    /// These numbers in this shape.
    pub fn new(shape: Shape, values: Vec<f64>) -> Self {
        Self { shape, values, written: None }
    }

    fn wrong(&self, name: &'static str, wanted: impl fmt::Display) -> Invalid {
        Invalid::parameter(name, format!("must be {wanted}, not {}", self.shape))
    }

    /// Its numbers, if there are not too many and each is in a domain.
    fn within(&self, name: &'static str, domain: Domain) -> Result<&[f64], Invalid> {
        // Entries that were computed may be far smaller than any that can be typed.
        let is_plain = |value: &&f64| domain == Domain::Real && value.abs() <= 1e300;
        let entry = self.values.iter().zip(1..).filter(|(value, _)| !is_plain(value)).find_map(|(&value, place)| {
            let which = if self.shape == Shape::Number { String::new() } else { format!("(entry {place}) ") };
            Some(which + &domain.complaint(value)?)
        });
        self.shape.complaint().or(entry).map_or(Ok(&self.values), |complaint| Err(Invalid::parameter(name, complaint)))
    }

    /// It as the number called `name`.
    pub fn number(&self, name: &'static str, domain: Domain) -> Result<f64, Invalid> {
        if self.shape == Shape::Number { Ok(self.within(name, domain)?[0]) } else { Err(self.wrong(name, "a number")) }
    }

    /// It as the vector called `name`, of at least so many entries.
    pub fn vector(&self, name: &'static str, domain: Domain, least: usize) -> Result<Vector, Invalid> {
        match self.shape {
            Shape::Vector(length) if length >= least => Ok(Vector::from_column_slice(self.within(name, domain)?)),
            _ if least > 1 => Err(self.wrong(name, format!("a vector of at least {least} entries"))),
            _ => Err(self.wrong(name, "a vector, such as [1, 2]")),
        }
    }

    /// It as the matrix called `name`.
    pub fn matrix(&self, name: &'static str) -> Result<Mat, Invalid> {
        match self.shape {
            Shape::Matrix(rows, columns) => Ok(Mat::from_row_slice(rows, columns, self.within(name, Domain::Real)?)),
            _ => Err(self.wrong(name, "a matrix, such as [[2, 1], [1, 2]], diag([1, 4]) or identity(2)")),
        }
    }

    /// Itself, if it has the shape that another argument, `cause`, calls for. One number serves for any shape of one.
    pub fn shaped(&self, name: &'static str, shape: Shape, cause: &str) -> Result<Self, Invalid> {
        match self.shape == shape || self.values.len() == 1 && shape.size() == 1 {
            true => Ok(Self::new(shape, self.within(name, Domain::Real)?.into())),
            false => Err(self.wrong(name, format!("{shape} to match {cause}"))),
        }
    }

    /// It as the symmetric positive definite matrix called `name`.
    pub fn definite(&self, name: &'static str) -> Result<Definite, Invalid> {
        let matrix = self.matrix(name)?;
        if !matrix.is_square() {
            return Err(self.wrong(name, "square"));
        }
        let entry = |row: usize, column: usize| {
            format!("entry ({}, {}) is {}", row + 1, column + 1, shortest(matrix[(row, column)]))
        };
        let refuse = |why: String| Invalid::parameter(name, format!("is not positive definite: {why}"));
        if let Some(row) = (0..matrix.nrows()).find(|&row| matrix[(row, row)] <= 0.0) {
            return Err(refuse(format!("{}, on the diagonal", entry(row, row))));
        }
        let sds = matrix.diagonal().map(f64::sqrt);
        let mut pairs = (0..matrix.nrows()).flat_map(|row| (row + 1..matrix.nrows()).map(move |column| (row, column)));
        let is_lopsided =
            |&(i, j): &(usize, usize)| (matrix[(i, j)] - matrix[(j, i)]).abs() > ASYMMETRY * sds[i] * sds[j];
        if let Some((i, j)) = pairs.clone().find(is_lopsided) {
            return Err(Invalid::parameter(name, format!("is not symmetric: {} and {}", entry(i, j), entry(j, i))));
        }
        Definite::new(&matrix).ok_or_else(|| {
            let correlation = |(i, j): (usize, usize)| matrix[(i, j)] / sds[i] / sds[j];
            refuse(match pairs.find(|&pair| correlation(pair).abs() >= 1.0) {
                Some((i, j)) => format!("{}, a correlation of {}", entry(i, j), brief(correlation((i, j)), 4)),
                None => "some combination of the coordinates has a variance below 0, or 0 to within rounding".into(),
            })
        })
    }

    /// The same, of the size that another argument, `cause`, calls for.
    pub fn definite_of(&self, name: &'static str, size: usize, cause: &str) -> Result<Definite, Invalid> {
        self.shaped(name, Shape::Matrix(size, size), cause)?.definite(name)
    }
}

/// Refuses a concentration that is past the limit.
pub(super) fn concentration(name: &'static str, value: f64) -> Result<f64, Invalid> {
    let complaint = || format!("is past the limit of {}", shortest(MOST_CONCENTRATION));
    (value <= MOST_CONCENTRATION).then_some(value).ok_or_else(|| Invalid::parameter(name, complaint()))
}

impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision();
        let number = |&value: &f64| digits.map_or_else(|| shortest(value), |digits| brief(value, digits));
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        let row = |values: &[f64]| list(values.iter().map(number).collect());
        f.write_str(&match (&self.written, self.shape) {
            (Some(written), _) => written.clone(),
            (_, Shape::Number) => number(&self.values[0]),
            (_, Shape::Vector(_)) => row(&self.values),
            (_, Shape::Matrix(_, columns)) => list(self.values.chunks(columns.max(1)).map(row).collect()),
        })
    }
}
