//! A command line that a POSIX shell reads back as the same arguments.

use crate::data::printable;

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
