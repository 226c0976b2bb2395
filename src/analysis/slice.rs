//! The rows of a file that a question is about.

use std::sync::Arc;

use crate::data::{Column, Dialect, Filter, Kind, Sources, Table};
use crate::dist::Invalid;

/// Some rows of a table.
#[derive(Clone)]
pub struct Slice {
    /// The table.
    pub table: Arc<Table>,
    /// The rows, or `None` for all of them.
    pub rows: Option<Vec<usize>>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

impl Slice {
    /// The rows of a file that pass a filter, and the rest.
    pub fn split(
        path: &str,
        dialect: &Dialect,
        filter: Option<&Filter>,
        sources: &dyn Sources,
    ) -> Result<[Self; 2], Invalid> {
        let table = sources.table(path, dialect)?;
        let selection = filter.map(|filter| table.select(filter)).transpose()?;
        let notes: Vec<String> =
            table.notes().iter().cloned().chain(selection.iter().flat_map(|own| own.note.clone())).collect();
        let (matching, rest) = selection.map_or((None, Vec::new()), |own| (Some(own.matching), own.rest));
        if matching.as_ref().is_some_and(Vec::is_empty) {
            return Err(Invalid::new(format!("no row of {path} passes the condition")));
        }
        Ok([Self { table: table.clone(), rows: matching, notes }, Self { table, rows: Some(rest), notes: Vec::new() }])
    }

    /// The position of each row.
    pub fn positions(&self) -> Vec<usize> {
        self.rows.clone().unwrap_or_else(|| (0..self.table.rows()).collect())
    }

    /// How many rows it has.
    pub fn length(&self) -> usize {
        self.rows.as_ref().map_or(self.table.rows(), Vec::len)
    }

    /// One column. Text among numbers does not make it unreadable: it is read as labels, with a note that names the line.
    pub fn column(&self, index: usize) -> Result<Column, Invalid> {
        Ok(self.table.column(index, self.rows.as_deref(), None).or_else(|flaw| {
            let mut column = self.table.column(index, self.rows.as_deref(), Some(Kind::Discrete))?;
            column.notes.push(format!("read as labels: {flaw}"));
            Ok::<_, crate::data::Error>(column)
        })?)
    }
}
