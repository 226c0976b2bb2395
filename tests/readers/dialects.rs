//! Delimited text as people save it.

use super::*;

const CLEAN: &str = "pet,kg,legs\ncat,4.5,4\nhen,NA,2\ndog,11,4\ncat,4.5,3\n";
const PROSE: &str = "Pets of the street, as weighed in March\n\"All of them were weighed, fed, and sent home\n\
    by the vet; none of them was harmed.\nSee the notes, which are below the table.\n\n";

fn forms() -> Vec<String> {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let mut forms: Vec<String> = [";", "\t", "|", "   ", ", "].iter().map(|mark| CLEAN.replace(',', mark)).collect();
    forms.extend(["\r\n", "\r", ",\n", "\n\n"].map(|end| CLEAN.replace('\n', end)));
    forms.extend([";", "\t", " "].map(|mark| CLEAN.replace(',', mark).replace('.', ",")));
    forms.extend(["", "n/a", "NULL", "..", "#N/A"].map(|missing| CLEAN.replace("NA", missing)));
    forms.extend(
        ["\u{feff}", "sep=,\n", "Pets,,\n,,\n", "# a, b, c\n", "Who,Size,\n", PROSE].map(|top| format!("{top}{CLEAN}")),
    );
    forms.extend(["---,--,---", ",kg,-", "# weighed dry"].map(|second| format!("{header}\n{second}\n{rows}")));
    let footers = [
        ",,\n,,\n",
        "Total,20,13\n",
        "Source: the vet,,\n",
        "(4 rows)\n",
        "\nNotes\n1,Weighed on a wet day in March,\n",
    ];
    forms.extend(footers.map(|footer| format!("{CLEAN}{footer}")));
    forms.push(format!("{}{}", PROSE.repeat(10), CLEAN.replace(',', " ")));
    forms.push(format!("# {}", CLEAN.replace(',', " ")));
    forms.push(CLEAN.replace("dog", &format!("{header}\ndog")));
    forms.push(
        "\"pet\" \"kg\" \"legs\"\n\"1\" \"cat\" 4.5 4\n\"2\" \"hen\" NA 2\n\"3\" \"dog\" 11 4\n\"4\" \"cat\" 4.5 3\n"
            .into(),
    );
    forms
}

