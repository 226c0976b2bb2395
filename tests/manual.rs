//! `docs/reference.md` is written from the registries. `UPDATE_DOCS=1 cargo test --test manual` rewrites it.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use entroscope::dist::family::{Domain, FAMILIES};
use entroscope::info::{About, OF_A_PAIR, OF_ONE};
use entroscope::tui::{COMMANDS, KEYMAP};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn table(title: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
    };
    let mut text = format!("\n{title}\n\n| {} |\n|{}\n", headings.join(" | "), " --- |".repeat(headings.len()));
    text.extend(rows.map(line));
    text
}

fn domain(domain: Domain) -> String {
    match domain {
        Domain::Real => String::new(),
        Domain::Above(bound) => format!(" > {bound}"),
        Domain::NonNegative => " ≥ 0".into(),
        Domain::Probability => " in [0, 1]".into(),
        Domain::PositiveProbability => " in (0, 1]".into(),
        Domain::Whole(least) if least < 0.0 => " whole".into(),
        Domain::Whole(least) => format!(" whole ≥ {least}"),
    }
}

fn reference() -> String {
    let mut text = "# Reference\n\nThis page is written from the program's own tables by `UPDATE_DOCS=1 cargo test --test manual`.\n".to_owned();
    let families = FAMILIES.iter().map(|family| {
        let parameters = family.parameters.iter().map(|own| {
            let mut text = format!("`{}`{}", own.name, domain(own.domain));
            own.default.iter().for_each(|value| write!(text, " (default {value})").unwrap());
            own.alternative.iter().for_each(|other| write!(text, " (or `{}=`)", other.names[0]).unwrap());
            text
        });
        let names =
            [family.name].iter().chain(family.aliases).map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        vec![names, parameters.collect::<Vec<_>>().join(", "), family.formula.into(), family.summary.into()]
    });
    text += &table("## Families", &["Names", "Parameters", "Proportional to", "Models"], families);
    let key = |about: &About| {
        vec![format!("`{}`", about.key), ["", "unit", "unit²"][about.power as usize].into(), about.formula.into()]
    };
    let headings = ["Key", "Scales as", "Definition"];
    text += &table("## Keys of one distribution", &headings, OF_ONE.iter().map(|measure| key(&measure.about)));
    text += &table("## Keys of a pair", &headings, OF_A_PAIR.iter().map(|measure| key(&measure.about)));
    text += &table(
        "## Keys of data, tables, fits and drift",
        &headings,
        entroscope::analysis::keys::ALL.iter().map(|about| key(about)),
    );
    let solved = entroscope::analysis::solved::ALL.iter().map(|about| key(about));
    text += &table("## Keys of exponential families, maxent and posteriors", &headings, solved);
    let several = entroscope::analysis::multi::keys::ALL.iter().map(|about| key(about));
    text += &table("## Keys of several variables", &headings, several);
    let linked = entroscope::analysis::linked::keys::ALL.iter().map(|about| key(about));
    text += &table("## Keys of joints, chains, rank, model, near and loss", &headings, linked);
    text += "\n## The explorer's keys\n";
    for group in KEYMAP.chunk_by(|a, b| a.place == b.place) {
        let rows = group.iter().map(|binding| vec![format!("`{}`", binding.written), binding.help.into()]);
        text += &table(&format!("### {}", group[0].place.title()), &["Keys", "Do"], rows);
    }
    text + &table(
        "## The `:` line",
        &["Command", "Does"],
        COMMANDS.iter().map(|command| vec![format!("`{}`", command.usage), command.help.replace('*', "\\*")]),
    )
}

#[test]
fn the_reference_page_is_up_to_date() {
    let path = root().join("docs/reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, reference()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == reference(), "run UPDATE_DOCS=1 cargo test --test manual");
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    std::fs::read_dir(&path)
        .map_or(vec![path], |entries| entries.flat_map(|entry| sources(entry.unwrap().path())).collect())
}

/// The rule of `docs/architecture.md`: a layer imports only from those before it, and does no input or output.
#[test]
fn the_computation_layer_is_pure_and_in_order() {
    let layers = ["numeric", "dist", "data", "info", "infer", "lang", "report", "analysis", "files", "cli", "tui"];
    let impure = [
        "std::fs",
        "std::env",
        "std::time",
        "std::process",
        "stdin()",
        "stdout()",
        "println!",
        "ratatui",
        "crossterm",
        "rand::rng()",
    ];
    for (index, layer) in layers.iter().enumerate().take(8) {
        for path in sources(root().join("src").join(layer)) {
            let text = std::fs::read_to_string(&path).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            let later = layers[index + 1..].iter().map(|layer| format!("crate::{layer}"));
            let found: Vec<String> = later.chain(impure.map(String::from)).filter(|word| code.contains(word)).collect();
            assert!(found.is_empty(), "{} uses {found:?}", path.display());
        }
    }
}
