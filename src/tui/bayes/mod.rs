//! The Bayes screen.

use super::action::Action;
use super::command::Command;
use super::desk::{Field, Topic};
use super::keymap::{Binding, Place, keymap};
use super::model::Shell;
use crate::analysis::bayes::Case;
use crate::analysis::desk::{self, Spread};

/// What only this screen does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {}

pub static KEYS: &[Binding] = keymap! {};

pub static COMMANDS: &[Command] = &[];

impl Topic for Case {
    const PLACE: Place = Place::Bayes;

    fn case(&self) -> desk::Case {
        desk::Case::Bayes(self.clone())
    }

    fn fields(&self, _: &Spread) -> Vec<Field> {
        Vec::new()
    }

    fn turn(&mut self, _: &str, _: f64) -> Result<(), String> {
        Ok(())
    }

    fn act(&mut self, _: Action, _: &str, _: &mut Shell) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn script(&self) -> Vec<String> {
        Vec::new()
    }

    fn heading(&self) -> String {
        String::new()
    }
}
