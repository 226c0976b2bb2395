//! Files and expressions whose size is set by one factor.

use std::fs::File;
use std::io::{BufWriter, Write};

use entroscope::dist::Rng;
use entroscope::export::npy_header;
use rand::{RngExt, SeedableRng};
use rand_distr::{Gamma, StandardNormal, Zipf};
use tempfile::TempDir;

/// The rows of a table, the words of a text and the draws of a sample, at the smaller size.
const ROWS: usize = 100_000;

pub struct Inputs {
    pub folder: TempDir,
    pub rows: usize,
    /// What each `{NAME}` in a case stands for.
    words: Vec<(&'static str, String)>,
}

/// Gives one line of a file from its number.
type Line = fn(usize, &mut Rng) -> String;

const FILES: [(&str, &str, Line); 6] = [
    ("a.csv", HEADER, row),
    ("b.csv", HEADER, row),
    ("quoted.csv", "\"name\",\"note\",\"ms\"\n", |_, rng| format!("\"{}\",\"one, two\",{}\n", word(rng), wait(rng))),
    ("rows.jsonl", "", |id, rng| format!("{{\"id\":{id},\"city\":\"{}\",\"ms\":{}}}\n", word(rng), wait(rng))),
    ("book.txt", "", |index, rng| word(rng) + if index % 12 == 11 { ".\n" } else { " " }),
    ("scores.csv", "y,p_a,p_b,p_c\n", |_, rng| {
        let [a, b] = [0; 2].map(|_| rng.random_range(0.01..0.49));
        format!("{},{a},{b},{}\n", ["a", "b", "c"][rng.random_range(0..3)], 1.0 - a - b)
    }),
];
const HEADER: &str = "user,day,city,plan,visits,ms,score,y\n";

fn word(rng: &mut Rng) -> String {
    let rank = rng.sample(Zipf::new(20_000.0, 1.1).unwrap()) as usize * 7919;
    (0..rank.ilog(26)).map(|place| char::from(b'a' + (rank / 26_usize.pow(place) % 26) as u8)).collect()
}

fn wait(rng: &mut Rng) -> f64 {
    rng.sample(Gamma::new(1.7, 40.0).unwrap())
}

fn row(id: usize, rng: &mut Rng) -> String {
    let (plan, score): (u8, f64) = (rng.random_range(0..5), rng.sample(StandardNormal));
    let (day, city, ms) = (rng.random_range(1..29), rng.sample(Zipf::new(300.0, 1.0).unwrap()), wait(rng));
    let y = (score + f64::from(plan) / 2.0 + rng.sample::<f64, _>(StandardNormal)).clamp(0.0, 2.0) as u8;
    format!("u{id},2026-02-{day:02},c{city},p{plan},{},{ms},{score:.3},k{y}\n", (wait(rng) / 20.0).floor())
}

impl Inputs {
    pub fn write(scale: usize, seed: u64) -> Self {
        let (folder, rows, rng) = (tempfile::tempdir().unwrap(), ROWS * scale, &mut Rng::seed_from_u64(seed));
        let create = |name: &str| BufWriter::new(File::create(folder.path().join(name)).unwrap());
        for (name, header, line) in FILES {
            let mut file = create(name);
            file.write_all(header.as_bytes()).unwrap();
            (0..rows).for_each(|index| file.write_all(line(index, rng).as_bytes()).unwrap());
        }
        for name in ["a.npy", "b.npy"] {
            let values: Vec<u8> = (0..rows).flat_map(|_| wait(rng).to_le_bytes()).collect();
            create(name).write_all(&[npy_header(false, &format!("{rows},")), values].concat()).unwrap();
        }
        let mut weights = |count: usize| Vec::from_iter((0..count).map(|_| rng.random_range(1..10_u8)));
        // A square grows by the root, so that its cells grow as everything else does.
        let side = (30.0 * (scale as f64).sqrt()) as usize;
        let parts = weights(3 * scale).into_iter().zip(0..).map(|(own, at)| format!("{own}: normal({at}, 0.{own})"));
        let words = vec![
            ("{ROWS}", rows.to_string()),
            ("{HUNDRED}", (100 * scale).to_string()),
            ("{SIDE}", side.to_string()),
            ("{MIXTURE}", format!("mix({})", parts.collect::<Vec<_>>().join(", "))),
            ("{TABLE}", format!("{:?}", weights(2000 * scale))),
            ("{OTHER}", format!("{:?}", weights(2000 * scale))),
            ("{SQUARE}", format!("{:?}", Vec::from_iter((0..side).map(|_| weights(side))))),
        ];
        Self { folder, rows, words }
    }

    /// A case's text at this size.
    pub fn fill(&self, text: &str) -> String {
        self.words.iter().fold(text.into(), |text, (name, word)| text.replace(name, word))
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_string_lossy().into()
    }
}
