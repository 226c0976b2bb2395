//! Everything that the Data screen shows, answered a piece at a time.

use std::collections::HashMap;
use std::sync::Arc;

use super::plot::{self, Layer, Outline, Settings};
use super::{Keyed, Measuring, fit};
use super::{Slice, drift};
use crate::data::{Dialect, Filter, Kind, Sources, printable};
use crate::dist::Invalid;
use crate::infer::Drift;
use crate::info::{OF_ONE, Options, Unit};
use crate::lang::{Spec, Subject};
use crate::numeric::Budget;
use crate::report::{Entry, Picture, Role, Row};

/// How many heights a column's small picture has.
const PROFILE: usize = 8;
/// The keys of the chosen column's summary.
const SUMMARY: [&str; 8] =
    ["n", "missing", "distinct", "entropy", "entropy_corrected", "mean", "variance", "percentiles"];

/// The rows that are being looked at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// One file, or two to compare.
    pub paths: Vec<String>,
    /// How they are written.
    pub dialect: Dialect,
    /// Which of their rows count.
    pub filter: Option<Filter>,
}

/// The state of the Data screen, as far as any number depends on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The rows.
    pub source: Source,
    /// The chosen line of the list of columns.
    pub column: usize,
    /// The chosen line of the list of fits.
    pub fit: usize,
    /// The parameter whose likelihood is shown in place of the distribution, if one is.
    pub likelihood: Option<usize>,
    /// How the plot is set up.
    pub plot: Settings,
    /// The unit of the picture.
    pub unit: Unit,
}

/// One line of the list of columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    /// Its kind, or `None` if it has no value.
    pub kind: Option<Kind>,
    /// Whether it holds labels.
    pub has_labels: bool,
    /// The share of its rows without a value.
    pub missing: f64,
    /// Its entropy.
    pub entropy: Option<Entry>,
    /// Its shape.
    pub profile: Vec<f64>,
}

/// What the files hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// The columns, in the file's order or ranked by drift. With two files each has the keys of drift, if it is shared.
    pub columns: Vec<Row>,
    /// The number of rows of each file.
    pub lengths: Vec<usize>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

/// A piece of the answer.
#[derive(Clone)]
pub enum Answer {
    /// The rows cannot be had, and why. Nothing follows.
    Refused(String),
    /// What they hold.
    Listed(Arc<Listing>),
    /// One line of the list.
    Glance(usize, Glance),
    /// The chosen column's summary in each file, and the notes on it.
    Summary(Vec<Vec<Entry>>, Vec<String>),
    /// Its fits, or why it has none.
    Fits(Fits),
    /// Its plot. A better one may follow.
    Picture(Box<Picture>),
    /// Everything has been answered.
    Settled,
}

/// A column's fits, the best first, or why it has none.
pub type Fits = Result<Vec<(Row, Spec)>, String>;

/// What is known of one source.
struct Opened {
    source: Source,
    slices: Vec<Slice>,
    listing: Arc<Listing>,
    glances: Vec<Glance>,
    fits: HashMap<usize, Fits>,
    /// The chosen column in each file.
    chosen: Option<(usize, Vec<Option<Subject>>)>,
}

/// Answers requests, and keeps what the next one is likely to share with the last.
#[derive(Default)]
pub struct Answerer(Option<Opened>);

impl Answerer {
    /// Answers a request piece by piece. It stops early if the budget is cancelled, and never gives a piece cut short.
    pub fn answer(&mut self, request: &Request, sources: &dyn Sources, budget: &Budget, emit: &mut dyn FnMut(Answer)) {
        let mut emit = |answer| (!budget.is_cancelled()).then(|| emit(answer));
        let kept = self.0.take_if(|opened| opened.source == request.source);
        match kept.map_or_else(|| Opened::new(&request.source, sources, budget), Ok) {
            Ok(opened) => self.0.insert(opened).answer(request, budget, &mut emit),
            Err(fault) => emit(Answer::Refused(fault.message)),
        };
    }
}

impl Opened {
    fn new(source: &Source, sources: &dyn Sources, budget: &Budget) -> Result<Self, Invalid> {
        let slice = |path: &String| {
            Slice::split(path, &source.dialect, source.filter.as_ref(), sources).map(|[matching, _]| matching)
        };
        let slices: Vec<Slice> = source.paths.iter().map(slice).collect::<Result<_, _>>()?;
        let plain = |name: &String, note: Option<&str>| Row {
            name: name.clone(),
            values: Vec::new(),
            notes: note.into_iter().map(String::from).collect(),
        };
        let (columns, notes) = match slices.as_slice() {
            [p, q] => {
                // The comparison is kept for every later key, so it is not for the next key to call off.
                let (Drift { columns, only_in_p, only_in_q }, notes) =
                    drift::between(&[p.clone(), q.clone()], &[], &budget.detached())?;
                let lone = only_in_p
                    .iter()
                    .map(|name| plain(name, Some("only in P")))
                    .chain(only_in_q.iter().map(|name| plain(name, Some("only in Q"))));
                (columns.iter().map(drift::row).chain(lone).collect(), notes)
            }
            _ => (
                slices.iter().flat_map(|own| own.table.names()).map(|name| plain(name, None)).collect(),
                slices.iter().flat_map(|own| own.notes.clone()).collect(),
            ),
        };
        let listing = Listing { columns, lengths: slices.iter().map(Slice::length).collect(), notes }.into();
        Ok(Self { source: source.clone(), slices, listing, glances: Vec::new(), fits: HashMap::new(), chosen: None })
    }

