//! Giving the labels of two distributions one numbering.

use std::sync::Arc;

use crate::dist::{Discrete, Dist, Labels, Numbering};
use crate::numeric::Wide;

/// P and Q with labels numbered over their union. A label that spells a number meets that number on the other side.
pub fn align(p: &Dist, q: &Dist) -> (Dist, Dist) {
    if p.labels == q.labels || p.curve().is_some() || q.curve().is_some() {
        return (p.clone(), q.clone());
    }
    let most = [p, q].iter().flat_map(|side| &side.labels).map(|labels| labels.len()).max();
    let mut numbering = Numbering::with_capacity(most.unwrap_or(0));
    let mut renumber = |own: &Dist, other: &Dist| {
        let mut numbered = |name: &str, mass: Wide| (numbering.number(name) as f64, mass);
        let discrete = own.discrete()?;
        let entries = match &own.labels {
            Some(labels) => discrete.atoms.entries().map(|(x, mass)| numbered(&labels[x as usize], mass)).collect(),
            None => {
                let named = as_labels(own, discrete, other.labels.as_ref()?);
                named.into_iter().map(|(name, mass)| numbered(&name, mass)).collect()
            }
        };
        Discrete::normalised(entries, Vec::new())
    };
    let Some((own_p, own_q)) = renumber(p, q).zip(renumber(q, p)) else { return (p.clone(), q.clone()) };
    let labels = Some(Arc::new(numbering.into_labels()));
    (Dist { labels: labels.clone(), ..own_p.into() }, Dist { labels, ..own_q.into() })
}

/// Numbers under their names. Of many, only those that the other side's labels spell can be told apart by any divergence.
fn as_labels(own: &Dist, discrete: &Discrete, labels: &Labels) -> Vec<(String, Wide)> {
    let named = |x: f64| (own.name_of(x), discrete.mass(x));
    if let Some(listed) = discrete.list(1000) {
        return listed.outcomes().iter().copied().map(named).collect();
    }
    let spelt = labels.iter().filter_map(|label| label.parse().ok().filter(|&x| own.name_of(x) == label));
    let mut entries: Vec<_> = spelt.map(named).collect();
    let rest = entries.iter().fold(Wide::ONE, |rest, (_, mass)| rest - *mass);
    entries.push(("other numbers".into(), rest.max(f64::MIN_POSITIVE.into())));
    entries
}
