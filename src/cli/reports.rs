//! `measure`, `compare` and `sweep`.

use super::arguments::{Compare, Measure, OneFlags, PairFlags, Sweep};
use super::{Context, Failure, multi};
use crate::analysis::{Comparing, Measuring, Setup, Target, Varied, streamed_moments};
use crate::info::{Generator, Options};
use crate::lang::{self, Spec, Subject};

impl OneFlags {
    fn apply(&self, options: Options, subject: &Subject) -> Result<Options, Failure> {
        let place = |text: &String| match &subject.dist().labels {
            // A label that is not listed is an outcome without mass.
            Some(labels) => Ok(labels.iter().position(|label| label == text).map_or(-1.0, |index| index as f64)),
            None => lang::number(text).map_err(|fault| Failure::in_flag("--at", &fault, text)),
        };
        Ok(Options {
            at: self.at.as_ref().map(place).transpose()?,
            quantile: self.quantile,
            order: self.order,
            ..options
        })
    }
}

impl PairFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        let generator = |text: &String| {
            let formula = lang::formula(text, 'r').map_err(|fault| Failure::in_flag("--f", &fault, text))?;
            Ok::<_, Failure>(Generator::new(formula)?)
        };
        Ok(Options {
            alpha: self.alpha,
            bandwidth: self.bandwidth,
            f: self.f.as_ref().map(generator).transpose()?,
            ..Options::default()
        })
    }
}

pub fn measure(command: &Measure, context: &Context) -> Result<(), Failure> {
    if let Some(spec) = context.linked(&command.distribution)? {
        return super::linked::measure(&spec, command, context);
    }
    if let Some(named) = context.several(&command.distribution)?.filter(|named| multi::measures(named, command)) {
        return multi::measure(&named, command, context);
    }
    let only = command.output.only.as_deref();
    if let Some(only) = only
        && let Spec::Data(query) = context.parse(&command.distribution)?
        && let Some(report) = streamed_moments(&query, only, context.files.as_ref())?
    {
        return command.output.print(&report, context);
    }
    let (spec, subject) = context.evaluate(&command.distribution)?;
    let options = command.flags.apply(Options::default(), &subject)?;
    command
        .output
        .print(&Measuring::new(&subject, subject.kind(), &options, &context.budget).report(&spec, only)?, context)
}

pub fn compare(command: &Compare, context: &Context) -> Result<(), Failure> {
    if let Some((p, q)) = context.linked(&command.p)?.zip(context.linked(&command.q)?) {
        return super::linked::compare([&p, &q], command, context);
    }
    if let Some((p, q)) = context.several(&command.p)?.zip(context.several(&command.q)?)
        && p.1.single.is_none()
        && q.1.single.is_none()
    {
        return multi::compare([&p, &q], command, context);
    }
    let options = command.flags.options()?;
    let ((p_spec, mut p), (q_spec, mut q)) = (context.evaluate(&command.p)?, context.evaluate(&command.q)?);
    if p_spec == q_spec {
        q = p.clone();
    }
    if let Some(count) = command.smooth.filter(|&count| count > 0.0) {
        [p, q] = Comparing::smoothed(&p, &q, count)?;
    }
    let report =
        Comparing::new(&p, &q, &options, &context.budget).report([&p_spec, &q_spec], command.output.only.as_deref())?;
    command.output.print(&report, context)
}

pub fn sweep(command: &Sweep, context: &Context) -> Result<(), Failure> {
    let sides = [&command.p].into_iter().chain(&command.q).map(|text| context.evaluate(text));
    let (specs, subjects): (Vec<_>, Vec<_>) = sides.collect::<Result<_, _>>()?;
    let options = command.one.apply(command.pair.options()?, &subjects[0])?;
    let setup = Setup {
        specs: &specs,
        subjects: &subjects,
        options: &options,
        sources: context.files.as_ref(),
        budget: &context.budget,
    };
    let usual = if command.q.is_some() { "kl" } else { "entropy" };
    let named = command.measure.as_ref().or(command.output.only.iter().flatten().next());
    let (target, varied) =
        (Target::named(named.map_or(usual, String::as_str), specs.len())?, Varied::named(&command.vary, &specs)?);
    let sweep = setup.sweep(target, varied, command.from.zip(command.to), command.steps.into());
    command.output.print(&sweep.ok_or(Failure::Other("the sweep was stopped".into()))?.report(&specs), context)
}
