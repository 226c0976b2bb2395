//! The one table of keys. Dispatch, the footer, the help and the docs all read it.

use std::sync::LazyLock;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::Action::{self, Back, Board, Command, Data, Down, Enter, Explore, Focus, Right, Show, Study};
use super::action::{Browse, Move};
use super::board::Step;
use super::screen::Tab;
use super::study::Inquiry;
use super::{bayes, desk, maxent, multi, session};

/// Where a key works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Edit,
    Table,
    Plot,
    Numbers,
    Sample,
    Explore,
    Columns,
    Fits,
    Data,
    Rank,
    Modelled,
    Near,
    Study,
    Grid,
    Learnt,
    Draws,
    Joint,
    Board,
    Fields,
    Maxent,
    Bayes,
    Multi,
    Desk,
    Lessons,
    Lesson,
    Session,
    Everywhere,
}

impl Place {
    /// Its heading in the help.
    pub fn title(self) -> &'static str {
        match self {
            Self::Edit => "Edit pane",
            Self::Table => "Edit pane, on a table",
            Self::Plot => "Plot",
            Self::Numbers => "Measures and Compare panes",
            Self::Sample => "Sample pane",
            Self::Explore => "Explore screen",
            Self::Columns => "Columns pane",
            Self::Fits => "Fits pane",
            Self::Data => "Data screen",
            Self::Rank => "Data screen, in a ranking",
            Self::Modelled => "Data screen, in a model",
            Self::Near => "Data screen, among near words",
            Self::Study => "Data screen, in a ranking, a model, a loss or near words",
            Self::Grid => "Table of a joint or a chain",
            Self::Learnt => "Table of a learnt chain",
            Self::Draws => "Draws of a joint or a chain",
            Self::Joint => "Joint screen",
            Self::Board => "Joint and Chain screens",
            Self::Fields => "Edit pane of the MaxEnt, Bayes and Multi screens",
            Self::Maxent => "MaxEnt screen",
            Self::Bayes => "Bayes screen",
            Self::Multi => "Multi screen",
            Self::Desk => "MaxEnt, Bayes and Multi screens",
            Self::Lessons => "Lessons screen",
            Self::Lesson => "In a lesson",
            Self::Session => "Presenting, saving and exporting, on any screen",
            Self::Everywhere => "Everywhere",
        }
    }
}

/// Some keys that belong together, and what each does.
pub struct Binding {
    /// Where they work.
    pub place: Place,
    /// How they are written in the help. The first word is how the footer writes them.
    pub written: &'static str,
    /// What they do.
    pub help: &'static str,
    /// Their word in the footer, or nothing if they are not shown there.
    pub hint: &'static str,
    /// Each action, with the names of its keys separated by spaces.
    pub(super) keys: &'static [(&'static str, Action)],
}

macro_rules! keymap {
    ($($place:ident $written:literal $hint:literal $help:literal { $($keys:literal => $action:expr),* };)*) => {
        &[$(
            Binding { place: Place::$place, written: $written, hint: $hint, help: $help, keys: &[$(($keys, $action)),*] }
        ),*]
    };
}
pub(super) use keymap;

/// Every key.
pub static KEYMAP: LazyLock<Vec<&Binding>> =
    LazyLock::new(|| [SHARED, maxent::KEYS, bayes::KEYS, multi::KEYS, session::KEYS].into_iter().flatten().collect());

