//! The commands on what one thing says about another: `rank`, `near` and `loss`.

use std::path::Path;

use clap::{Args, Subcommand};

use super::arguments::Output;
use super::{Context, Failure};
use crate::analysis::drift::Slice;
use crate::analysis::linked::loss::Scoring;
use crate::analysis::linked::near::Nearness;
use crate::analysis::linked::rank;
use crate::data::{Dialect, Part, Query, Sources};
use crate::infer::Layout;
use crate::lang;

#[derive(Subcommand)]
pub enum Learning {
    /// Every column of a table, ranked by its information about a target
    Rank(Rank),
    /// The words near a word in a text, by pointwise mutual information
    Near(Near),
    /// The cross-entropy, accuracy and calibration of a classifier's predictions
    Loss(Loss),
}

impl Learning {
    pub(super) fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Rank(command) => command.run(context),
            Self::Near(command) => command.run(context),
            Self::Loss(command) => command.run(context),
        }
    }
}

#[derive(Args)]
pub struct Rank {
    /// The table
    file: String,
    /// The column to be predicted
    #[arg(long, value_name = "COL")]
    target: String,
    /// Rank within a split: only the rows that pass this, such as 'outlook == "sunny"'
    #[arg(long = "where", value_name = "CONDITION")]
    filter: Option<String>,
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
    #[arg(long, value_name = "N", default_value_t = Nearness::USUAL.0 as u32, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    /// Leave out words that are near it fewer times than this
    #[arg(long, value_name = "N", default_value_t = Nearness::USUAL.1)]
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

impl Rank {
    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        let condition = |text: &String| {
            lang::filter(text).map_err(|fault| Failure::Input(format!("--where: {}", fault.render(text))))
        };
        let filter = self.filter.as_ref().map(condition).transpose()?;
        let [slice, _] = Slice::split(&self.file, &context.scope.dialect, filter.as_ref(), context.files.as_ref())?;
        let mut report = rank::report(&slice, &self.target, &context.budget)?;
        report.facts.extend(filter.map(|filter| ("where", filter.to_string())));
        self.output.print(&report.keeping(self.output.only.as_deref())?, context)
    }
}

impl Near {
    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        let dialect = Dialect { encoding: context.scope.dialect.encoding.clone(), ..Dialect::default() };
        let text = context.files.sequence(&Query { dialect, ..Query::new(&self.file, Part::Words) })?;
        let nearness = Nearness { word: self.word.clone(), window: self.window as usize, least: self.min_count };
        let mut report = nearness.report(&text)?;
        let hidden = report.rows.len().saturating_sub(self.top);
        report.notes.extend((hidden > 0).then(|| format!("--top lists more; there are {hidden} others")));
        report.rows.truncate(self.top);
        self.output.print(&report.keeping(self.output.only.as_deref())?, context)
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
        output.print(&scoring.report(context.files.as_ref())?.0.keeping(output.only.as_deref())?, context)
    }
}
