//! What each column of a table says about one of them, beyond what chance gives.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::groups::{Groups, bins_for, is_identifier, note_on_flaw, rows_with_value};
use super::mean_and_variance;
use crate::data::{Cells, Comparison, Filter, Literal, Table};
use crate::dist::Invalid;
use crate::info::entropy_of;
use crate::numeric::decimal::grouped;
use crate::numeric::special::deviance;
use crate::numeric::{Budget, Estimate};

/// What one column says about the target.
#[derive(Clone, Debug, PartialEq)]
pub struct Gain {
    /// Its place in the table.
    pub column: usize,
    /// The mutual information of the observed frequencies: a decision tree's information gain.
    pub observed: Estimate,
    /// The same, less its mean when the target is shuffled.
    pub corrected: Estimate,
    /// How it was grouped, where that is not plain.
    pub notes: Vec<String>,
}

/// One side of a split.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The condition that leads into it.
    pub filter: Filter,
    /// How many rows it has.
    pub rows: usize,
    /// The entropy of the target in it.
    pub entropy: Estimate,
    /// The target's commonest outcome in it, and the share of that.
    pub commonest: (String, f64),
}

/// A column to be predicted, over the rows in which it has a value.
pub struct Target<'a> {
    table: &'a Table,
    column: usize,
    rows: Vec<usize>,
    groups: Groups,
    /// The size of each group.
    sizes: Vec<f64>,
}

impl<'a> Target<'a> {
    /// A column over some rows.
    pub fn new(table: &'a Table, column: usize, rows: &[usize]) -> Result<Self, Invalid> {
        let rows = rows_with_value(table, column, rows);
        if rows.is_empty() {
            return Err(Invalid::new(format!("the target {} has no values in the chosen rows", table.names()[column])));
        }
        let groups = Groups::new(table, column, &rows, bins_for(rows.len()))?;
        let mut sizes = vec![0.0; groups.count()];
        groups.codes.iter().for_each(|&code| sizes[code as usize] += 1.0);
        Ok(Self { table, column, rows, groups, sizes })
    }

    /// How many rows have a value.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Its entropy, which no gain can pass.
    pub fn entropy(&self) -> Estimate {
        Estimate::exact(entropy_of(&self.sizes))
    }

    /// How it was grouped, where that is not plain.
    pub fn notes(&self) -> Vec<String> {
        let binned = self.groups.is_binned.then(|| format!("the target was cut into {} bins", self.groups.count()));
        binned.into_iter().chain(note_on_flaw(self.table, self.column)).collect()
    }

    /// Every other column, the greatest corrected gain first.
    pub fn rank(&self, budget: &Budget) -> Result<Vec<Gain>, Invalid> {
        let others = (0..self.table.names().len()).into_par_iter().filter(|&column| column != self.column);
        let gain = |column| if budget.is_cancelled() { Err(Invalid::new("cancelled")) } else { self.gain(column) };
        let mut gains = others.map(gain).collect::<Result<Vec<_>, _>>()?;
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(gains.into_iter().map(|(_, gain)| gain).collect())
    }

    /// A column's groups, and the cells of its table with the target that are not empty, in order.
    fn cross(&self, column: usize) -> Result<(Groups, Vec<Cell>), Invalid> {
        let bins = if is_identifier(self.table, column) { usize::MAX } else { bins_for(self.count()) };
        let groups = Groups::guided(self.table, column, &self.rows, bins, &self.groups.codes)?;
        let key = |(&own, &target): (&u32, &u32)| u64::from(own) << 32 | u64::from(target);
        let mut keys: Vec<u64> = groups.codes.iter().zip(&self.groups.codes).map(key).collect();
        keys.sort_unstable();
        let cell = |run: &[u64]| Cell { group: (run[0] >> 32) as u32, target: run[0] as u32, count: run.len() as f64 };
        Ok((groups, keys.chunk_by(|a, b| a == b).map(cell).collect()))
    }

    /// A column's gain, after its excess over chance, which may be negative.
    fn gain(&self, column: usize) -> Result<(f64, Gain), Invalid> {
        let ((groups, cells), total) = (self.cross(column)?, self.count() as f64);
        let (mut sizes, mut pointwise) = (Vec::new(), Vec::new());
        for run in cells.chunk_by(|a, b| a.group == b.group) {
            let size = size_of(run);
            let ratio = |cell: &Cell| cell.count * total / (size * self.sizes[cell.target as usize]);
            pointwise.extend(run.iter().map(|cell| (cell.count, ratio(cell).ln())));
            sizes.push(size);
        }
        let (observed, variance) = mean_and_variance(pointwise.iter().copied());
        let is_unique = sizes.len() == self.count() || self.sizes.len() == self.count();
        let chance = if is_unique { observed } else { expected_by_chance(&sizes, &self.sizes) };
        // By chance, 2n times the gain is about χ², with this many degrees of freedom. Sparse cells have fewer.
        let freedom = (((sizes.len() - 1) * (self.sizes.len() - 1)) as f64).min(2.0 * total * chance);
        let noise = freedom / (2.0 * total * total);
        let error = (variance / total - noise).max(noise).sqrt();

        let missing = groups.codes.iter().filter(|&&code| code == Cells::MISSING).count() as u64;
        let notes = [
            groups.is_binned.then(|| format!("in {} bins", groups.count())),
            (sizes.len() == self.count() && total > 1.0).then(|| "every row has its own value".into()),
            (missing > 0).then(|| format!("{} missing, as one more outcome", grouped(missing))),
            note_on_flaw(self.table, column),
        ];
        let gain = Gain {
            column,
            observed: match groups.is_binned || self.groups.is_binned {
                true => Estimate::statistical(observed.max(0.0), error),
                false => Estimate::exact(observed.max(0.0)),
            },
            corrected: Estimate::statistical((observed - chance).max(0.0), error),
            notes: notes.into_iter().flatten().collect(),
        };
        Ok((observed - chance, gain))
    }

