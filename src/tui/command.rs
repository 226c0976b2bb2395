//! The `:` line: its commands, and their completion.

use std::sync::LazyLock;

use super::action::{Action, Browse, Move};
use super::argument::{self, choose, path, places};
use super::board::{LENSES, Step};
use super::session::{self, Order};
use super::study::Inquiry;
use super::{bayes, desk, maxent, multi};
use crate::analysis::Varied;
use crate::analysis::explore::Drawing;
use crate::analysis::plot::View;
use crate::dist::family::Domain;
use crate::info::{Generator, OF_A_PAIR, OF_ONE, Unit};
use crate::lang::{self, Diagnostic, NoFiles, Scope, number_within, suggest};
use crate::numeric::Budget;

pub(super) type Parsed = Result<Action, Diagnostic>;

/// One command.
pub struct Command {
    /// How it is written. Its first word is its name.
    pub usage: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Reads what follows its name.
    parse: fn(&str, &Scope) -> Parsed,
}

impl Command {
    pub(super) fn name(&self) -> &'static str {
        verb(self.usage)
    }
}

/// The name of the command that a line starts with.
pub(super) fn verb(line: &str) -> &str {
    line.split([' ', '=']).next().unwrap_or_default()
}

pub(super) const fn command(usage: &'static str, help: &'static str, parse: fn(&str, &Scope) -> Parsed) -> Command {
    Command { usage, help, parse }
}

fn explore(step: Move) -> Parsed {
    Ok(Action::Explore(step))
}

/// Every command.
pub static COMMANDS: LazyLock<Vec<&Command>> = LazyLock::new(|| {
    [SHARED, maxent::COMMANDS, bayes::COMMANDS, multi::COMMANDS, session::COMMANDS].into_iter().flatten().collect()
});

