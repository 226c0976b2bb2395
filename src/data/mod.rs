//! Columns, tables and sequences from the bytes of a data file.
//!
//! Nothing here opens a path: bytes come from a [`Source`], and [`crate::files::Files`] supplies those of files.
//!
//! ```
//! use entroscope::data::{Input, Part, Query};
//!
//! let input = Input::new("pets.csv", b"pet;kg\ncat;4,5\ndog;11\ncat;NA\n".to_vec());
//! let kg = input.column(&Query::new("pets.csv", Part::Column(Some("kg".into()))))?;
//! assert_eq!((kg.count(), kg.missing), (2.0, 1.0));
//! # Ok::<(), entroscope::data::Error>(())
//! ```

mod cell;
mod column;
mod dictionary;
mod digits;
mod error;
mod filter;
mod format;
mod input;
mod moments;
mod names;
mod numbers;
mod parallel;
mod query;
mod source;
mod survey;
mod table;
mod tally;
mod tidy;
mod tokens;
mod wording;

use std::sync::Arc;

pub use column::{Column, Values};
pub use error::Error;
pub use input::Input;
pub use moments::Moments;
pub(crate) use parallel::is_guarded;
pub use query::{Comparison, Dialect, Filter, Kind, Literal, Part, Query};
pub use source::Source;
pub use table::Table;
pub(crate) use table::{Cells, Field};
pub use tokens::Sequence;
#[doc(hidden)]
pub use wording::printable;

/// Where the computation layer gets its data.
pub trait Sources: Send + Sync {
    /// The values that `query` names, with their counts. An empty result is an error.
    fn column(&self, query: &Query) -> Result<Arc<Column>, Error>;

    /// The mean and variance of the values that `query` names, found in constant memory; `None` for labels.
    fn moments(&self, query: &Query) -> Result<Option<Moments>, Error>;

    /// Every column of a file, row-aligned.
    fn table(&self, path: &str, dialect: &Dialect) -> Result<Arc<Table>, Error>;

    /// The values that `query` names, in the order of the file.
    fn sequence(&self, query: &Query) -> Result<Arc<Sequence>, Error>;
}
