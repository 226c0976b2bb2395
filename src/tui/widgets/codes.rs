//! Codes, as a table and as trees.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Painter, fitted, squeezed};
use crate::numeric::Estimate;
use crate::report::{Codes, Role};

impl Painter<'_> {
    /// Draws the table and the trees where both fit, and otherwise the one that is asked for.
    pub fn codes(&mut self, codes: &Codes, area: Rect, trees_only: bool) {
        let (area, count) = (area.inner(Margin::new(1, 0)), codes.lines.len().min(999) as u16);
        let [table, trees] = match area {
            _ if trees_only => [Rect::default(), area],
            _ if area.height >= 2 * count + 6 => {
                Layout::vertical([Constraint::Length(count + 4), Constraint::Fill(1)]).spacing(1).areas(area)
            }
            _ if area.width >= 110 => {
                Layout::horizontal([Constraint::Length(60), Constraint::Fill(1)]).spacing(2).areas(area)
            }
            _ => [area, Rect::default()],
        };
        self.code_table(codes, Rect { width: table.width.min(72), ..table });
        let halves = Layout::horizontal([Constraint::Fill(1); 2])
            .spacing(1)
            .areas::<2>(Rect { width: trees.width.min(90), ..trees });
        halves.into_iter().enumerate().for_each(|(side, half)| self.code_tree(codes, side, half));
    }

    fn code_table(&mut self, codes: &Codes, area: Rect) {
        let (theme, width) = (self.theme, area.width / 6);
        let colours = [Style::new(), Style::new(), theme.side(0), theme.side(1), theme.side(0), theme.side(1)];
        let number = |value: f64| {
            if value.is_finite() { squeezed(&Estimate::exact(value), width.saturating_sub(1)) } else { "∞".into() }
        };
        let mean = |estimate: &Estimate| squeezed(estimate, width.saturating_sub(1));
        let word = |word: &Option<String>| {
            word.as_deref().map_or("–", |word| if word.is_empty() { "empty" } else { word }).into()
        };
        let room = usize::from(area.height.saturating_sub(4));
        let listed = if codes.lines.len() > room { room.saturating_sub(1) } else { room };
        let mut rows: Vec<([String; 6], bool)> =
            vec![(["x", "p", "−log p", "−log q", "P code", "Q code"].map(String::from), true)];
        rows.extend(codes.lines.iter().take(listed).map(|line| {
            let ([ideal_p, ideal_q], [word_p, word_q]) = (line.ideal.map(number), line.words.each_ref().map(word));
            ([line.name.clone(), number(line.p), ideal_p, ideal_q, word_p, word_q], false)
        }));
        let mut lines = area.rows();
        let draw = |painter: &mut Self, (cells, is_bold): ([String; 6], bool), line: Rect| {
            for ((index, text), style) in (0u16..).zip(cells).zip(colours) {
                let (place, style) =
                    (Rect { x: line.x + index * width, width, ..line }, if is_bold { style.bold() } else { style });
                let text = Line::styled(fitted(&text, width.saturating_sub(1)), style);
                painter.line(place, if index == 0 { text } else { text.right_aligned() });
            }
        };
        rows.into_iter().zip(&mut lines).for_each(|(row, line)| draw(self, row, line));
        if codes.lines.len() > listed {
            let more = format!("and {} more; Tab here and z enlarge it", codes.lines.len() - listed);
            self.text(lines.next().unwrap_or_default(), &more, theme.muted());
        }
        // Each of the sums under the table would give a hidden one away.
        if !self.hidden.is_empty() {
            return;
        }
        let ([entropy, cross], [own, other]) = (codes.ideal.each_ref().map(mean), codes.whole.each_ref().map(mean));
        draw(
            self,
            (["mean".into(), String::new(), entropy, cross, own, other], true),
            lines.next().unwrap_or_default(),
        );

        let value = |estimate: &Estimate, role| Span::styled(squeezed(estimate, 6), theme.role(role).bold());
        let sum = [
            "cross-entropy ".into(),
            value(&codes.ideal[1], Role::Q),
            " = H ".into(),
            value(&codes.ideal[0], Role::P),
            " + KL ".into(),
            value(&codes.kl, Role::Derived),
        ];
        self.line(lines.next().unwrap_or_default(), Line::from_iter(sum));
        let waste = codes.whole[0].clone().with(codes.ideal[0].clone(), |whole, ideal| {
            crate::numeric::cancelling_sum(whole.get(), -ideal.get()).max(0.0).into()
        });
        let waste = ["whole digits cost P's code ".into(), value(&waste, Role::P), " over H".into()];
        self.line(lines.next().unwrap_or_default(), Line::from_iter(waste));
    }

    /// A leaf on each line, in the order of the words: 0 goes straight on, and 1 goes down.
    fn code_tree(&mut self, codes: &Codes, side: usize, area: Rect) {
        let leaves = codes.leaves(side);
        let (style, mut lines) = (self.theme.side(side), area.rows());
        let heading = match codes.whole[side].reason() {
            Some(reason) if leaves.is_empty() => reason.into(),
            _ if !self.hidden.is_empty() => format!("{}'s code", ["P", "Q"][side]),
            _ => format!("{}'s: {} a draw of P", ["P", "Q"][side], squeezed(&codes.whole[side], 5)),
        };
        self.text(lines.next().unwrap_or_default(), &heading, style.bold());
        let room = usize::from(area.height.saturating_sub(1));
        let listed = if leaves.len() > room { room.saturating_sub(1) } else { room };
        for ((word, name), line) in leaves.iter().take(listed).zip(&mut lines) {
            // The branch leaves the line above at its last 1.
            let fork = word.rfind('1');
            let piece = |(depth, digit): (usize, char)| match (fork.map(|fork| depth.cmp(&fork)), digit) {
                (Some(std::cmp::Ordering::Less), '0') => "│ ",
                (Some(std::cmp::Ordering::Less), _) => "  ",
                (Some(std::cmp::Ordering::Equal), _) => "└─",
                _ => "┬─",
            };
            let branch: String = word.chars().enumerate().map(piece).collect();
            let text = fitted(&format!(" {name} {word}"), line.width.saturating_sub(branch.width() as u16));
            self.line(line, Line::from_iter([Span::styled(branch, style), text.into()]));
        }
        if leaves.len() > listed {
            self.text(
                lines.next().unwrap_or_default(),
                &format!("and {} more", leaves.len() - listed),
                self.theme.muted(),
            );
        }
    }
}
