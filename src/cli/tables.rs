//! The commands that rank: `fit` and `drift`.

use super::arguments::{Drift, Fit, condition};
use super::{Context, Failure};
use crate::analysis::fit;
use crate::analysis::{Slice, drift};
use crate::lang::{self, Spec};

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
    command.output.print_only(fit::report(&spec, &subject, families.as_deref(), &context.budget)?, context)
}

pub fn drift(command: &Drift, context: &Context) -> Result<(), Failure> {
    let filter = condition("--split", command.split.as_deref())?;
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
    let printed = command.output.print_only(drift::report(names, &found, notes), context);
    if command.check && found.columns.iter().any(|column| column.alarm) { Err(Failure::Drift) } else { printed }
}
