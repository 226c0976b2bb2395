//! The commands that rank: `fit` and `drift`.

use super::arguments::{Drift, Fit, Output};
use super::{Context, Failure};
use crate::analysis::drift::{self, Slice};
use crate::analysis::{find_key, fit};
use crate::lang::{self, Spec};
use crate::report::Report;

impl Output {
    /// Prints a ranking, with only the keys that are asked for in each row.
    pub fn print_rows(&self, mut report: Report, context: &Context) -> Result<(), Failure> {
        if let Some((only, first)) = self.only.as_ref().zip(report.rows.first()) {
            let known: Vec<_> = first.values.iter().map(|entry| entry.about).collect();
            let wanted = only.iter().map(|key| find_key(&known, key)).collect::<Result<Vec<_>, _>>()?;
            report.rows.iter_mut().for_each(|row| row.values.retain(|entry| wanted.contains(&entry.about)));
        }
        self.print(&report, context)
    }
}

pub fn fit(command: &Fit, context: &Context) -> Result<(), Failure> {
    let family = |name: &String| lang::family(name).map_err(|fault| Failure::in_text(&fault, name));
    let families =
        command.families.as_ref().map(|names| names.iter().map(family).collect::<Result<Vec<_>, _>>()).transpose()?;
    let (spec, subject) = match lang::observations(&command.data) {
        Some(values) => {
            let spec = Spec::Observed(values.map_err(|fault| Failure::in_text(&fault, &command.data))?);
            (spec.clone(), spec.build(context.files.as_ref(), &context.budget)?)
        }
        None => context.evaluate(&command.data)?,
    };
    command.output.print_rows(fit::report(&spec, &subject, families.as_deref(), &context.budget)?, context)
}

pub fn drift(command: &Drift, context: &Context) -> Result<(), Failure> {
    let condition =
        |text: &String| lang::filter(text).map_err(|fault| Failure::Input(format!("--split: {}", fault.render(text))));
    let filter = command.split.as_ref().map(condition).transpose()?;
    let split = |path: &str| Slice::split(path, &context.scope.dialect, filter.as_ref(), context.files.as_ref());
    let (path, [first, rest]) = (&command.first, split(&command.first)?);
    let (sides, names) = match (&command.second, &filter) {
        (Some(other), _) => ([first, split(other).map(|[all, _]| all)?], [path.clone(), other.clone()]),
        (_, Some(filter)) if rest.length() > 0 => {
            ([first, rest], [format!("{path} where {filter}"), format!("the rest of {path}")])
        }
        _ => return Err(Failure::Input(format!("every row of {path} passes --split, so there is nothing to compare"))),
    };
    // What the rows were split by differs between the parts by construction.
    let splitting: Vec<String> = filter.iter().flat_map(|filter| filter.columns()).map(String::from).collect();
    let (found, mut notes) =
        drift::between(&sides, &[command.ignore.clone(), splitting.clone()].concat(), &context.budget)?;
    notes.extend(
        (!splitting.is_empty()).then(|| format!("left out, since the split is by it: {}", splitting.join(", "))),
    );
    let printed = command.output.print_rows(drift::report(names, &found, notes), context);
    if command.check && found.columns.iter().any(|column| column.alarm) { Err(Failure::Drift) } else { printed }
}
