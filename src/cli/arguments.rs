//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::Failure;
use super::explore::{Lesson, ScreenFlags};
use super::learning::Learning;
use crate::data::{Dialect, Filter};
use crate::dist::family::Domain;
use crate::info::Unit;
use crate::lang;

const EXAMPLES: &str = "Examples:
  entroscope                                     explore a worked example
  entroscope 'normal(0, 1)' 'cauchy(0, 1)'       explore two distributions
  entroscope visits.csv                          explore a file's columns
  entroscope lesson entropy                      teach or learn from a lesson
  entroscope measure '{sun: 2, rain: 1}'
  entroscope compare visits.csv:count 'poisson(3)'
  entroscope sample 'gamma(2, 1)' -n 1000 --seed 7";

/// A terminal explorer of probability distributions and information.
#[derive(Parser)]
#[command(name = "entroscope", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Distributions to explore as P and Q, or files or a workspace to open
    #[arg(value_name = "P Q | FILE", num_args = 0..=2)]
    pub inputs: Vec<String>,
    #[command(flatten)]
    pub screen: ScreenFlags,
    #[command(flatten)]
    pub files: FileFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// The entropy, moments and other measures of one distribution
    Measure(Measure),
    /// The divergences of P from Q
    Compare(Compare),
    /// Draws from a distribution
    Sample(Sample),
    /// Every family that suits some data, ranked by AIC
    Fit(Fit),
    /// Every shared column of two files, ranked by how far it moved
    Drift(Drift),
    #[command(flatten)]
    Learning(Learning),
    /// A measure across the values of one parameter
    Sweep(Sweep),
    /// List the lessons, play one, or print it as a handout
    Lesson(Lesson),
    /// The named families and their parameters
    Families,
    /// Print the script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write one for each command into a folder
    Man {
        /// The folder, such as ~/.local/share/man/man1
        folder: Option<PathBuf>,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct FileFlags {
    /// The character between fields, or `tab` or `space`
    #[arg(long, global = true, value_parser = Dialect::separator_named)]
    sep: Option<char>,
    /// The decimal mark
    #[arg(long, global = true, value_name = ".|,", value_parser = [".", ","], hide_possible_values = true)]
    decimal: Option<String>,
    /// Whether the first row names the columns
    #[arg(long, global = true, value_name = "true|false", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// The encoding of text that is not UTF-8, such as windows-1252
    #[arg(long, global = true)]
    encoding: Option<String>,
}

impl FileFlags {
    pub fn dialect(&self) -> Dialect {
        let decimal = self.decimal.as_ref().and_then(|mark| mark.chars().next());
        Dialect { separator: self.sep, decimal, header: self.header, encoding: self.encoding.clone() }
    }
}

#[derive(Args)]
pub struct Output {
    /// The unit of information: bits, nats or hartleys
    #[arg(long, default_value = "bits", value_parser = |name: &str| Unit::named(name).ok_or("choose bits, nats or hartleys"))]
    pub unit: Unit,
    /// Compute only these keys
    #[arg(long, value_name = "KEY,KEY", value_delimiter = ',')]
    pub only: Option<Vec<String>>,
    /// Write JSON, at full precision
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct OneFlags {
    /// Add the density, surprisal, cdf and sf at this value or label
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    pub at: Option<String>,
    /// Add the least x whose cdf is at least this
    #[arg(long, value_name = "U", allow_hyphen_values = true, value_parser = within(Domain::Probability))]
    pub quantile: Option<f64>,
    /// The order of Rényi's entropy, from 0 to inf
    #[arg(long, value_name = "R", default_value = "2", allow_hyphen_values = true, value_parser = order)]
    pub order: f64,
}

#[derive(Args)]
pub struct PairFlags {
    /// The α of the α-divergence (Minka's form) and of Rényi's
    #[arg(long, value_name = "A", default_value = "0.5", allow_hyphen_values = true, value_parser = within(Domain::Real))]
    pub alpha: f64,
    /// The width of MMD's kernel [default: the median distance]
    #[arg(long, value_name = "H", allow_hyphen_values = true, value_parser = within(Domain::POSITIVE))]
    pub bandwidth: Option<f64>,
    /// Add the f-divergence of a convex formula in r with f(1) = 0, such as 'r*log(r)'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub f: Option<String>,
}

#[derive(Args)]
pub struct Measure {
    /// A distribution, such as 'normal(0, 1)', '[0.2, 0.8]' or f.csv:column
    #[arg(allow_hyphen_values = true)]
    pub distribution: String,
    #[command(flatten)]
    pub flags: OneFlags,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(after_help = "chi_squared is ∫(p − q)²/q; some books halve it. js is the divergence, not its root.")]
pub struct Compare {
    /// The first distribution
    #[arg(allow_hyphen_values = true)]
    pub p: String,
    /// The second distribution
    #[arg(allow_hyphen_values = true)]
    pub q: String,
    #[command(flatten)]
    pub flags: PairFlags,
    /// Add this to the count of every outcome that either discrete data set has
    #[arg(long, value_name = "C", allow_hyphen_values = true, value_parser = within(Domain::NonNegative))]
    pub smooth: Option<f64>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// One draw a line, with no header
    Csv,
    /// NumPy's format: float64, or int64 for whole numbers
    Npy,
    /// Running text, for a chain
    Text,
}

#[derive(Args)]
pub struct Sample {
    /// The distribution to draw from
    #[arg(allow_hyphen_values = true)]
    pub distribution: String,
    /// How many draws
    #[arg(short, allow_hyphen_values = true, value_parser = within(Domain::Whole(0.0)))]
    pub n: f64,
    /// The same seed gives the same draws [default: a new one, shown on standard error]
    #[arg(long)]
    pub seed: Option<u64>,
    /// [default: npy for a file that ends in .npy, else csv]
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pub format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Give the measures of the draws, not the draws
    #[arg(long)]
    pub summary: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Fit {
    /// The data, such as f.csv:column or '[1.2, 0.7, 2.9]'
    #[arg(allow_hyphen_values = true)]
    pub data: String,
    /// Fit only these
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub families: Option<Vec<String>>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Drift {
    /// The first file
    pub first: String,
    /// The second file
    #[arg(required_unless_present = "split", conflicts_with = "split")]
    pub second: Option<String>,
    /// Compare the rows of one file that pass this with the rest, such as 'day < "2026-03-01"'
    #[arg(long, value_name = "CONDITION")]
    pub split: Option<String>,
    /// Leave these columns out
    #[arg(long, value_name = "COL,COL", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// End with status 3 if a column has an adjusted p-value under 0.01 and moved by at least 0.003 nats
    #[arg(long)]
    pub check: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Sweep {
    /// The first distribution
    pub p: String,
    /// The second, for a measure of a pair
    pub q: Option<String>,
    /// The key to compute; q.KEY measures Q [default: kl, or entropy of one distribution]
    #[arg(long, value_name = "KEY")]
    pub measure: Option<String>,
    /// The number to vary: p.mean, q.sd, q.2.weight, alpha, order or bandwidth
    #[arg(long, value_name = "PARAMETER")]
    pub vary: String,
    /// Where to start [default: the start of its slider]
    #[arg(long, requires = "to", allow_hyphen_values = true, value_parser = within(Domain::Real))]
    pub from: Option<f64>,
    /// Where to end
    #[arg(long, requires = "from", allow_hyphen_values = true, value_parser = within(Domain::Real))]
    pub to: Option<f64>,
    /// How many values
    #[arg(long, default_value = "21", value_parser = clap::value_parser!(u16).range(2..=10_000))]
    pub steps: u16,
    #[command(flatten)]
    pub one: OneFlags,
    #[command(flatten)]
    pub pair: PairFlags,
    #[command(flatten)]
    pub output: Output,
}

/// Reads a number, which may be arithmetic, from a domain.
pub fn within(domain: Domain) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| lang::number_within(text, domain).map_err(|fault| fault.to_string())
}

/// Reads the condition on rows that a flag gives, if it is given.
pub fn condition(flag: &str, text: Option<&str>) -> Result<Option<Filter>, Failure> {
    text.map(|text| lang::filter(text).map_err(|fault| Failure::in_flag(flag, &fault, text))).transpose()
}

fn order(text: &str) -> Result<f64, String> {
    if lang::number(text) == Ok(f64::INFINITY) { Ok(f64::INFINITY) } else { within(Domain::NonNegative)(text) }
}
