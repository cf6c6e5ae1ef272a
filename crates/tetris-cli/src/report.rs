//! Everything that goes to standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use tetris_api::{Error, ErrorKind, Excerpt, Level, Note, printable};

use crate::exit::Exit;

/// Prints an error with its place in the input, and what would be right.
pub(crate) fn error(message: &str, place: Option<(&str, &Excerpt)>, help: &[&str]) {
    // An excerpt may start anywhere in its line, so the snippet cannot work out the column.
    let heading = place.map(|(source, at)| format!("{source}:{}:{}: ", at.line, at.column));
    let title = annotate_snippets::Level::ERROR
        .primary_title(printable(&(heading.unwrap_or_default() + message)));
    let snippet = place.filter(|(_, at)| !at.text.is_empty()).map(|(_, at)| {
        let mark = AnnotationKind::Primary.span(at.marked.clone());
        Snippet::source(&at.text).line_start(at.line as usize).annotation(mark)
    });
    let help = help.iter().map(|text| annotate_snippets::Level::HELP.message(printable(text)));
    let group = Group::with_title(title).elements(snippet).elements(help);
    say(format_args!("{}", Renderer::styled().render(&[group])));
}

fn say(line: fmt::Arguments<'_>) {
    // There is nowhere to report that reporting failed.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) fn note(text: impl Display) {
    say_under("note", Style::new().bold(), &text);
}

/// Passes on a line of a bot's standard error.
pub(crate) fn from_bot(bot: &str, line: &str) {
    say_under(bot, Style::new().dimmed(), &line);
}

fn say_under(heading: &str, style: Style, text: &dyn Display) {
    say(format_args!("{style}{heading}{style:#}: {}", printable(&text.to_string())));
}

/// Prints a request's note. `advise` may have more to say of an error.
pub(crate) fn api_note(told: &Note, advise: &dyn Fn(&Error) -> Option<String>) {
    match (told.level, &told.error) {
        (_, Some(error)) => api_error(error, advise(error)),
        (Level::Rules, _) => say_under("rules", Style::new().bold(), told),
        (Level::Warning, _) => say_under("warning", AnsiColor::Yellow.on_default().bold(), told),
        (Level::Block, _) => say(format_args!("{told}")),
        (Level::Info | Level::Error, _) => note(told),
    }
}

fn api_error(cause: &Error, advice: Option<String>) {
    let help =
        Vec::from_iter([cause.help(), cause.hint(), advice.as_deref()].into_iter().flatten());
    error(&cause.to_string(), cause.place(), &help);
}

/// Reports the error that ended a request.
pub(crate) fn api_failure(error: &Error, advice: Option<String>) -> Exit {
    match error.kind() {
        ErrorKind::ClosedPipe => Exit::Done,
        ErrorKind::Cancelled => Exit::Interrupted,
        ErrorKind::GaveUp => {
            note(error);
            Exit::GaveUp
        }
        _ => {
            api_error(error, advice);
            Exit::Failed
        }
    }
}

/// Reports an error of the command's own, with its flags or files. A closed pipe is no error.
pub(crate) fn failure(cause: &anyhow::Error) -> Exit {
    let io = cause.downcast_ref::<io::Error>();
    if io.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Done;
    }
    error(&format!("{cause:#}"), None, &[]);
    Exit::Failed
}
