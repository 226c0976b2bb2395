//! A drawn screen in plain ASCII. Letters of other scripts, which can only be a user's, are left as they are.

use ratatui::buffer::{Buffer, Cell};
use unicode_normalization::UnicodeNormalization;

/// Each spelling, the one character that stands in where that has no room, and the symbols that it is for.
const SPELLINGS: &[(&str, char, &str)] = &[
    ("-", '-', "─╌┄┅–—−⁻·•"),
    ("=", '=', "━╍═"),
    ("|", '|', "│┃"),
    (":", ':', "┊░"),
    ("+", '+', "┤├┬┴┼╭╮╰╯┌┐└┘†"),
    ("#", '#', "┏┓┗┛█▇▆▓■"),
    ("o", 'o', "▅▄○◇∘°"),
    (".", '.', "▃▂▖"),
    ("_", '_', "▁"),
    ("%", '%', "▒"),
    ("\"", '"', "▀“”"),
    ("'", '\'', "▔’‘′"),
    ("O", 'O', "●"),
    ("*", '*', "◆×✓"),
    (">", '>', "▸▶›"),
    ("->", ':', "→"),
    ("<", '<', "◀◂‹←"),
    ("^", '^', "▲↑"),
    ("v", 'v', "▼↓"),
    ("~", '~', "≈∝…"),
    ("||", '|', "‖"),
    ("+-", '~', "±"),
    ("<=", '<', "≤"),
    (">=", '>', "≥"),
    ("!=", '#', "≠"),
    ("inf", 'I', "∞"),
    ("Enter", 'E', "⏎"),
    ("1/2", '?', "½"),
    ("1/3", '?', "⅓"),
    ("^2", '^', "²"),
    ("^3", '^', "³"),
    ("sqrt", 'V', "√"),
    ("int", 'S', "∫"),
    ("sum", 'S', "Σ∑"),
    ("grad", 'D', "∇"),
    ("d", 'd', "Δδ∂"),
    ("alpha", 'a', "α"),
    ("beta", 'b', "β"),
    ("Gamma", 'G', "Γ"),
    ("zeta", 'z', "ζ"),
    ("eta", 'n', "η"),
    ("theta", 't', "θ"),
    ("kappa", 'k', "κ"),
    ("lambda", 'l', "λΛ"),
    ("mu", 'm', "μ"),
    ("nu", 'v', "ν"),
    ("pi", 'p', "π"),
    ("rho", 'r', "ρ"),
    ("sigma", 's', "σ"),
    ("phi", 'f', "φ"),
    ("chi", 'X', "χ"),
    ("psi", 'y', "ψ"),
];

/// What stands for a symbol, and what does where there is room for only one character.
fn spelling(symbol: char) -> Option<(String, char)> {
    let listed = SPELLINGS.iter().find(|(.., symbols)| symbols.contains(symbol));
    let plain = std::iter::once(symbol).nfkd().next().filter(char::is_ascii);
    let other = plain.or((!symbol.is_alphanumeric()).then_some('?'));
    listed.map(|(text, one, _)| (text.to_string(), *one)).or(other.map(|one| (one.into(), one)))
}

/// The nearest cell that a row can do without, not past a frame or an axis: a second blank, or a second piece of a rule.
fn spare(row: &[Cell], at: usize) -> Option<usize> {
    let is_wall = |index: &usize| "│┃┤╭╮╰╯┏┓┗┛".contains(row[*index].symbol());
    let is_spare = |&index: &usize| {
        let is_alike = |other: Option<usize>| {
            other.and_then(|other| row.get(other)).is_some_and(|other| other.symbol() == row[index].symbol())
        };
        // The cell after a wide character is blank, but is not free.
        let follows_wide = index > 0 && unicode_width::UnicodeWidthStr::width(row[index - 1].symbol()) > 1;
        [" ", "─", "━"].contains(&row[index].symbol())
            && !follows_wide
            && (is_alike(index.checked_sub(1)) || is_alike(Some(index + 1)))
    };
    let left = (0..at).rev().take_while(|index| !is_wall(index)).find(is_spare);
    let right = (at + 1..row.len()).take_while(|index| !is_wall(index)).find(is_spare);
    left.into_iter().chain(right).min_by_key(|index| index.abs_diff(at))
}

/// Spells out the symbol at a place, if the row can be closed up to make room. Returns the place after it.
fn spell_out(row: &mut Vec<Cell>, mut at: usize, text: &str) -> Option<usize> {
    let mut closed = row.clone();
    for _ in 1..text.len() {
        let index = spare(&closed, at)?;
        closed.remove(index);
        at -= usize::from(index < at);
    }
    let cell = closed[at].clone();
    closed.splice(at..=at, text.chars().map(|c| cell.clone().set_char(c).clone()));
    *row = closed;
    Some(at + text.len())
}

/// Rewrites every row but the one being typed on, where nothing may shift under the cursor.
pub fn rewrite(buffer: &mut Buffer, typed_on: Option<u16>) {
    let width = usize::from(buffer.area.width.max(1));
    let spelt = |cell: &Cell| {
        Some(cell.symbol())
            .filter(|own| !own.is_ascii() && unicode_width::UnicodeWidthStr::width(*own) == 1)?
            .chars()
            .next()
            .and_then(spelling)
    };
    for (y, cells) in (0..).zip(buffer.content.chunks_mut(width)) {
        let (mut row, mut at) = (cells.to_vec(), 0);
        // Beside other arrows it is a key's name, and `<^v>` reads better.
        for index in 1..row.len() {
            if row[index].symbol() == "→" && "←↓".contains(row[index - 1].symbol()) {
                row[index].set_char('>');
            }
        }
        while at < row.len() && typed_on != Some(y) {
            let long = spelt(&row[at]).filter(|(text, _)| text.len() > 1);
            at = long.and_then(|(text, _)| spell_out(&mut row, at, &text)).unwrap_or(at + 1);
        }
        for (cell, mut own) in cells.iter_mut().zip(row) {
            spelt(&own).into_iter().for_each(|(_, one)| _ = own.set_char(one));
            *cell = own;
        }
    }
}
