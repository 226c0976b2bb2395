//! Built-in files in which one thing depends on another.

use rand::RngExt;

use crate::dist::block_rng;
use crate::lesson::{BUILT_IN, Lesson};
use crate::numeric::decimal::brief;

/// The text of a cumulative nursery rhyme, "The House That Jack Built".
pub fn rhyme() -> String {
    const LINKS: [&str; 11] = [
        "the house that Jack built.",
        "the malt that lay in",
        "the rat that ate",
        "the cat that killed",
        "the dog that worried",
        "the cow with the crumpled horn that tossed",
        "the maiden all forlorn that milked",
        "the man all tattered and torn that kissed",
        "the priest all shaven and shorn that married",
        "the cock that crowed in the morn that woke",
        "the farmer sowing his corn that kept",
    ];
    let verse =
        |last: usize| format!("This is {}\n", LINKS[..=last].iter().rev().copied().collect::<Vec<_>>().join(" "));
    (0..LINKS.len()).map(verse).collect()
}

/// Those sentences of the built-in lessons that hold only words, in lower case.
pub fn prose() -> String {
    let stages = BUILT_IN.iter().flat_map(|(_, text)| Lesson::parse(text).0.stages);
    let lines: Vec<String> = stages.flat_map(|stage| stage.narration).map(|(_, line)| line.to_lowercase()).collect();
    let is_plain = |sentence: &&str| sentence.chars().all(|c| c.is_ascii_lowercase() || " ,.?'".contains(c));
    let sentences = lines.iter().flat_map(|line| line.split_inclusive(". ")).map(str::trim).filter(|own| own.len() > 9);
    sentences.filter(is_plain).collect::<Vec<_>>().join(" ")
}

/// So many made-up messages as CSV. The score is that of a filter which is right on average, but too sure.
pub fn mail(rows: usize) -> String {
    let mut rng = block_rng(1, 0);
    let chance = |logit: f64| 1.0 / (1.0 + (-logit).exp());
    let row = |id: usize| {
        let (sender, lean) = [("friend", -3.0), ("shop", -1.0), ("stranger", 0.5)][rng.random_range(0..3)];
        let (links, capitals) = (rng.random_range(0..4), rng.random::<f64>().powi(2));
        let day = ["Mon", "Tue", "Wed", "Thu", "Fri"][rng.random_range(0..5)];
        let logit = lean + 0.7 * f64::from(links) + 2.0 * capitals - 1.0;
        let spam = if rng.random_bool(chance(logit)) { "yes" } else { "no" };
        format!("{spam},m{id},{sender},{links},{},{day},{}\n", brief(capitals, 2), brief(chance(1.8 * logit), 4))
    };
    "spam,id,sender,links,capitals,day,score\n".to_owned() + &(1..=rows).map(row).collect::<String>()
}
