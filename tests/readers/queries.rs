//! Filters, weights, moments, tables and the file system.

use std::sync::Arc;

use entroscope::data::{Kind, Sources, printable};
use entroscope::files::Files;

use super::*;
use Comparison::{Eq, Ge, Gt, Lt, Ne};

const PETS: &str =
    "pet,kg,day,n\ncat,4,2026-01-09,2\ndog,big,2026-02-01T10:00:00Z,1\nNA,6,2026-03-01,0\ncat,8,2026-03-02,3\n";

#[test]
fn filters_agree_between_streams_and_tables() {
    let table = input(PETS).table(&Default::default()).unwrap();
    let (cats, late) = (Box::new(test("pet", Eq, "cat")), Box::new(test("day", Ge, "2026-03-01")));
    let cases = [
        (test("pet", Ne, "dog"), "4×1 8×1 ?0"),
        (test("day", Lt, "2026-02-01"), "4×1 ?0"),
        (test("n", Gt, "2"), "8×1 ?0"),
        (Filter::And(cats.clone(), late.clone()), "8×1 ?0"),
        (Filter::Or(cats, late), "4×1 6×1 8×1 ?0"),
    ];
    for (filter, expected) in cases {
        let selection = table.select(&filter).unwrap();
        assert_eq!(selection.matching.len() + selection.rest.len(), 4);
        assert_eq!(shown(table.column(1, Some(&selection.matching), None)), expected);
        assert_eq!(shown(input(PETS).column(&Query { filter: Some(filter), ..query("kg") })), expected);
    }
    assert_eq!(table.select(&test("day", Eq, "2026-02-01 11:00:00+01:00")).unwrap().matching, [1]);
    assert_mentions(&table.select(&test("day", Lt, "01/02/2026")).unwrap_err().to_string(), &["ISO date"]);
    assert_mentions(&shown(input(PETS).column(&Query { filter: Some(test("n", Gt, "9")), ..query("n") })), &["none"]);
}

#[test]
fn one_bad_column_leaves_the_table_readable() {
    let table = input(PETS).table(&Default::default()).unwrap();
    assert_eq!(shown(table.column(0, None, None)), "'cat'×2 'dog'×1 ?1");
    assert_mentions(&shown(table.column(1, None, None)), &["f.csv, line 3", "\"big\""]);
    let as_labels = "'4'×1 'big'×1 '6'×1 '8'×1 ?0";
    assert_eq!(shown(table.column(1, None, Some(Kind::Discrete))), as_labels);
    assert_eq!(shown(input(PETS).column(&Query { kind: Some(Kind::Discrete), ..query("kg") })), as_labels);
}

#[test]
fn weights_count_rows_again() {
    let weighted = |column| Query { weights: Some("n".into()), ..query(column) };
    assert_eq!(shown(input(PETS).column(&weighted("pet"))), "'cat'×5 'dog'×1 ?0");
    let counts = input("x,n\n4,2\n1,1\n4,1\n");
    assert_eq!(shown(counts.column(&weighted("x"))), "1×1 4×3 ?0");
    let moments = counts.moments(&weighted("x")).unwrap().unwrap();
    assert!((moments.mean - 3.25).abs() + (moments.variance.unwrap() - 2.25).abs() < 1e-14);
    assert_mentions(&shown(input("x,n\n1,2\n2,-1\n").column(&weighted("x"))), &["line 3", "\"-1\""]);
}

#[test]
fn moments_keep_their_digits_under_a_large_offset() {
    let text = "1000000000000001\n1000000000000002\nNA\n1000000000000003\n".repeat(50_000);
    let moments = input(text).moments(&query("1")).unwrap().unwrap();
    assert_eq!((moments.count, moments.missing, moments.mean), (150_000.0, 50_000.0, 1e15 + 2.0));
    assert!((moments.variance.unwrap() - 100_000.0 / 149_999.0).abs() < 1e-12);
    assert_eq!(input(PETS).moments(&query("pet")), Ok(None));
}

#[test]
fn numbers_are_sorted_counted_and_given_a_kind() {
    assert_eq!(shown(Ok(Column::from_numbers("x", vec![2.0, -0.0, f64::NAN, 0.0, -3.5]))), "-3.5×1 0×2 2×1 ?1");
    let cycle = |period: i32| Column::from_numbers("x", (0..100_000).map(|i| f64::from(i % period - 9)).collect());
    assert_eq!(
        cycle(50).values,
        Values::Numbers { values: (-9..41).map(f64::from).collect(), counts: vec![2000.0; 50] }
    );
    assert_eq!((cycle(50).kind(), cycle(51).kind()), (Kind::Discrete, Kind::Continuous));
}

#[test]
fn files_load_once_and_can_be_cancelled() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, PETS).unwrap();
    let (files, query) = (Files::new(), Query { path: file.path().to_str().unwrap().into(), ..query("n") });
    files.progress().cancel();
    assert!(files.column(&query).unwrap_err().is_cancelled());
    files.progress().reset();
    let first = files.column(&query).unwrap();
    assert_eq!(files.progress().total(), Some(PETS.len() as u64));
    drop(file);
    assert!(Arc::ptr_eq(&first, &files.column(&query).unwrap()));
    assert_mentions(&files.moments(&query).unwrap_err().to_string(), &[&query.path, "no such file"]);
}

#[test]
fn terminal_commands_are_shown_as_escapes() {
    assert_eq!(printable("é\u{1b}[1m\n\u{202e}"), "é\\u{1b}[1m\\n\\u{202e}");
}
