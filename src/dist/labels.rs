//! The names of outcomes, held in one string, so that a million of them cost little more than their letters.

use std::hash::BuildHasher;
use std::ops::Index;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Some texts in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    letters: String,
    ends: Vec<usize>,
}

impl Labels {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The one at a position.
    pub fn get(&self, index: usize) -> Option<&str> {
        (index < self.len()).then(|| &self[index])
    }

    /// Each in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    /// Adds one at the end.
    pub(crate) fn push(&mut self, label: &str) {
        self.letters.push_str(label);
        self.ends.push(self.letters.len());
    }
}

impl Index<usize> for Labels {
    type Output = str;

    #[inline]
    fn index(&self, index: usize) -> &str {
        &self.letters[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

impl<T: AsRef<str>> FromIterator<T> for Labels {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut labels = Self::default();
        texts.into_iter().for_each(|text| labels.push(text.as_ref()));
        labels
    }
}

/// Gives each distinct text a number, first seen first.
#[derive(Default)]
pub struct Numbering {
    labels: Labels,
    /// Each number with its text's hash, so that the table grows without reading the texts again.
    table: HashTable<(u32, u32)>,
    hasher: RandomState,
}

/// The table takes its buckets from the low bits of a hash, and its tags from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Numbering {
    /// One with room for so many texts.
    pub fn with_capacity(count: usize) -> Self {
        Self { table: HashTable::with_capacity(count), ..Self::default() }
    }

    /// The number of a text, which is the next one if the text is new.
    #[inline]
    pub fn number(&mut self, text: &str) -> usize {
        let (hash, labels) = (self.hasher.hash_one(text) as u32, &mut self.labels);
        let is_same = |&(number, own): &(u32, u32)| own == hash && labels[number as usize] == *text;
        let entry = self.table.entry(spread(hash), is_same, |&(_, own)| spread(own)).or_insert_with(|| {
            labels.push(text);
            (labels.len() as u32 - 1, hash)
        });
        entry.get().0 as usize
    }

    /// The entry for a text in a list that has one for each number. A new text gets the default.
    #[inline]
    pub fn entry<'a, T: Default>(&mut self, text: &str, list: &'a mut Vec<T>) -> &'a mut T {
        let number = self.number(text);
        list.resize_with(self.labels.len(), T::default);
        &mut list[number]
    }

    /// The texts in the order of their numbers.
    pub fn into_labels(self) -> Labels {
        self.labels
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn texts_keep_their_numbers_as_the_table_grows() {
        let mut numbering = super::Numbering::default();
        let texts = || ["", "é"].map(String::from).into_iter().chain((0..5000).map(|index| index.to_string()));
        for _ in 0..2 {
            assert!(texts().map(|text| numbering.number(&text)).eq(0..5002));
        }
        assert!(numbering.into_labels().iter().eq(texts()));
    }
}