static SHARED: &[Binding] = keymap! {
    Everywhere "↑↓ k j" "" "choose a parameter, an outcome or a row" { "up k" => Down(-1), "down j" => Down(1) };
    Everywhere "←→ h l" "" "change it" { "left h" => Right(-1.0, 1.0), "right l" => Right(1.0, 1.0) };
    Everywhere "PgUp PgDn Home End" "" "a page at a time, or to either end"
        { "pageup" => Down(-8), "pagedown" => Down(8), "home" => Down(-1_000_000_000), "end" => Down(1_000_000_000) };
    Everywhere "Enter" "" "type a value, or choose" { "enter" => Enter };
    Everywhere "Tab Shift-Tab" "pane" "the next pane, or the one before" { "tab" => Focus(1), "backtab" => Focus(-1) };
    Everywhere "1 to 7" "" "the Explore, Data, Joint, Chain, MaxEnt, Bayes and Multi screens" {
        "1" => Show(Tab::Explore), "2" => Show(Tab::Data), "3" => Show(Tab::Joint), "4" => Show(Tab::Chain),
        "5" => Show(Tab::MaxEnt), "6" => Show(Tab::Bayes), "7" => Show(Tab::Multi)
    };
    Everywhere "O" "" "open a file, or a built-in example" { "O" => Data(Browse::Pick(String::new(), false)) };
    Everywhere "z" "" "give the pane the whole screen, or take it back" { "z" => Action::Zoom };
    Everywhere "b" "" "change the unit: bits, nats, hartleys" { "b" => Action::Unit(None) };
    Everywhere "Esc" "" "back out" { "esc" => Back };
    Everywhere ":" "command" "the command line, with Tab to complete and ↑ for history" { ":" => Command("") };
    Everywhere "?" "help" "this help" { "? f1" => Action::Help };
    Everywhere "Ctrl-Z" "" "suspend" { "ctrl-z" => Action::Suspend };
    Everywhere "q Ctrl-C" "quit" "quit" { "q ctrl-c" => Action::Quit };

    Edit "←→" "change" "move the slider; hold the key and watch" {};
    Edit "↑↓" "choose" "go through the numbers of P, of Q and of the settings" {};
    Edit "Shift-←→ H L" "" "coarse steps" { "shift-left H" => Right(-1.0, 10.0), "shift-right L" => Right(1.0, 10.0) };
    Edit "Ctrl-←→ , ." "" "fine steps" { "ctrl-left alt-left ," => Right(-1.0, 0.1), "ctrl-right alt-right ." => Right(1.0, 0.1) };
    Edit "⏎" "type" "type the value; arithmetic such as 1/3 works" {};
    Edit "t" "" "turn a discrete distribution into a table of bars" { "t" => Explore(Move::ToTable) };
    Table "a" "add" "add an outcome" { "a insert" => Explore(Move::AddOutcome) };
    Table "R" "rename" "rename the outcome" { "R f2" => Explore(Move::RenameOutcome) };
    Table "!" "lock" "lock the outcome, so that the others make room without it" { "!" => Explore(Move::LockOutcome) };
    Table "X Delete" "remove" "remove the outcome" { "X delete" => Explore(Move::RemoveOutcome) };

    Plot "←→" "cursor" "move the cursor, which reads off p(x), the surprisal and the tails; ↑↓ move it faster" {};
    Plot "+ -" "zoom" "zoom in and out" { "+ =" => Explore(Move::Magnify(0.7)), "- _" => Explore(Move::Magnify(1.0 / 0.7)) };
    Plot "H L Shift-←→" "pan" "pan" { "shift-left H" => Right(-1.0, 10.0), "shift-right L" => Right(1.0, 10.0) };
    Plot "0" "fit" "let the range follow the mass again" { "0" => Explore(Move::Range(None)) };

    Numbers "↑↓" "choose" "select a measure, to read what it means and see where it comes from" {};
    Numbers "←→" "" "P or Q; on a Rényi, α or MMD row of the Compare pane, its setting" {};
    Numbers "m Enter" "formula" "show its formula, method and error" {};

    Sample "←→" "fewer, more" "halve or double the number of draws" {};
    Sample "r" "run" "let the draws stream, or stop them" {};
    Sample "o ↑↓" "P or Q" "draw from the other distribution" {};
    Sample "n" "new seed" "the next seed; Enter types one" {};
    Sample "S" "save" "save the draws to a file" {};

    Explore "f" "family" "pick a family for P or Q, whichever is selected" { "f" => Explore(Move::PickFamily) };
    Explore "p" "" "pick a preset of the family, or an example pair" { "p" => Explore(Move::PickPreset) };
    Explore "e" "" "edit it as an expression" { "e" => Explore(Move::EditExpression) };
    Explore "s" "" "swap P and Q" { "s" => Explore(Move::Swap) };
    Explore "c" "" "copy P to Q" { "c" => Explore(Move::Copy) };
    Explore "K" "" "move Q to the member of its family that is closest to P, by the selected divergence" { "K" => Explore(Move::Closest(None)) };
    Explore "N" "" "edit in natural parameters, in moment parameters, or in the ordinary ones" { "N" => Explore(Move::Chart(None)) };
    Explore "v" "view" "pick what the plot shows" { "v" => Explore(Move::PickView) };
    Explore "[ ]" "" "the view before, or the next" { "[" => Explore(Move::NextView(-1)), "]" => Explore(Move::NextView(1)) };
    Explore "w" "" "the working, term by term" { "w" => Explore(Move::Working) };
    Explore "x y" "" "make that axis logarithmic, or linear" { "x" => Explore(Move::Log(0, None)), "y" => Explore(Move::Log(1, None)) };
    Explore "m" "" "the selected measure's formula, or its meaning" { "m" => Explore(Move::Formula) };
    Explore "Space" "draw" "draw one" { "space" => Explore(Move::Draw(1)) };
    Explore "d" "" "draw a thousand" { "d" => Explore(Move::Draw(1000)) };
    Explore "r" "" "stream draws" { "r" => Explore(Move::Stream) };
    Explore "Backspace" "" "clear the draws" { "backspace" => Explore(Move::DrawCount(0)) };
    Explore "o n S" "" "the other source, the next seed, save the draws"
        { "o" => Explore(Move::Source(None)), "n" => Explore(Move::Seed(None)), "S" => Command("save draws.csv") };
    Explore "u" "undo" "undo" { "u" => Explore(Move::Undo) };
    Explore "U Ctrl-R" "" "redo" { "U ctrl-r" => Explore(Move::Redo) };

    Columns "↑↓" "column" "choose a column" {};
    Columns "←→" "fit" "choose a fit" {};
    Fits "↑↓" "fit" "choose a fit" {};
    Data "⏎" "explore" "explore the column as P, with its chosen fit or the other file's column as Q" {};
    Data "T" "rank" "make the column the target, and rank the others by what they say about it" { "T" => Study(Inquiry::Rank(None)) };
    Data "I" "model" "fit a maximum-entropy model of the column, given the others" { "I" => Study(Inquiry::Model(None)) };
    Data "C" "" "score a classifier's predictions of the column" { "C" => Study(Inquiry::PickLoss) };
    Data "W" "" "the words near a word of a text" { "W" => Study(Inquiry::AskNear) };
    Data "J" "" "pair the column with another, on the Joint screen" { "J" => Study(Inquiry::PickJoint) };
    Data "M" "" "learn a Markov chain from the column, on the Chain screen" { "M" => Study(Inquiry::Chain) };
    Data "P Q" "" "make the column P, or Q" { "P" => Data(Browse::Send(0)), "Q" => Data(Browse::Send(1)) };
    Data "/" "filter" "keep only the rows that pass a condition" { "/" => Data(Browse::AskFilter) };
    Data "O" "open" "open another file" {};
    Data "D" "drift" "pick a second file, to see which columns moved" { "D" => Data(Browse::Pick(String::new(), true)) };
    Data "v" "view" "density, cdf, log density, or the likelihood of a parameter" { "v" => Data(Browse::PickView) };
    Data "x y" "" "make that axis logarithmic, or linear" { "x" => Data(Browse::Log(0, None)), "y" => Data(Browse::Log(1, None)) };
    Data "+ -" "" "zoom in and out" { "+ =" => Data(Browse::Magnify(0.7)), "- _" => Data(Browse::Magnify(1.0 / 0.7)) };

    Rank "↑↓" "choose" "choose a column, or a branch of its split" {};
    Rank "⏎" "step in" "go to the column's branches, and then rank again within one" {};
    Modelled "←→" "change" "choose the number of features, the penalty, the bins, or a value of the context" {};
    Modelled "S" "save" "write the predictions, for `loss` to read" { "S" => Command("predict predictions.csv") };
    Near "⏎" "follow" "the words near the chosen one" {};
    Near "←→" "window" "fewer or more words on either side" {};
    Near "W" "word" "type another word" { "W" => Study(Inquiry::AskNear) };
    Study "Esc" "back" "step out, and in the end back to the columns" {};

    Grid "←↑↓→" "cell" "move the cursor, on to the marginals or the start too" {};
    Grid "+ -" "change" "change the probability; the rest of its distribution makes room"
        { "+ =" => Board(Step::Nudge(1.0, 1.0)), "- _" => Board(Step::Nudge(-1.0, 1.0)) };
    Grid "Shift-←→ H L" "" "coarse steps" { "shift-left H" => Board(Step::Nudge(-1.0, 10.0)), "shift-right L" => Board(Step::Nudge(1.0, 10.0)) };
    Grid "Ctrl-←→ , ." "" "fine steps" { "ctrl-left alt-left ," => Board(Step::Nudge(-1.0, 0.1)), "ctrl-right alt-right ." => Board(Step::Nudge(1.0, 0.1)) };
    Grid "⏎" "type" "type the probability" {};
    Grid "a A" "" "add a row, or a column; in a chain, a state" { "a insert" => Board(Step::Add(0)), "A" => Board(Step::Add(1)) };
    Grid "X Delete" "" "remove the row, or from the bottom line the column" { "X delete" => Board(Step::Remove) };
    Learnt "←↑↓→" "choose" "choose the order and the prior; among the transitions, a cell" {};
    Learnt "+ -" "order" "a higher or a lower order" { "+ =" => Board(Step::Nudge(1.0, 1.0)), "- _" => Board(Step::Nudge(-1.0, 1.0)) };
    Learnt "⏎" "prior" "type the prior" {};
    Draws "←→" "fewer, more" "halve or double the number of draws" {};
    Draws "n" "new seed" "the next seed; Enter types one" {};
    Joint "i" "independent" "make X and Y independent, with the same marginals" { "i" => Board(Step::Independent) };
    Joint "B" "" "make p(x) the input that reaches the capacity" { "B" => Board(Step::BestInput) };
    Joint "s" "" "swap X and Y" { "s" => Board(Step::Swap) };
    Board "p" "presets" "pick a preset" { "p" => Board(Step::PickPreset) };
    Board "v" "view" "pick what the cells show" { "v" => Board(Step::PickLens) };
    Board "e" "" "edit it as an expression" { "e" => Board(Step::EditExpression) };
    Board "P Q" "" "make the distribution under the cursor P, or Q: a marginal on an edge, else a conditional"
        { "P" => Board(Step::Send(0)), "Q" => Board(Step::Send(1)) };
    Board "Space d" "draw" "draw one, or a thousand" { "space" => Explore(Move::Draw(1)), "d" => Explore(Move::Draw(1000)) };
    Board "n Backspace" "" "the next seed; clear the draws" { "n" => Explore(Move::Seed(None)), "backspace" => Explore(Move::DrawCount(0)) };
    Board "u U Ctrl-R" "undo" "undo; redo" { "u" => Explore(Move::Undo), "U ctrl-r" => Explore(Move::Redo) };

    Fields "←→" "change" "move the slider, or go through the choices" {};
    Fields "↑↓" "choose" "choose a field; in another pane, a measure or a line" {};
    Fields "Shift-←→ H L" "" "coarse steps" { "shift-left H" => Right(-1.0, 10.0), "shift-right L" => Right(1.0, 10.0) };
    Fields "Ctrl-←→ , ." "" "fine steps" { "ctrl-left alt-left ," => Right(-1.0, 0.1), "ctrl-right alt-right ." => Right(1.0, 0.1) };
    Fields "⏎" "type" "type the value, pick the choice, or edit the expression" {};
    Desk "v" "view" "pick what the plot shows" { "v" => Action::Desk(desk::Step::Pick("view")) };
    Desk "P Q" "" "make a result P, or Q" { "P" => Action::Desk(desk::Step::Send(0)), "Q" => Action::Desk(desk::Step::Send(1)) };
    Desk "x y" "" "make that axis logarithmic, or linear" { "x" => Explore(Move::Log(0, None)), "y" => Explore(Move::Log(1, None)) };
    Desk "+ - 0" "" "zoom in, zoom out, or follow the mass again"
        { "+ =" => Explore(Move::Magnify(0.7)), "- _" => Explore(Move::Magnify(1.0 / 0.7)), "0" => Explore(Move::Range(None)) };
    Desk "u U Ctrl-R" "undo" "undo; redo" { "u" => Explore(Move::Undo), "U ctrl-r" => Explore(Move::Redo) };
};

