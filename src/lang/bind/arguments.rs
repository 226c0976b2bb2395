//! Matching the arguments of a call to its parameters, by position or by name.

use crate::lang::complete::{folded, suggest};
use crate::lang::diagnostic::{Diagnostic, Span};
use crate::lang::syntax::{Expr, Form, Item};

/// A parameter, under each of its names.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub names: &'a [&'static str],
    pub required: bool,
}

impl<'a> Slot<'a> {
    pub const fn required(names: &'a [&'static str]) -> Self {
        Self { names, required: true }
    }

    pub const fn optional(names: &'a [&'static str]) -> Self {
        Self { names, required: false }
    }
}

pub struct Arguments<'a> {
    pub name: &'a str,
    pub call: &'a Span,
    pub items: &'a [Item],
}

/// An argument, with the name that it was given under.
type Given<'a> = Option<(&'static str, &'a Expr)>;

impl<'a> Arguments<'a> {
    /// The argument for each slot.
    pub fn bind(&self, slots: &[Slot]) -> Result<Vec<Given<'a>>, Diagnostic> {
        let usage = || {
            format!("write {}({})", self.name, slots.iter().map(|slot| slot.names[0]).collect::<Vec<_>>().join(", "))
        };
        let mut given: Vec<Given> = vec![None; slots.len()];
        for (position, item) in self.items.iter().enumerate() {
            let (index, name) = match &item.key {
                Some(key) => {
                    self.find(key, slots).map_err(|fault| Diagnostic { help: fault.help.or(Some(usage())), ..fault })?
                }
                None if position < slots.len() => (position, slots[position].names[0]),
                None => {
                    let count =
                        if slots.len() == 1 { "1 argument".into() } else { format!("{} arguments", slots.len()) };
                    return Err(
                        Diagnostic::at(&item.value.span, format!("{} takes at most {count}", self.name)).help(usage())
                    );
                }
            };
            if let Some((earlier, _)) = given[index].replace((name, &item.value)) {
                let message = if earlier == name {
                    format!("{name} is given twice")
                } else {
                    format!("give {earlier} or {name}, not both")
                };
                return Err(Diagnostic::at(&item.key.as_ref().unwrap_or(&item.value).span, message));
            }
        }
        match slots.iter().zip(&given).find(|(slot, given)| slot.required && given.is_none()) {
            Some((slot, _)) => {
                Err(Diagnostic::at(self.call, format!("{} is missing its argument `{}`", self.name, slot.names[0]))
                    .help(usage()))
            }
            None => Ok(given),
        }
    }

    fn find(&self, key: &Expr, slots: &[Slot]) -> Result<(usize, &'static str), Diagnostic> {
        let Form::Name(typed) = &key.form else {
            return Err(Diagnostic::at(&key.span, "expected the name of a parameter"));
        };
        let names =
            || slots.iter().enumerate().flat_map(|(index, slot)| slot.names.iter().map(move |name| (index, *name)));
        names().find(|(_, name)| *name == folded(typed)).ok_or_else(|| {
            Diagnostic::at(&key.span, format!("{} has no parameter `{typed}`", self.name))
                .maybe_help(suggest(typed, names().map(|(_, name)| name)))
        })
    }

    /// The argument for one slot, if it was given.
    pub fn optional(&self, slots: &[Slot], index: usize) -> Result<Option<&'a Expr>, Diagnostic> {
        Ok(self.bind(slots)?[index].map(|(_, expr)| expr))
    }

    /// The argument for a required slot.
    pub fn required(&self, slots: &[Slot], index: usize) -> Result<&'a Expr, Diagnostic> {
        self.optional(slots, index)?.ok_or_else(|| Diagnostic::at(self.call, "an argument is missing"))
    }
}
