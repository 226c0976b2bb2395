//! The questions that start from a column of the Data screen.

use super::Study;
use crate::analysis::browse::Source;
use crate::analysis::linked::loss::Scoring;
use crate::analysis::linked::near::Nearness;
use crate::analysis::study::{Modelling, Topic};
use crate::data::{Filter, Part, Query};
use crate::dist::family::Domain;
use crate::infer::Layout;
use crate::lang::{self, ChainSpec, Diagnostic, JointSpec, Linked};
use crate::tui::action::Action;
use crate::tui::argument;
use crate::tui::board::Step;
use crate::tui::model::{Effect, Shell};
use crate::tui::overlay::{Choice, Overlay};

/// A question about the open file.
#[derive(Clone, Debug, PartialEq)]
pub enum Inquiry {
    /// Ranks the columns against this one, or against the chosen one.
    Rank(Option<String>),
    /// Ranks them within the rows that pass a filter.
    RankWithin(String, Filter),
    /// Models a column, or the chosen one. The file is filled in.
    Model(Option<Box<Modelling>>),
    /// Writes the model's predictions, over a file that exists only if the flag is set.
    Predict(String, bool),
    /// Goes back to the columns.
    Close,
    /// Asks where the predictions of the chosen column are.
    PickLoss,
    /// Scores predictions. The file is filled in.
    Loss(Box<Scoring>),
    AskNear,
    /// The words of a file that are near a word, within a window.
    Near(String, String, usize),
    /// Asks for the column to pair the chosen one with.
    PickJoint,
    /// Learns a chain from the chosen column.
    Chain,
}

impl Inquiry {
    /// Reads what follows `:loss`: the target, and then the options of the command line.
    pub fn loss(text: &str) -> Result<Self, Diagnostic> {
        let (target, mut rest) = argument::before_options(text);
        let mut scoring = Scoring { target: Some(target).filter(|name| !name.is_empty()), ..Scoring::default() };
        while !rest.is_empty() {
            let (part, after) = argument::first(rest);
            let (name, (value, after)) = (part.trim_start_matches('-'), argument::before_options(after));
            let value = Some(value).filter(|value| !value.is_empty());
            rest = after;
            match (name, value) {
                ("logits", None) => scoring.layout.logits = true,
                ("score", value @ Some(_)) => scoring.layout.score = value,
                ("positive", value @ Some(_)) => scoring.layout.positive = value,
                ("classes", Some(value)) => scoring.layout.classes = Some(value.split(',').map(String::from).collect()),
                ("labels", value @ Some(_)) => scoring.labels = value,
                ("against", value @ Some(_)) => scoring.against = value,
                ("against-score", value @ Some(_)) => scoring.against_score = value,
                _ => {
                    return Err(Diagnostic::plain(format!(
                        "{part} is no option of `entroscope loss`, or lacks its value"
                    )));
                }
            }
        }
        Ok(if text.is_empty() { Self::PickLoss } else { Self::Loss(scoring.into()) })
    }

    /// Reads what follows `:model`: the target, and then options of the command line.
    pub fn model(text: &str) -> Result<Self, Diagnostic> {
        let (target, mut rest) = argument::before_options(text);
        let mut own = Modelling { target, ..Modelling::default() };
        while !rest.is_empty() {
            let (part, after) = argument::first(rest);
            let (value, after) = argument::before_options(after);
            let number = |domain| {
                lang::number_within(&value, domain)
                    .map_err(|fault| Diagnostic::plain(format!("{part}: {}", fault.message)))
            };
            match part.as_str() {
                "--select" => own.settings.select = Some(number(Domain::Whole(1.0))? as usize),
                "--bins" => own.settings.bins = Some(number(Domain::Whole(2.0))? as usize),
                "--l2" => own.settings.l2 = number(Domain::NonNegative)?,
                "--ignore" => own.settings.ignore.extend(value.split(',').map(String::from)),
                "--given" => own.given.push(value),
                _ => return Err(Diagnostic::plain(format!("{part} is no option of this command"))),
            }
            rest = after;
        }
        Ok(Self::Model((!own.target.is_empty()).then(|| own.into())))
    }

    /// Reads what follows `:near`.
    pub fn near(text: &str) -> Result<Self, Diagnostic> {
        let (text, window) = text.split_once(" --window ").map_or((text, None), |(text, window)| (text, Some(window)));
        let window =
            window.map_or(Ok(Nearness::USUAL_WINDOW as f64), |own| lang::number_within(own, Domain::Whole(1.0)))?;
        let unquoted = || text.rsplit_once(' ').map(|(path, word)| (path.trim().into(), word));
        let both = argument::string(text).or_else(unquoted).filter(|(_, word)| !word.is_empty());
        let (path, word) = both.ok_or(Diagnostic::plain("give a file, and then a word"))?;
        Ok(Self::Near(path, argument::name(word.trim()), (window as usize).min(super::MOST_WINDOW)))
    }

