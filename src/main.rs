//! The `entroscope` program.

fn main() -> color_eyre::Result<std::process::ExitCode> {
    color_eyre::install()?;
    entroscope::cli::run()
}