static SHARED: &[Command] = &[
    command(
        "p = EXPRESSION",
        "set P: normal(0, 2), [1, 2, 1], f.csv:col; `p.sd = 3` sets one number",
        |text, scope| set(0, text, scope),
    ),
    command("q = EXPRESSION", "set Q, which may be built on P: 2*p + 3", |text, scope| set(1, text, scope)),
    command("closest FAMILY", "move Q to the member that is closest to P, by the selected divergence", |text, _| {
        explore(Move::Closest((!text.is_empty()).then(|| lang::partial(text)).transpose()?))
    }),
    command("parameters KIND", "edit the selected side in ordinary, natural or moments parameters", |text, _| {
        let charts =
            [(None, "ordinary"), (Some(lang::Chart::Natural), "natural"), (Some(lang::Chart::Moments), "moments")];
        explore(Move::Chart(Some(choose(text, charts)?)))
    }),
    command("swap", "swap P and Q", |_, _| explore(Move::Swap)),
    command("copy", "copy P to Q", |_, _| explore(Move::Copy)),
    command("alpha A", "the α of the α-divergence and of Rényi's", |text, _| {
        explore(Move::Turn(Varied::Alpha, lang::number(text)?))
    }),
    command("order R", "the order of Rényi's entropy", |text, _| {
        explore(Move::Turn(Varied::Order, lang::number(text)?))
    }),
    command("bandwidth H|auto", "the width of MMD's kernel", |text, _| match text {
        "auto" => explore(Move::AutoBandwidth),
        _ => explore(Move::Turn(Varied::Bandwidth, lang::number(text)?)),
    }),
    command("f FORMULA|off", "add the f-divergence of a convex formula in r: r*log(r)", |text, _| match text {
        "off" => explore(Move::Generator(None)),
        _ => explore(Move::Generator(Some(
            Generator::new(lang::formula(text, 'r')?).map_err(|fault| Diagnostic::plain(fault.message))?,
        ))),
    }),
    command("measure KEY", "select a measure: kl, entropy, q.entropy", |text, _| explore(Move::Select(text.into()))),
    command("unit NAME", "bits, nats or hartleys", |text, _| {
        Ok(Action::Unit(Some(choose(text, Unit::ALL.map(|unit| (unit, unit.name())))?)))
    }),
    command("view NAME", "what the plot shows", |text, _| match text.strip_prefix("likelihood") {
        Some(place) => Ok(Action::Data(Browse::View(View::Density, places(place)?.pop().or(Some(0))))),
        None => explore(Move::View(choose(text, View::ALL.map(|(view, name, _)| (view, name)))?)),
    }),
    command(
        "ghost = EXPRESSION",
        "draw a third distribution faintly: p, or any other; `ghost off` lets it go",
        |text, scope| explore(Move::Ghost((text != "off").then(|| checked(text, scope)).transpose()?)),
    ),
    command("means N", "how many draws make one mean", |text, _| {
        explore(Move::MeanCount(number_within(text, Domain::Whole(1.0))?))
    }),
    command("locks p|q N N…", "lock these outcomes of a table, counting from 1, and no others", |text, _| {
        let (side, rest) = argument::first(text);
        explore(Move::Locks(choose(&side, [(0, "p"), (1, "q")])?, places(rest)?))
    }),
    command("range LOW, HIGH|auto", "the range of the x axis", |text, _| range(text)),
    command("cursor X|off", "put the cursor at x", |text, _| {
        explore(Move::Cursor((text != "off").then(|| number_within(text, Domain::Real)).transpose()?))
    }),
    command("log x|y on|off", "make an axis logarithmic, or linear again", |text, _| {
        let (axis, state) = argument::first(text);
        explore(Move::Log(choose(&axis, [(0, "x"), (1, "y")])?, argument::switch(state)?))
    }),
    command("draws N", "how many draws, up to 100,000", |text, _| {
        match number_within(text, Domain::Whole(0.0))? as usize {
            count @ ..=Drawing::MOST => explore(Move::DrawCount(count)),
            _ => Err(Diagnostic::plain("the explorer's limit is 100,000 draws; `entroscope sample` has none")),
        }
    }),
    command("from p|q", "which distribution to draw from", |text, _| {
        explore(Move::Source(Some(choose(text, [(0, "p"), (1, "q")])?)))
    }),
    command("seed S", "the seed of the draws", |text, _| {
        explore(Move::Seed(Some(number_within(text, Domain::Whole(0.0))? as u64)))
    }),
    command("save FILE", "save the draws, as npy if the name ends in .npy", |text, _| save(text, false)),
    command("save! FILE", "the same, over a file that exists", |text, _| save(text, true)),
    command("open FILE", "show a file's columns on the Data screen, or open a workspace", |text, _| {
        let (paths, dialect) = argument::files(text)?;
        if paths[0].ends_with(super::workspace::ENDING) {
            return Ok(Action::Session(Order::Open(paths[0].clone())));
        }
        Ok(Action::Data(Browse::Open(paths, dialect)))
    }),
    command("column NAME", "choose a column of the open file", |text, _| {
        Ok(Action::Data(Browse::Column(argument::name(text))))
    }),
    command("fit FAMILY", "choose one of its fits", |text, _| Ok(Action::Data(Browse::Fit(argument::name(text))))),
    command("drift FILE", "compare the open file with this one", |text, _| {
        Ok(Action::Data(Browse::Against(path(text)?)))
    }),
    command(
        "where CONDITION",
        "keep the rows that pass: species == \"Adelie\" and mass > 4000; nothing keeps all",
        |text, _| Ok(Action::Data(Browse::Filter((!text.is_empty()).then(|| lang::filter(text)).transpose()?))),
    ),
    command("rank COL", "rank the open file's other columns by what they say about this one", |text, _| {
        Inquiry::rank(text).map(Action::Study)
    }),
    command("loss COL", "score the open file's predictions of it, with the options of `entroscope loss`", |text, _| {
        Inquiry::loss(text).map(Action::Study)
    }),
    command(
        "model COL",
        "model it from the open file's other columns, with --select, --l2, --bins, --ignore and --given",
        |text, _| Inquiry::model(text).map(Action::Study),
    ),
    command("predict FILE", "write the model's predictions", |text, _| {
        Ok(Action::Study(Inquiry::Predict(path(text)?, false)))
    }),
    command("predict! FILE", "the same, over a file that exists", |text, _| {
        Ok(Action::Study(Inquiry::Predict(path(text)?, true)))
    }),
    command("near FILE WORD", "the words of a text that are near a word", |text, _| {
        Inquiry::near(text).map(Action::Study)
    }),
    command("study off", "go back from a ranking, a loss, a model or near words to the columns", |text, _| {
        choose(text, [((), "off")]).map(|()| Action::Study(Inquiry::Close))
    }),
    command("joint = EXPRESSION", "show a joint(…) or a channel(…)", linked),
    command("chain = EXPRESSION", "show a markov(…)", linked),
    command("cells plain|rows|columns|pmi", "what the cells of a joint or a chain show; rows is p(y|x)", |text, _| {
        Ok(Action::Board(Step::Lens(choose(text, LENSES)?)))
    }),
    command("cell ROW, COLUMN", "put the cursor on a cell, counting from 1", |text, _| {
        let cell = places(text)?.try_into().map_err(|_| Diagnostic::plain("give a row and a column"))?;
        Ok(Action::Board(Step::Cursor(cell)))
    }),
    command("start [WEIGHTS]", "where a chain starts", |text, _| {
        let weights = lang::observations(text).ok_or(Diagnostic::plain("give a list, such as [1, 0, 0]"))??;
        Ok(Action::Board(Step::Start(weights)))
    }),
    command("set NAME = VALUE", "set a field of the MaxEnt, Bayes or Multi screen", |text, _| {
        let (key, value) =
            text.rsplit_once('=').or(text.split_once(' ')).ok_or(Diagnostic::plain("write set NAME = VALUE"))?;
        Ok(Action::Desk(desk::Step::Set(key.trim().into(), value.trim().into())))
    }),
    command("undo", "undo", |_, _| explore(Move::Undo)),
    command("redo", "redo", |_, _| explore(Move::Redo)),
    command("help", "the keys and these commands", |_, _| Ok(Action::Help)),
    command("quit", "quit", |_, _| Ok(Action::Quit)),
];

