//! The grammar. It knows calls, lists and operators, and nothing of what they mean.

use super::diagnostic::{Diagnostic, Span};
use super::token::{Token, tokens};
use crate::numeric::decimal::grouped;

/// The deepest that an expression may nest.
const MOST_DEPTH: usize = 256;
/// The most bytes that an expression may have.
pub const MOST_LENGTH: usize = 4_000_000;

#[derive(Clone, Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
    depth: usize,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(f64),
    Name(String),
    Text(String),
    /// A name with its span, and its arguments.
    Call(String, Span, Vec<Item>),
    List(Vec<Item>),
    Braces(Vec<Item>),
    /// `-` before, or `!` after.
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
}

/// `value`, `key: value` or `name = value`.
#[derive(Clone, Debug)]
pub struct Item {
    pub key: Option<Expr>,
    pub value: Expr,
}

/// How tightly each operator binds its left and its right side.
const OPERATORS: [(&str, u8, u8); 14] = [
    ("or", 1, 2),
    ("and", 3, 4),
    ("=", 5, 6),
    ("!=", 5, 6),
    ("<", 5, 6),
    ("<=", 5, 6),
    (">", 5, 6),
    (">=", 5, 6),
    ("..", 7, 8),
    ("+", 9, 10),
    ("-", 9, 10),
    ("*", 11, 12),
    ("/", 11, 12),
    ("^", 15, NEGATION),
];
const NEGATION: u8 = 13;

pub fn parse(text: &str) -> Result<Expr, Diagnostic> {
    if text.len() > MOST_LENGTH {
        return Err(Diagnostic::plain(format!(
            "the expression is past the limit of {} bytes",
            grouped(MOST_LENGTH as u64)
        )));
    }
    let mut parser = Parser { tokens: tokens(text)?, next: 0, nesting: 0 };
    let expr = parser.expression(0)?;
    match parser.peek() {
        (Token::End, _) => Ok(expr),
        (Token::Symbol(close @ (")" | "]" | "}")), span) => {
            Err(Diagnostic::at(span, format!("this `{close}` closes nothing")))
        }
        _ => Err(parser.unexpected("an operator or the end")),
    }
}

struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
}

fn too_deep(span: &Span) -> Diagnostic {
    Diagnostic::at(span, format!("the expression is nested past the limit of {MOST_DEPTH} deep"))
}

impl Parser {
    fn peek(&self) -> &(Token, Span) {
        &self.tokens[self.next]
    }

    fn take(&mut self) -> (Token, Span) {
        let taken = self.peek().clone();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        taken
    }

    fn accept(&mut self, symbol: &'static str) -> bool {
        (self.peek().0 == Token::Symbol(symbol)).then(|| self.take()).is_some()
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let (token, span) = self.peek();
        let follows_number = self.next > 0 && matches!(self.tokens[self.next - 1].0, Token::Number(_));
        let help = match token {
            Token::Name(_) | Token::Symbol("(") if follows_number => Some("a product needs its `*`, as in 2*x"),
            Token::Name(_) | Token::Number(_) => {
                Some("items are separated by commas, and a label with spaces goes in quotes")
            }
            _ => None,
        };
        Diagnostic::at(span, format!("expected {wanted}")).maybe_help(help.map(String::from))
    }

    /// The node that runs from `start` to the last token taken.
    fn node(&self, form: Form, start: usize) -> Result<Expr, Diagnostic> {
        let below = match &form {
            Form::Call(.., items) | Form::List(items) | Form::Braces(items) => items
                .iter()
                .flat_map(|item| item.key.iter().chain([&item.value]))
                .map(|part| part.depth + 1)
                .max()
                .unwrap_or(1),
            Form::Unary(_, inner) => inner.depth + 1,
            Form::Binary(_, left, right) => left.depth.max(right.depth) + 1,
            _ => 0,
        };
        let span = start..self.tokens[self.next.saturating_sub(1)].1.end.max(start);
        if below > MOST_DEPTH { Err(too_deep(&span)) } else { Ok(Expr { form, span, depth: below }) }
    }

    fn expression(&mut self, least: u8) -> Result<Expr, Diagnostic> {
        if self.nesting > MOST_DEPTH {
            return Err(too_deep(&self.peek().1));
        }
        self.nesting += 1;
        let start = self.peek().1.start;
        let mut left = self.operand()?;
        loop {
            if self.accept("!") {
                left = self.node(Form::Unary("!", left.into()), start)?;
                continue;
            }
            let typed = match &self.peek().0 {
                Token::Symbol(symbol) => symbol,
                Token::Name(word) => word.as_str(),
                _ => break,
            };
            let found =
                OPERATORS.iter().find(|(symbol, binds, _)| symbol.eq_ignore_ascii_case(typed) && *binds >= least);
            let Some(&(symbol, _, right)) = found else { break };
            self.take();
            let right = self.expression(right)?;
            left = self.node(Form::Binary(symbol, left.into(), right.into()), start)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, Diagnostic> {
        if matches!(self.peek().0, Token::End)
            || matches!(self.peek().0, Token::Symbol(symbol) if !"([{+-".contains(symbol))
        {
            return Err(self.unexpected("a number, a name or a bracket"));
        }
        let (token, span) = self.take();
        let form = match token {
            Token::Number(value) => Form::Number(value),
            Token::Text(text) => Form::Text(text),
            Token::Name(name) if self.accept("(") => Form::Call(name, span.clone(), self.items(")")?),
            // An expectation is written E[x].
            Token::Name(name) if ["E", "e", "P", "Var", "var"].contains(&name.as_str()) && self.accept("[") => {
                Form::Call(name, span.clone(), self.items("]")?)
            }
            Token::Name(name) => Form::Name(name),
            Token::Symbol("[") => Form::List(self.items("]")?),
            Token::Symbol("{") => Form::Braces(self.items("}")?),
            Token::Symbol("-") => Form::Unary("-", self.expression(NEGATION)?.into()),
            Token::Symbol("+") => return self.expression(NEGATION),
            _ => {
                let inner = self.expression(0)?;
                return if self.accept(")") { Ok(inner) } else { Err(self.unclosed(&span, ")", "`)`")) };
            }
        };
        self.node(form, span.start)
    }

    /// The items up to a closing bracket, the opening one having just been taken.
    fn items(&mut self, close: &'static str) -> Result<Vec<Item>, Diagnostic> {
        let (open, mut items) = (self.tokens[self.next - 1].1.clone(), Vec::new());
        while !self.accept(close) {
            let separated = items.is_empty() || self.accept(",");
            if separated && self.accept(close) {
                break;
            } else if !separated || self.peek().0 == Token::End {
                return Err(self.unclosed(&open, close, &format!("`,` or `{close}`")));
            }
            let named = matches!(&self.tokens[self.next..], [(Token::Name(_), _), (Token::Symbol("="), _), ..]);
            let first = if named { self.operand()? } else { self.expression(0)? };
            items.push(match self.accept(if named { "=" } else { ":" }) {
                true => Item { key: Some(first), value: self.expression(0)? },
                false => Item { key: None, value: first },
            });
        }
        Ok(items)
    }

    fn unclosed(&self, open: &Span, close: &str, wanted: &str) -> Diagnostic {
        match self.peek().0 {
            Token::End => Diagnostic::at(open, "this bracket is never closed").help(format!("add `{close}`")),
            _ => self.unexpected(wanted),
        }
    }
}
