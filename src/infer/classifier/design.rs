//! Cases with one level of each column, and the one pass over them that a fit is made of.

use std::ops::Range;

use rayon::prelude::*;

/// The most combinations of levels in a pack, so that its sums stay in the nearest cache.
const MOST_COMBINATIONS: usize = 512;
/// The fewest cases in a piece of work, and the most pieces. Neither depends on the cores, and so no sum does.
const PIECES: (usize, usize) = (32_768, 16);

/// The indicators of some cases. Weights lie level after level, one for each class; level 0 holds the biases.
pub struct Design {
    pub classes: usize,
    /// The levels of each column.
    pub columns: Vec<Range<usize>>,
    /// The levels in each combination. Small columns are packed together, and a case looks up one sum for each pack.
    combinations: Vec<Vec<u32>>,
    /// The combination that each case has of each pack.
    codes: Vec<u32>,
    packs: usize,
}

impl Design {
    /// From the number of levels of each column, and the level that a case has in a column.
    pub fn new(classes: usize, sizes: &[usize], cases: usize, level: impl Fn(usize, usize) -> u32) -> Self {
        let most = (cases / 32).min(MOST_COMBINATIONS);
        let (mut columns, mut packs, mut start) = (Vec::new(), vec![(Vec::new(), vec![vec![0]])], 1);
        for (column, &size) in sizes.iter().enumerate() {
            if packs.last().is_some_and(|(members, own)| !members.is_empty() && own.len() * size > most) {
                packs.push((Vec::new(), vec![Vec::new()]));
            }
            let last = packs.len() - 1;
            let (members, own) = &mut packs[last];
            let levels = start..start + size;
            *own = own.iter().flat_map(|old| levels.clone().map(|new| [old, &[new as u32][..]].concat())).collect();
            members.push(column);
            columns.push(levels);
            start += size;
        }
        let (mut codes, mut combinations, count) = (vec![0; cases * packs.len()], Vec::new(), packs.len());
        for (pack, (members, own)) in packs.into_iter().enumerate() {
            for case in 0..cases {
                let code = members.iter().fold(0, |code, &column| code * sizes[column] as u32 + level(case, column));
                codes[case * count + pack] = combinations.len() as u32 + code;
            }
            combinations.extend(own);
        }
        Self { classes, columns, combinations, codes, packs: count }
    }

    /// How many weights there are.
    pub fn weights(&self) -> usize {
        self.columns.last().map_or(1, |last| last.end) * self.classes
    }

    pub fn cases(&self) -> usize {
        self.codes.len() / self.packs
    }

    /// The levels that a case has, in rising order.
    pub fn levels(&self, case: usize) -> impl Iterator<Item = usize> {
        let codes = &self.codes[case * self.packs..][..self.packs];
        codes.iter().flat_map(|&code| &self.combinations[code as usize]).map(|&level| level as usize)
    }

    /// Calls `visit` with each case, the sums of its `weights` by class, and its own part of `state`. Gives the total
    /// of what that returns, and for each weight the total of what it left in the sums of the cases that have it.
    pub fn pass<V>(&self, weights: &[f64], state: &mut [f64], visit: V) -> (f64, Vec<f64>)
    where
        V: Fn(usize, &mut [f64], &mut [f64]) -> f64 + Sync,
    {
        let width = self.classes;
        let mut table = vec![0.0; self.combinations.len() * width];
        for (levels, sums) in self.combinations.iter().zip(table.chunks_mut(width)) {
            levels.iter().for_each(|&level| add(sums, &weights[level as usize * width..]));
        }
        let length = self.cases().div_ceil(PIECES.1).max(PIECES.0);
        let piece = |(index, state): (usize, &mut [f64])| {
            let first = index * length;
            // With the number of classes known, the sums stay in registers.
            match width {
                2 => self.piece(first, &table, state, &mut [0.0; 2], &visit),
                3 => self.piece(first, &table, state, &mut [0.0; 3], &visit),
                4 => self.piece(first, &table, state, &mut [0.0; 4], &visit),
                5 => self.piece(first, &table, state, &mut [0.0; 5], &visit),
                6 => self.piece(first, &table, state, &mut [0.0; 6], &visit),
                _ => self.piece(first, &table, state, &mut vec![0.0; width], &visit),
            }
        };
        let pieces: Vec<(f64, Vec<f64>)> = match self.cases() > length {
            true => state.par_chunks_mut(length * width).enumerate().map(piece).collect(),
            false => vec![piece((0, state))],
        };
        let mut totals = vec![0.0; self.weights()];
        for (levels, sums) in pieces.iter().flat_map(|(_, own)| self.combinations.iter().zip(own.chunks(width))) {
            levels.iter().for_each(|&level| add(&mut totals[level as usize * width..][..width], sums));
        }
        (pieces.iter().map(|(total, _)| total).sum(), totals)
    }

    #[inline(always)]
    fn piece<V>(&self, first: usize, table: &[f64], state: &mut [f64], sums: &mut [f64], visit: &V) -> (f64, Vec<f64>)
    where
        V: Fn(usize, &mut [f64], &mut [f64]) -> f64,
    {
        let (width, mut total, mut run, mut totals) = (sums.len(), 0.0, 0.0, vec![0.0; table.len()]);
        let codes = self.codes[first * self.packs..].chunks_exact(self.packs);
        for (index, (codes, state)) in codes.zip(state.chunks_exact_mut(width)).enumerate() {
            sums.fill(0.0);
            for &code in codes {
                add(sums, &table[code as usize * width..]);
            }
            run += visit(first + index, sums, state);
            // Rows repeat, and so do their roundings, unless the sum is taken in short runs.
            if index % 256 == 255 {
                total += std::mem::take(&mut run);
            }
            for &code in codes {
                add(&mut totals[code as usize * width..][..width], sums);
            }
        }
        (total + run, totals)
    }

    /// The probability of each class, case after case.
    pub fn probabilities(&self, weights: &[f64]) -> Vec<f64> {
        let mut all = vec![0.0; self.cases() * self.classes];
        self.pass(weights, &mut all, |_, scores, own| softmax(scores, own));
        all
    }
}

#[inline(always)]
fn add(sums: &mut [f64], terms: &[f64]) {
    let terms = &terms[..sums.len()];
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Fills in the probabilities of these scores, and takes the greatest score from each. Gives the logarithm of the
/// normaliser that is left, which keeps its digits when one class has nearly all.
#[inline(always)]
pub fn softmax(scores: &mut [f64], probabilities: &mut [f64]) -> f64 {
    let top = scores.iter().fold(f64::MIN, |top, &score| if score > top { score } else { top });
    let (mut rest, mut ties) = (0.0, -1.0);
    for (score, p) in scores.iter_mut().zip(probabilities.iter_mut()) {
        *score -= top;
        *p = score.exp();
        rest += if *score < 0.0 { *p } else { 0.0 };
        ties += if *score < 0.0 { 0.0 } else { 1.0 };
    }
    let total = 1.0 + (ties + rest);
    let scale = total.recip();
    probabilities.iter_mut().for_each(|p| *p *= scale);
    // This is ln_1p to a rounding, and several times quicker.
    total.ln() + (ties + rest - (total - 1.0)) * scale
}
