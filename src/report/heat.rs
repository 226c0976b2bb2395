//! A heat map as data.

/// A line of numbers beside a heat map, under its name.
pub type Edge = (String, Vec<Option<f64>>);

/// A table whose cells are shaded by their values. A cell without a value is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat {
    /// What it shows.
    pub title: String,
    /// The names of the rows, and of the columns.
    pub names: [Vec<String>; 2],
    /// The values, row by row.
    pub cells: Vec<Vec<Option<f64>>>,
    /// The size of value that has no shade, and the size that has the darkest.
    pub range: (f64, f64),
    /// Columns after the last, which are not shaded.
    pub right: Vec<Edge>,
    /// A row after the last, which is not shaded.
    pub below: Option<Edge>,
}

impl Heat {
    /// The values of the cells that are finite.
    pub fn finite(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().flatten().flatten().copied().filter(|value| value.is_finite())
    }

    /// The names of the rows and of the columns, each followed by those of its edges.
    pub fn headings(&self) -> [Vec<&String>; 2] {
        [
            self.names[0].iter().chain(self.below.iter().map(|edge| &edge.0)).collect(),
            self.names[1].iter().chain(self.right.iter().map(|edge| &edge.0)).collect(),
        ]
    }

    /// How dark a value is, from 0 to 1.
    pub fn darkness(&self, value: f64) -> f64 {
        let (none, darkest) = self.range;
        if none == darkest { 0.0 } else { ((value.abs() - none) / (darkest - none)).clamp(0.0, 1.0) }
    }

    /// The value at a row and a column. The row after the last, and the column after the last, are the edges'.
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<f64> {
        match (self.cells.get(row), column.checked_sub(self.names[1].len())) {
            (Some(cells), None) => cells[column],
            (Some(_), Some(edge)) => *self.right.get(edge)?.1.get(row)?,
            (None, _) => *self.below.as_ref()?.1.get(column)?,
        }
    }
}
