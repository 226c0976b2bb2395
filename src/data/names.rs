//! Finding a column by what the user calls it.

use unicode_normalization::UnicodeNormalization;

use super::error::Error;
use super::wording::{counted, quoted};

/// How many names a message lists.
const LISTED: usize = 12;
/// The Jaro–Winkler similarity from which a name is suggested.
const SIMILAR: f64 = 0.75;

/// The position of the column called `wanted`: exactly, else up to case and word breaks, else by 1-based number.
pub(super) fn find(names: &[String], wanted: &str) -> Result<usize, Error> {
    let folded = fold(wanted);
    let mut matches: Vec<usize> = (0..names.len()).filter(|&index| names[index] == wanted).collect();
    if matches.is_empty() {
        matches.extend((0..names.len()).filter(|&index| fold(&names[index]) == folded));
    }
    match matches[..] {
        [index] => Ok(index),
        [first, second, ..] => Err(Error::new(format!(
            "columns {} and {} are both called {}; choose one by its number",
            first + 1,
            second + 1,
            quoted(wanted)
        ))),
        [] => match wanted.trim().parse::<usize>() {
            Ok(number) if (1..=names.len()).contains(&number) => Ok(number - 1),
            _ => Err(unknown(names, wanted)),
        },
    }
}

/// Like [`find`], but a file of one column needs no name.
pub(super) fn find_or_only(names: &[String], wanted: Option<&str>) -> Result<usize, Error> {
    match wanted {
        Some(wanted) => find(names, wanted),
        None if names.len() == 1 => Ok(0),
        None => Err(Error::new(format!("choose a column, as in FILE:COLUMN; {}", listing(names)))),
    }
}

/// The names of columns that have none: `1`, `2`, ….
pub(super) fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

fn fold(name: &str) -> String {
    name.nfkc().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase).collect()
}

fn unknown(names: &[String], wanted: &str) -> Error {
    let folded = fold(wanted);
    let scores = names.iter().map(|name| (strsim::jaro_winkler(&fold(name), &folded), name));
    let advice = match scores.rev().max_by(|a, b| a.0.total_cmp(&b.0)) {
        _ if names == numbered(names.len()) => {
            format!("{}, which go by number since no header was found (`header: true` reads one)", listing(names))
        }
        Some((_, name)) if names.len() == 1 && name.contains([' ', ',', ';', ':', '|']) => {
            format!("{}; if that is several, give the separator with `sep:`", listing(names))
        }
        Some((score, name)) if score >= SIMILAR => format!("did you mean {}?", quoted(name)),
        _ => listing(names),
    };
    Error::new(format!("no column {}; {advice}", quoted(wanted)))
}

fn listing(names: &[String]) -> String {
    let shown: Vec<String> = names.iter().take(LISTED).map(|name| quoted(name)).collect();
    let more = if names.len() > LISTED { ", …" } else { "" };
    format!("the file has {}: {}{more}", counted(names.len(), "column"), shown.join(", "))
}
