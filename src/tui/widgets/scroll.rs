//! Moving a selection through a list, and keeping it in view.

/// The selected line of a list, and the first line in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub index: usize,
    pub offset: usize,
}

impl Scroll {
    /// Scrolls as little as will show the selection, and the line before it, which may be its heading.
    pub fn reveal(&mut self, length: usize, height: usize) {
        self.index = self.index.min(length.saturating_sub(1));
        let context = usize::from(height > 2);
        self.offset = self
            .offset
            .min(self.index.saturating_sub(context))
            .max((self.index + 1).saturating_sub(height))
            .min(length.saturating_sub(height));
    }

    /// Moves the selection down by so many lines. [`Self::reveal`] brings it back from past the end.
    pub fn step(&mut self, rows: isize) {
        self.index = self.index.saturating_add_signed(rows);
    }

    /// How far down from the selection a line is that lies so far below the first in view.
    pub fn rows_to(self, below: u16) -> isize {
        (self.offset + usize::from(below)) as isize - self.index as isize
    }

    /// The line that is so many down from the selection, counting only those that can be selected.
    pub fn skipping(self, rows: isize, can_be_selected: impl Iterator<Item = bool>) -> Option<usize> {
        let lines: Vec<usize> = can_be_selected.zip(0..).filter_map(|(can, line)| can.then_some(line)).collect();
        let place = lines.partition_point(|&line| line < self.index).saturating_add_signed(rows);
        lines.get(place).or(lines.last()).copied()
    }
}

/// The place that is so many steps on among `count`, round and round.
pub fn cycled(place: usize, steps: isize, count: usize) -> usize {
    (place as isize + steps).rem_euclid(count as isize) as usize
}
