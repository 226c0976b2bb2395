//! Adding a count to every outcome of two samples, so that their divergences are finite.

use super::Comparing;
use crate::data::{Kind, Values};
use crate::dist::{Atoms, Invalid, Numbering};
use crate::lang::{Data, Subject};
use crate::numeric::Wide;
use crate::numeric::decimal::shortest;

impl Comparing<'_> {
    /// The two subjects with a count added to every outcome that either of them has as discrete data.
    pub fn smoothed(p: &Subject, q: &Subject, count: f64) -> Result<[Subject; 2], Invalid> {
        let data =
            [(p, q), (q, p)].map(|(own, other)| own.data.as_ref().filter(|_| own.kind_beside(other) == Kind::Discrete));
        if data.iter().all(Option::is_none) {
            return Err(Invalid::parameter("--smooth", "needs discrete data on at least one side"));
        }
        let all = || data.iter().flatten();
        let smooth = |subject: &Subject, own: Option<&Data>| {
            let Some(own) = own else { return Ok(subject.clone()) };
            let values = if all().all(|data| data.numbers().is_some()) {
                let union = Atoms::new(
                    all().flat_map(|data| data.numbers()).flat_map(|(values, _)| values).map(|&x| (x, Wide::ZERO)),
                );
                let observed = own
                    .numbers()
                    .into_iter()
                    .flat_map(|(values, counts)| values.iter().copied().zip(counts.iter().map(|&count| count.into())));
                let atoms = Atoms::new(union.outcomes().iter().map(|&x| (x, count.into())).chain(observed));
                let (values, counts) = atoms.entries().map(|(x, count)| (x, count.get())).unzip();
                Values::Numbers { values, counts }
            } else {
                let (mut numbering, mut counts) = (Numbering::default(), Vec::<f64>::new());
                let sources = [(own, 1.0)].into_iter().chain(all().map(|data| (*data, 0.0)));
                for (values, share) in sources.map(|(data, share)| (&data.column.values, share)) {
                    for (index, seen) in values.counts().iter().enumerate() {
                        *numbering.entry(&label_of(values, index), &mut counts) += share * seen;
                    }
                }
                counts.iter_mut().for_each(|seen| *seen += count);
                Values::Labels { labels: numbering.into_labels(), counts }
            };
            let mut smoothed = Subject::observed(Data { kind: Kind::Discrete, forced: true, ..own.replaced(values) })?;
            smoothed.notes.push(format!("{} was added to the count of every outcome", shortest(count)));
            Ok::<_, Invalid>(smoothed)
        };
        Ok([smooth(p, data[0])?, smooth(q, data[1])?])
    }
}

/// A value as a label; a number is labelled by its digits.
fn label_of(values: &Values, index: usize) -> String {
    match values {
        Values::Labels { labels, .. } => labels[index].into(),
        Values::Numbers { values, .. } => shortest(values[index]),
    }
}