/// A key's name as the table writes it: `ctrl-r`, `shift-left`, `space`, `H`.
pub fn name_of(key: KeyEvent) -> String {
    let name = match key.code {
        KeyCode::Char(' ') => "space".into(),
        KeyCode::Char(c) => c.to_string(),
        KeyCode::F(number) => format!("f{number}"),
        code => format!("{code:?}").to_lowercase(),
    };
    let shifted = key.modifiers.contains(KeyModifiers::SHIFT) && matches!(key.code, KeyCode::Left | KeyCode::Right);
    let held = [
        ("ctrl-", key.modifiers.contains(KeyModifiers::CONTROL)),
        ("alt-", key.modifiers.contains(KeyModifiers::ALT)),
        ("shift-", shifted),
    ];
    match held {
        // AltGr, which types [ and ] on many keyboards, arrives as both.
        [(_, true), (_, true), _] => name,
        _ => held.iter().filter(|(_, is_held)| *is_held).map(|(prefix, _)| *prefix).collect::<String>() + &name,
    }
}

/// The bindings that work in some places, the first place first.
pub fn bindings(places: &[Place]) -> impl Iterator<Item = &'static Binding> {
    places.iter().flat_map(|place| KEYMAP.iter().copied().filter(move |binding| binding.place == *place))
}

