//! The fields of the Multi screen, and what setting each one does.

use super::OF_Q;
use crate::analysis::desk::Spread;
use crate::analysis::multi::{Case, Setting, View, family_of, shape_of};
use crate::dist::family::Domain;
use crate::dist::multi::Shape;
use crate::lang::{Dial, Form, Knob, MultiSpec, NoFiles};
use crate::numeric::decimal::{grouped, rounded};
use crate::report::Role;
use crate::tui::desk::Field;

/// The most numbers of an expression that Enter writes out to be edited.
const MOST_TYPED: usize = 200;
/// The keys of the chosen statistic's natural parameter and of its mean.
const NATURAL: [&str; 2] = ["eta", "moment"];

fn setting(case: &Case, setting: Setting) -> Field {
    let (knob, help) = setting.described();
    Field::number(Knob { value: case[setting], ..knob }).with_help(help)
}

/// A setting that picks one of so many things.
fn chooser(setting: Setting, position: usize, most: usize) -> Field {
    let (knob, help) = setting.described();
    Field::number(Knob { value: position as f64 + 1.0, usual: (1.0, most.max(2) as f64), ..knob }).with_help(help)
}

fn written(spec: &MultiSpec) -> String {
    let is_long = matches!(spec, MultiSpec::Family(_, arguments)
        if arguments.iter().any(|(_, array)| array.written.is_none() && array.values.len() > MOST_TYPED));
    if is_long { String::new() } else { spec.to_string() }
}

fn side_fields(spec: &MultiSpec, side: usize, focus: [usize; 2]) -> impl Iterator<Item = Field> {
    let (prefix, name, command) = [("", "P", "multi"), (OF_Q, "Q", "against")][side];
    let title = format!("{name}  {}{}", family_of(spec), if shape_of(spec).is_none() { ", fitted" } else { "" });
    let heading = Field::typed(&format!("{prefix}expression"), &title, format!("{command} {}", written(spec)));
    let field = move |dial: Dial| match dial {
        Dial::Number(knob) => Field::number(Knob { path: format!("{prefix}{}", knob.name), ..knob }),
        Dial::Form(name, form) => {
            let choice = Field::choice(name, Form::ALL.map(|(_, name)| name), form as usize);
            let help = "which numbers of the matrix are free; in ar1 the correlation fades with distance";
            Field { key: format!("{prefix}{name}"), ..choice }.with_help(help)
        }
    };
    let heading = heading.with_help("Enter edits the expression, and f picks a family");
    [heading]
        .into_iter()
        .chain(spec.dials(focus).into_iter().map(field))
        .map(move |own| own.in_role(Role::of_side(side)))
}

fn natural_fields(case: &Case, spec: &MultiSpec) -> Option<Vec<Field>> {
    let built = spec.build(&NoFiles).ok()?;
    let form = built.law.natural_form().ok()?.tidied();
    let chosen = case.statistic(form.natural.len());
    let values = [("η", form.natural[chosen], "the natural parameter"), ("E[T]", form.moments[chosen], "the mean")];
    let sliders = NATURAL.into_iter().zip(values).filter(|_| spec == &case.p).map(|(key, (label, value, what))| {
        let knob = Knob { path: key.into(), ..Knob::new(label, rounded(value, 10), Domain::Real, (-2.5, 2.5)) };
        Field::number(knob)
            .with_help(format!("{what} of {}, with those of the other statistics held", form.statistics[chosen]))
    });
    Some([chooser(Setting::Statistic, chosen, form.natural.len())].into_iter().chain(sliders).collect())
}

