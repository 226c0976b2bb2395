//! Parquet's physical and logical types as cells.

use chrono::DateTime;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::schema::types::ColumnDescriptor;

use crate::data::cell::Cell;
use crate::data::error::Error;

const SECONDS_A_DAY: i64 = 86_400;

/// The next `rows` cells of a column.
pub(super) fn read(
    reader: &mut ColumnReader,
    column: &ColumnDescriptor,
    rows: usize,
) -> Result<Vec<Cell<'static>>, Error> {
    let meaning = Meaning::of(column);
    let batch = Batch { rows, present: column.max_def_level() };
    match reader {
        ColumnReader::BoolColumnReader(reader) => batch.read(reader, Cell::truth),
        ColumnReader::FloatColumnReader(reader) => batch.read(reader, |value| Cell::float(value.into())),
        ColumnReader::DoubleColumnReader(reader) => batch.read(reader, Cell::float),
        ColumnReader::Int32ColumnReader(reader) => batch.read(reader, |value| match meaning {
            Meaning::Unsigned => Cell::integer((value as u32).into()),
            _ => meaning.integer(value.into()),
        }),
        ColumnReader::Int64ColumnReader(reader) => batch.read(reader, |value| meaning.integer(value)),
        ColumnReader::Int96ColumnReader(reader) => {
            batch.read(reader, |value| Meaning::Instant { ticks_a_second: 1_000_000 }.integer(value.to_micros()))
        }
        ColumnReader::ByteArrayColumnReader(reader) => batch.read(reader, |value| meaning.bytes(value.data())),
        ColumnReader::FixedLenByteArrayColumnReader(reader) => batch.read(reader, |value| meaning.bytes(value.data())),
    }
}

struct Batch {
    rows: usize,
    /// The definition level of a value that is not null.
    present: i16,
}

impl Batch {
    fn read<T: DataType>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
        convert: impl Fn(T::T) -> Cell<'static>,
    ) -> Result<Vec<Cell<'static>>, Error> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        if reader.read_records(self.rows, Some(&mut levels), None, &mut values)?.0 < self.rows {
            return Err(Error::new("cannot be read as Parquet: a column has fewer rows than its row group"));
        }
        // A required column stores no levels.
        levels.resize(self.rows, self.present);
        let mut values = values.into_iter().map(convert);
        let cell = |&level: &i16| if level == self.present { values.next() } else { None }.unwrap_or(Cell::Missing);
        Ok(levels.iter().map(cell).collect())
    }
}

/// What stored integers or bytes stand for.
#[derive(Clone, Copy)]
enum Meaning {
    Plain,
    Unsigned,
    Decimal { scale: i32 },
    Half,
    Uuid,
    Day,
    Instant { ticks_a_second: i64 },
}

impl Meaning {
    fn of(column: &ColumnDescriptor) -> Self {
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Float16), _) => Meaning::Half,
            (Some(LogicalType::Uuid), _) => Meaning::Uuid,
            (Some(LogicalType::Timestamp(stamp)), _) if stamp.unit == TimeUnit::NANOS => {
                Meaning::Instant { ticks_a_second: 1_000_000_000 }
            }
            (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Instant { ticks_a_second: 1_000_000 },
            (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Instant { ticks_a_second: 1_000 },
            (_, ConvertedType::DATE) => Meaning::Day,
            (_, ConvertedType::DECIMAL) => Meaning::Decimal { scale: column.type_scale() },
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Meaning::Unsigned,
            _ => Meaning::Plain,
        }
    }

    fn integer(self, value: i64) -> Cell<'static> {
        let date = match self {
            Meaning::Unsigned => return Cell::integer((value as u64).into()),
            Meaning::Decimal { scale } => return decimal(value.into(), scale),
            Meaning::Day => DateTime::from_timestamp(value.saturating_mul(SECONDS_A_DAY), 0)
                .map(|time| time.date_naive().to_string()),
            Meaning::Instant { ticks_a_second } => {
                let nanoseconds = value.rem_euclid(ticks_a_second) * (1_000_000_000 / ticks_a_second);
                let time = DateTime::from_timestamp(value.div_euclid(ticks_a_second), nanoseconds as u32);
                time.map(|time| time.naive_utc().to_string())
            }
            _ => None,
        };
        date.map_or_else(|| Cell::integer(value.into()), |date| Cell::Text(date.into()))
    }

    fn bytes(self, bytes: &[u8]) -> Cell<'static> {
        match (self, bytes) {
            (Meaning::Half, &[low, high]) => Cell::float(half::f16::from_le_bytes([low, high]).into()),
            (Meaning::Decimal { scale }, [first, rest @ ..]) => {
                let signed = i128::from(*first as i8);
                let exact = rest.iter().try_fold(signed, |sum, &byte| Some(sum.checked_mul(256)? + i128::from(byte)));
                let rounded = || rest.iter().fold(signed as f64, |sum, &byte| sum * 256.0 + f64::from(byte));
                exact.map_or_else(|| Cell::float(rounded() / 10_f64.powi(scale)), |unscaled| decimal(unscaled, scale))
            }
            _ => Cell::Text(match (self, str::from_utf8(bytes)) {
                (Meaning::Plain, Ok(text)) => text.trim().to_owned().into(),
                _ => bytes.iter().fold("0x".to_owned(), |hex, byte| hex + &format!("{byte:02x}")).into(),
            }),
        }
    }
}

/// Goes through text so as to give the very double that the same figure gives in a CSV file or a filter.
fn decimal(unscaled: i128, scale: i32) -> Cell<'static> {
    if scale == 0 {
        return Cell::integer(unscaled);
    }
    fast_float2::parse(format!("{unscaled}e{}", -i64::from(scale))).map_or(Cell::Missing, Cell::float)
}
