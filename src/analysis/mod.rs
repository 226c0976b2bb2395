//! One file for each kind of question. Both front ends ask these, and compute nothing themselves.

pub mod bayes;
pub mod board;
pub mod browse;
mod compare;
mod describe;
pub mod desk;
pub mod drift;
pub mod explore;
pub mod fit;
pub mod keys;
pub mod linked;
pub mod maxent;
mod measure;
pub mod multi;
pub mod plot;
mod slice;
mod smoothing;
pub mod solved;
mod streamed;
pub mod study;
mod sweep;

pub use compare::Comparing;
pub use measure::Measuring;
pub use slice::Slice;
pub use streamed::streamed_moments;
pub use sweep::{Setup, Sweep, Target, Varied};

use crate::dist::Invalid;
use crate::info::About;
use crate::lang::suggest;
use crate::report::{Entry, Report};

/// A question whose answer is a list of keys, each of which can be computed on its own.
pub trait Keyed {
    /// The keys that are worth showing when none are asked for, in order.
    fn usual(&self) -> Vec<&'static About> {
        self.all()
    }

    /// Every key of this kind of question.
    fn all(&self) -> Vec<&'static About>;

    /// Computes a key, unless it needs an option that is not set.
    fn entry(&mut self, about: &'static About) -> Option<Entry>;

    /// Computes the keys with these names, or the usual ones.
    fn entries(&mut self, only: Option<&[String]>) -> Result<Vec<Entry>, Invalid> {
        let Some(only) = only else {
            return Ok(self.usual().into_iter().filter_map(|about| self.entry(about)).collect());
        };
        let all = self.all();
        let entry = |key: &String| {
            let option = if key == "f" || key == "quantile" { key } else { "at" };
            self.entry(find_key(&all, key)?).ok_or_else(|| Invalid::new(format!("the key {key} needs --{option}")))
        };
        only.iter().map(entry).collect()
    }
}

/// The key with this name among some.
pub fn find_key(keys: &[&'static About], name: &str) -> Result<&'static About, Invalid> {
    keys.iter().copied().find(|about| about.key == name.trim()).ok_or_else(|| {
        let names = || keys.iter().map(|about| about.key);
        let help = suggest(name, names())
            .unwrap_or_else(|| format!("the keys are {}", names().collect::<Vec<_>>().join(", ")));
        Invalid::new(format!("there is no key `{name}` here; {help}"))
    })
}

/// The entries with these names, or all of them.
fn chosen(entries: Vec<Entry>, only: Option<&[String]>) -> Result<Vec<Entry>, Invalid> {
    let Some(only) = only else { return Ok(entries) };
    let known: Vec<&'static About> = entries.iter().map(|entry| entry.about).collect();
    let wanted = only.iter().map(|key| find_key(&known, key)).collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().filter(|entry| wanted.contains(&entry.about)).collect())
}

impl Report {
    /// With only the keys of these names, among its own and those of its rows.
    pub fn keeping(mut self, only: Option<&[String]>) -> Result<Self, Invalid> {
        let of_a_row = self.rows.iter().take(1).flat_map(|row| &row.values);
        let kept = chosen(self.values.iter().chain(of_a_row).cloned().collect(), only)?;
        let is_kept = |entry: &Entry| kept.iter().any(|own| own.about == entry.about);
        self.values.retain(is_kept);
        self.rows.iter_mut().for_each(|row| row.values.retain(is_kept));
        self.rows.retain(|row| !row.values.is_empty());
        Ok(self)
    }
}
