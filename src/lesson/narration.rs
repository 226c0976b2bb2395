//! Narration, with the numbers that it asks for put in.

use super::Lined;

/// How a run of text is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// As it is.
    Plain,
    /// A key or a command, which was written between backticks.
    Code,
    /// A computed number, or what was written between double stars.
    Strong,
}

/// Runs of text.
pub type Paragraph = Vec<(Manner, String)>;

/// A number that is asked for: `{kl}`, or `{kl if q.sd = 2; q.mean = 1}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Placeholder<'a> {
    /// Its name on the screen.
    pub name: &'a str,
    /// The commands that it is read after, which are then taken back.
    pub supposing: Vec<&'a str>,
}

/// What the braces at the start of some text hold, and what follows them.
fn braced(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&text[1..end], &text[end + 1..]))
}

fn runs(mut rest: &str, number: &mut dyn FnMut(Placeholder) -> Result<String, String>) -> Result<Paragraph, String> {
    let mut runs: Paragraph = Vec::new();
    while let Some(first) = rest.chars().next() {
        let between = |mark: &str| rest.strip_prefix(mark)?.split_once(mark).filter(|(inner, _)| !inner.is_empty());
        let (manner, text, after) = if let Some((code, after)) = between("`") {
            (Manner::Code, code.into(), after)
        } else if let Some((strong, after)) = between("**") {
            (Manner::Strong, runs_as_text(strong, number)?, after)
        } else if rest.starts_with("{{") || rest.starts_with("}}") {
            (Manner::Plain, first.into(), &rest[2..])
        } else if first == '{' {
            let (inner, after) = braced(rest).ok_or("this `{` is not closed on its line; `{{` writes a brace")?;
            let (name, commands) = inner.split_once(" if ").unwrap_or((inner, ""));
            let supposing = commands.split("; ").map(str::trim).filter(|command| !command.is_empty()).collect();
            (Manner::Strong, number(Placeholder { name: name.trim(), supposing })?, after)
        } else {
            (Manner::Plain, first.into(), &rest[first.len_utf8()..])
        };
        match runs.last_mut().filter(|(last, _)| *last == manner) {
            Some((_, run)) => *run += &text,
            None => runs.push((manner, text)),
        }
        rest = after;
    }
    Ok(runs)
}

fn runs_as_text(text: &str, number: &mut dyn FnMut(Placeholder) -> Result<String, String>) -> Result<String, String> {
    Ok(runs(text, number)?.into_iter().map(|(_, run)| run).collect())
}

/// The paragraphs of some lines, and the mistakes in them. An empty line ends a paragraph, and a dash starts one.
pub fn narrate(
    lines: &[Lined<String>],
    number: &mut dyn FnMut(Placeholder) -> Result<String, String>,
) -> (Vec<Paragraph>, Vec<Lined<String>>) {
    let (mut paragraphs, mut mistakes, mut is_open) = (Vec::<Paragraph>::new(), Vec::new(), false);
    for (place, line) in lines {
        match (runs(&line.replace(['\t', '\u{a0}'], " "), number), paragraphs.last_mut()) {
            (Err(fault), _) => mistakes.push((*place, fault)),
            _ if line.is_empty() => {}
            (Ok(own), Some(last)) if is_open && !line.starts_with("- ") => {
                last.extend([(Manner::Plain, " ".into())].into_iter().chain(own))
            }
            (Ok(own), _) => paragraphs.push(own),
        }
        is_open = !line.is_empty();
    }
    (paragraphs, mistakes)
}
