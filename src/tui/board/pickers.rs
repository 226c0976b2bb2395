//! The presets of the Joint and Chain screens, and what their cells can show.

use super::{Board, Step};
use crate::analysis::board::Lens;
use crate::lang::{self, ChainSpec, Linked, Scope};
use crate::tui::action::Action;
use crate::tui::overlay::{Choice, Overlay, Preset};
use crate::tui::screen::Tab;
use crate::tui::shell::Shell;

const JOINTS: [Preset; 10] = [
    (
        "weather",
        "the sky, and how many umbrellas are sold",
        "joint([[0.3, 0.08, 0.02], [0.1, 0.15, 0.05], [0.02, 0.08, 0.2]], x=[sun, cloud, rain])",
    ),
    ("independent", "X says nothing about Y", "joint([[0.25, 0.15, 0.1], [0.15, 0.09, 0.06], [0.1, 0.06, 0.04]])"),
    ("identical", "Y is X, so all of the entropy is shared", "joint([[0.5, 0, 0], [0, 0.3, 0], [0, 0, 0.2]])"),
    ("noisy copy", "Y is X four times in five", "joint([[0.4, 0.05, 0.05], [0.03, 0.24, 0.03], [0.02, 0.02, 0.16]])"),
    ("uncorrelated", "Y = X²: no correlation, yet X fixes Y", "joint([[0, 0.25], [0.5, 0], [0, 0.25]], x=[-1, 0, 1])"),
    ("binary symmetric channel", "either bit may be flipped", "channel([0.7, 0.3], bsc(0.1))"),
    ("erasure channel", "either bit may be lost, and the receiver knows", "channel([0.7, 0.3], erasure(0.25))"),
    ("Z channel", "only a 1 can fail, so the best input is uneven", "channel([0.5, 0.5], zchannel(0.5))"),
    (
        "any channel",
        "three inputs, of which one is best left unused",
        "channel([0.3, 0.4, 0.3], [[0.8, 0.15, 0.05], [0.4, 0.2, 0.4], [0.05, 0.15, 0.8]])",
    ),
    ("two columns", "from a file; J on the Data screen picks your own", "joint(\"@mail.csv\", \"links\", \"spam\")"),
];

const CHAINS: [Preset; 7] = [
    (
        "weather",
        "tomorrow is much like today",
        "markov([[0.8, 0.15, 0.05], [0.3, 0.4, 0.3], [0.1, 0.3, 0.6]], states=[sun, cloud, rain])",
    ),
    ("no memory", "every row is the same, so the rate is the entropy", "markov([[0.7, 0.3], [0.7, 0.3]])"),
    (
        "periodic",
        "three balls in two urns: it never settles",
        "markov([[0, 1, 0, 0], [1/3, 0, 2/3, 0], [0, 2/3, 0, 1/3], [0, 0, 1, 0]])",
    ),
    (
        "reducible",
        "a gambler's ruin, with two ends",
        "markov([[0, 0.5, 0.5, 0], [0.5, 0, 0, 0.5], [0, 0, 1, 0], [0, 0, 0, 1]], states=[poor, rich, broke, won])",
    ),
    (
        "nearly reducible",
        "two pairs of states, seldom left",
        "markov([[0.5, 0.5, 0, 0], [0.5, 0.48, 0.02, 0], [0, 0.01, 0.49, 0.5], [0, 0, 0.5, 0.5]])",
    ),
    ("letters", "learnt from a rhyme; e puts in your own file", "markov(text(\"@jack.txt\"), order=2, prior=0.01)"),
    ("words", "learnt from the words of the same rhyme", "markov(words(\"@jack.txt\"), order=1, prior=0.01)"),
];

fn presets(tab: Tab) -> &'static [Preset] {
    if tab == Tab::Joint { &JOINTS } else { &CHAINS }
}

fn spec_of(text: &str) -> Option<Linked> {
    lang::linked(text, &Scope::default())?.ok()
}

pub fn first_preset(tab: Tab) -> Linked {
    spec_of(presets(tab)[0].2).expect("the presets are valid expressions")
}

impl Board {
    pub(super) fn pick_preset(&self, shell: &mut Shell) {
        let action = |text: &str| Some(Action::Board(Step::Set(spec_of(text)?.into())));
        shell.overlay = Some(Overlay::presets(presets(self.tab()), action));
    }

    pub(super) fn lenses(&self) -> &'static [(Lens, &'static str, &'static str)] {
        match self.document.spec {
            Linked::Joint(_) => &[
                (Lens::Plain, "joint", "p(x,y): all the cells sum to 1"),
                (Lens::Given(0), "y given x", "p(y|x): each row sums to 1, as a channel's do"),
                (Lens::Given(1), "x given y", "p(x|y): each column sums to 1"),
                (Lens::Pmi, "pmi", "log p(x,y)/(p(x)p(y)), whose mean is I(X;Y)"),
            ],
            Linked::Chain(ChainSpec::Learnt(..)) => &[
                (Lens::Plain, "held out", "cross-entropy on unseen text, by order and prior"),
                (Lens::Given(0), "transitions", "p(next | context) for the commonest of each"),
            ],
            _ => &[],
        }
    }

    pub(super) fn pick_lens(&self, shell: &mut Shell) {
        let lenses = self.lenses();
        if lenses.is_empty() {
            return shell.tell("a matrix has one view; p has chains that are learnt from text");
        }
        let choices =
            lenses.iter().map(|(lens, name, summary)| Choice::new(*name, *summary, Action::Board(Step::Lens(*lens))));
        let index = lenses.iter().position(|(lens, ..)| *lens == self.lens).unwrap_or(0);
        shell.overlay = Some(Overlay::picker("The cells show", choices.collect(), index));
    }
}
