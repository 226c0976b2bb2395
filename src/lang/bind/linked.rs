//! Giving syntax its meaning as a joint, a channel or a chain.

use std::collections::HashSet;

use super::arguments::{Arguments, Slot};
use super::{Binder, checked, number, source, unkeyed};
use crate::dist::family::Domain;
use crate::info::Matrix;
use crate::lang::complete::folded;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::linked::{ChainSpec, JointSpec, Linked, Names, Noise};
use crate::lang::spec::Spec;
use crate::lang::syntax::{Expr, Form};
use crate::numeric::decimal::shortest;

impl Binder<'_> {
    /// The joint or the chain that an expression names, unless it is no call of one.
    pub fn linked(&self, expr: &Expr) -> Option<Result<Linked, Diagnostic>> {
        let Form::Call(name, _, items) = &expr.form else { return None };
        let arguments = Arguments { name, call: &expr.span, items };
        Some(match folded(name).as_str() {
            "joint" => self.joint(&arguments).map(Linked::Joint),
            "channel" => self.channel(&arguments).map(Linked::Joint),
            "markov" | "chain" => self.markov(&arguments).map(Linked::Chain),
            _ => return None,
        })
    }

    fn joint(&self, arguments: &Arguments) -> Result<JointSpec, Diagnostic> {
        let (own, options) = match arguments.items.first().map(|item| &item.value.form) {
            Some(Form::Text(_)) => arguments.items.split_at(arguments.items.len().min(3)),
            _ => {
                let slots = [Slot::required(&["table"]), Slot::optional(&["x"]), Slot::optional(&["y"])];
                let named = |index| names(arguments.optional(&slots, index)?);
                return Ok(JointSpec::Table(matrix(arguments.required(&slots, 0)?)?, [named(1)?, named(2)?]));
            }
        };
        let slots = [Slot::required(&["file"]), Slot::required(&["x"]), Slot::required(&["y"])];
        let column = |index| source::text(Arguments { items: own, ..*arguments }.required(&slots, index)?);
        let columns = [column(1)?, column(2)?];
        let Some(query) = source::whole_table(own[..1].iter().chain(options), arguments, &self.scope.dialect)? else {
            let help = "its options are where, sep, decimal, header and encoding";
            return Err(Diagnostic::at(arguments.call, "joint takes a file and two columns").help(help));
        };
        Ok(JointSpec::Columns(query.into(), columns))
    }

    fn channel(&self, arguments: &Arguments) -> Result<JointSpec, Diagnostic> {
        let slots = [Slot::required(&["input"]), Slot::required(&["rows"]), Slot::optional(&["y"])];
        let (input, rows) = (self.distribution(arguments.required(&slots, 0)?)?, arguments.required(&slots, 1)?);
        let noise = match &rows.form {
            Form::Call(name, span, items) => {
                let p = Arguments { name, call: &rows.span, items }.required(&[Slot::required(&["p"])], 0)?;
                let p = checked(p, Domain::Probability, "p")?;
                let mut named = [Noise::Symmetric(p), Noise::Erasure(p), Noise::Z(p)].into_iter();
                named.find(|noise| noise.named().is_some_and(|(known, _)| known == folded(name))).ok_or_else(|| {
                    Diagnostic::at(span, format!("there is no channel called `{name}`"))
                        .help("write bsc(p), erasure(p), zchannel(p) or the rows")
                })?
            }
            _ => Noise::Rows(matrix(rows)?),
        };
        Ok(JointSpec::Channel(input, noise, names(arguments.optional(&slots, 2)?)?))
    }

    fn markov(&self, arguments: &Arguments) -> Result<ChainSpec, Diagnostic> {
        if let Some(Form::List(_)) = arguments.items.first().map(|item| &item.value.form) {
            let slots = [Slot::required(&["transitions"]), Slot::optional(&["states"])];
            return Ok(ChainSpec::Matrix(
                matrix(arguments.required(&slots, 0)?)?,
                names(arguments.optional(&slots, 1)?)?,
            ));
        }
        let slots = [Slot::required(&["data"]), Slot::optional(&["order"]), Slot::optional(&["prior"])];
        let data = arguments.required(&slots, 0)?;
        let query = match self.distribution(data) {
            Ok(Spec::Data(query)) if query.weights.is_none() => query,
            Err(fault) if matches!(data.form, Form::Call(..)) => return Err(fault),
            _ => {
                let help = "give a matrix, text(\"f.txt\"), words(\"f.txt\") or data(\"f.csv\", \"col\")";
                return Err(Diagnostic::at(&data.span, "expected transitions, or a sequence to learn from").help(help));
            }
        };
        let setting = |index: usize, domain, usual| {
            arguments.optional(&slots, index)?.map_or(Ok(usual), |expr| checked(expr, domain, slots[index].names[0]))
        };
        Ok(ChainSpec::Learnt(
            query,
            setting(1, Domain::Whole(0.0), 1.0)? as usize,
            setting(2, Domain::NonNegative, 0.0)?,
        ))
    }
}

fn list<'a>(expr: &'a Expr, wanted: &str) -> Result<Vec<&'a Expr>, Diagnostic> {
    match &expr.form {
        Form::List(items) => unkeyed(items),
        _ => Err(Diagnostic::at(&expr.span, format!("expected {wanted}"))),
    }
}

fn matrix(expr: &Expr) -> Result<Matrix, Diagnostic> {
    const WANTED: &str = "a list of rows, such as [[0.9, 0.1], [0.5, 0.5]]";
    let entry = |expr| match number(expr)? {
        ..0.0 => Err(Diagnostic::at(&expr.span, "an entry cannot be negative")),
        _ => checked(expr, Domain::NonNegative, "an entry"),
    };
    list(expr, WANTED)?.into_iter().map(|row| list(row, WANTED)?.into_iter().map(entry).collect()).collect()
}

fn names(expr: Option<&Expr>) -> Result<Names, Diagnostic> {
    let mut seen = HashSet::new();
    let mut name = |expr: &Expr| {
        let name = source::text(expr).or_else(|_| checked(expr, Domain::Real, "an outcome").map(shortest))?;
        let twice = || Diagnostic::at(&expr.span, format!("the outcome `{name}` is listed twice"));
        if seen.insert(name.clone()) { Ok(name) } else { Err(twice()) }
    };
    expr.map(|expr| list(expr, "a list of names, such as [sun, rain]")?.into_iter().map(&mut name).collect())
        .transpose()
}
