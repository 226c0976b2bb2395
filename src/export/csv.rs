//! Labels as fields of CSV, and a model's predictions as a file of it.

use std::io::{self, Write};

use crate::data::printable;
use crate::infer::Classifier;

/// A label as a CSV field that a spreadsheet shows as text and a terminal does not obey.
pub fn csv_field(label: &str) -> String {
    prefixed_field("", label)
}

fn prefixed_field(prefix: &str, label: &str) -> String {
    let is_formula = label.len() > 1 && label.starts_with(['=', '+', '-', '@']) && label.parse::<f64>().is_err();
    let text = format!("{prefix}{}{}", if is_formula { "'" } else { "" }, printable(label));
    let needs_quotes = text.is_empty() || text.trim() != text || text.contains([',', ';', '"']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A model's predictions as the CSV that `loss` reads: the target, and then a column `p_CLASS` for each class.
pub fn write_predictions(model: &Classifier, out: &mut dyn Write) -> io::Result<()> {
    let (problem, mut digits) = (&model.problem, zmij::Buffer::new());
    let prefix = if problem.target.starts_with("p_") { "prob_" } else { "p_" };
    let names: Vec<String> = problem.classes.iter().map(|class| prefixed_field(prefix, class)).collect();
    let labels: Vec<String> = problem.classes.iter().map(|class| csv_field(class)).collect();
    writeln!(out, "{},{}", csv_field(&problem.target), names.join(","))?;
    for (truth, probabilities) in model.predictions() {
        out.write_all(truth.map_or("", |class| &labels[class]).as_bytes())?;
        probabilities.iter().try_for_each(|&p| write!(out, ",{}", digits.format_finite(p)))?;
        writeln!(out)?;
    }
    out.flush()
}