    /// Reads what follows `:rank`: the target, and perhaps `--where CONDITION`.
    pub fn rank(text: &str) -> Result<Self, Diagnostic> {
        let (target, rest) = argument::before_options(text);
        match rest.strip_prefix("--where ").map(lang::filter) {
            Some(filter) => Ok(Self::RankWithin(target, filter.map_err(|fault| Diagnostic::plain(fault.message))?)),
            None if rest.is_empty() => Ok(Self::Rank(Some(target).filter(|name| !name.is_empty()))),
            None => Err(Diagnostic::plain("only --where CONDITION can follow the column")),
        }
    }
}

impl Study {
    /// Takes up a question about a source with these columns, of which one is chosen.
    pub fn start(
        &mut self,
        inquiry: Inquiry,
        (source, columns, chosen): (&Source, Vec<&str>, usize),
        shell: &mut Shell,
    ) {
        let (path, filter) = (source.paths.first().cloned().unwrap_or_default(), source.filter.clone());
        let query = |part| {
            Box::new(Query { filter: filter.clone(), dialect: source.dialect.clone(), ..Query::new(&path, part) })
        };
        let show = |spec: Linked| Action::Board(Step::Set(spec.into()));
        let others =
            || columns.iter().enumerate().filter(|(index, _)| *index != chosen).map(|(_, name)| name.to_string());
        self.dialect = source.dialect.clone();
        let topic = match (inquiry, columns.get(chosen).map(|name| name.to_string())) {
            (Inquiry::AskNear, _) => {
                let known =
                    self.trail.iter().find_map(|own| if let Topic::Near(path, _) = &own.0 { Some(path) } else { None });
                let text = known.or(Some(&path).filter(|path| path.ends_with(".txt")));
                return shell
                    .queued
                    .push(Action::Prefill(text.map_or("near @jack.txt cat".into(), |path| format!("near {path} "))));
            }
            (Inquiry::Close, _) => return self.close(),
            (Inquiry::Near(path, word, window), _) => {
                Topic::Near(path, Nearness { word, window, least: Nearness::USUAL_LEAST })
            }
            _ if path.is_empty() => return shell.complain("open a file first, with O"),
            (Inquiry::Rank(Some(target)), _) | (Inquiry::Rank(None), Some(target)) => {
                Topic::Rank { path, target, filter }
            }
            (Inquiry::Model(Some(own)), _) => Topic::Model(Modelling { path, filter, ..*own }.into()),
            (Inquiry::Model(None), Some(target)) => {
                Topic::Model(Modelling { path, filter, target, ..Modelling::default() }.into())
            }
            (Inquiry::Predict(file, replace), _) => {
                let Some((Topic::Model(own), _)) = self.trail.last() else {
                    return shell.complain("fit a model first, with I");
                };
                return shell.effects.push(Effect::Predict(own.clone(), self.dialect.clone(), file, replace));
            }
            (Inquiry::RankWithin(target, filter), _) => Topic::Rank { path, target, filter: Some(filter) },
            (Inquiry::Loss(scoring), _) => {
                Topic::Loss(Scoring { path, dialect: source.dialect.clone(), ..*scoring }.into())
            }
            (_, None) => return shell.complain("choose a column first"),
            (Inquiry::Chain, column) => {
                return shell.queued.push(show(Linked::Chain(ChainSpec::Learnt(query(Part::Column(column)), 1, 0.1))));
            }
            (Inquiry::PickJoint, Some(x)) => {
                let joint = |y: &String| {
                    show(Linked::Joint(JointSpec::Columns(query(Part::Column(None)), [x.clone(), y.clone()])))
                };
                let choices = others().map(|y| Choice::new(&y, "", joint(&y))).collect();
                return shell.overlay = Some(Overlay::picker("The column to pair it with", choices, 0));
            }
            (Inquiry::PickLoss, target) => {
                let choice = |name: String, summary, score: Option<String>, logits| {
                    let layout = Layout { score, logits, ..Layout::default() };
                    Choice::new(
                        name,
                        summary,
                        Action::Study(Inquiry::Loss(
                            Scoring { target: target.clone(), layout, ..Scoring::default() }.into(),
                        )),
                    )
                };
                let whole = [("probabilities", false), ("logits", true)]
                    .map(|(name, logits)| choice(name.into(), "a column for each class, named after it", None, logits));
                let scores = others()
                    .map(|name| choice(name.clone(), "the probability of the later of two classes", Some(name), false));
                return shell.overlay =
                    Some(Overlay::picker("Where its predictions are", whole.into_iter().chain(scores).collect(), 0));
            }
        };
        self.enter(topic);
    }
}
