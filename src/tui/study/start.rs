//! Taking up a question about the file on the Data screen.

use super::{Inquiry, Study};
use crate::analysis::browse::Source;
use crate::analysis::linked::loss::Scoring;
use crate::analysis::linked::near::Nearness;
use crate::analysis::study::{Modelling, Topic};
use crate::data::{Part, Query};
use crate::infer::Layout;
use crate::lang::{ChainSpec, JointSpec, Linked};
use crate::tui::action::Action;
use crate::tui::board::Step;
use crate::tui::message::Effect;
use crate::tui::overlay::{Choice, Overlay};
use crate::tui::shell::Shell;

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
                let Some(Topic::Model(own)) = self.topic() else {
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
                    let scoring = Scoring { target: target.clone(), layout, ..Scoring::default() };
                    Choice::new(name, summary, Action::Study(Inquiry::Loss(scoring.into())))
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