    /// A line of the list as data in each file that has values in it.
    fn subjects(&self, line: usize) -> Vec<Option<Subject>> {
        let subject = |slice: &Slice| {
            let index =
                if self.slices.len() == 1 { line } else { slice.table.find(&self.listing.columns[line].name).ok()? };
            Subject::of_column(slice.column(index).ok()?.into(), None).ok()
        };
        self.slices.iter().map(subject).collect()
    }

    fn answer(&mut self, request: &Request, budget: &Budget, emit: &mut dyn FnMut(Answer) -> Option<()>) -> Option<()> {
        emit(Answer::Listed(self.listing.clone()))?;
        let line = request.column.min(self.listing.columns.len().checked_sub(1)?);
        let subjects = self
            .chosen
            .take_if(|(known, _)| *known == line)
            .map_or_else(|| self.subjects(line), |(_, subjects)| subjects);
        self.chosen = Some((line, subjects.clone()));
        let (options, name) = (Options::default(), printable(&self.listing.columns[line].name).into_owned());
        let summary = |subject: &Option<Subject>| {
            let entries = subject.iter().flat_map(|subject| {
                let mut measuring = Measuring::new(subject, subject.kind(), &options, budget);
                measuring
                    .usual()
                    .into_iter()
                    .filter(|about| SUMMARY.contains(&about.key))
                    .filter_map(|about| measuring.entry(about))
                    .collect::<Vec<_>>()
            });
            entries.collect()
        };
        let has_fits = self.fits.contains_key(&line);
        if !has_fits {
            emit(Answer::Picture(picture(&name, &subjects, None, request, budget).into()))?;
        }
        let notes = subjects.iter().flatten().flat_map(|subject| subject.notes.clone()).collect();
        emit(Answer::Summary(subjects.iter().map(summary).collect(), notes))?;
        if !has_fits {
            let fits = fits_of(&subjects, budget);
            self.fits.extend((!budget.is_cancelled()).then_some((line, fits)));
        }
        let fits = self.fits.get(&line)?;
        emit(Answer::Fits(fits.clone()))?;
        let fitted = fits.as_ref().ok().and_then(|fits| fits.get(request.fit).or(fits.last()));
        emit(Answer::Picture(picture(&name, &subjects, fitted, request, budget).into()))?;
        for other in 0..if self.slices.len() == 1 { self.listing.columns.len() } else { 0 } {
            if other == self.glances.len() {
                let glance = glance(
                    if other == line { subjects.clone() } else { self.subjects(other) }.remove(0),
                    &options,
                    budget,
                );
                self.glances.extend((!budget.is_cancelled()).then_some(glance));
            }
            emit(Answer::Glance(other, self.glances.get(other)?.clone()))?;
        }
        emit(Answer::Settled)
    }
}

fn glance(subject: Option<Subject>, options: &Options, budget: &Budget) -> Glance {
    let Some((subject, data)) = subject.as_ref().and_then(|subject| Some((subject, subject.data.as_ref()?))) else {
        return Glance { kind: None, has_labels: false, missing: 1.0, entropy: None, profile: Vec::new() };
    };
    Glance {
        kind: Some(data.kind),
        has_labels: data.numbers().is_none(),
        missing: data.column.missing / (data.column.missing + data.column.count()),
        entropy: Measuring::new(subject, data.kind, options, budget).entry(&OF_ONE[0].about),
        profile: Outline::of(subject, data.kind).profile(PROFILE),
    }
}

fn fits_of(subjects: &[Option<Subject>], budget: &Budget) -> Fits {
    let [Some(subject)] = subjects else { return Err("there are no values to fit".into()) };
    let ranking = fit::rank(subject, None, budget).map_err(|fault| fault.message)?;
    Ok(ranking.fits.iter().map(|found| (fit::row(found), Spec::of_fit(&found.0))).collect())
}

/// The column with its chosen fit, or the column of one file with that of the other.
fn picture(
    name: &str,
    subjects: &[Option<Subject>],
    fitted: Option<&(Row, Spec)>,
    request: &Request,
    budget: &Budget,
) -> Picture {
    let sample = subjects.first().and_then(|subject| subject.as_ref()?.sample().ok());
    if let Some(((parameter, (_, spec)), sample)) = request.likelihood.zip(fitted).zip(sample) {
        return plot::likelihood_picture(spec, parameter, sample, request.unit, budget).unwrap_or_default();
    }
    let member =
        fitted.and_then(|(row, spec)| Some((row.name.as_str(), spec.build(&crate::lang::NoFiles, budget).ok()?)));
    let alone = |subject: &Subject| Outline::of(subject, subject.kind());
    let outlines: Vec<(Role, &str, Outline)> = match (subjects, &member) {
        ([Some(p), Some(q)], _) => {
            let [p, q] = Outline::pair(p, q);
            vec![(Role::Q, "Q", Outline { binned_like: q.binned.map(|_| p.clone().into()), ..q }), (Role::P, "P", p)]
        }
        ([Some(data)], Some((family, member))) => {
            vec![(Role::Q, family, alone(member)), (Role::P, "data", alone(data))]
        }
        _ => subjects
            .iter()
            .enumerate()
            .filter_map(|(side, subject)| Some((Role::of_side(side), "", alone(subject.as_ref()?))))
            .collect(),
    };
    let layers: Vec<Layer> = outlines.iter().map(|(role, name, outline)| (*role, *name, outline)).collect();
    // The range follows the data alone, so that it holds still from one fit to the next.
    let framed: Vec<&Outline> =
        layers.iter().filter(|layer| member.is_none() || layer.0 != Role::Q).map(|layer| layer.2).collect();
    if framed.is_empty() {
        return plot::empty(name, "This column has no values in these rows.");
    }
    Picture::of(name, request.plot.figure_on(request.plot.x_axis(&framed), &layers, request.unit), None)
}
