//! Observations of several variables.

use super::MultiSpec;
use crate::data::{Cells, Query, Sources, Table};
use crate::dist::Invalid;
use crate::dist::multi::{Array, Shape};
use crate::lang::{MOST_DRAWS, quoted};
use crate::numeric::decimal::grouped;
use crate::numeric::definite::Mat;

/// Observations as they were asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Rows {
    /// A matrix with one in each row.
    Typed(Array),
    /// So many draws, with a seed.
    Drawn(Box<MultiSpec>, usize, u64),
    /// The rows of a file, in these columns, or in all its columns of numbers if none is named.
    Columns(Box<Query>, Vec<String>),
}

/// A column's name and its numbers, with NaN where one is missing.
fn numbers(table: &Table, column: usize) -> Result<(String, &[f64]), Invalid> {
    let (name, field) = (&table.names()[column], &table.fields()[column]);
    match (&field.cells, &field.flaw) {
        (Cells::Numbers(numbers), _) => Ok((name.clone(), numbers)),
        (_, Some(flaw)) => Err(flaw.clone().into()),
        _ => Err(Invalid::new(format!("column {} holds labels, and a normal is fitted to numbers", quoted(name)))),
    }
}

fn within_limit(size: usize) -> Result<(), Invalid> {
    let complaint = Shape::Matrix(size, size).complaint();
    complaint.map_or(Ok(()), |complaint| Err(Invalid::new(format!("the covariance of the data {complaint}"))))
}

impl Rows {
    /// The name of each variable, and a matrix with one observation in each column.
    pub(super) fn read(&self, sources: &dyn Sources, notes: &mut Vec<String>) -> Result<(Vec<String>, Mat), Invalid> {
        let (size, values) = match self {
            Self::Typed(Array { shape: Shape::Matrix(_, size), values, .. }) => (*size, values.clone()),
            Self::Typed(_) => {
                return Err(Invalid::parameter("data", "must be a list of rows, such as [[1, 2], [3, 5]]"));
            }
            Self::Drawn(source, count, seed) => {
                let source = source.build(sources)?.law;
                let size = source.shape().size();
                within_limit(size)?;
                if *count > MOST_DRAWS / size.max(size * size / 100) {
                    let most = grouped((MOST_DRAWS / size.max(size * size / 100)) as u64);
                    return Err(Invalid::parameter("n", format!("is past the limit of {most} draws held in memory")));
                }
                (size, source.drawer(*seed).first(*count))
            }
            Self::Columns(query, names) => return of_file(query, names, sources, notes),
        };
        within_limit(size)?;
        if values.iter().any(|value| !value.is_finite()) {
            return Err(Invalid::parameter("data", "must be finite numbers"));
        }
        Ok(((1..=size).map(|place| format!("x{place}")).collect(), Mat::from_vec(size, values.len() / size, values)))
    }
}

fn of_file(
    query: &Query,
    names: &[String],
    sources: &dyn Sources,
    notes: &mut Vec<String>,
) -> Result<(Vec<String>, Mat), Invalid> {
    let table = sources.table(&query.path, &query.dialect)?;
    let (names, columns): (Vec<String>, Vec<&[f64]>) = match names {
        [] => (0..table.names().len()).filter_map(|column| numbers(&table, column).ok()).unzip(),
        _ => names.iter().map(|name| numbers(&table, table.find(name)?)).collect::<Result<_, _>>()?,
    };
    if columns.is_empty() {
        return Err(Invalid::new(format!("{} has no column of numbers", query.path)));
    }
    within_limit(columns.len())?;
    let (chosen, undecided) = table.passing(query.filter.as_ref())?;
    let full: Vec<usize> = chosen.iter().copied().filter(|&row| columns.iter().all(|own| !own[row].is_nan())).collect();
    notes.extend(table.notes().iter().cloned().chain(undecided));
    notes.push(format!("fitted to {} rows of {}", grouped(full.len() as u64), names.join(", ")));
    let gaps = (chosen.len() - full.len()) as u64;
    notes.extend((gaps > 0).then(|| format!("rows left out for a missing value: {}", grouped(gaps))));
    Ok((names, Mat::from_fn(columns.len(), full.len(), |column, row| columns[column][full[row]])))
}
