//! The data readers, through the public interface.

mod dialects;
mod formats;
mod fuzz;
mod queries;

use entroscope::data::{Column, Comparison, Error, Filter, Input, Literal, Part, Query, Values};

fn input(bytes: impl AsRef<[u8]>) -> Input {
    Input::new("f.csv", bytes.as_ref().to_vec())
}

fn query(column: &str) -> Query {
    Query::new("f.csv", Part::Column(Some(column.to_owned())))
}

fn test(column: &str, comparison: Comparison, value: &str) -> Filter {
    let value = value.parse().map_or_else(|_| Literal::Text(value.to_owned()), Literal::Number);
    Filter::Test { column: column.to_owned(), comparison, value }
}

/// A column as `value×count … ?missing`, or its error.
fn shown(column: Result<Column, Error>) -> String {
    let column = match column {
        Ok(column) => column,
        Err(error) => return error.to_string(),
    };
    let counts: Vec<String> = match &column.values {
        Values::Labels { labels, counts } => {
            labels.iter().zip(counts).map(|(label, count)| format!("'{label}'×{count}")).collect()
        }
        Values::Numbers { values, counts } => {
            values.iter().zip(counts).map(|(x, count)| format!("{x}×{count}")).collect()
        }
    };
    format!("{} ?{}", counts.join(" "), column.missing)
}

fn read(bytes: impl AsRef<[u8]>, column: &str) -> String {
    shown(input(bytes).column(&query(column)))
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}
