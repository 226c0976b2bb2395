//! Small made-up tables, for trying the data commands without a file. They are drawn from known distributions.

mod linked;

use crate::lang::{self, NoFiles, Scope};
use crate::numeric::{Budget, decimal};

/// A column: its name, what it is drawn from, and every how many rows a value is missing (0 for never).
type Recipe = (&'static str, &'static str, usize);

/// One built-in table.
pub struct Example {
    /// The path that opens it.
    pub path: &'static str,
    /// What it holds.
    pub summary: &'static str,
    rows: usize,
    columns: &'static [Recipe],
}

/// The table whose columns depend on each other, and so have no recipes of their own.
const MAIL: &str = "@mail.csv";
/// The built-in texts: one that repeats itself, and one of plain prose.
const RHYME: &str = "@jack.txt";
const PROSE: &str = "@lessons.txt";

/// Every built-in table.
pub static EXAMPLES: [Example; 4] = [
    Example {
        path: "@cafe.csv",
        summary: "made-up orders at a café: waits, drinks, cups and tips",
        rows: 600,
        columns: &[
            ("wait_s", "gamma(3, scale=25)", 0),
            ("drink", "{coffee: 9, tea: 5, cocoa: 2, juice: 1}", 0),
            ("cups", "poisson(1.2) + 1", 0),
            ("hour", "mix(3: normal(8.5, 0.8), 2: normal(13, 1))", 0),
            ("tip", "lognormal(0, 0.6)", 9),
        ],
    },
    Example {
        path: "@cafe-later.csv",
        summary: "the same café later, with slower service and a new drink",
        rows: 400,
        columns: &[
            ("wait_s", "gamma(3, scale=34)", 0),
            ("drink", "{coffee: 9, tea: 4, cocoa: 2, juice: 1, matcha: 1}", 0),
            ("cups", "poisson(1.2) + 1", 0),
            ("hour", "mix(3: normal(8.5, 0.8), 2: normal(13, 1))", 0),
            ("tip", "lognormal(0, 0.6)", 9),
        ],
    },
    Example {
        path: "@server.csv",
        summary: "a made-up request log, with heavy tails",
        rows: 2000,
        columns: &[
            ("latency_ms", "lognormal(3.5, 0.9)", 0),
            ("bytes", "round(pareto(1.3, 200))", 0),
            ("status", "{200: 90, 304: 5, 404: 4, 500: 1}", 0),
            ("retries", "geometric(0.8)", 0),
        ],
    },
    Example { path: MAIL, summary: "made-up mail and a spam filter's scores, for T and C", rows: 2000, columns: &[] },
];

/// The text of the built-in file with this path, if there is one.
pub fn table(path: &str) -> Option<Vec<u8>> {
    if path == RHYME {
        return Some(linked::rhyme().into_bytes());
    }
    if path == PROSE {
        return Some(linked::prose().into_bytes());
    }
    let (example, base) = EXAMPLES.iter().zip(1u64..).find(|(example, _)| example.path == path)?;
    if path == MAIL {
        return Some(linked::mail(example.rows).into_bytes());
    }
    let column = |((name, source, gap), seed): (&Recipe, u64)| {
        let (_, subject) = lang::evaluate(source, &Scope::default(), &NoFiles, &Budget::default()).ok()?;
        let cell = |(x, row): (crate::numeric::Point, usize)| match subject.dist().curve() {
            _ if row.is_multiple_of(*gap) => "NA".into(),
            Some(_) => decimal::brief(x.get(), 4),
            None => subject.dist().name_of(x.get()),
        };
        Some(
            [name.to_string()]
                .into_iter()
                .chain(subject.dist().draws(seed).zip(1..=example.rows).map(cell))
                .collect::<Vec<String>>(),
        )
    };
    let columns: Vec<Vec<String>> = example.columns.iter().zip(100 * base..).map(column).collect::<Option<_>>()?;
    let line = |row: usize| columns.iter().map(|cells| cells[row].as_str()).collect::<Vec<_>>().join(",") + "\n";
    Some((0..=example.rows).map(line).collect::<String>().into_bytes())
}
