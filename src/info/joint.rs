//! Two discrete variables together.

use super::matrix::{self, Matrix, entropy_of, normalised, numbered};
use crate::dist::{Dist, Invalid};
use crate::numeric::decimal::{brief, grouped};
use crate::numeric::special::deviance;
use crate::numeric::vector::misses_one;
use crate::numeric::{Estimate, Wide};

/// The most cells that a joint table may have.
pub const MOST_CELLS: usize = 1_000_000;

/// The outcomes of one variable of a joint.
#[derive(Clone, Debug, PartialEq)]
pub struct Margin {
    /// The name of each.
    pub names: Vec<String>,
    /// The number that each stands for, unless they are labels.
    pub numbers: Option<Vec<f64>>,
}

impl Margin {
    /// Outcomes with these names, which are numbers if they all read as numbers.
    pub(crate) fn named(names: Vec<String>) -> Self {
        let numbers = names.iter().map(|name| name.parse().ok().filter(|x: &f64| x.is_finite())).collect();
        Self { names, numbers }
    }
}

/// A joint distribution. Rows are X (axis 0) and columns are Y (axis 1).
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    cells: Matrix,
    marginals: [Vec<f64>; 2],
    /// p(y|x) for each x that has one. A channel has one even for an input that is never sent.
    rows: Vec<Option<Vec<f64>>>,
    margins: [Margin; 2],
    /// What was assumed or left out in making it.
    pub notes: Vec<String>,
}

