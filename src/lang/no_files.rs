//! Evaluating without a file system.

use std::sync::Arc;

use crate::data::{self, Column, Dialect, Moments, Query, Sequence, Sources, Table};

/// [`Sources`] for expressions that name no file.
pub struct NoFiles;

impl NoFiles {
    fn refuse<T>(path: &str) -> Result<T, data::Error> {
        Err(data::Error::new("no files can be read here").in_file(path))
    }
}

impl Sources for NoFiles {
    fn column(&self, query: &Query) -> Result<Arc<Column>, data::Error> {
        Self::refuse(&query.path)
    }

    fn moments(&self, query: &Query) -> Result<Option<Moments>, data::Error> {
        Self::refuse(&query.path)
    }

    fn table(&self, path: &str, _: &Dialect) -> Result<Arc<Table>, data::Error> {
        Self::refuse(path)
    }

    fn sequence(&self, query: &Query) -> Result<Arc<Sequence>, data::Error> {
        Self::refuse(&query.path)
    }
}