/// What a key does in some places.
pub fn action_of(key: KeyEvent, places: &[Place]) -> Option<Action> {
    let name = name_of(key);
    let mut all = bindings(places).flat_map(|binding| binding.keys);
    all.find(|(names, _)| names.split(' ').any(|known| known == name)).map(|(_, action)| action.clone())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_screen_takes_a_key_of_the_session() {
        let names = |binding: &'static Binding| binding.keys.iter().flat_map(|(names, _)| names.split(' '));
        let is_of_session = |binding: &Binding| matches!(binding.place, Place::Session | Place::Lesson);
        let (own, others): (Vec<&Binding>, Vec<&Binding>) = KEYMAP.iter().partition(|binding| is_of_session(binding));
        let taken: HashSet<&str> = others.into_iter().flat_map(names).collect();
        let shared: Vec<&str> = own.into_iter().flat_map(names).filter(|name| taken.contains(name)).collect();
        assert_eq!(shared, ["pagedown", "pageup"]);
    }

    #[test]
    fn no_key_is_hidden_by_another_in_the_same_pane() {
        for pane in [&[Place::Table, Place::Edit][..], &[Place::Plot], &[Place::Numbers], &[Place::Sample]] {
            let places = [pane, &[Place::Explore, Place::Session, Place::Everywhere]].concat();
            let mut seen = HashSet::new();
            for name in bindings(&places).flat_map(|binding| binding.keys).flat_map(|(names, _)| names.split(' ')) {
                assert!(seen.insert(name), "{name} is bound twice in {pane:?}");
            }
        }
    }
}