#[test]
fn every_form_gives_the_clean_result() {
    let outcome = |form: &String| [read(form, "KG"), read(form, "pet")];
    let expected = ["4.5×2 11×1 ?1", "'cat'×2 'hen'×1 'dog'×1 ?0"];
    let wrong: Vec<_> =
        forms().into_iter().map(|form| (outcome(&form), form)).filter(|(got, _)| *got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn awkward_shapes_are_read() {
    let cases = [
        ("3\n1\n3\n", "1", "1×1 3×2 ?0"),
        ("3, 1, 3", "1", "1×1 3×2 ?0"),
        ("x\n1,5\n2,25\n", "x", "1.5×1 2.25×1 ?0"),
        ("Title\na,b\n1,5\n2,25\n", "b", "5×1 25×1 ?0"),
        ("1,5;2,5\n3,5;4,5\n", "2", "2.5×1 4.5×1 ?0"),
        ("10 200\n11 300\n", "2", "200×1 300×1 ?0"),
        ("cat,4\nhen,2\n", "2", "2×1 4×1 ?0"),
        ("x\n1\n\"\"\n2\n", "x", "1×1 2×1 ?1"),
        ("a\nb\na\n", "1", "'a'×2 'b'×1 ?0"),
        ("room\nRoom 1\nRoom 2\nRoom 1\n", "room", "'Room 1'×2 'Room 2'×1 ?0"),
        ("city\nNew York\nSan Juan\nRome\n", "city", "'New York'×1 'San Juan'×1 'Rome'×1 ?0"),
        ("Source,Census\n\nland,2019,2020\nA,1,2\nB,3,4\n", "2020", "2×1 4×1 ?0"),
        ("Year,2019\nBy,me\n\nname,value\na,1\nb,2\n", "value", "1×1 2×1 ?0"),
        ("By,me,\n\nland,1960,1961,\nA,,,\nB,1,2,\nC,3,4,\nD,3,5,\n", "1960", "1×1 3×2 ?1"),
        ("Title,CPI\nCDID,D7BT\nUnit,Index\nRelease,14-02-2024\nNotes,\n1988,49\n1989,52\n", "CPI", "49×1 52×1 ?0"),
        ("x,NA\ny,1\nz,3\n", "2", "1×1 3×1 ?1"),
        ("Pets, by weight\nname,kg\nrex,1\ntom,3\n", "kg", "1×1 3×1 ?0"),
        ("a;b\n1.234;0,5\n2.000;1,5\n", "a", "1234×1 2000×1 ?0"),
        ("a,b\n\"1,234.5\",x\n−2,y\n", "a", "-2×1 1234.5×1 ?0"),
        ("a,b\n1,5\" pipe\n2, \"x,\n\"\"y\"\"\"\n", "b", "'5\" pipe'×1 'x,\n\"y\"'×1 ?0"),
        ("hue,n\n#fff,1\n#000,2\n", "hue", "'#fff'×1 '#000'×1 ?0"),
        ("sex,n\nTotal,3\nM,1\nTotal,5\n", "n", "1×1 3×1 5×1 ?0"),
        ("id,veneer\n1,None\n2,e\u{301}\n3, é\n4,?\n", "veneer", "'None'×1 'é'×2 ?1"),
    ];
    let wrong: Vec<_> =
        cases.iter().map(|case| (read(case.0, case.1), case)).filter(|(got, case)| got != case.2).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_is_left_out_is_noted() {
    let column = input("Pets\npet,kg,legs\ncat,4,4\n\nhen,2\ndog,9,4\nTotal,15,8\n").column(&query("legs")).unwrap();
    let parts = ["1 line above", "1 empty row, from line 4", "1 short row, from line 5", "from line 7: \"Total"];
    assert_mentions(&column.notes.join("; "), &parts);
}

#[test]
fn refusals_name_the_line_and_the_fix() {
    assert_mentions(&read("x\n1\nabc\n2\n3\n4\n", "x"), &["f.csv, line 3", "\"abc\"", "as: discrete"]);
    assert_mentions(&read("a,b\n1,2\n3,\u{1b}[2J\n5,6\n", "b"), &["line 3", "\\u{1b}[2J"]);
    assert_mentions(&read("a,b\n1,2\n3,4,5\n6,7\n", "a"), &["line 3", "3 fields"]);
    assert_mentions(&read("a,b\n1,x\n2,\"y\n3,z\n", "a"), &["line 3", "quote"]);
    assert_mentions(&read("1,5\n2,25\n", "1"), &["sep:", "decimal:"]);
    assert_mentions(&read("a\tb\n1,234\tx\n5,678\ty\n", "a"), &["line 2", "decimal:"]);
    assert_mentions(&read(b"a,b\n1,caf\xe9\n", "a"), &["line 2", "encoding:"]);
    assert_mentions(&read("name,kg\nrex,heavy\ntom,1\nann,3\n", "kg"), &["line 2", "\"heavy\""]);
    assert_mentions(&read(CLEAN, "lgs"), &["did you mean \"legs\""]);
    assert_mentions(&read("a,a\n1,2\n", "a"), &["columns 1 and 2"]);
}

#[test]
fn options_and_byte_order_marks_settle_a_file() {
    let with = |bytes: &[u8], change: fn(&mut entroscope::data::Dialect)| {
        let mut query = query("1");
        change(&mut query.dialect);
        shown(input(bytes).column(&query))
    };
    assert_eq!(with(b"1,5\n2,25\n", |dialect| dialect.decimal = Some(',')), "1.5×1 2.25×1 ?0");
    assert_eq!(with(b"1,5\n2,25\n", |dialect| dialect.separator = Some(',')), "1×1 2×1 ?0");
    assert_eq!(with(b"a\nb\n", |dialect| dialect.header = Some(false)), "'a'×1 'b'×1 ?0");
    assert_eq!(with(b"0\n7\n", |dialect| dialect.header = Some(true)), "7×1 ?0");
    assert_eq!(with(b"a\ncaf\xe9\n", |dialect| dialect.encoding = Some("latin-1".into())), "'café'×1 ?0");
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16, "kg"), read(CLEAN, "kg"));
}

#[test]
fn long_files_keep_their_rows_and_line_numbers() {
    let rows = "7,\"a\r\nb,\r\nc\"\r\n".repeat(300_000);
    assert_eq!(read(format!("n,t\r\n{rows}Source: me\r\n"), "t"), "'a\r\nb,\r\nc'×300000 ?0");
    assert_mentions(&read(format!("n,t\r\n{rows}x,y\r\n8,z\r\n"), "n"), &["line 900002"]);
    // The decimal mark shows only after the rows that are sampled.
    assert_eq!(read(format!("n;t\n{}0,5;b\n", "7;a\n".repeat(100_000)), "n"), "0.5×1 7×100000 ?0");
}
