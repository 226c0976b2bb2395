//! Giving the labels of two distributions one numbering.

use std::collections::HashMap;
use std::sync::Arc;

use crate::dist::{Discrete, Dist};

/// P and Q with labels numbered over their union. A label that spells a number meets that number on the other side.
pub fn align(p: &Dist, q: &Dist) -> (Dist, Dist) {
    if p.labels == q.labels || p.curve().is_some() || q.curve().is_some() {
        return (p.clone(), q.clone());
    }
    let (mut names, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |name: String| {
        *numbers.entry(name).or_insert_with_key(|name| {
            names.push(name.clone());
            (names.len() - 1) as f64
        })
    };
    let mut renumber = |own: &Dist, other: &Dist| -> Option<Discrete> {
        let discrete = own.discrete()?;
        let Some(labels) = own.labels.as_ref().or(other.labels.as_ref()).filter(|_| own.labels.is_none()) else {
            return Discrete::normalised(
                discrete.atoms.entries().map(|(x, mass)| (number(own.name_of(x)), mass)).collect(),
                Vec::new(),
            );
        };
        // Of the numbers, only those that the labels spell can be told apart by any divergence.
        let listed = discrete.list(1000).map(|atoms| atoms.outcomes().to_vec());
        let spelt =
            || labels.iter().filter_map(|label| label.parse().ok().filter(|&x| own.name_of(x) == *label)).collect();
        let complete = listed.is_some();
        let mut entries: Vec<_> =
            listed.unwrap_or_else(spelt).into_iter().map(|x| (number(own.name_of(x)), discrete.mass(x))).collect();
        let rest = entries.iter().fold(crate::numeric::Wide::ONE, |rest, (_, mass)| rest - *mass);
        entries.extend((!complete).then(|| (number("other numbers".into()), rest.max(f64::MIN_POSITIVE.into()))));
        Discrete::normalised(entries, Vec::new())
    };
    let Some((own_p, own_q)) = renumber(p, q).zip(renumber(q, p)) else { return (p.clone(), q.clone()) };
    let labels: Option<Arc<[String]>> = Some(names.into());
    (Dist { labels: labels.clone(), ..own_p.into() }, Dist { labels, ..own_q.into() })
}
