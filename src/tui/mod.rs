//! The explorer. [`update`] is pure and returns its effects as data, [`view`] only reads, and one loop joins them.

mod action;
mod asking;
mod bayes;
mod board;
mod command;
mod data;
mod desk;
mod explore;
mod history;
mod keymap;
mod maxent;
mod model;
mod multi;
mod overlay;
mod runtime;
mod screen;
mod study;
mod theme;
mod update;
mod view;
mod widgets;

pub use command::COMMANDS;
pub use keymap::KEYMAP;
pub use model::{Effect, Folder, Message, Model, Start};
pub use runtime::{Guard, Headless, run};
pub use screen::{Question, Reply};
pub use theme::Theme;
pub use update::update;
pub use view::view;
