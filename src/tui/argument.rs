//! Reading and writing the arguments of `:` commands.

use crate::data::{Dialect, Part, Query};
use crate::dist::family::Domain;
use crate::lang::{self, Diagnostic, Scope, Spec, number_within, quoted, suggest_or_list};

/// A name as an argument: bare where it reads back as itself.
pub fn written(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    if !name.is_empty() && name.chars().all(is_plain) { name.into() } else { quoted(name) }
}

/// The query of `data(ARGUMENTS)`, which lends the language's strings and options to commands.
fn query(arguments: &str) -> Result<Query, Diagnostic> {
    match lang::parse(&format!("data({arguments})"), &Scope::default()) {
        Ok(Spec::Data(query)) => Ok(*query),
        other => Err(Diagnostic::plain(other.err().map_or("expected a name".into(), |fault| fault.message))),
    }
}

/// The string in quotes that some text starts with, and what follows it.
pub fn string(text: &str) -> Option<(String, &str)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut is_escaped = true;
    let end = 1 + text.find(|c| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    })?;
    Some((query(&text[..end]).ok()?.path, &text[end..]))
}

/// The first string or word, and what follows it.
pub fn first(text: &str) -> (String, &str) {
    let word = || text.split_once(' ').map_or((text.into(), ""), |(word, rest)| (word.into(), rest));
    let (own, rest) = string(text).unwrap_or_else(word);
    (own, rest.trim_start())
}

/// A name that is all of some text, in quotes or not.
pub fn name(text: &str) -> String {
    string(text).filter(|(_, rest)| rest.is_empty()).map_or(text.into(), |(own, _)| own)
}

/// The name before the first ` --`, and the options from there on.
pub fn before_options(text: &str) -> (String, &str) {
    let end = if text.starts_with("--") { 0 } else { text.find(" --").unwrap_or(text.len()) };
    let (own, rest) = string(text).unwrap_or_else(|| (text[..end].trim().into(), &text[end..]));
    (own, rest.trim_start())
}

pub fn path(text: &str) -> Result<String, Diagnostic> {
    Some(name(text)).filter(|path| !path.is_empty()).ok_or(Diagnostic::plain("give the name of a file"))
}

/// One file, or one or two in quotes with options after them: `"a.csv", "b.csv", sep: ";"`.
pub fn files(text: &str) -> Result<(Vec<String>, Option<Dialect>), Diagnostic> {
    let (mut paths, mut rest) = (Vec::new(), text);
    while let Some((own, after)) = string(rest).filter(|_| paths.len() < 2) {
        paths.push(own);
        rest = after.trim_start_matches([',', ' ']);
    }
    match rest {
        _ if paths.is_empty() => Ok((vec![path(text)?], None)),
        "" => Ok((paths, None)),
        options => Ok((paths, Some(query(&format!("\"-\", {options}"))?.dialect))),
    }
}

/// The options of a dialect as [`files`] reads them, if any is set.
pub fn dialect_options(dialect: &Dialect) -> Option<String> {
    let call = Spec::Data(Query { dialect: dialect.clone(), ..Query::new("", Part::Column(None)) }.into()).to_string();
    call.strip_prefix("data(\"\", ")?.strip_suffix(')').map(String::from)
}

/// Places that count from 1, as indices.
pub fn places(text: &str) -> Result<Vec<usize>, Diagnostic> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| number_within(word, Domain::Whole(1.0)).map(|place| place.min(1e9) as usize - 1)).collect()
}

pub fn choose<T: Copy, const N: usize>(text: &str, choices: [(T, &str); N]) -> Result<T, Diagnostic> {
    let found = choices.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(value, _)| *value);
    found.ok_or_else(|| Diagnostic::throughout(text, suggest_or_list(text, choices.map(|(_, name)| name))))
}

/// `on`, `off`, or nothing for the other of the two.
pub fn switch(text: &str) -> Result<Option<bool>, Diagnostic> {
    (!text.is_empty()).then(|| choose(text, [(true, "on"), (false, "off")])).transpose()
}

/// Each option's name, with its dashes, and its value, which is empty if it has none.
pub fn options(mut text: &str) -> impl Iterator<Item = (String, String)> {
    std::iter::from_fn(move || {
        let (name, after) = first(Some(text).filter(|text| !text.is_empty())?);
        let (value, after) = before_options(after);
        text = after;
        Some((name, value))
    })
}
