//! Finding the notes and totals under a table.

use super::layout::Layout;
use super::records::{Record, Records};
use super::sample::{Content, Line, is_blank, is_rule};
use crate::data::wording::{counted, quoted};

/// Only the records in so many bytes at the end of a file can be its footer.
const SEARCHED: usize = 1 << 15;
const TOTALS: [&str; 9] = ["total", "totals", "grand total", "sum", "totaal", "totale", "summe", "gesamt", "insgesamt"];
const OPENINGS: [&str; 11] =
    ["#", "*", "†", "©", "source", "note", "footnote", "quelle", "fuente", "copyright", "end of"];

/// The lines at the end of a file that are not rows.
pub(super) struct Footer {
    pub start: usize,
    line: u64,
    first: String,
    lines: usize,
}

impl Footer {
    /// Searches `records`, which run to the end of a file, at the offset `end`.
    pub fn find(mut records: Records, end: usize, layout: &Layout) -> Option<Footer> {
        let (mut record, mut footer) = (Record::default(), None::<Footer>);
        let (mut follows_gap, mut totals, mut rows) = (false, 0, 0);
        loop {
            let outcome = records.read(&mut record);
            match outcome {
                Ok(true) if record.start + SEARCHED < end => rows += 1,
                Ok(true) if is_blank(&record) || is_rule(record.raw()) => follows_gap = true,
                Ok(true) => {
                    let line = Line::new(record.clone(), std::mem::take(&mut follows_gap));
                    let is_total = is_total(&line, layout);
                    totals += usize::from(is_total);
                    // Where "Total" comes more than once, it is a category of the table.
                    if rows > 0 && ((is_total && totals == 1) || is_note(&line, layout, footer.is_some())) {
                        let begin =
                            || Footer { start: record.start, line: record.line, first: quoted(record.raw()), lines: 0 };
                        footer.get_or_insert_with(begin).lines += 1;
                    } else {
                        (footer, rows) = (None, rows + 1);
                    }
                }
                Ok(false) => return footer,
                // What a bad quote hides may be rows, so it is left to be reported.
                Err(_) => return None,
            }
        }
    }

    pub fn note(&self) -> String {
        format!(
            "left out {} of notes or totals under the table, from line {}: {}",
            counted(self.lines, "line"),
            self.line,
            self.first
        )
    }
}

fn is_total(line: &Line, layout: &Layout) -> bool {
    let label = line.cells.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell.trim_end_matches(':'));
    layout.names.len() > 1
        && line.count(Content::Text) == 1
        && line.count(Content::Number) > 0
        && TOTALS.iter().any(|total| total.eq_ignore_ascii_case(label))
}

fn is_note(line: &Line, layout: &Layout, is_under_note: bool) -> bool {
    let (width, raw) = (layout.names.len(), line.record.raw());
    let is_apart = line.follows_blank || is_under_note;
    let opening = raw.trim_start_matches(['"', ' ']).chars().take(12).collect::<String>().to_lowercase();
    // The second form is the "(12 rows)" of database shells.
    let is_marked =
        OPENINGS.iter().any(|mark| opening.starts_with(mark)) || (raw.starts_with('(') && raw.contains(" row"));
    let has_text_for_numbers = line.count_among(&layout.numeric, Content::Text) > 0;
    if width == 1 {
        let is_worded = is_marked && raw.contains(' ');
        return if layout.numeric[0] {
            has_text_for_numbers && (is_apart || is_worded || line.is_prose())
        } else {
            is_apart && is_worded
        };
    }
    let fits = line.width() >= width && line.record.used_width() <= width;
    let is_lone = line.filled() == 1 && line.contents[0] == Content::Text;
    if line.count_among(&layout.numeric, Content::Number) > 0 {
        // A numbered footnote, or a second table under its own heading.
        let is_sparse = line.filled() <= 2 && width > 2 && line.count(Content::Text) > 0;
        return (is_under_note && (!fits || has_text_for_numbers || is_sparse))
            || (is_apart && (!fits || is_sparse) && line.is_prose());
    }
    if is_apart {
        !fits || has_text_for_numbers || is_lone
    } else {
        (is_lone && (!fits || has_text_for_numbers))
            || ((is_lone || !fits || has_text_for_numbers) && (is_marked || line.is_prose()))
    }
}