fn linked(text: &str, scope: &Scope) -> Parsed {
    let spec = lang::linked(text, scope).unwrap_or_else(|| {
        lang::parse(text, scope)?;
        Err(Diagnostic::throughout(text, "expected joint(…), channel(…) or markov(…)"))
    });
    Ok(Action::Board(Step::Set(spec?.into())))
}

fn set(side: usize, text: &str, scope: &Scope) -> Parsed {
    // As in vi, `:q` alone quits.
    if text.is_empty() && side == 1 {
        return Ok(Action::Quit);
    }
    if is_several(text, scope) {
        return multi::set(side, text, scope);
    }
    explore(Move::Set(side, checked(text, scope)?))
}

/// Whether some text names several variables, and so belongs on the Multi screen.
fn is_several(text: &str, scope: &Scope) -> bool {
    lang::multi(text, scope).is_some() && lang::parse(text, scope).is_err()
}

/// Reads a distribution, and builds it too if that takes no time.
fn checked(text: &str, scope: &Scope) -> Result<lang::Spec, Diagnostic> {
    let spec = lang::parse(text, scope)?;
    if spec.is_light() {
        lang::evaluate(text, scope, &NoFiles, &Budget::default())?;
    }
    Ok(spec)
}

fn save(text: &str, replace: bool) -> Parsed {
    match path(text)? {
        own if own.ends_with(super::workspace::ENDING) => Ok(Action::Session(Order::Write(Some(own), replace))),
        own => explore(Move::Save(own, replace)),
    }
}

