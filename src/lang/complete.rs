//! The names of the language, for completion and for suggestions.

use crate::dist::family::{self, FAMILIES};

/// What builds a distribution, other than a family, with an example of each.
pub const BUILDERS: [(&str, &str); 17] = [
    ("mix", "mix(0.3: normal(-2, 1), 0.7: normal(2, 0.5))"),
    ("truncate", "truncate(normal(0, 1), -1, 2)"),
    ("round", "round(normal(0, 2))"),
    ("density", "density(exp(-x^4), -inf, inf)"),
    ("mass", "mass(1/x!, 0, 20)"),
    ("sample", "sample(normal(0, 1), 1000, seed=1)"),
    ("exp", "exp(normal(0, 1))"),
    ("log", "log(gamma(2, 1))"),
    ("abs", "abs(normal(1, 1))"),
    ("sqrt", "sqrt(gamma(2, 1))"),
    ("sigmoid", "sigmoid(normal(0, 1))"),
    ("data", "data(\"f.csv\", \"column\")"),
    ("text", "text(\"f.txt\")"),
    ("words", "words(\"f.txt\")"),
    ("bytes", "bytes(\"f.bin\")"),
    ("ranks", "ranks(words(\"f.txt\"))"),
    ("fit", "fit(gamma, data(\"f.csv\", \"column\"))"),
];

/// A name as the registries hold it: names ignore case and underscores.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// Every name that starts a distribution.
pub fn names() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().map(|family| family.name).chain(examples().map(|(name, _)| name))
}

/// Every such name that is not a family of one variable, with an example.
pub fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    let families = crate::dist::multi::MULTI_FAMILIES.iter().map(|family| (family.name, family.example));
    BUILDERS
        .into_iter()
        .chain(super::TASK_BUILDERS)
        .chain(super::LINKED_BUILDERS)
        .chain(families)
        .chain(super::MULTI_BUILDERS)
}

/// "did you mean …?" for the candidate closest to a mistyped word, if one is close.
pub fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed = folded(typed);
    let distance = |name: &str| match folded(name) {
        name if typed.len() >= 3 && name.starts_with(&typed) => 1,
        name => strsim::damerau_levenshtein(&typed, &name),
    };
    let candidates = candidates.into_iter().filter(|_| typed.len() <= 64).map(|name| (distance(name), name));
    let (gap, name) = candidates.min_by_key(|entry| entry.0)?;
    (gap <= typed.len().div_ceil(3) && gap < typed.len()).then(|| format!("did you mean `{name}`?"))
}

/// The same, or else all of the candidates.
pub fn suggest_or_list<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let all: Vec<&str> = candidates.into_iter().collect();
    suggest(typed, all.iter().copied()).unwrap_or_else(|| format!("choose from {}", all.join(", ")))
}

/// Where the word at the end of an unfinished expression starts, and what it could become.
pub fn completions(text: &str) -> (usize, Vec<String>) {
    let word_start = |text: &str| text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let start = word_start(text);
    let mut depth = 0;
    let open = text.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth < 0
    });
    let family = open.and_then(|open| family::find(&folded(&text[word_start(&text[..open])..open])));
    let candidates: Vec<String> = match family {
        Some(family) => family.parameters.iter().map(|parameter| format!("{}=", parameter.name)).collect(),
        None => names().map(|name| format!("{name}(")).collect(),
    };
    let typed = folded(&text[start..]);
    (start, candidates.into_iter().filter(|candidate| candidate.starts_with(&typed)).collect())
}
