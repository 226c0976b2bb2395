//! Seeded fuzzing of the readers.

use entroscope::data::printable;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::formats::{FORTRAN, PARQUET, RECORDS, VECTOR, gzip};
use super::*;

const SCRAPS: [&str; 24] = [
    ",",
    ",",
    ";",
    "\t",
    " ",
    "\n",
    "\n",
    "\r",
    "\r\n",
    "\"",
    "1",
    "2.5",
    "1,234",
    "-",
    "---",
    "NA",
    "é",
    "a",
    "#",
    "Total",
    "\u{1b}",
    "inf",
    "2020",
    "one two three four five",
];

/// Reading gives a printable refusal or a table, and streaming a column gives what the table holds.
fn check(bytes: &[u8], is_text: bool) {
    let input = input(bytes);
    let table = match input.table(&Default::default()) {
        Ok(table) => table,
        Err(error) => {
            let message = error.to_string();
            assert_eq!(printable(&message), message);
            // That is how a caught panic reads, and only the libraries of binary formats may have one.
            return assert!(!is_text || !message.contains("damaged"), "{:?}", String::from_utf8_lossy(bytes));
        }
    };
    for (index, name) in table.names().iter().enumerate() {
        let Ok(column) = table.column(index, None, None) else { continue };
        assert_eq!(column.count() + column.missing, table.rows() as f64);
        if column.distinct() > 0 && table.find(name) == Ok(index) {
            assert_eq!(read(bytes, name), shown(Ok(column)), "{:?}", String::from_utf8_lossy(bytes));
        }
    }
}

#[test]
fn scraps_of_text_never_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..20_000 {
        let text: String = (0..rng.random_range(0..40)).map(|_| *SCRAPS.choose(&mut rng).unwrap()).collect();
        check(text.as_bytes(), true);
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let json = b"{\"a\":{\"b\":NaN},\"c\":\"x\\\"y\"}\n{\"a\":{\"b\":2.5},\"c\":[1]}\n";
    for original in [json, VECTOR, FORTRAN, RECORDS, PARQUET, &gzip(b"a,b\n1,2\n")] {
        for _ in 0..300 {
            let mut bytes = original.to_vec();
            bytes[rng.random_range(0..original.len())] = rng.random();
            check(&bytes, original == json);
        }
    }
}

#[test]
fn quoted_fields_survive_a_round_trip() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..500 {
        let mut label = || format!("<{}>", (0..4).map(|_| *SCRAPS.choose(&mut rng).unwrap()).collect::<String>());
        let labels: Vec<String> = (0..6).map(|_| label()).collect();
        let separator = [",", ";", "\t"].choose(&mut rng).unwrap();
        let row = |label: &String| format!("7{separator}\"{}\"\n", label.replace('"', "\"\""));
        let text = format!("n{separator}label\n{}", labels.iter().map(row).collect::<String>());
        let sequence = input(&text).sequence(&query("label")).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert!(sequence.codes.iter().map(|&code| &sequence.symbols[code as usize]).eq(&labels), "{text:?}");
    }
}

#[test]
fn numbers_are_read_as_the_standard_library_reads_them() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut scrap = || -> String {
        (0..rng.random_range(1..12))
            .map(|_| char::from(*b"00123456789912345..-e/:".choose(&mut rng).unwrap()))
            .collect()
    };
    let is_number = |text: &String| text.parse().is_ok_and(f64::is_finite);
    let (numbers, others): (Vec<_>, Vec<_>) = (0..20_000).map(|_| scrap()).partition(is_number);
    let expected = Column::from_numbers("x", numbers.iter().map(|text| text.parse().unwrap()).collect());
    let text = format!("x;y\n{};a\n", numbers.join(";a\n"));
    for text in [text.replace('.', ","), text] {
        assert!(input(text).column(&query("x")).unwrap().values == expected.values);
    }
    for other in others.iter().filter(|other| other.contains(char::is_numeric)).take(2000) {
        assert_mentions(&read(format!("x,y\n0.5,a\n0.5,a\n0.5,a\n{other},a\n0.5,a\n"), "x"), &["line 5"]);
    }
}

#[test]
fn fields_are_split_alike_on_lines_of_any_length() {
    let padded = |length: usize| format!("{},{length},{}\r\n", "a".repeat(length % 70 + 1), "b".repeat(length / 2));
    let column = input(format!("a,n,b\n{}", (0..300).map(padded).collect::<String>())).column(&query("n")).unwrap();
    assert_eq!(column.values, Values::Numbers { values: (0..300).map(f64::from).collect(), counts: vec![1.0; 300] });
}

/// Lines that end in a bare carriage return never take the quick way.
#[test]
fn the_quick_way_through_plain_rows_reads_what_the_slow_way_does() {
    const FIELDS: [&str; 12] =
        ["", " a ", "é", "\"q\"", "\"a,b\"", "\"a\"\"b\"", "5\"", " \"c\" ", "#", "--", "NA", "\"\""];
    const LINES: [&str; 8] = ["", ",,", "# note", "# a,b,c", "---,---,---", "a,b,c", "x,y", "x,y,z,"];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for round in 0..300 {
        let rarity = [0.0005, 0.01, 0.3][round % 3];
        let line = |row: usize| {
            let mut field = || match row > 20 && rng.random_bool(rarity) {
                true => FIELDS.choose(&mut rng).unwrap().to_string(),
                false => "w".repeat(rng.random_range(1..2 + round % 40)),
            };
            let plain = [field(), field(), field()].join(",");
            if row > 20 && rng.random_bool(rarity / 3.0) { LINES.choose(&mut rng).unwrap().to_string() } else { plain }
        };
        let lines: Vec<String> = ["a,b,c".into()].into_iter().chain((0..2500).map(line)).collect();
        let [slow, plain, windows] = ["\r", "\n", "\r\n"].map(|end| {
            let table = input(lines.join(end)).table(&Default::default()).unwrap();
            format!("{table:?}")
        });
        assert!(slow == plain && slow == windows, "round {round}");
    }
}

#[test]
fn long_decimals_are_rounded_as_the_standard_library_rounds_them() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let number = |index: usize| {
        let x = (rng.random::<f64>() - 0.5) * 10f64.powi(rng.random_range(-6..9));
        // Every third one is halfway between two doubles, as nearly as so few digits can say.
        let (whole, half) = (rng.random_range(1..9_999_999_u128), rng.random_range(0..1_u128 << 40) * 2 + 1);
        let places = 19 - whole.ilog10() - 1;
        match index % 3 {
            0 => x.to_string(),
            1 => format!("{x:.*}", rng.random_range(0..24)),
            _ => format!(
                "{whole}.{:01$}",
                (half % (1 << (53 - whole.ilog2())) * 10u128.pow(places)) >> (53 - whole.ilog2()),
                places as usize
            ),
        }
    };
    let numbers: Vec<String> = (0..300_000).map(number).collect();
    let expected = Column::from_numbers("x", numbers.iter().map(|text| text.parse().unwrap()).collect());
    assert!(input(format!("x\n{}\n", numbers.join("\n"))).column(&query("x")).unwrap().values == expected.values);
}
