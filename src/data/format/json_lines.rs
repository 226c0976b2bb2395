//! JSON Lines: an object a line, with nested fields named by dotted paths.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{Chunk, Chunks, Extent, Row, Sink, feed, scan_pieces};
use crate::data::cell::Cell;
use crate::data::error::Error;
use crate::data::parallel::in_order;
use crate::data::query::Dialect;
use crate::data::source::Cursor;
use crate::data::wording::printable;

type Object = Map<String, Value>;
type Paths = IndexSet<String, RandomState>;

/// Whether `text` begins as JSON does, and not as a table with a title in brackets.
pub(super) fn is_json(text: &str) -> bool {
    let start: String = text
        .split(['\n', '\r'])
        .filter(|line| has_content(line))
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace())
        .take(2)
        .collect();
    matches!(start.as_str(), "{\"" | "{}" | "[{")
}

/// Whether a line is more than a blank, a comment or a code fence.
fn has_content(line: &str) -> bool {
    let line = line.trim_start();
    !line.is_empty() && !["//", "#", "```"].iter().any(|opening| line.starts_with(opening))
}

pub(in crate::data) struct JsonLines {
    bytes: Cursor,
    dialect: Dialect,
    pub names: Vec<String>,
}

impl JsonLines {
    /// A field may first appear on any line, so the whole file is searched unless its head has all that are `named`.
    pub(super) fn open(bytes: &Cursor, dialect: &Dialect, named: &[&str]) -> Result<Self, Error> {
        let mut reader = JsonLines { bytes: bytes.clone(), dialect: dialect.clone(), names: Vec::new() };
        reader.names = reader.paths(Extent::Head)?;
        if named.is_empty() || !named.iter().all(|wanted| reader.names.iter().any(|name| name == wanted)) {
            reader.names = reader.paths(Extent::Whole)?;
        }
        if reader.names.is_empty() { Err(Error::new("has no fields")) } else { Ok(reader) }
    }

    fn paths(&self, extent: Extent) -> Result<Vec<String>, Error> {
        let search = |chunk: &Chunk| {
            let mut paths = Paths::default();
            for object in objects(chunk)? {
                collect_paths(&object?.1, &mut String::new(), &mut paths);
            }
            Ok(paths)
        };
        let mut all = Paths::default();
        let chunks = Chunks::new(&self.bytes, &self.dialect)?.take(extent.pieces());
        in_order(chunks, search, |_, paths| paths.map(|paths| all.extend(paths)))?;
        Ok(all.into_iter().collect())
    }

    pub(super) fn scan(&self, extent: Extent, sink: &mut impl Sink) -> Result<(), Error> {
        scan_pieces(Chunks::new(&self.bytes, &self.dialect)?.take(extent.pieces()), sink, |chunk, sink| {
            objects(chunk)?.try_for_each(|object| {
                let (line, object) = object?;
                feed(sink, line, &JsonRow { names: &self.names, object })
            })
        })
    }
}

fn objects(chunk: &Chunk) -> Result<impl Iterator<Item = Result<(u64, Object), Error>>, Error> {
    let lines = (chunk.line..).zip(chunk.text()?.lines().flat_map(|line| line.split('\r')));
    Ok(lines.filter(|(_, text)| has_content(text)).map(|(line, text)| {
        let object =
            serde_json::from_str(text).or_else(|error| serde_json::from_str(&quote_non_finite(text)).or(Err(error)));
        object.map(|object| (line, object)).map_err(|error| {
            let reason = error.to_string().replace(" at line 1 column", " at character");
            let advice = "`jq -c . FILE` rewrites indented objects, and `jq -c '.[]' FILE` an array";
            Error::new(format!("JSON Lines needs one object a line, but: {}; {advice}", printable(&reason))).at(line)
        })
    }))
}

/// Puts in quotes the `NaN` and `Infinity` that Python writes although JSON has neither.
fn quote_non_finite(text: &str) -> String {
    let (mut repaired, mut rest, mut in_string) = (String::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let word = ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| !in_string && rest.starts_with(word));
        let is_escape = rest.starts_with("\\\"") || rest.starts_with("\\\\");
        let (taken, after) = rest.split_at(word.map_or(first.len_utf8() + usize::from(is_escape), str::len));
        let quote = if word.is_some() { "\"" } else { "" };
        repaired.extend([quote, taken, quote]);
        in_string ^= first == '"';
        rest = after;
    }
    repaired
}

fn collect_paths(object: &Object, path: &mut String, paths: &mut Paths) {
    let parent = path.len();
    for (key, value) in object {
        path.push_str(key);
        if let Value::Object(inner) = value {
            path.push('.');
            collect_paths(inner, path, paths);
        } else if !paths.contains(path) {
            paths.insert(path.clone());
        }
        path.truncate(parent);
    }
}

/// The value at a dotted path, in which a key may itself hold dots.
fn lookup<'a>(object: &'a Object, path: &str) -> Option<&'a Value> {
    let nested = |(dot, _)| lookup(object.get(&path[..dot])?.as_object()?, &path[dot + 1..]);
    object.get(path).or_else(|| path.match_indices('.').find_map(nested))
}

struct JsonRow<'a> {
    names: &'a [String],
    object: Object,
}

impl Row for JsonRow<'_> {
    fn cell(&self, column: usize) -> Cell<'_> {
        match lookup(&self.object, &self.names[column]) {
            None | Some(Value::Null) => Cell::Missing,
            Some(Value::Bool(value)) => Cell::truth(*value),
            Some(Value::String(text)) => Cell::Text(text.trim().into()),
            Some(Value::Number(number)) => {
                number.as_i128().map(Cell::integer).or(number.as_f64().map(Cell::float)).unwrap_or(Cell::Missing)
            }
            Some(compound) => Cell::Text(compound.to_string().into()),
        }
    }
}
