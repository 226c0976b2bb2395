//! Changing one number of a joint or a chain, while the rest make room.

use super::{ChainSpec, JointSpec, Names, Noise};
use crate::info::{Joint, Matrix, normalised, numbered};
use crate::lang::knob::set_share;
use crate::lang::spec::{Outcome, Spec};
use crate::numeric::decimal::{shortest, tidy};

/// A probability of a joint. Each is changed within the distribution that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// p(x, y).
    Cell([usize; 2]),
    /// The same cell, given its outcome on this axis.
    Given(usize, [usize; 2]),
    /// The probability of an outcome on this axis.
    Marginal(usize, usize),
}

fn with_share(mut weights: Vec<f64>, index: usize, share: f64) -> Vec<f64> {
    set_share(&mut weights, index, share, |_| false);
    weights
}

fn transposed(rows: &Matrix) -> Matrix {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// The conditional distributions along an axis. An outcome that cannot occur is taken to say nothing.
fn conditionals(joint: &Joint, axis: usize) -> Matrix {
    let given = |index| joint.given(axis, index).unwrap_or_else(|| joint.marginal(1 - axis).into());
    (0..joint.marginal(axis).len()).map(given).collect()
}

fn unless_numbered(names: Vec<String>) -> Names {
    (names != numbered(names.len())).then_some(names)
}

/// The names, and one more that is not among them.
fn with_new_name(mut names: Vec<String>) -> Names {
    names.extend((names.len()..).map(|index| index.to_string()).find(|name| !names.contains(name)));
    unless_numbered(names)
}

impl Spec {
    /// The table of some named outcomes, which are numbers if they all read as numbers.
    pub(crate) fn of_named(names: &[String], weights: &[f64]) -> Self {
        let number = |name: &String| name.parse().ok().filter(|&x: &f64| x.is_finite() && shortest(x) == *name);
        let numbers: Option<Vec<Outcome>> = names.iter().map(|name| number(name).map(Outcome::Number)).collect();
        let outcomes = numbers.unwrap_or_else(|| names.iter().cloned().map(Outcome::Label).collect());
        Self::table(outcomes, weights.iter().map(|&weight| tidy(weight)).collect())
    }
}

impl Share {
    /// Its value, unless it is conditioned on what cannot occur.
    pub fn of(self, joint: &Joint) -> Option<f64> {
        match self {
            Self::Cell([x, y]) => Some(joint.cells()[x][y]),
            Self::Given(axis, cell) => Some(joint.given(axis, cell[axis])?[cell[1 - axis]]),
            Self::Marginal(axis, index) => Some(joint.marginal(axis)[index]),
        }
    }
}

impl JointSpec {
    /// The table of these cells, with the outcomes of a joint.
    pub(crate) fn like(joint: &Joint, cells: Matrix) -> Self {
        Self::Table(cells, [0, 1].map(|axis| unless_numbered(joint.margin(axis).names.clone())))
    }

    /// The same with one probability changed. `joint` is what it builds to.
    pub(crate) fn with_share(&self, joint: &Joint, share: Share, value: f64) -> Self {
        match (self, share) {
            (Self::Channel(input, noise, outputs), Share::Given(0, cell)) => {
                Self::Channel(input.clone(), noise.with_share(cell, value), outputs.clone())
            }
            (_, Share::Cell([x, y])) => {
                let width = joint.marginal(1).len();
                let cells = with_share(joint.cells().concat(), x * width + y, value);
                Self::like(joint, cells.chunks(width).map(Vec::from).collect())
            }
            (_, Share::Marginal(axis, index)) => {
                self.with_marginal(joint, axis, &with_share(joint.marginal(axis).into(), index, value))
            }
            (_, Share::Given(axis, cell)) => {
                let mut lines = conditionals(joint, axis);
                lines[cell[axis]] = with_share(lines[cell[axis]].clone(), cell[1 - axis], value);
                Self::of_lines(joint, axis, joint.marginal(axis), &lines)
            }
        }
    }

    /// The same conditionals along an axis, with another marginal.
    pub(crate) fn with_marginal(&self, joint: &Joint, axis: usize, marginal: &[f64]) -> Self {
        match (self, axis) {
            (Self::Channel(_, noise, outputs), 0) => {
                Self::Channel(Spec::of_named(&joint.margin(0).names, marginal), noise.clone(), outputs.clone())
            }
            _ => Self::of_lines(joint, axis, marginal, &conditionals(joint, axis)),
        }
    }

    fn of_lines(joint: &Joint, axis: usize, marginal: &[f64], lines: &Matrix) -> Self {
        let cells = lines.iter().zip(marginal).map(|(line, p)| line.iter().map(|given| p * given).collect()).collect();
        Self::like(joint, if axis == 0 { cells } else { transposed(&cells) })
    }

    /// A joint's table with X and Y swapped.
    pub(crate) fn swapped(joint: &Joint) -> Self {
        Self::Table(transposed(joint.cells()), [1, 0].map(|axis| unless_numbered(joint.margin(axis).names.clone())))
    }

    /// A joint's table without an outcome of an axis, or else with one more, which says nothing about the other axis.
    pub(crate) fn resized(joint: &Joint, axis: usize, removed: Option<usize>) -> Self {
        let mut lines = if axis == 0 { joint.cells().clone() } else { transposed(joint.cells()) };
        let mut names = [0, 1].map(|axis| joint.margin(axis).names.clone());
        match removed {
            Some(index) => drop((lines.remove(index), names[axis].remove(index))),
            None => lines.push(joint.marginal(1 - axis).iter().map(|p| p / lines.len() as f64).collect()),
        }
        let total: f64 = lines.iter().flatten().sum();
        lines.iter_mut().flatten().filter(|p| **p > 0.0).for_each(|p| *p /= total);
        let mut kept = names.clone().map(unless_numbered);
        if removed.is_none() {
            kept[axis] = with_new_name(names[axis].clone());
        }
        Self::Table(if axis == 0 { lines } else { transposed(&lines) }, kept)
    }
}

impl Noise {
    /// The same with one p(y|x) changed. A named channel stays what it is, unless the cell is one that it fixes.
    fn with_share(&self, [x, y]: [usize; 2], value: f64) -> Self {
        let error = |is_error: bool| if is_error { value } else { tidy(1.0 - value) };
        match self {
            Self::Symmetric(_) => Self::Symmetric(error(x != y)),
            Self::Erasure(_) if y == 1 || y == 2 * x => Self::Erasure(error(y == 1)),
            Self::Z(_) if x == 1 => Self::Z(error(y == 0)),
            _ => Self::Rows(with_share_in_row(self.rows(), [x, y], value)),
        }
    }
}

/// Every row is normalised, since counts and probabilities cannot be mixed.
fn with_share_in_row(rows: Matrix, [row, column]: [usize; 2], value: f64) -> Matrix {
    let mut rows: Matrix = rows.iter().filter_map(|row| normalised(row)).collect();
    rows[row] = with_share(rows[row].clone(), column, value);
    rows
}

impl ChainSpec {
    /// The matrix with one transition changed.
    pub(crate) fn with_share(rows: &Matrix, names: &Names, cell: [usize; 2], value: f64) -> Self {
        Self::Matrix(with_share_in_row(rows.clone(), cell, value), names.clone())
    }

    /// The matrix without a state, or else with one more. A state that has nowhere left to go stays where it is.
    pub(crate) fn resized(rows: &Matrix, names: &Names, removed: Option<usize>) -> Self {
        let mut rows: Matrix = rows.iter().filter_map(|row| normalised(row)).collect();
        let (size, mut names) = (rows.len(), names.clone().unwrap_or_else(|| numbered(rows.len())));
        let names = match removed {
            Some(state) => {
                drop((rows.remove(state), names.remove(state)));
                rows.iter_mut().for_each(|row| _ = row.remove(state));
                unless_numbered(names)
            }
            None => {
                rows.iter_mut().for_each(|row| row.push(1.0 / size as f64));
                rows.push(vec![1.0; size + 1]);
                with_new_name(names)
            }
        };
        let staying = |state: usize| (0..rows.len()).map(|to| f64::from(to == state)).collect();
        let row = |(state, row): (usize, &Vec<f64>)| normalised(row).unwrap_or_else(|| staying(state));
        Self::Matrix(rows.iter().enumerate().map(row).collect(), names)
    }
}
