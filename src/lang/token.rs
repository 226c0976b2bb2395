//! Cutting text into numbers, names, strings and symbols.

use super::diagnostic::{Diagnostic, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Name(String),
    Text(String),
    Symbol(&'static str),
    End,
}

/// What is typed, longest first, and the symbol that it stands for.
const SYMBOLS: [(&str, &str); 28] = [
    ("==", "="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("**", "^"),
    ("..", ".."),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
    (",", ","),
    (":", ":"),
    ("=", "="),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("^", "^"),
    ("!", "!"),
    ("−", "-"),
    ("×", "*"),
    ("·", "*"),
    ("≤", "<="),
    ("≥", ">="),
];

/// The tokens of a text, the last being [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token, Span)>, Diagnostic> {
    let (mut found, mut start) = (Vec::new(), 0);
    loop {
        let rest = text[start..].trim_start();
        start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            found.push((Token::End, start..start));
            return Ok(found);
        };
        let (token, length) = match first {
            '"' | '\'' | '`' => {
                string(rest, first).ok_or_else(|| Diagnostic::at(&(start..start + 1), "this quote is never closed"))?
            }
            '∞' => (Token::Name("inf".into()), first.len_utf8()),
            _ if is_date(rest) => (Token::Text(rest[..10].into()), 10),
            _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
                number(rest, start)?
            }
            _ if first.is_alphabetic() || first == '_' => name(rest),
            _ => match SYMBOLS.iter().find(|(typed, _)| rest.starts_with(typed)) {
                Some((typed, symbol)) => (Token::Symbol(symbol), typed.len()),
                None => {
                    return Err(Diagnostic::at(
                        &(start..start + first.len_utf8()),
                        format!("`{first}` has no meaning here"),
                    ));
                }
            },
        };
        found.push((token, start..start + length));
        start += length;
    }
}

/// Whether the text starts with an ISO date, which in a filter must not be read as two subtractions.
fn is_date(text: &str) -> bool {
    let pattern = |(index, byte): (usize, &u8)| {
        if index == 4 || index == 7 { *byte == b'-' } else { byte.is_ascii_digit() == (index < 10) }
    };
    text.len() >= 10 && text.as_bytes().iter().take(11).enumerate().all(pattern)
}

fn number(text: &str, start: usize) -> Result<(Token, usize), Diagnostic> {
    let (value, length) = fast_float2::parse_partial::<f64, _>(text).unwrap_or((0.0, 1));
    let length = if text[length - 1..].starts_with("..") { length - 1 } else { length };
    let has_digits = text[..length]
        .bytes()
        .take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'))
        .any(|byte| (b'1'..=b'9').contains(&byte));
    if has_digits && !value.is_normal() {
        return Err(Diagnostic::at(
            &(start..start + length),
            "this number is past the range of a double, about 1e-308 to 1e308",
        ));
    }
    Ok((Token::Number(value), length))
}

/// A name may have dots inside it, as a nested field does.
fn name(text: &str) -> (Token, usize) {
    let continues = |&(index, c): &(usize, char)| {
        c.is_alphanumeric() || c == '_' || c == '.' && text[index + 1..].starts_with(char::is_alphabetic)
    };
    let length = text.char_indices().find(|entry| !continues(entry)).map_or(text.len(), |(index, _)| index);
    (Token::Name(text[..length].into()), length)
}

/// A backslash before anything but a quote, a backslash or `u{…}` is kept, so that Windows paths need no care.
fn string(text: &str, quote: char) -> Option<(Token, usize)> {
    let (mut content, mut rest) = (String::new(), &text[1..]);
    loop {
        let c = rest.chars().next()?;
        rest = &rest[c.len_utf8()..];
        let coded = || {
            let (digits, after) = rest.strip_prefix("u{")?.split_once('}')?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, after))
        };
        let escaped =
            || rest.chars().next().filter(|&next| next == quote || next == '\\').map(|next| (next, &rest[1..]));
        match (c == '\\').then(|| escaped().or_else(coded)).flatten() {
            Some((meant, after)) => {
                content.push(meant);
                rest = after;
            }
            None if c == quote => return Some((Token::Text(content), text.len() - rest.len())),
            None => content.push(c),
        }
    }
}