impl Joint {
    /// Refuses a table of this many rows and columns if it is past [`MOST_CELLS`].
    pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), Invalid> {
        let [rows_text, columns_text, most] = [rows, columns, MOST_CELLS].map(|count| grouped(count as u64));
        let complaint = format!("a table of {rows_text} by {columns_text} is past the limit of {most} cells");
        (rows.saturating_mul(columns) <= MOST_CELLS).then_some(()).ok_or(Invalid::new(complaint))
    }

    /// A table of weights, which are normalised. Its outcomes are 0, 1, 2, ….
    pub fn new(weights: &Matrix) -> Result<Self, Invalid> {
        matrix::check(weights)?;
        let (height, width) = (weights.len(), weights[0].len());
        Self::check_size(height, width)?;
        let total: f64 = weights.iter().map(|row| row.iter().sum::<f64>()).sum();
        if total == 0.0 {
            return Err(Invalid::new("the table is all zeros"));
        }
        let cells: Matrix = weights.iter().map(|row| row.iter().map(|weight| weight / total).collect()).collect();
        let note = misses_one(total, height * width)
            .then(|| format!("the table sums to {} and was normalised", brief(total, 12)));
        Ok(Self {
            marginals: [cells.iter().map(|row| row.iter().sum()).collect(), matrix::column_sums(&cells)],
            rows: weights.iter().map(|row| normalised(row)).collect(),
            margins: [height, width].map(|count| Margin::named(numbered(count))),
            notes: Vec::from_iter(note),
            cells,
        })
    }

    /// The joint of an input's probabilities and the rows p(y|x).
    pub fn of_channel(input: &[f64], rows: &Matrix) -> Result<Self, Invalid> {
        let (rows, note) = matrix::stochastic(rows)?;
        if input.len() != rows.len() {
            let (outcomes, rows) = (input.len(), rows.len());
            return Err(Invalid::new(format!("the input has {outcomes} outcomes, but the channel has {rows} rows")));
        }
        let cells = rows.iter().zip(input).map(|(row, p)| row.iter().map(|given| p * given).collect()).collect();
        Ok(Self { rows: rows.into_iter().map(Some).collect(), notes: Vec::from_iter(note), ..Self::new(&cells)? })
    }

    /// With other outcomes on an axis. They must be as many as it has.
    pub(crate) fn with_margin(mut self, axis: usize, margin: Margin) -> Result<Self, Invalid> {
        let (given, wanted) = (margin.names.len(), self.marginals[axis].len());
        if given != wanted {
            let lines = ["rows", "columns"][axis];
            return Err(Invalid::new(format!("there are {given} names for the table's {wanted} {lines}")));
        }
        self.margins[axis] = margin;
        Ok(self)
    }

    /// p(x, y).
    pub fn cells(&self) -> &Matrix {
        &self.cells
    }

    /// The outcomes of X or of Y.
    pub fn margin(&self, axis: usize) -> &Margin {
        &self.margins[axis]
    }

    /// p(x) or p(y).
    pub fn marginal(&self, axis: usize) -> &[f64] {
        &self.marginals[axis]
    }

    /// The distribution of the other variable, given an outcome on this axis that can occur.
    pub fn given(&self, axis: usize, index: usize) -> Option<Vec<f64>> {
        match axis {
            0 => self.rows[index].clone(),
            _ => normalised(&self.cells.iter().map(|row| row[index]).collect::<Vec<_>>()),
        }
    }

    /// E[Y | X = x], if Y is a number and x can occur.
    pub(crate) fn mean_given(&self, x: usize) -> Option<f64> {
        Some(self.rows[x].as_ref()?.iter().zip(self.margins[1].numbers.as_ref()?).map(|(p, y)| p * y).sum())
    }

    /// p(x)·p(y): the independent table with the same marginals.
    pub fn independent(&self) -> Matrix {
        self.marginals[0].iter().map(|p| self.marginals[1].iter().map(|q| p * q).collect()).collect()
    }

    /// H(X) or H(Y).
    pub fn entropy(&self, axis: usize) -> Estimate {
        Estimate::exact(entropy_of(&self.marginals[axis]))
    }

    /// H(X, Y).
    pub fn joint_entropy(&self) -> Estimate {
        Estimate::exact(entropy_of(&self.cells.concat()))
    }

    /// The entropy of the other variable, given the one on this axis.
    pub fn entropy_given(&self, axis: usize) -> Estimate {
        let term = |(index, p): (usize, &f64)| Some(p * entropy_of(&self.given(axis, index)?));
        Estimate::exact(self.marginals[axis].iter().enumerate().filter_map(term).sum::<f64>())
    }

    /// p(x)·p(y), and how much more that is than p(x, y). A difference that the rounding of the sums explains is 0.
    fn expected(&self, x: usize, y: usize) -> (Wide, Wide) {
        let product = Wide::new(self.marginals[0][x]) * self.marginals[1][y];
        let excess = product - self.cells[x][y];
        let rounding = f64::EPSILON * (self.marginals[0].len() + self.marginals[1].len()) as f64;
        (product, if !product.is_zero() && (excess / product).get().abs() <= rounding { Wide::ZERO } else { excess })
    }

    /// log p(x, y)/(p(x)·p(y)), which is −∞ for an empty cell.
    pub fn pmi(&self, x: usize, y: usize) -> f64 {
        let (p, (product, excess)) = (self.cells[x][y], self.expected(x, y));
        match (excess / product).get() {
            _ if p == 0.0 => f64::NEG_INFINITY,
            share if share.abs() < 0.5 => (-share).ln_1p() + 0.0,
            _ => p.ln() - product.ln_abs(),
        }
    }

    /// I(X; Y), from terms that are never negative, so that a nearly independent table keeps its digits.
    pub fn mutual_information(&self) -> Estimate {
        let term = |(x, y): (usize, usize)| {
            let (product, excess) = self.expected(x, y);
            deviance(self.cells[x][y].into(), product, excess)
        };
        let most = entropy_of(&self.marginals[0]).min(entropy_of(&self.marginals[1]));
        Estimate::exact(self.places().map(term).sum::<Wide>().min(most.into()))
    }

    /// The row and column of every cell, row by row.
    #[doc(hidden)]
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.marginals[1].len();
        (0..self.cells.len() * width).map(move |index| (index / width, index % width))
    }

    /// The pair as one variable, whose outcomes are the cells row by row, each labelled with both of its names.
    pub(crate) fn flattened(&self) -> Result<Dist, Invalid> {
        let [xs, ys] = self.margins.each_ref().map(|margin| &margin.names);
        Dist::labelled(self.places().map(|(x, y)| (format!("({:?}, {:?})", xs[x], ys[y]), self.cells[x][y])))
    }

    /// A seed's pairs, each as a row and a column.
    pub fn draws(&self, seed: u64) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (width, chooser) = (self.marginals[1].len(), super::Chooser::new(self.cells.iter().flatten().copied()));
        let mut rng = crate::dist::block_rng(seed, 0);
        std::iter::repeat_with(move || chooser.draw(&mut rng)).map(move |index| (index / width, index % width))
    }
}
