//! JSON Lines, `.npy`, Parquet, gzip, and files as tokens.

use std::io::Write;

use super::*;

pub const VECTOR: &[u8] = include_bytes!("fixtures/vector.npy");
pub const FORTRAN: &[u8] = include_bytes!("fixtures/fortran.npy");
pub const RECORDS: &[u8] = include_bytes!("fixtures/records.npy");
/// Two row groups, and a different codec for each column.
pub const PARQUET: &[u8] = include_bytes!("fixtures/pets.parquet");

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn json_lines_have_dotted_paths_and_late_fields() {
    let text = format!("{}{{\"a\":{{\"b\":NaN}},\"late\":true}}\n", "{\"a\":{\"b\":2}}\n".repeat(20_000));
    assert_eq!(read(&text, "a.b"), "2×20000 ?1");
    assert_eq!(read("// exported\n{\"a\":1}\n", "a"), "1×1 ?0");
    assert_eq!(read(&text, "late"), "'true'×1 ?20000");
    assert_mentions(&read("{\"a\":1}\n{\"a\":\n", "a"), &["line 2", "one object a line"]);
}

#[test]
fn npy_arrays_of_any_layout() {
    assert_eq!(read(VECTOR, "1"), "-2×1 1.5×2 ?1");
    assert_eq!(read(FORTRAN, "2"), "-30×1 -20×1 -10×1 ?0");
    assert_eq!([read(RECORDS, "pet"), read(RECORDS, "kg")], ["'é'×1 'cat'×1 ?0", "0.5×1 2×1 ?0"]);
    assert_mentions(&read(&VECTOR[..VECTOR.len() - 1], "1"), &["cut short"]);
}

#[test]
fn parquet_types_and_codecs() {
    assert_eq!(read(PARQUET, "pet"), "'cat'×2 'dog'×1 ?1");
    assert_eq!(read(PARQUET, "price"), "-2.5×1 0.1×1 3×2 ?0");
    assert_eq!(read(PARQUET, "home.floor"), "1×1 3×2 ?1");
    for filter in [test("day", Comparison::Ge, "2026-03-01"), test("at", Comparison::Gt, "2026-01-01T02:30")] {
        assert_eq!(shown(input(PARQUET).column(&Query { filter: Some(filter), ..query("kg") })), "4.5×1 11×1 ?0");
    }
    assert_mentions(&input(PARQUET).table(&Default::default()).unwrap().notes()[0], &["tags", "lists"]);
}

#[test]
fn gzip_wraps_any_format() {
    for bytes in [b"x\n1\n2\n", VECTOR, PARQUET] {
        assert_eq!(read(gzip(bytes), "1"), read(bytes, "1"));
    }
    let whole = gzip("x\n1\n2\n".repeat(50).as_bytes());
    assert_mentions(&read(&whole[..whole.len() - 6], "1"), &["cannot be read"]);
}

#[test]
fn characters_words_and_bytes() {
    let tokens = |text: &str, part| shown(input(text).column(&Query::new("f", part)));
    assert_eq!(tokens("\u{feff}éaé", Part::Text), "'é'×2 'a'×1 ?0");
    assert_eq!(tokens("Don’t—_don't_ go.", Part::Words), "'don't'×2 'go'×1 ?0");
    assert_eq!(tokens("éa", Part::Bytes), "'0xc3'×1 '0xa9'×1 '0x61'×1 ?0");
    let sequence = input("to be\nor to\n".repeat(50_000)).sequence(&Query::new("f", Part::Words)).unwrap();
    assert_eq!(sequence.symbols, ["to", "be", "or"]);
    assert!(sequence.codes == [0, 1, 2, 0].repeat(50_000));
}
