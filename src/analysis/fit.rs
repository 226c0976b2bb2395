//! Every family that suits some data, ranked.

use super::keys::{AIC, BIC, FIT_KS, LOG_LIKELIHOOD, PARAMETERS};
use crate::dist::Invalid;
use crate::dist::family::Family;
use crate::infer::{Fit, Ranking, rank_fits};
use crate::lang::{Spec, Subject};
use crate::numeric::decimal::brief;
use crate::numeric::{Budget, Estimate, Method};
use crate::report::{Entry, Report, Row};

/// Fits the families given, or all that suit the data.
pub fn rank(subject: &Subject, families: Option<&[&'static Family]>, budget: &Budget) -> Result<Ranking, Invalid> {
    let ranking = rank_fits(subject.sample()?, subject.kind(), families, budget);
    match ranking.skipped.first() {
        Some((_, why)) if ranking.fits.is_empty() => Err(Invalid::new(format!("no family could be fitted: {why}"))),
        _ => Ok(ranking),
    }
}

/// A warning, if even the closest fit is far from the data, and by more than chance.
fn misfit(fits: &[(Fit, f64)], subject: &Subject) -> Option<String> {
    let (least, count) = (fits.iter().map(|fit| fit.1).reduce(f64::min)?, subject.sample().ok()?.total());
    (least > 0.1 && least * count.sqrt() > 2.0)
        .then(|| format!("none of these fits well: the least KS is {}", brief(least, 2)))
}

/// One fit as a row, named after its family.
pub fn row((fit, ks): &(Fit, f64)) -> Row {
    let parameters = Spec::of_fit(fit).knobs().into_iter().map(|knob| (knob.path, knob.value)).collect();
    let values = [(&AIC, fit.aic), (&BIC, fit.bic), (&LOG_LIKELIHOOD, fit.log_likelihood), (&FIT_KS, *ks)];
    let values = values.into_iter().map(|(about, value)| Entry::new(about, Estimate::exact(value)));
    Row {
        name: if fit.parts.len() == 1 {
            fit.family.name.into()
        } else {
            format!("{}×{}", fit.family.name, fit.parts.len())
        },
        values: values.chain([Entry::named(&PARAMETERS, parameters, Method::Numeric)]).collect(),
        notes: Vec::new(),
    }
}

/// The ranking as a report. A family that was asked for and left out gets its reason.
pub fn report(
    spec: &Spec,
    subject: &Subject,
    families: Option<&[&'static Family]>,
    budget: &Budget,
) -> Result<Report, Invalid> {
    let Ranking { fits, skipped } = rank(subject, families, budget)?;
    let names = || skipped.iter().map(|(family, _)| family.name).collect::<Vec<_>>().join(", ");
    let left_out = match families {
        Some(_) => skipped.iter().map(|(_, why)| why.clone()).collect(),
        None => {
            Vec::from_iter((!skipped.is_empty()).then(|| format!("not fitted: {}; --families NAME says why", names())))
        }
    };
    let continuous = fits.first().and_then(|(fit, _)| fit.dist().ok()).is_some_and(|dist| dist.curve().is_some());
    let facts = vec![("p", spec.to_string()), ("kind", if continuous { "continuous" } else { "discrete" }.into())];
    Ok(Report {
        facts,
        rows: fits.iter().map(row).collect(),
        notes: [subject.notes.clone(), Vec::from_iter(misfit(&fits, subject)), left_out].concat(),
        ..Report::default()
    })
}
