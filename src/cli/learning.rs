//! The commands on what one thing says about another: `rank`, `model`, `near` and `loss`.

use std::fs::File;
use std::io::{BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::arguments::{Output, condition};
use super::{Context, Failure};
use crate::analysis::Slice;
use crate::analysis::linked::loss::Scoring;
use crate::analysis::linked::model::Modelled;
use crate::analysis::linked::near::{Nearness, words_of};
use crate::analysis::linked::rank;
use crate::data::{Sources, printable};
use crate::export::write_predictions;
use crate::infer::{Layout, ModelSettings};
use crate::lang;

/// How many features are listed as text, unless they were selected.
const LISTED_FEATURES: usize = 20;

#[derive(Subcommand)]
pub enum Learning {
    /// Every column of a table, ranked by its information about a target
    Rank(Rank),
    /// A maximum-entropy model of one column given the others: p(y|x)
    Model(Model),
    /// The words near a word in a text, by pointwise mutual information
    Near(Near),
    /// The cross-entropy, accuracy and calibration of a classifier's predictions
    Loss(Loss),
}

impl Learning {
    pub(super) fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Rank(command) => command.run(context),
            Self::Model(command) => command.run(context),
            Self::Near(command) => command.run(context),
            Self::Loss(command) => command.run(context),
        }
    }
}

#[derive(Args)]
struct Targeted {
    /// The table
    file: String,
    /// The column to be predicted
    #[arg(long, value_name = "COL")]
    target: String,
    /// Only the rows that pass this, such as 'outlook == "sunny"'
    #[arg(long = "where", value_name = "CONDITION")]
    filter: Option<String>,
}

