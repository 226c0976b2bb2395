//! What the program tells of itself: its completions, its man pages and its families.

use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Failure;
use super::arguments::Arguments;
use crate::data::printable;
use crate::dist::family::{FAMILIES, Family};
use crate::dist::multi::MULTI_FAMILIES;

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man(folder: Option<&Path>) -> Result<(), Failure> {
    let Some(folder) = folder else {
        return Ok(clap_mangen::Man::new(Arguments::command()).render(&mut io::stdout())?);
    };
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Arguments::command(), folder));
    written
        .map_err(|fault| Failure::Other(format!("cannot write to {}: {fault}", printable(&folder.to_string_lossy()))))
}

pub fn families() -> Result<(), Failure> {
    let call = |family: &Family| {
        let names = family
            .parameters
            .iter()
            .map(|own| own.default.map_or(own.name.into(), |value| format!("{}={value}", own.name)));
        format!("{}({})", family.name, names.collect::<Vec<_>>().join(", "))
    };
    let several = MULTI_FAMILIES.iter().map(|family| {
        let names: Vec<&str> = family.parameters.iter().map(|names| names[0]).collect();
        (format!("{}({})", family.name, names.join(", ")), family.summary)
    });
    let lines: Vec<_> = FAMILIES.iter().map(|family| (call(family), family.summary)).chain(several).collect();
    let width = lines.iter().map(|(call, _)| call.len()).max().unwrap_or(0);
    Ok(lines.iter().try_for_each(|(call, summary)| writeln!(io::stdout(), "{call:width$}  {summary}"))?)
}
