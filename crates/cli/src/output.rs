//! Standard output and standard error.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anyhow::Context;

pub type Out = BufWriter<StdoutLock<'static>>;

/// A reader that stops early, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub fn complain(message: &str) {
    tell(&format!("tfsight: {message}"));
}

/// Writes to standard error, where it is not mixed into what a program reads.
pub fn tell(message: &str) {
    _ = writeln!(io::stderr(), "{}", tfsight_report::inert(message));
}

/// Whether an environment variable is set and not empty.
pub fn is_set(name: &str) -> bool {
    std::env::var_os(name).is_some_and(|value| !value.is_empty())
}

pub fn wants_color() -> bool {
    !is_set("NO_COLOR") && (is_set("FORCE_COLOR") || is_capable(&io::stdout()))
}

/// Whether a stream is a terminal that understands escape sequences.
pub fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}