    /// The branches of a split on a column: one for each outcome, or two at the best edge between its bins.
    pub fn split(&self, column: usize) -> Result<Vec<Branch>, Invalid> {
        let (groups, mut cells) = self.cross(column)?;
        cells.retain(|cell| cell.group != Cells::MISSING);
        let test = |comparison, value| Filter::Test { column: self.table.names()[column].clone(), comparison, value };
        let sides = |edge: u32| cells.split_at(cells.partition_point(|cell| cell.group <= edge));
        let left_over = |edge: u32| {
            let weighted = |side: &[Cell]| size_of(side) * entropy_of(&Vec::from_iter(tally(side).into_values()));
            weighted(sides(edge).0) + weighted(sides(edge).1)
        };
        let edges = (0..groups.count().saturating_sub(1) as u32).filter(|_| groups.is_binned);
        if let Some((_, edge)) = edges.map(|edge| (left_over(edge), edge)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            let (limit, (low, high)) = (Literal::Number(groups.ranges[edge as usize].1), sides(edge));
            let [below, above] = [Comparison::Le, Comparison::Gt].map(|comparison| test(comparison, limit.clone()));
            return Ok(vec![self.branch(below, low), self.branch(above, high)]);
        }
        let branch = |run: &[Cell]| {
            let group = run[0].group as usize;
            let label = || Literal::Text(groups.names[group].into());
            self.branch(
                test(Comparison::Eq, groups.ranges.get(group).map_or_else(label, |own| Literal::Number(own.0))),
                run,
            )
        };
        let mut branches: Vec<Branch> = cells.chunk_by(|a, b| a.group == b.group).map(branch).collect();
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.rows));
        Ok(branches)
    }

    fn branch(&self, filter: Filter, cells: &[Cell]) -> Branch {
        let (counts, size) = (tally(cells), size_of(cells));
        let (top, count) = counts.iter().max_by(|a, b| a.1.total_cmp(b.1)).unwrap_or((&0, &0.0));
        let commonest = (self.groups.names[*top as usize].into(), count / size);
        let entropy = Estimate::exact(entropy_of(&Vec::from_iter(counts.into_values())));
        Branch { filter, rows: size as usize, entropy, commonest }
    }
}

/// How many rows have a group of a column and a group of the target.
struct Cell {
    group: u32,
    target: u32,
    count: f64,
}

fn size_of(cells: &[Cell]) -> f64 {
    cells.iter().map(|cell| cell.count).sum()
}

/// The count of each group of the target in some cells.
fn tally(cells: &[Cell]) -> BTreeMap<u32, f64> {
    let mut counts = BTreeMap::new();
    cells.iter().for_each(|cell| *counts.entry(cell.target).or_default() += cell.count);
    counts
}

/// The mean mutual information of the tables with these sums of rows and columns, when the rows are dealt at random.
/// Each cell is then hypergeometric. The usual (r − 1)(c − 1)/2n is far off when cells are small, as an id's are.
fn expected_by_chance(rows: &[f64], columns: &[f64]) -> f64 {
    let total: f64 = rows.iter().sum();
    let [rows, columns] = [rows, columns].map(|sizes| {
        let mut sizes = sizes.to_vec();
        sizes.sort_by(f64::total_cmp);
        sizes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).collect::<Vec<_>>()
    });
    let of_cell = |a: f64, b: f64| {
        let (mean, mode) = (a * b / total, ((a + 1.0) * (b + 1.0) / (total + 2.0)).floor());
        let rise = |k: f64| (a - k) * (b - k) / ((k + 1.0) * (total - a - b + k + 1.0));
        // Chances are relative to the mode's, and end where they no longer move a sum.
        let counts = |chance: &(f64, f64)| chance.1 > f64::EPSILON * f64::EPSILON;
        let up = std::iter::successors(Some((mode, 1.0)), |&(k, chance)| Some((k + 1.0, chance * rise(k))));
        let down = std::iter::successors(Some((mode, 1.0)), |&(k, chance)| Some((k - 1.0, chance / rise(k - 1.0))));
        let term = |(k, chance): (f64, f64)| (chance, deviance(k.into(), mean.into(), (mean - k).into()).get());
        let terms: Vec<(f64, f64)> = up.take_while(counts).chain(down.skip(1).take_while(counts)).map(term).collect();
        mean_and_variance(terms.iter().copied()).0
    };
    let of_row =
        |&(a, times): &(f64, f64)| times * columns.iter().map(|&(b, times)| times * of_cell(a, b)).sum::<f64>();
    rows.iter().map(of_row).sum::<f64>() / total
}
