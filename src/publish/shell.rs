//! A command line that a POSIX shell reads back as the same arguments.

use crate::data::{Dialect, printable};

/// `entroscope` with some arguments, quoted so that none can act on the shell or on the terminal.
pub fn command_line(arguments: &[String]) -> String {
    let word = |argument: &String| match shlex::try_quote(argument) {
        Ok(quoted) if printable(argument) == *argument => quoted.into_owned(),
        // Pasted control characters would be taken for keys, whatever the quotes around them.
        _ => {
            let plain = |byte: u8| byte.is_ascii_alphanumeric() || b" -=._/".contains(&byte);
            let byte = |byte: u8| if plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") };
            format!("$'{}'", argument.bytes().map(byte).collect::<String>())
        }
    };
    arguments.iter().fold("entroscope".into(), |line, argument| format!("{line} {}", word(argument)))
}

/// A path as an argument that cannot be taken for a flag.
pub fn operand(path: &str) -> String {
    if path.starts_with('-') && path != "-" { format!("./{path}") } else { path.into() }
}

/// The flags that have values, each joined to its own, which may then start with a dash.
pub fn flags<const N: usize>(all: [(&str, Option<String>); N]) -> Vec<String> {
    all.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?))).collect()
}

/// The flags that say how files are written.
pub fn dialect_flags(dialect: &Dialect) -> Vec<String> {
    let separator = dialect.separator.map(|mark| if mark == '\t' { "tab".into() } else { mark.into() });
    flags([
        ("sep", separator),
        ("decimal", dialect.decimal.map(String::from)),
        ("header", dialect.header.map(|header| header.to_string())),
        ("encoding", dialect.encoding.clone()),
    ])
}