fn range(text: &str) -> Parsed {
    let ends = text
        .split_once(',')
        .or_else(|| text.split_once(' '))
        .map(|(low, high)| (number_within(low, Domain::Real), number_within(high, Domain::Real)));
    match ends {
        _ if text == "auto" => explore(Move::Range(None)),
        Some((Ok(low), Ok(high))) if low < high => explore(Move::Range(Some((low, high)))),
        _ => Err(Diagnostic::throughout(text, "give two numbers, the lower first")),
    }
}

/// The command's name, and where what follows it starts.
fn split(line: &str) -> (&str, usize) {
    let start = line.trim_start();
    let name = &start[..start.find([' ', '=']).unwrap_or(start.len())];
    let rest = start[name.len()..].trim_start();
    (name, line.len() - rest.strip_prefix('=').unwrap_or(rest).trim_start().len())
}

/// What a line asks for. A mistake's span is within the whole line.
pub fn parse(line: &str, scope: &Scope) -> Parsed {
    if lang::linked(line, scope).is_some() {
        return linked(line, scope);
    }
    if is_several(line, scope) {
        return multi::set(0, line, scope);
    }
    // A bare call opens on its own screen.
    match line.trim_start().split_once('(').map(|(name, _)| name) {
        Some("maxent") => return maxent::set(line, scope),
        Some("posterior") => return bayes::set(line, scope),
        _ => {}
    }
    let (name, start) = split(line);
    let (text, lowered) = (line[start..].trim_end(), name.to_lowercase());
    let parsed = match COMMANDS.iter().find(|command| command.name() == lowered) {
        Some(_) if text.is_empty() && line.contains('=') => Err(Diagnostic::at(&(0..0), "something has to follow `=`")),
        Some(command) => (command.parse)(text, scope),
        None if lowered.starts_with("p.") || lowered.starts_with("q.") => {
            lang::number(text).and_then(|value| explore(Move::TurnNamed(lowered[..2].to_owned() + &name[2..], value)))
        }
        None => {
            let as_expression = lang::parse(line, scope).is_ok().then(|| format!("write p = {}", line.trim()));
            let help = as_expression
                .or_else(|| suggest(name, COMMANDS.iter().map(|command| command.name())))
                .unwrap_or("Tab lists the commands".into());
            let indent = line.len() - line.trim_start().len();
            return Err(Diagnostic::at(&(indent..indent + name.len()), "there is no such command").help(help));
        }
    };
    parsed.map_err(|fault| Diagnostic {
        span: fault.span.as_ref().map(|span| span.start + start..span.end + start),
        ..fault
    })
}

/// Where the word at the end of an unfinished line starts, and what it could become.
pub fn completions(line: &str) -> (usize, Vec<String>) {
    let (name, start) = split(line);
    let matching = |start: usize, words: Vec<String>| {
        (start, words.into_iter().filter(|word| word.starts_with(&line[start..])).collect())
    };
    let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    if line.trim_start() == name {
        let word =
            |command: &Command| command.name().to_owned() + if command.usage.contains(" = ") { " = " } else { " " };
        return matching(line.len() - name.len(), COMMANDS.iter().copied().map(word).collect());
    }
    match name {
        "p" | "q" | "ghost" | "maxent" | "bayes" | "prior" | "joint" | "chain" => {
            let (offset, words) = lang::completions(&line[start..]);
            (start + offset, words)
        }
        "view" => matching(start, owned(&View::ALL.map(|(_, name, _)| name))),
        "unit" => matching(start, owned(&Unit::ALL.map(Unit::name))),
        "measure" | "hide" => {
            let keys = OF_A_PAIR.iter().map(|own| own.about.key).chain(OF_ONE.iter().map(|own| own.about.key));
            matching(start, keys.map(String::from).collect())
        }
        _ => matching(start, session::completions(name)),
    }
}