pub fn list(case: &Case, spread: &Spread) -> Vec<Field> {
    let (view, views) = (case.view(), case.views());
    let fitted = spread.fitted.as_ref().filter(|_| shape_of(&case.p).is_none());
    let shape = shape_of(fitted.unwrap_or(&case.p)).unwrap_or(Shape::Vector(2));
    let chosen = views.iter().position(|&own| own == view).unwrap_or(0);
    let mut fields =
        vec![Field::choice("view", views.into_iter().map(View::name), chosen).with_help(View::ALL[view as usize].2)];
    match view {
        View::Natural => fields.extend(natural_fields(case, fitted.unwrap_or(&case.p)).into_iter().flatten()),
        _ => fields.extend(view.settings().iter().map(|&own| setting(case, own))),
    }
    let mut shown = Vec::new();
    if view != View::Shell {
        let focus = case.focus(shape);
        fields.extend(side_fields(&case.p, 0, focus));
        if view == View::Picture {
            fields.extend(case.q.iter().flat_map(|q| side_fields(q, 1, focus)));
            let offer = |fitted| Field::typed("thaw", "copy the fit to Q", format!("against {}", written(fitted)));
            fields.extend(fitted.filter(|_| case.q.is_none()).map(offer));
        }
        // A triangle, a circle and a globe show all of their coordinates.
        let is_whole = matches!(family_of(&case.p), "dirichlet" | "multinomial" | "vmf") && shape.size() <= 3;
        let choosers = case.choosers(shape).into_iter().zip(focus).filter(|((_, most), _)| *most > 1 && !is_whole);
        shown.extend(choosers.map(|((setting, most), position)| chooser(setting, position, most)));
    }
    let has_draws = view == View::Shell || view == View::Picture && !matches!(case.p, MultiSpec::Fit(_));
    shown.extend([Setting::Draws, Setting::Seed].into_iter().filter(|_| has_draws).map(|own| setting(case, own)));
    fields.extend((!shown.is_empty()).then(|| Field::heading("Show")).into_iter().chain(shown));
    fields
}

/// Sets a setting, if the value is one that it can have.
pub fn set_setting(case: &mut Case, setting: Setting, value: f64) -> Result<(), String> {
    let knob = setting.described().0;
    let (domain, most) = match setting {
        Setting::Dimension => (Domain::Whole(1.0), knob.usual.1),
        Setting::Draws => (knob.domain, Case::MOST_DRAWS),
        _ => (knob.domain, f64::INFINITY),
    };
    let too_many = || (value > most).then(|| format!("is at most {}", grouped(most as u64)));
    domain.complaint(value).or_else(too_many).map_or(Ok(()), |complaint| Err(format!("{} {complaint}", knob.path)))?;
    case[setting] = value;
    Ok(())
}

fn turn_setting(case: &mut Case, setting: Setting, value: f64) -> Result<(), String> {
    let shape = shape_of(&case.p);
    let limits = shape.into_iter().flat_map(|shape| case.choosers(shape));
    if let Some((_, most)) = limits.into_iter().find(|&(own, most)| own == setting && value > most as f64) {
        return Err(format!("there are only {most} to choose from"));
    }
    let other = if setting == Setting::Up { Setting::Across } else { Setting::Up };
    match setting {
        // Two axes never show one coordinate, so they change places.
        Setting::Across | Setting::Up if case[other] == value => case[other] = case[setting],
        // The slider's steps are ratios, and the next whole number is taken in the direction of the step.
        Setting::Dimension if value.fract() != 0.0 => {
            let whole = if value > case[setting] { value.ceil() } else { value.floor().max(1.0) };
            return set_setting(case, setting, whole);
        }
        _ => {}
    }
    set_setting(case, setting, value)
}

fn turn_natural(case: &mut Case, is_moment: bool, value: f64) -> Option<()> {
    let law = case.p.build(&NoFiles).ok()?.law;
    let form = law.natural_form().ok()?.tidied();
    let mut values = if is_moment { form.moments } else { form.natural };
    let chosen = case.statistic(values.len());
    values[chosen] = value;
    case.p = (&law.arguments().0.exponential(&values, is_moment).ok()?).into();
    Some(())
}

pub fn turn(case: &mut Case, key: &str, value: f64) -> Result<(), String> {
    if let Some(&setting) = Setting::ALL.iter().find(|setting| setting.described().0.path == key) {
        return turn_setting(case, setting, value);
    } else if NATURAL.contains(&key) {
        return turn_natural(case, key == NATURAL[1], value)
            .ok_or(format!("{key} stops here: the family has no member beyond"));
    } else if key == "view" {
        case.chosen = case.views()[value as usize];
        return Ok(());
    }
    let shape = shape_of(&case.p).or(case.q.as_ref().and_then(shape_of));
    let focus = shape.map_or([0, 1], |shape| case.focus(shape));
    let (spec, name) = match (key.strip_prefix(OF_Q), &mut case.q) {
        (Some(name), Some(q)) => (q, name),
        _ => (&mut case.p, key),
    };
    *spec = spec.turned(focus, name, value)?;
    Ok(())
}
