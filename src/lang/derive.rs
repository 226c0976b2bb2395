//! Subjects made from others: draws and fits.

use super::{Data, Spec, Subject};
use crate::data::{Column, Values};
use crate::dist::family::Family;
use crate::dist::{BLOCK, Invalid};
use crate::infer;
use crate::numeric::Budget;
use crate::numeric::decimal::grouped;

/// The most draws that are held in memory. A distribution that is slow to draw from gets fewer.
pub const MOST_DRAWS: usize = 50_000_000;

impl Subject {
    /// With the notes and the doubts of the parts that it was built from.
    pub(super) fn built_on(mut self, parts: Vec<Self>) -> Self {
        for part in parts {
            self.doubt = if self.data.is_some() { 0.0 } else { self.doubt.max(part.doubt) };
            for note in part.notes {
                self.notes.extend(Some(note).filter(|note| !self.notes.contains(note)));
            }
        }
        self
    }

    /// So many of a seed's draws, as data.
    pub fn sampled(&self, count: usize, seed: u64, budget: &Budget) -> Result<Self, Invalid> {
        let dist = self.dist();
        let most = MOST_DRAWS / if dist.draws_directly() { dist.cost().div_ceil(8) } else { (2 * dist.cost()).max(10) };
        if count > most {
            return Err(Invalid::parameter(
                "n",
                format!("is past the limit of {} draws of this distribution held in memory", grouped(most as u64)),
            ));
        }
        let mut draws = vec![0.0; count];
        for (index, chunk) in draws.chunks_mut(64 * BLOCK).enumerate().take_while(|_| !budget.is_cancelled()) {
            dist.fill(seed, 64 * index as u64, chunk);
        }
        if budget.is_cancelled() || draws.iter().any(|draw| !draw.is_finite()) {
            return Err(Invalid::new(if budget.is_cancelled() {
                "cancelled"
            } else {
                "a draw is past the range of a double"
            }));
        }
        let data = Data { column: Column::from_numbers("draws", draws).into(), kind: self.kind(), forced: false };
        Self::observed(match data.numbers().filter(|_| dist.labels.is_some()) {
            Some((values, counts)) => data.replaced(Values::Labels {
                labels: values.iter().map(|&x| dist.name_of(x)).collect(),
                counts: counts.into(),
            }),
            None => data,
        })
    }

    /// The likeliest member of a family, or mixture of so many members, for these data.
    pub fn fitted(&self, family: &'static Family, parts: usize, budget: &Budget) -> Result<Self, Invalid> {
        let found = infer::fit(family, self.sample()?, parts, budget)?;
        Ok(Self { member: Some(Spec::of_fit(&found)), ..found.dist()?.into() })
    }
}
