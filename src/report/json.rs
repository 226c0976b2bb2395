//! A report as JSON.

use serde_json::{Map, Value as Json, json};

use super::{Entry, Report, Value, shown_wide};
use crate::info::Unit;
use crate::numeric::{Estimate, Method};

/// A count is written without a decimal point.
pub(super) fn number(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 9e15 { json!(value as i64) } else { json!(value) }
}

fn method_name(method: Method) -> &'static str {
    match method {
        Method::Exact => "exact",
        Method::Numeric => "numeric",
        Method::Statistical => "estimate",
    }
}

/// A value with its method, and with its error and its note if it has them.
fn described(value: Json, method: Method, error: Option<f64>, note: Option<&str>) -> Json {
    let fields = [
        ("value", Some(value)),
        ("method", Some(json!(method_name(method)))),
        ("error", error.map(Json::from)),
        ("note", note.map(Json::from)),
    ];
    fields.into_iter().filter_map(|(name, field)| Some((name, field?))).collect()
}

/// A result as JSON. The note gives way to its own reason, if it has one.
pub fn estimate_json(estimate: &Estimate, note: Option<&str>) -> Json {
    let note = estimate.reason().or(note);
    match *estimate {
        Estimate::Finite { value, method, error } => {
            let overflows = value.get().is_infinite();
            let about = (overflows || !value.is_zero() && value.get() == 0.0)
                .then(|| format!("it is about {}, past the range of a double", shown_wide(value, 4)));
            let error = (method != Method::Exact && !overflows).then(|| error.get().min(f64::MAX));
            let value = if overflows { json!("overflow") } else { number(value.get()) };
            described(value, method, error, about.as_deref().or(note))
        }
        Estimate::Infinite { negative, .. } => {
            described(json!(if negative { "-inf" } else { "inf" }), Method::Exact, None, note)
        }
        Estimate::Unresolved(_) => described(Json::Null, Method::Numeric, None, note),
        Estimate::Undefined(_) => described(Json::Null, Method::Exact, None, note),
    }
}

fn entry(entry: &Entry, unit: Unit) -> (String, Json) {
    let (note, power) = (entry.note.as_deref(), entry.about.power);
    let json = match &entry.value {
        Value::Number(estimate) => estimate_json(&unit.convert(estimate.clone(), power), note),
        Value::Named(values, method) => {
            described(values.iter().map(|(name, value)| (name.clone(), number(*value))).collect(), *method, None, note)
        }
        Value::Grid(grid) => {
            let nats = unit.nats().powi(power);
            described(grid.to_json(nats), grid.method(), (grid.error > 0.0).then(|| grid.error / nats), note)
        }
    };
    (entry.about.key.into(), json)
}

impl Report {
    /// The report as one JSON object.
    pub fn to_json(&self, unit: Unit) -> Json {
        let values = |entries: &[Entry]| Json::Object(entries.iter().map(|own| entry(own, unit)).collect());
        let mut object = Map::from_iter([("unit".into(), json!(unit.name()))]);
        object.extend(self.facts.iter().map(|(name, text)| (name.to_string(), json!(text))));
        object.insert("values".into(), values(&self.values));
        let rows = self.rows.iter().map(|row| {
            let notes = (!row.notes.is_empty()).then(|| ("notes", json!(row.notes)));
            [("name", json!(row.name)), ("values", values(&row.values))].into_iter().chain(notes).collect::<Json>()
        });
        object.extend((!self.rows.is_empty()).then(|| ("rows".into(), rows.collect())));
        object.extend(self.lists.iter().map(|(name, list)| (name.to_string(), json!(list))));
        object.extend((!self.notes.is_empty()).then(|| ("notes".into(), json!(self.notes))));
        object.into()
    }
}
