//! A file as characters, words or bytes.

use std::io::Read;

use unicode_segmentation::UnicodeSegmentation;

use super::column::{Column, Values};
use super::error::Error;
use super::format::{Chunk, Chunks};
use super::labels::{Dictionary, canonical};
use super::parallel::in_order;
use super::query::{Kind, Part, Query};
use super::source::Cursor;

const BYTES_A_PIECE: u64 = 1 << 20;

/// Symbols in the order of their file.
#[derive(Debug, PartialEq)]
pub struct Sequence {
    /// The distinct symbols, first seen first.
    pub symbols: Vec<String>,
    /// The sequence, as positions in `symbols`. It is never empty.
    pub codes: Vec<u32>,
    /// Printable sentences on what was left out in reading.
    pub notes: Vec<String>,
}

impl Sequence {
    pub(super) fn new(symbols: Dictionary, codes: Vec<u32>, notes: Vec<String>) -> Self {
        Sequence { symbols: symbols.into_entries().0.iter().map(String::from).collect(), codes, notes }
    }
}

pub(super) fn count(bytes: &Cursor, query: &Query) -> Result<Column, Error> {
    let (labels, counts) = read(bytes, query, false)?.symbols.into_entries();
    let values = Values::Labels { labels, counts };
    Ok(Column { name: noun(&query.part).to_owned(), missing: 0.0, values, notes: Vec::new() })
}

pub(super) fn sequence(bytes: &Cursor, query: &Query) -> Result<Sequence, Error> {
    let tokens = read(bytes, query, true)?;
    Ok(Sequence::new(tokens.symbols, tokens.codes, Vec::new()))
}

fn noun(part: &Part) -> &'static str {
    match part {
        Part::Bytes => "bytes",
        Part::Words => "words",
        _ => "characters",
    }
}

fn read(bytes: &Cursor, query: &Query, keep_order: bool) -> Result<Tokens, Error> {
    let noun = noun(&query.part);
    if query.filter.is_some() || query.weights.is_some() || query.kind == Some(Kind::Continuous) {
        return Err(Error::new(format!("`where:`, `weights:` and `as: continuous` are for columns, not for {noun}")));
    }
    let (mut all, mut is_empty) = (Tokens::default(), true);
    let mut merge = |piece: Result<Tokens, Error>| {
        let piece = piece?;
        let recoded = all.symbols.merge(piece.symbols);
        is_empty &= recoded.is_empty();
        if keep_order {
            all.codes.extend(piece.codes.iter().map(|&code| recoded[code as usize]));
        }
        Ok(())
    };
    if query.part == Part::Bytes {
        let mut cursor = bytes.at(0);
        let pieces = std::iter::from_fn(|| {
            let mut piece = Vec::new();
            let length = cursor.by_ref().take(BYTES_A_PIECE).read_to_end(&mut piece);
            length.map(|length| (length > 0).then_some(piece)).map_err(Error::from).transpose()
        });
        let name = |byte| format!("0x{byte:02x}");
        in_order(pieces, |piece| Ok(Tokens::of_scalars(piece.iter().copied(), name)), |_, piece| merge(piece))?;
    } else {
        let split = |chunk: &Chunk| {
            let text = chunk.text()?;
            Ok(if query.part == Part::Words {
                Tokens::of_words(text)
            } else {
                Tokens::of_scalars(text.chars(), String::from)
            })
        };
        in_order(Chunks::new(bytes, &query.dialect)?, split, |_, piece| merge(piece))?;
    }
    if is_empty { Err(Error::new(format!("has no {noun}"))) } else { Ok(all) }
}

#[derive(Default)]
struct Tokens {
    symbols: Dictionary,
    codes: Vec<u32>,
}

impl Tokens {
    /// Codes bytes or characters through an array, which is much faster than hashing their names.
    fn of_scalars<T: Copy + Into<u32>>(scalars: impl Iterator<Item = T>, name: impl Fn(T) -> String) -> Self {
        let (mut code_of, mut seen) = (Vec::<Option<u32>>::new(), Vec::new());
        let code = |scalar: T| {
            let index = scalar.into() as usize;
            if index >= code_of.len() {
                code_of.resize(index + 1, None);
            }
            let code = *code_of[index].get_or_insert_with(|| {
                seen.push((scalar, 0_usize));
                seen.len() as u32 - 1
            });
            seen[code as usize].1 += 1;
            code
        };
        let mut tokens = Tokens { codes: scalars.map(code).collect(), ..Tokens::default() };
        for (scalar, count) in seen {
            tokens.symbols.code(&name(scalar), count as f64);
        }
        tokens
    }

    fn of_words(text: &str) -> Self {
        let mut symbols = Dictionary::default();
        // Unicode counts the underscores of `_emphasis_` as part of the word.
        let fold = |word: &str| canonical(word.trim_matches('_')).to_lowercase().replace('’', "'");
        let codes = text.unicode_words().map(|word| symbols.code(&fold(word), 1.0)).collect();
        Tokens { symbols, codes }
    }
}
