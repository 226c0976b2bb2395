//! A mistake in some text, and where it is.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::data::printable;

/// Bytes of the text.
pub type Span = Range<usize>;

/// What is wrong with some text.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// The cause.
    pub message: String,
    /// The bytes at fault, if some are.
    pub span: Option<Span>,
    /// What to write instead.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A mistake at these bytes.
    pub(crate) fn at(span: &Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: Some(span.clone()), help: None }
    }

    /// A mistake that is all of some text.
    pub(crate) fn throughout(text: &str, message: impl Into<String>) -> Self {
        Self::at(&(0..text.len()), message)
    }

    /// A mistake at no one place.
    pub(crate) fn plain(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, help: None }
    }

    /// With what to write instead.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    /// With what to write instead, if there is anything.
    pub(crate) fn maybe_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    /// The text around the mistake, and under it a line of carets, each at most about `width` columns.
    pub(crate) fn excerpt(&self, text: &str, width: usize) -> Option<[String; 2]> {
        let span = self.span.as_ref()?;
        let [before, fault, after] =
            [text.get(..span.start)?, text.get(span.clone())?, text.get(span.end..)?].map(printable);
        let clip = |part: &str, most: usize| match part.char_indices().nth(most) {
            Some((end, _)) => format!("{}…", &part[..end]),
            None => part.to_owned(),
        };
        let reversed = |part: &str| part.chars().rev().collect::<String>();
        let (before, fault) = (
            reversed(&clip(&reversed(&before), width / 2)),
            clip(&fault, width.saturating_sub(before.width()).max(width / 2)),
        );
        let after = clip(&after, width.saturating_sub(before.width() + fault.width()));
        Some([format!("{before}{fault}{after}"), " ".repeat(before.width()) + &"^".repeat(fault.width().max(1))])
    }

    /// The whole message, with the text and a caret under the mistake.
    pub fn render(&self, text: &str) -> String {
        let excerpt = self.excerpt(text, 100).into_iter().flatten().map(|line| format!("\n  {line}"));
        let help = self.help.iter().map(|help| format!("\nhelp: {}", printable(help)));
        printable(&self.message).into_owned() + &excerpt.chain(help).collect::<String>()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.message))?;
        self.help.iter().try_for_each(|help| write!(f, "; {}", printable(help)))
    }
}

impl std::error::Error for Diagnostic {}
