//! What P's outcomes cost to write down, in a code made for P and in one made for Q.

use std::f64::consts::LN_2;

use super::{Scene, View, empty};
use crate::info::{Pair, Solo, Unit, huffman_words};
use crate::numeric::{Estimate, Real};
use crate::report::{CodeLine, Codes, Picture};

/// The most outcomes that codes are made for.
const MOST_OUTCOMES: usize = 10_000;

impl Scene<'_> {
    pub(super) fn codes(&self) -> Picture {
        let [p, q] = self.sides.each_ref().map(|side| &side.dist);
        let listed =
            self.sides.each_ref().map(|side| side.dist.discrete().filter(|_| side.is_discrete())?.list(MOST_OUTCOMES));
        let (Some(own), true) = (&listed[0], self.sides[1].is_discrete()) else {
            return empty(
                "Codes",
                "Codes need a finite P and a discrete Q. Try :p = {a: 4, b: 2, c: 1, d: 1} and then c, or round(truncate(…)).",
            );
        };
        let mut outcomes: Vec<f64> =
            own.outcomes().iter().chain(listed[1].iter().flat_map(|atoms| atoms.outcomes())).copied().collect();
        outcomes.sort_by(f64::total_cmp);
        outcomes.dedup();
        let ln_masses = [p, q].map(|dist| outcomes.iter().map(|&x| dist.ln_density(x.into())).collect::<Vec<_>>());
        // A mass too small for a double still needs a word, and where it goes among the lightest costs nothing.
        let masses = ln_masses.each_ref().map(|own| {
            own.iter()
                .map(|ln| if ln.is_finite() { ln.exp().get().max(f64::MIN_POSITIVE) } else { 0.0 })
                .collect::<Vec<_>>()
        });
        let words = [0, 1]
            .map(|side| if listed[side].is_some() { huffman_words(&masses[side]) } else { vec![None; outcomes.len()] });
        let line = |index: usize| CodeLine {
            name: p.name_of(outcomes[index]),
            p: ln_masses[0][index].exp().get(),
            ideal: ln_masses.each_ref().map(|own| 0.0 - own[index].get() / LN_2),
            words: words.each_ref().map(|own| own[index].clone()),
        };
        let mut lines: Vec<CodeLine> = (0..outcomes.len()).map(line).collect();
        lines.retain(|line| line.ideal.iter().any(|length| length.is_finite()));
        lines.sort_by(|a, b| a.ideal[0].total_cmp(&b.ideal[0]));
        let whole = [0, 1].map(|side| {
            let sent = lines.iter().filter(|line| line.ideal[0].is_finite());
            match sent.map(|line| Some(line.p * line.words[side].as_ref()?.len() as f64)).sum::<Option<f64>>() {
                _ if listed[side].is_none() => Estimate::undefined("Q has too many outcomes for a Huffman code"),
                length => {
                    length.map_or(Estimate::infinite("Q's code has no word for an outcome of P"), Estimate::exact)
                }
            }
        });
        let (mut pair, bits) = (Pair::new(p, q, self.budget), |nats| Unit::Bits.convert(nats, 1));
        let ideal = [bits(Solo::new(p, self.budget).entropy()), bits(pair.cross_entropy())];
        let title = if self.settings.view == View::Trees { "Huffman trees" } else { "Codes, in bits" };
        Picture {
            title: title.into(),
            codes: Some(Codes { lines, ideal, kl: bits(pair.kl(false)), whole }),
            ..Picture::default()
        }
    }
}
