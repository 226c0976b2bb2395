//! Files, their options and filters on their rows.

use super::arguments::{Arguments, Slot};
use super::arithmetic::number;
use crate::data::{Dialect, Filter, Kind, Literal, Part, Query};
use crate::lang::diagnostic::Diagnostic;
use crate::lang::print::COMPARISONS;
use crate::lang::syntax::{Expr, Form, Item};
use crate::numeric::decimal;

/// `file:column`, or a file alone, if the text has that look.
pub fn shorthand(text: &str, dialect: &Dialect) -> Option<Query> {
    let has_extension = |path: &&str| {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        extension.starts_with(char::is_alphabetic)
            && extension.chars().all(char::is_alphanumeric)
            && !path.contains(['"', '{'])
    };
    let plain = |path: &&str| {
        !path.is_empty()
            && !path.contains(['(', '[', '{', '"'])
            && (path.len() < text.len() || *path == "-" || path.starts_with('/'))
    };
    let paths = || text.match_indices(':').map(|(index, _)| &text[..index]).chain([text]);
    let path = paths().find(has_extension).or_else(|| paths().find(plain))?;
    let column = text[path.len()..].strip_prefix(':').filter(|column| !column.is_empty());
    Some(Query { dialect: dialect.clone(), ..Query::new(path, Part::Column(column.map(String::from))) })
}

/// A word, a string, or a number as its digits.
pub fn text(expr: &Expr) -> Result<String, Diagnostic> {
    match &expr.form {
        Form::Text(text) | Form::Name(text) => Ok(text.clone()),
        Form::Number(value) => Ok(decimal::shortest(*value)),
        _ => Err(Diagnostic::at(&expr.span, "expected text in quotes")),
    }
}

fn choice<T: Copy>(expr: &Expr, name: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let typed = text(expr)?.to_lowercase();
    let found = choices.iter().find(|(word, _)| *word == typed).map(|(_, value)| *value);
    found.ok_or_else(|| Diagnostic::at(&expr.span, format!("{name} must be {} or {}", choices[0].0, choices[1].0)))
}

/// The query of a call of `data`, `text`, `words` or `bytes`.
pub fn query(name: &str, arguments: &Arguments, defaults: &Dialect) -> Result<Query, Diagnostic> {
    let (part, options): (Part, &[&[&str]]) = match name {
        "text" => (Part::Text, &[&["encoding"]]),
        "words" => (Part::Words, &[&["encoding"]]),
        "bytes" => (Part::Bytes, &[]),
        _ => (
            Part::Column(None),
            &[
                &["column", "col"],
                &["where"],
                &["weights"],
                &["as"],
                &["sep"],
                &["decimal"],
                &["header"],
                &["encoding"],
            ],
        ),
    };
    let slots: Vec<Slot> = [Slot::required(&["file", "path"])]
        .into_iter()
        .chain(options.iter().map(|names| Slot::optional(names)))
        .collect();
    let dialect = match part {
        Part::Column(_) => defaults.clone(),
        Part::Bytes => Dialect::default(),
        _ => Dialect { encoding: defaults.encoding.clone(), ..Dialect::default() },
    };
    let mut query = Query { dialect, ..Query::new("", part) };
    for (option, expr) in arguments.bind(&slots)?.into_iter().flatten() {
        match option {
            "file" | "path" => query.path = text(expr)?,
            "column" | "col" => query.part = Part::Column(Some(text(expr)?)),
            "where" => query.filter = Some(filter(expr)?),
            "weights" => query.weights = Some(text(expr)?),
            "as" => {
                query.kind =
                    Some(choice(expr, "as", &[("discrete", Kind::Discrete), ("continuous", Kind::Continuous)])?)
            }
            "sep" => {
                query.dialect.separator =
                    Some(Dialect::separator_named(&text(expr)?).map_err(|fault| Diagnostic::at(&expr.span, fault))?)
            }
            "decimal" => query.dialect.decimal = Some(choice(expr, "decimal", &[(".", '.'), (",", ',')])?),
            "header" => {
                query.dialect.header =
                    Some(choice(expr, "header", &[("true", true), ("false", false), ("yes", true), ("no", false)])?)
            }
            _ => query.dialect.encoding = Some(text(expr)?),
        }
    }
    Ok(query)
}

/// The query of a whole table: a file with its options, and neither a column nor anything that is about one.
pub fn whole_table<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    call: &Arguments,
    defaults: &Dialect,
) -> Result<Option<Query>, Diagnostic> {
    let items: Vec<Item> = items.into_iter().cloned().collect();
    let query = query("data", &Arguments { items: &items, ..*call }, defaults)?;
    Ok((query.weights.is_none() && query.kind.is_none() && query.part == Part::Column(None)).then_some(query))
}

impl Dialect {
    /// The separator that some text names: one character, `\t`, `tab` or `space`.
    pub fn separator_named(text: &str) -> Result<char, String> {
        match text {
            "\\t" | "tab" => Ok('\t'),
            "space" => Ok(' '),
            _ => text.parse().map_err(|_| "sep must be one character, tab or space".into()),
        }
    }
}

pub fn filter(expr: &Expr) -> Result<Filter, Diagnostic> {
    let mistaken =
        || Diagnostic::at(&expr.span, "expected a condition").help("write it as species == \"Adelie\" and mass > 4000");
    let Form::Binary(symbol, left, right) = &expr.form else { return Err(mistaken()) };
    Ok(match *symbol {
        "and" => Filter::And(filter(left)?.into(), filter(right)?.into()),
        "or" => Filter::Or(filter(left)?.into(), filter(right)?.into()),
        _ => Filter::Test {
            comparison: COMPARISONS.iter().find(|(_, known)| known == symbol).ok_or_else(mistaken)?.0,
            column: text(left)?,
            value: match &right.form {
                Form::Text(text) | Form::Name(text) => Literal::Text(text.clone()),
                _ => Literal::Number(number(right)?),
            },
        },
    })
}
