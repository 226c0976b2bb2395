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

fn entry(entry: &Entry, unit: Unit) -> (String, Json) {
    let mut note = entry.remark().map(String::from);
    let (value, method, error) = match (&entry.value, entry.estimate(unit)) {
        (Value::Named(values, method), _) => {
            (values.iter().map(|(name, value)| (name.clone(), number(*value))).collect(), *method, None)
        }
        (Value::Grid(grid), _) => {
            let nats = unit.nats().powi(entry.about.power);
            (grid.to_json(nats), grid.method(), (grid.error > 0.0).then(|| json!(grid.error / nats)))
        }
        (_, Some(Estimate::Finite { value, method, error })) => {
            let overflows = value.get().is_infinite();
            if overflows || !value.is_zero() && value.get() == 0.0 {
                note = Some(format!("it is about {}, past the range of a double", shown_wide(value, 4)));
            }
            let error = (method != Method::Exact && !overflows).then(|| json!(error.get().min(f64::MAX)));
            (if overflows { json!("overflow") } else { number(value.get()) }, method, error)
        }
        (_, Some(Estimate::Infinite { negative, .. })) => {
            (json!(if negative { "-inf" } else { "inf" }), Method::Exact, None)
        }
        (_, Some(Estimate::Unresolved(_))) => (Json::Null, Method::Numeric, None),
        _ => (Json::Null, Method::Exact, None),
    };
    let fields = [
        ("value", Some(value)),
        ("method", Some(json!(method_name(method)))),
        ("error", error),
        ("note", note.map(Json::from)),
    ];
    (entry.about.key.into(), fields.into_iter().filter_map(|(name, field)| Some((name, field?))).collect())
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
