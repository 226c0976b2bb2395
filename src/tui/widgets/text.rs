//! Text, numbers and small pictures as strings that fit a width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::data::printable;
use crate::numeric::{Estimate, Method};
use crate::report::{shown, shown_wide};

/// Blocks from one eighth of a cell high to a whole one.
pub(super) const RISING: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Text that is safe to show, cut to a width with an ellipsis.
pub fn fitted(text: &str, width: u16) -> String {
    let text = printable(text);
    if text.width() <= width.into() {
        return text.into();
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width.into()
    });
    kept.chain((width > 0).then_some('…')).collect()
}

/// Text that is safe to show, broken at spaces into lines of a width. A word that is wider is broken too.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let (text, mut lines) = (printable(text), Vec::<String>::new());
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.width() + word.width() < width.into()) {
            Some(line) => *line += &format!(" {word}"),
            None if word.width() <= width.into() => lines.push(word.into()),
            None => {
                let each = (usize::from(width) * word.chars().count() / word.width()).max(1);
                lines.extend(word.chars().collect::<Vec<_>>().chunks(each).map(String::from_iter));
            }
        }
    }
    lines
}

/// A result in a width. Spaces go first and then digits; a number is never cut.
pub fn squeezed(estimate: &Estimate, width: u16) -> String {
    let candidates = (1..=4).rev().flat_map(|digits| {
        // A value rounded more coarsely than its standard error must not stand beside it, and gets a tilde.
        let text = match estimate {
            Estimate::Finite { value, method: Method::Statistical, .. } if digits < 4 => {
                let full = shown(estimate, 4);
                let bare = full.split(' ').next().filter(|bare| bare.len() <= digits + 2);
                format!("~{}", bare.map_or_else(|| shown_wide(*value, digits), String::from))
            }
            _ => shown(estimate, digits),
        };
        let tight = text.replace("≈ ", "≈").replace(" ± ", "±").replace("undefined", "undef");
        let bare = ["≈", "±", "-", "~"]
            .iter()
            .fold(tight.clone(), |text, sign| text.replace(&format!("{sign}0."), &format!("{sign}.")));
        [text, tight, bare]
    });
    candidates.into_iter().find(|text| text.width() <= width.into()).unwrap_or("…".into())
}

/// One block for each height from 0 to 1, with a space for 0.
pub fn sparkline(heights: impl IntoIterator<Item = f64>) -> String {
    heights
        .into_iter()
        .map(|height| if height > 0.004 { RISING[((height * 8.0).round() as usize).clamp(1, 8) - 1] } else { ' ' })
        .collect()
}

/// A bar that fills a share of a width, to half a cell. It is lower than its row, so that stacked bars stay apart.
pub fn bar(share: f64, width: u16) -> String {
    let halves = ((share * f64::from(width) * 2.0).round() as usize).max(usize::from(share > 0.0));
    "▄".repeat(halves / 2) + ["", "▖"][halves % 2]
}
