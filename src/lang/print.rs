//! Writing a spec back as text, with every name spelt out.

use std::fmt::{self, Display, Formatter, Write};

use super::spec::{Outcome, Spec};
use crate::data::{Comparison, Filter, Kind, Literal, Part, Query, printable};
use crate::numeric::decimal;

/// Text as a string of the language. Nothing in it can act on a terminal.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if printable(c.encode_utf8(&mut [0; 4])).chars().ne([c]) => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A label or a column's name, bare where it reads back as itself.
pub(super) fn word(text: &str) -> String {
    let bare = text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_');
    if bare && printable(text) == text { text.into() } else { quoted(text) }
}

/// A number to so many digits, or in full.
pub(super) fn number_in(value: f64, digits: Option<usize>) -> String {
    digits.map_or_else(|| decimal::shortest(value), |digits| decimal::brief(value, digits))
}

/// A part of an expression, with its numbers to so many digits or in full.
pub(super) fn text_in(part: &(impl Display + ?Sized), digits: Option<usize>) -> String {
    digits.map_or_else(|| part.to_string(), |digits| format!("{part:.digits$}"))
}

pub(super) fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

impl Outcome {
    /// It as it is written in an expression.
    pub(super) fn written(&self) -> String {
        if let Self::Label(label) = self { word(label) } else { self.name() }
    }

    /// Its label, or its number as text.
    pub fn name(&self) -> String {
        match self {
            Self::Number(value) => decimal::shortest(*value),
            Self::Label(label) => label.clone(),
        }
    }
}

impl Display for Spec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digits = f.precision();
        let number = |value: &f64| number_in(*value, digits);
        let text = |spec: &Self| text_in(spec, digits);
        let operand = |spec: &Self| {
            if matches!(spec, Self::Affine(..) | Self::Power(..)) { format!("({})", text(spec)) } else { text(spec) }
        };
        match self {
            Self::Family(family, values) => {
                let named =
                    family.parameters.iter().zip(values).map(|(own, value)| format!("{}={}", own.name, number(value)));
                write!(f, "{}({})", family.name, joined(named))
            }
            Self::List(values) | Self::Observed(values) => write!(f, "[{}]", joined(values.iter().map(number))),
            Self::Table(outcomes, weights) => {
                let entry = |(outcome, weight): (&Outcome, _)| format!("{}: {}", outcome.written(), number(weight));
                write!(f, "{{{}}}", joined(outcomes.iter().zip(weights).map(entry)))
            }
            Self::Mix(parts, weights) => {
                let entry = |(part, weight)| format!("{}: {}", number(weight), text(part));
                write!(f, "mix({})", joined(parts.iter().zip(weights).map(entry)))
            }
            Self::Affine(inner, scale, shift) => {
                match scale {
                    -1.0 => f.write_char('-')?,
                    1.0 if *shift != 0.0 => {}
                    _ => write!(f, "{}*", number(scale))?,
                }
                f.write_str(&operand(inner))?;
                if *shift == 0.0 {
                    Ok(())
                } else {
                    write!(f, " {} {}", if *shift < 0.0 { '-' } else { '+' }, number(&shift.abs()))
                }
            }
            Self::Apply(function, inner) => write!(f, "{}({})", function.name(), text(inner)),
            Self::Power(inner, -1.0) => write!(f, "1/{}", operand(inner)),
            Self::Power(inner, power) => write!(f, "{}^{}", operand(inner), number(power)),
            Self::Truncate(inner, low, high) => {
                write!(f, "truncate({}, low={}, high={})", text(inner), number(low), number(high))
            }
            Self::Round(inner) => write!(f, "round({})", text(inner)),
            Self::Density(formula, low, high) => {
                write!(f, "density({formula}, low={}, high={})", number(low), number(high))
            }
            Self::Mass(formula, low, high) => write!(f, "mass({formula}, low={}, high={})", number(low), number(high)),
            Self::Sample(inner, count, seed) => write!(f, "sample({}, n={count}, seed={seed})", text(inner)),
            Self::Data(query) => f.write_str(&source(query)),
            Self::Coordinate(several) => several.fmt(f),
            Self::Ranks(inner) => write!(f, "ranks({})", text(inner)),
            Self::Task(task, parts) => f.write_str(&task.written(parts.iter().map(text).collect(), digits)),
            Self::Fit(family, data, 1.0) => write!(f, "fit({}, {})", family.name, text(data)),
            Self::Fit(family, data, parts) => write!(f, "fit({}, {}, parts={parts})", family.name, text(data)),
        }
    }
}

impl Query {
    /// The part and the file's own name, for a heading.
    pub fn title(&self) -> String {
        let file = self.path.rsplit(['/', '\\']).next().unwrap_or_default();
        let part = match &self.part {
            Part::Column(None) => return printable(file).into(),
            Part::Column(Some(column)) => column,
            Part::Text => "letters",
            Part::Words => "words",
            Part::Bytes => "bytes",
        };
        printable(&format!("{part} of {file}")).into()
    }
}

fn source(query: &Query) -> String {
    let (name, column) = match &query.part {
        Part::Column(column) => ("data", column.as_ref()),
        Part::Text => ("text", None),
        Part::Words => ("words", None),
        Part::Bytes => ("bytes", None),
    };
    format!("{name}({})", file_arguments(query, column))
}

/// A query's file, some columns, and the options that are set, as arguments.
pub(super) fn file_arguments<'a>(query: &'a Query, columns: impl IntoIterator<Item = &'a String>) -> String {
    let (dialect, symbol) = (&query.dialect, |c: char| quoted(&c.to_string()));
    let options = [
        ("where", query.filter.as_ref().map(Filter::to_string)),
        ("weights", query.weights.as_deref().map(quoted)),
        ("as", query.kind.map(|kind| kind.to_string())),
        ("sep", dialect.separator.map(symbol)),
        ("decimal", dialect.decimal.map(symbol)),
        ("header", dialect.header.map(|header| header.to_string())),
        ("encoding", dialect.encoding.as_deref().map(quoted)),
    ];
    let options = options.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?)));
    joined([&query.path].into_iter().chain(columns).map(|text| quoted(text)).chain(options))
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Discrete { "discrete" } else { "continuous" })
    }
}

/// Each comparison with its symbol, as the tokenizer gives it.
pub(super) const COMPARISONS: [(Comparison, &str); 6] = [
    (Comparison::Eq, "="),
    (Comparison::Ne, "!="),
    (Comparison::Lt, "<"),
    (Comparison::Le, "<="),
    (Comparison::Gt, ">"),
    (Comparison::Ge, ">="),
];

impl Display for Filter {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tight = |part: &Self| if matches!(part, Self::Or(..)) { format!("({part})") } else { part.to_string() };
        match self {
            Self::Test { column, comparison, value } => {
                let symbol = COMPARISONS
                    .iter()
                    .find(|entry| entry.0 == *comparison && entry.1 != "=")
                    .map_or("==", |entry| entry.1);
                match value {
                    Literal::Number(value) => write!(f, "{} {symbol} {}", word(column), decimal::shortest(*value)),
                    Literal::Text(text) => write!(f, "{} {symbol} {}", word(column), quoted(text)),
                }
            }
            Self::And(left, right) => write!(f, "{} and {}", tight(left), tight(right)),
            Self::Or(left, right) => write!(f, "{left} or {right}"),
        }
    }
}
