//! The files that draws and predictions are written to.

mod csv;
mod draws;

pub use csv::{csv_field, write_predictions};
pub use draws::Draws;

/// How draws are written.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// One a line, with no header.
    Csv,
    /// NumPy's format.
    Npy,
    /// A JSON object, with this echo of the distribution.
    Json(String),
}

impl Layout {
    /// What comes before the draws. The last two arguments are those of [`npy_header`].
    pub fn header(&self, seed: u64, is_whole: bool, shape: &str) -> Vec<u8> {
        match self {
            Self::Csv => Vec::new(),
            Self::Json(echo) => format!("{{\"p\": {}, \"seed\": {seed}, \"draws\": [", serde_json::json!(echo)).into(),
            Self::Npy => npy_header(is_whole, shape),
        }
    }

    /// What comes after them.
    pub fn footer(&self) -> &'static str {
        if matches!(self, Self::Json(_)) { "]}\n" } else { "" }
    }
}

/// The start of a NumPy file of int64 or float64, whose shape is written as in Python without the brackets.
pub fn npy_header(is_whole: bool, shape: &str) -> Vec<u8> {
    let kind = if is_whole { "<i8" } else { "<f8" };
    // The magic, the version and this text's length come to 10 bytes, and the whole to a multiple of 64.
    let text = format!("{:117}\n", format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}"));
    [b"\x93NUMPY\x01\x00".as_slice(), &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// One number of such a file.
#[inline]
pub fn npy_number(value: f64, is_whole: bool) -> [u8; 8] {
    if is_whole { (value as i64).to_le_bytes() } else { value.to_le_bytes() }
}
