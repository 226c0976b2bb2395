//! Plots as SVG, in black on white with colours that stay apart in colour blindness.

use unicode_width::UnicodeWidthStr;

use crate::data::printable;
use crate::numeric::decimal::brief;
use crate::report::{Codes, Figure, Heat, Picture, Role, Shape, Trace, infinity, shown};

const WIDTH: f64 = 800.0;
/// The room for a line of text, and for the labels of a y axis.
const LINE: f64 = 24.0;
const MARGIN: f64 = 64.0;
/// About the width of a character.
const LETTER: f64 = 8.0;
const INK: &str = "#222";

fn colour(role: Role) -> &'static str {
    match role {
        Role::P => "#0072b2",
        Role::Q => "#d55e00",
        Role::Derived => "#009e73",
        Role::Draws | Role::Guide => "#888",
    }
}

/// The colour of a symbol, which is too small to be grey.
fn ink(role: Role) -> &'static str {
    if role == Role::Draws { INK } else { colour(role) }
}

fn stroke(role: Role) -> String {
    let (width, dashes) = match role {
        Role::Q => (2.5, "8 4"),
        Role::Guide => (1.5, "2 4"),
        _ => (2.5, "none"),
    };
    format!(r#"fill="none" stroke="{}" stroke-width="{width}" stroke-dasharray="{dashes}""#, colour(role))
}

fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A rectangle on the page.
#[derive(Clone, Copy)]
struct Area {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// The elements of a page.
#[derive(Default)]
struct Page(Vec<String>);

impl Page {
    fn text(&mut self, (x, y): (f64, f64), anchor: &str, fill: &str, text: &str) {
        let place = format!(r#"x="{x:.1}" y="{:.1}" text-anchor="{anchor}""#, y + 5.0);
        self.0.push(format!(r#"<text {place} fill="{fill}">{}</text>"#, escaped(text)));
    }

    fn rect(&mut self, Area { x, y, width, height }: Area, paint: &str) {
        self.0.push(format!(r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" {paint}/>"#));
    }

    /// Joins points, with a break at each NaN.
    fn path(&mut self, points: impl IntoIterator<Item = (f64, f64)>, paint: &str) {
        let (mut steps, mut verb) = (String::new(), 'M');
        for (x, y) in points {
            let is_break = x.is_nan() || y.is_nan();
            steps.extend((!is_break).then(|| format!("{verb}{x:.2} {y:.2}")));
            verb = if is_break { 'M' } else { 'L' };
        }
        self.0.extend((!steps.is_empty()).then(|| format!(r#"<path d="{steps}" {paint}/>"#)));
    }

    fn finish(mut self, title: &str, (width, height): (f64, f64)) -> String {
        self.text((width / 2.0, LINE * 0.8), "middle", INK, title);
        let size = format!(r#"width="{width:.0}" height="{height:.0}""#);
        let frame = format!(
            r#"{size} viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="14" xml:space="preserve""#
        );
        let head = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {frame}>\n<title>{}</title>", escaped(title));
        format!("{head}\n<rect {size} fill=\"#fff\"/>\n{}\n</svg>\n", self.0.join("\n"))
    }

    /// Draws a figure on a canvas, with its title or legend above and its labels around.
    fn figure(&mut self, figure: &Figure, canvas: Area) {
        let Area { x, y, width, height } = canvas;
        let inside = |share: &f64| (-1e-9..=1.0 + 1e-9).contains(share);
        for (value, label) in figure.y.ticks((height / 55.0).max(3.0) as usize) {
            let Some(at) = Some(figure.y.share_of(value)).filter(inside).map(|up| y + height * (1.0 - up)) else {
                continue;
            };
            self.path([(x, at), (x + width, at)], r##"stroke="#e4e4e4""##);
            self.text((x - 6.0, at), "end", INK, &label);
        }
        let mut free = f64::MIN;
        for (value, label) in figure.x.ticks((width / 70.0).max(3.0) as usize) {
            let (share, half) = (figure.x.share_of(value), (label.width() + 1) as f64 * LETTER / 2.0);
            let at = x + width * share;
            if inside(&share) && at - half >= free {
                self.path([(at, y + height), (at, y + height + 4.0)], &format!(r#"stroke="{INK}""#));
                self.text((at, y + height + 15.0), "middle", INK, &label);
                free = at + half;
            }
        }
        self.path([(x, y), (x, y + height), (x + width, y + height)], &format!(r#"fill="none" stroke="{INK}""#));
        self.text((x, y - LINE / 2.0), "start", INK, &figure.title);
        let mut right = x + width;
        for trace in figure.traces.iter().filter(|trace| !trace.name.is_empty()) {
            let middle = y - LINE / 2.0;
            right -= trace.name.width() as f64 * LETTER + 44.0;
            self.text((right + 34.0, middle), "start", INK, &trace.name);
            match trace.shape {
                Shape::Line => self.path([(right + 8.0, middle), (right + 30.0, middle)], &stroke(trace.role)),
                Shape::Marks(symbol) => {
                    self.text((right + 24.0, middle), "middle", ink(trace.role), &symbol.to_string())
                }
                _ => self.rect(Area { x: right + 18.0, y: middle - 6.0, width: 12.0, height: 12.0 }, &fill(trace)),
            }
        }
        // An inner page cuts off what lies outside the axes.
        self.0.push(format!(r#"<svg x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}">"#));
        figure.layered().into_iter().for_each(|index| self.trace(figure, index, canvas));
        self.0.push("</svg>".into());
    }

    fn trace(&mut self, figure: &Figure, index: usize, Area { width, height, .. }: Area) {
        let trace = &figure.traces[index];
        let across = |x: f64| figure.x.share_of(x).clamp(-100.0, 100.0) * width;
        let down = |y: f64| (1.0 - figure.y.share_of(y).clamp(-100.0, 100.0)) * height;
        let all = trace.points.iter().map(|&(x, y)| (across(x), down(y)));
        let points: Vec<(f64, f64)> = all.clone().filter(|(x, y)| !x.is_nan() && !y.is_nan()).collect();
        let (floor, paint) = (down(0.0).clamp(0.0, height), fill(trace));
        match trace.shape {
            Shape::Line => self.path(all, &stroke(trace.role)),
            Shape::Dots => {
                let radius = if matches!(trace.role, Role::P | Role::Q) { 3.0 } else { 1.5 };
                let dot = |(x, y): &(f64, f64)| format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius}" {paint}/>"#);
                self.0.extend(points.iter().map(dot));
            }
            Shape::Marks(symbol) => {
                points.into_iter().for_each(|point| self.text(point, "middle", ink(trace.role), &symbol.to_string()));
            }
            Shape::Shade => {
                let steps = points.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
                let [first, last] = [points.first(), points.last()].map(|end| end.map(|end| (end.0, floor)));
                self.path(first.into_iter().chain(steps).chain(last), &paint);
            }
            Shape::Band => {
                let (first, second) = points.split_at(points.len() / 2);
                self.path(first.iter().chain(second.iter().rev()).copied(), &paint);
            }
            Shape::Bars(slot) => {
                let bars =
                    |traces: &[Trace]| traces.iter().filter(|own| matches!(own.shape, Shape::Bars(_))).count() as f64;
                let (count, place) = (bars(&figure.traces), bars(&figure.traces[index + 1..]));
                let each = (0.75 * slot / (figure.x.high - figure.x.low) * width / count).clamp(1.0, 80.0);
                for (x, y) in points {
                    let x = x + each * (place - count / 2.0);
                    self.rect(Area { x, y: y.min(floor), width: each, height: (y - floor).abs() }, &paint);
                }
            }
        }
    }

    /// Each Huffman tree, with a leaf on each line in the order of the words. Returns the height.
    fn trees(&mut self, codes: &Codes) -> f64 {
        for side in 0..2 {
            let leaves = codes.leaves(side);
            let (left, role) = (LINE + side as f64 * WIDTH / 2.0, Role::of_side(side));
            let step = (200.0 / leaves.iter().map(|(word, _)| word.len()).max().unwrap_or(1) as f64).min(40.0);
            let heading = format!("{}'s code: {} bits a draw of P", ["P", "Q"][side], shown(&codes.whole[side], 4));
            self.text((left, 2.0 * LINE), "start", colour(role), &heading);
            // A node is level with the first leaf under it.
            let node = |prefix: &str| {
                let line = leaves.partition_point(|(word, _)| *word < prefix);
                (left + step * prefix.len() as f64, LINE * (3 + line) as f64)
            };
            for (word, name) in &leaves {
                let (fork, leaf) = (node(&word[..word.rfind('1').unwrap_or(0)]), node(word));
                self.path([fork, (fork.0, leaf.1), leaf], &format!(r#"fill="none" stroke="{}""#, colour(role)));
                self.text((leaf.0 + 6.0, leaf.1), "start", INK, &format!("{name}: {word}"));
            }
        }
        LINE * (3 + codes.lines.len()) as f64
    }
}

fn fill(trace: &Trace) -> String {
    let is_light =
        matches!(trace.shape, Shape::Shade | Shape::Band) || trace.role == Role::Draws && trace.shape != Shape::Dots;
    let opacity = if is_light { 0.4 } else { 1.0 };
    format!(r#"fill="{}" fill-opacity="{opacity}""#, colour(trace.role))
}

pub fn picture(picture: &Picture) -> String {
    let (mut page, each) = (Page::default(), (WIDTH - LINE) / picture.figures.len().max(1) as f64);
    if let Some(codes) = &picture.codes {
        let height = page.trees(codes);
        return page.finish(&picture.title, (WIDTH, height));
    }
    for (line, text) in picture.card.iter().enumerate() {
        page.text((MARGIN, (2 + line) as f64 * LINE), "start", INK, text);
    }
    let (top, height) =
        ((2.5 + picture.card.len() as f64) * LINE, if picture.figures.is_empty() { 0.0 } else { 340.0 });
    let first = Area { x: MARGIN, y: top, width: each - MARGIN, height };
    for (index, figure) in picture.figures.iter().enumerate() {
        page.figure(figure, Area { x: first.x + index as f64 * each, ..first });
    }
    let mut bottom = first.y + first.height + 1.5 * LINE;
    if let Some(strip) = picture.strip.as_ref().filter(|strip| !strip.traces.is_empty()) {
        page.figure(strip, Area { y: bottom + LINE, height: 100.0, ..first });
        bottom += 100.0 + 2.5 * LINE;
    }
    if let Some(caption) = &picture.caption {
        page.text((WIDTH / 2.0, bottom + LINE / 4.0), "middle", INK, caption);
        bottom += LINE;
    }
    page.finish(&picture.title, (WIDTH, bottom))
}

pub fn heat(heat: &Heat) -> String {
    let [rows, columns] = heat.headings();
    let widest =
        |names: &[&String]| names.iter().map(|name| printable(name).width() + 2).max().unwrap_or(0) as f64 * LETTER;
    let (mut page, left, width, height) =
        (Page::default(), widest(&rows) + LINE, widest(&columns).max(80.0), 2.0 * LINE);
    let cell = |row: usize, column: usize| Area {
        x: left + column as f64 * width,
        y: 2.5 * LINE + row as f64 * height,
        width,
        height,
    };
    for (column, name) in columns.iter().enumerate() {
        page.text((cell(0, column).x + width / 2.0, 2.0 * LINE), "middle", INK, name);
    }
    for (row, name) in rows.iter().enumerate() {
        page.text((left - LETTER, cell(row, 0).y + height / 2.0), "end", INK, name);
        for (column, value) in (0..columns.len()).filter_map(|column| Some((column, heat.get([row, column])?))) {
            let is_shaded = row < heat.names[0].len() && column < heat.names[1].len() && value.is_finite();
            let (area, darkness) = (cell(row, column), if is_shaded { heat.darkness(value) } else { 0.0 });
            let paint =
                format!(r#"fill="{}" fill-opacity="{darkness:.3}""#, colour(Role::of_side(usize::from(value < 0.0))));
            page.rect(area, &paint);
            let text = infinity(value).unwrap_or_else(|| brief(value, 4));
            let ink = if darkness > 0.7 { "#fff" } else { INK };
            page.text((area.x + area.width / 2.0, area.y + area.height / 2.0), "middle", ink, &text);
        }
    }
    let corner = cell(rows.len(), columns.len());
    page.finish(&heat.title, ((corner.x + LINE).max(heat.title.width() as f64 * LETTER + LINE), corner.y + LINE))
}