#[derive(Args)]
pub struct Rank {
    #[command(flatten)]
    rows: Targeted,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct Model {
    #[command(flatten)]
    rows: Targeted,
    /// Use only K features, added one at a time by their gain in log-likelihood
    #[arg(long, value_name = "K")]
    select: Option<usize>,
    /// Add L/2·‖weights‖² to the summed negative log-likelihood in nats
    #[arg(long, value_name = "L", default_value_t = ModelSettings::default().l2, allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| lang::number(text).map_err(|fault| fault.to_string()))]
    l2: f64,
    /// Cut number columns into so many bins [default: the cube root of the rows, at most 10]
    #[arg(long, value_name = "N")]
    bins: Option<usize>,
    /// Leave these columns out
    #[arg(long, value_name = "COL,COL", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Add p(y|x) in this context, such as outlook=sunny,wind=weak
    #[arg(long, value_name = "COL=VALUE")]
    given: Vec<String>,
    /// Write each row's probabilities to this new CSV file, which `loss` reads
    #[arg(short = 'o', long, visible_alias = "output", value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "predictions")]
    force: bool,
    /// List so many features [default: 20 as text; all as JSON or with --select]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct Near {
    /// The text
    file: String,
    /// The word, in any case
    word: String,
    /// How many words on either side are near
    #[arg(long, value_name = "N", default_value_t = Nearness::USUAL_WINDOW as u32, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    /// Leave out words that are near it fewer times than this
    #[arg(long, value_name = "N", default_value_t = Nearness::USUAL_LEAST)]
    min_count: usize,
    /// List so many words
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct Loss {
    /// The predictions: a column for each class, named after it, or a bare matrix such as a .npy
    file: String,
    /// The column of true classes, or a file that holds only them
    #[arg(long, value_name = "COL", required_unless_present = "labels")]
    target: Option<String>,
    /// The file that the true classes are in, if it is another
    #[arg(long, value_name = "FILE")]
    labels: Option<String>,
    /// For two classes: the one column with the probability of the positive class
    #[arg(long, value_name = "COL")]
    score: Option<String>,
    /// The positive class [default: the later in order, as 1, yes and true are]
    #[arg(long, value_name = "CLASS", requires = "score")]
    positive: Option<String>,
    /// The columns of the classes [default: those named after one]
    #[arg(long, value_name = "COL,COL", value_delimiter = ',', conflicts_with = "score")]
    classes: Option<Vec<String>>,
    /// The numbers are logits, not probabilities
    #[arg(long)]
    logits: bool,
    /// A second model's predictions for the same rows: adds the mean KL between the two
    #[arg(long, value_name = "FILE")]
    against: Option<String>,
    /// The second model's column of scores, in that file or in the first
    #[arg(long, value_name = "COL", requires = "score")]
    against_score: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Targeted {
    /// The rows, and the condition that they pass.
    fn slice(&self, context: &Context) -> Result<(Slice, Option<String>), Failure> {
        let filter = condition("--where", self.filter.as_deref())?;
        let [slice, _] = Slice::split(&self.file, &context.scope.dialect, filter.as_ref(), context.files.as_ref())?;
        Ok((slice, filter.map(|filter| filter.to_string())))
    }
}

impl Rank {
    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        let (slice, filter) = self.rows.slice(context)?;
        let mut report = rank::report(&slice, &self.rows.target, &context.budget)?;
        report.facts.extend(filter.map(|text| ("where", text)));
        self.output.print_only(report, context)
    }
}

impl Model {
    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        if let Some(path) = self.predictions.as_ref().filter(|path| !self.force && path.exists()) {
            return Err(unwritten(path, ErrorKind::AlreadyExists.into()));
        }
        let ((slice, filter), only) = (self.rows.slice(context)?, self.output.only.as_deref());
        let settings = ModelSettings { l2: self.l2, select: self.select, bins: self.bins, ignore: self.ignore.clone() };
        let modelled = Modelled::new(&slice, &self.rows.target, settings, only, &context.budget)?;
        let lists_all = self.output.json || self.select.is_some();
        let mut report = modelled.report(self.top.unwrap_or(if lists_all { usize::MAX } else { LISTED_FEATURES }));
        let hidden = modelled.model.features.len() - report.rows.len();
        report.facts.extend(filter.map(|text| ("where", text)));
        if !self.given.is_empty() {
            let given = modelled.context(&self.given).and_then(|levels| modelled.given(&levels));
            report.values.push(given.map_err(|fault| Failure::Input(format!("--given: {}", Failure::from(fault))))?);
        }
        let mut report = report.keeping(only)?;
        let is_cut = hidden > 0 && !report.rows.is_empty();
        report.notes.extend(is_cut.then(|| format!("--top lists more features; there are {hidden} others")));
        if let Some(path) = &self.predictions {
            let file = if self.force { File::create(path) } else { File::create_new(path) };
            file.and_then(|file| write_predictions(&modelled.model, &mut BufWriter::new(file)))
                .map_err(|fault| unwritten(path, fault))?;
        }
        self.output.print(&report, context)
    }
}

fn unwritten(path: &Path, fault: std::io::Error) -> Failure {
    let name = printable(&path.to_string_lossy()).into_owned();
    match fault.kind() {
        ErrorKind::AlreadyExists => Failure::Input(format!("{name} exists already; --force replaces it")),
        _ => Failure::Other(format!("cannot write {name}: {fault}")),
    }
}

impl Near {
    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        let text = words_of(&self.file, &context.scope.dialect, context.files.as_ref())?;
        let nearness = Nearness { word: self.word.clone(), window: self.window as usize, least: self.min_count };
        let mut report = nearness.report(&text)?;
        let hidden = report.rows.len().saturating_sub(self.top);
        report.notes.extend((hidden > 0).then(|| format!("--top lists more; there are {hidden} others")));
        report.rows.truncate(self.top);
        self.output.print_only(report, context)
    }
}

impl Loss {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let Self { file, target, labels, score, positive, classes, logits, against, against_score, output } = self;
        // A target that is no column may be the file of labels.
        let is_file = |name: &String| {
            let is_column = context.files.table(&file, &context.scope.dialect).is_ok_and(|own| own.find(name).is_ok());
            labels.is_none() && !is_column && Path::new(name).is_file()
        };
        let (target, labels) = if target.as_ref().is_some_and(is_file) { (None, target) } else { (target, labels) };
        let (layout, dialect) = (Layout { score, positive, classes, logits }, context.scope.dialect.clone());
        let scoring = Scoring { path: file, target, labels, layout, against, against_score, dialect };
        output.print_only(scoring.report(context.files.as_ref())?.0, context)
    }
}
