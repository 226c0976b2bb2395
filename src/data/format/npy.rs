//! NumPy's `.npy`: a vector, a matrix whose columns go by number, or a vector of records.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::{Extent, Row, Sink, feed, scan_pieces};
use crate::data::cell::Cell;
use crate::data::error::Error;
use crate::data::names::numbered;
use crate::data::source::Cursor;
use crate::data::wording::printable;

const BYTES_A_PIECE: usize = 1 << 19;
const MOST_COLUMNS: u64 = 1 << 20;

pub(in crate::data) struct Npy {
    /// Positioned at the first value.
    data: Cursor,
    rows: usize,
    row_size: usize,
    is_by_column: bool,
    columns: Vec<Element>,
    pub names: Vec<String>,
}

/// How one column is stored.
#[derive(Clone, Copy)]
struct Element {
    kind: TypeChar,
    size: usize,
    is_big_endian: bool,
    /// The total size of the elements before it in a row.
    offset: usize,
}

impl Npy {
    pub(super) fn open(mut data: Cursor) -> Result<Self, Error> {
        let header = NpyHeader::from_reader(&mut data)?;
        let (names, types) = match (header.dtype(), header.shape()) {
            (DType::Record(fields), [_]) => fields.into_iter().map(|field| (field.name, field.dtype)).unzip(),
            (dtype, [] | [_]) => (numbered(1), vec![dtype]),
            (dtype, &[_, width @ 1..=MOST_COLUMNS]) => (numbered(width as usize), vec![dtype; width as usize]),
            (_, shape) => {
                return Err(Error::new(format!("has shape {shape:?}; reshape it to a vector or a table of rows")));
            }
        };
        let (mut columns, mut row_size) = (Vec::new(), 0_usize);
        for dtype in &types {
            let element = Element::new(dtype, row_size)?;
            row_size = row_size.saturating_add(element.size);
            columns.push(element);
        }
        let rows = header.shape().first().map_or(1, |&rows| rows as usize);
        if rows == 0 || row_size == 0 {
            return Err(Error::new("has no rows of data"));
        }
        if rows.saturating_mul(row_size) as u64 > data.size().saturating_sub(data.offset) {
            return Err(Error::new(format!("is cut short: its header promises {rows} rows")));
        }
        let is_by_column = header.order() == Order::Fortran && header.shape().len() == 2;
        Ok(Npy { data, rows, row_size, is_by_column, columns, names })
    }

    pub(super) fn scan(&self, wanted: &[usize], extent: Extent, sink: &mut impl Sink) -> Result<(), Error> {
        let (rows, step) = (extent.rows(self.rows), BYTES_A_PIECE.div_ceil(self.row_size));
        scan_pieces((0..rows).step_by(step).map(Ok), sink, |&first, sink| {
            let bytes = self.read_rows(wanted, first, step.min(rows - first))?;
            let mut rows = (first as u64 + 1..).zip(bytes.chunks_exact(self.row_size));
            rows.try_for_each(|(number, bytes)| feed(sink, number, &NpyRow { columns: &self.columns, bytes }))
        })
    }

    /// `count` rows one after another, in which at least the `wanted` columns are filled.
    fn read_rows(&self, wanted: &[usize], first: usize, count: usize) -> Result<Vec<u8>, Error> {
        let read = |offset: usize, length| self.data.bytes(self.data.offset + offset as u64, length);
        if !self.is_by_column {
            return Ok(read(first * self.row_size, count * self.row_size)?);
        }
        let mut rows = vec![0; count * self.row_size];
        for &column in wanted {
            let Element { size, offset, .. } = self.columns[column];
            let values = read(offset * self.rows + first * size, count * size)?;
            for (row, value) in rows.chunks_exact_mut(self.row_size).zip(values.chunks_exact(size)) {
                row[offset..][..size].copy_from_slice(value);
            }
        }
        Ok(rows)
    }
}

impl Element {
    fn new(dtype: &DType, offset: usize) -> Result<Self, Error> {
        if let DType::Plain(plain) = dtype
            && let (kind, Some(size)) = (plain.type_char(), plain.num_bytes())
            && matches!(
                (kind, size),
                (TypeChar::Bool, 1)
                    | (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8)
                    | (TypeChar::Float, 2 | 4 | 8)
                    | (TypeChar::ByteStr | TypeChar::UnicodeStr, 1..)
            )
        {
            return Ok(Element { kind, size, is_big_endian: plain.endianness() == Endianness::Big, offset });
        }
        let dtype = dtype.descr();
        Err(Error::new(format!("holds dtype {}; save it with `astype(float)` or `astype(str)`", printable(&dtype))))
    }

    /// Up to eight bytes as an unsigned integer.
    #[inline]
    fn bits(self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        match bytes.try_into() {
            _ if self.is_big_endian => bytes.iter().fold(0, push),
            Ok(word) => u64::from_le_bytes(word),
            Err(_) => bytes.iter().rfold(0, push),
        }
    }

    fn text(self, bytes: &[u8]) -> Cell<'static> {
        let text: String = if self.kind == TypeChar::ByteStr {
            String::from_utf8_lossy(bytes).into_owned()
        } else {
            let scalar = |unit| char::from_u32(self.bits(unit) as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
            bytes.chunks_exact(4).map(scalar).collect()
        };
        Cell::Text(text.trim_end_matches('\0').trim().to_owned().into())
    }
}

struct NpyRow<'a> {
    columns: &'a [Element],
    bytes: &'a [u8],
}

impl Row for NpyRow<'_> {
    #[inline]
    fn cell(&self, column: usize) -> Cell<'_> {
        let element = self.columns[column];
        let bytes = &self.bytes[element.offset..][..element.size];
        match (element.kind, element.size) {
            (TypeChar::Float, 8) => Cell::float(f64::from_bits(element.bits(bytes))),
            (TypeChar::Float, 4) => Cell::float(f32::from_bits(element.bits(bytes) as u32).into()),
            (TypeChar::Float, _) => Cell::float(half::f16::from_bits(element.bits(bytes) as u16).into()),
            (TypeChar::Uint, _) => Cell::integer(element.bits(bytes).into()),
            (TypeChar::Int, size) => {
                let unused = 64 - 8 * size;
                Cell::integer(((element.bits(bytes) << unused) as i64 >> unused).into())
            }
            (TypeChar::Bool, _) => Cell::truth(bytes[0] != 0),
            _ => element.text(bytes),
        }
    }
}
