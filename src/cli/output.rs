//! Printing a report.

use std::io::{self, Write};

use super::arguments::Output;
use super::{Context, Failure};
use crate::report::Report;

impl Output {
    pub fn render(&self, report: &Report) -> String {
        if self.json { format!("{:#}\n", report.to_json(self.unit)) } else { report.to_text(self.unit) }
    }

    pub fn print(&self, report: &Report, context: &Context) -> Result<(), Failure> {
        context.hide_progress();
        Ok(io::stdout().write_all(self.render(report).as_bytes())?)
    }

    /// Prints a report whose keys have all been computed, without those that `--only` leaves out.
    pub fn print_only(&self, report: Report, context: &Context) -> Result<(), Failure> {
        self.print(&report.keeping(self.only.as_deref())?, context)
    }
}
