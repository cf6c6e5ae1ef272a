//! Everything that goes to standard error.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tetris_api::{Context, Notice};
use tetris_judge::RunError;
use tetris_notation::{Excerpt, printable};
use tetris_render::RenderError;
use tetris_search::GaveUp;

use crate::Status;

/// An error with its place in the input, and what would be right.
#[derive(Debug)]
pub(crate) struct Diagnostic {
    message: String,
    place: Option<(String, Excerpt)>,
    help: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: printable(&message.to_string()), place: None, help: Vec::new() }
    }

    pub(crate) fn at(self, source: &str, excerpt: Excerpt) -> Self {
        Self { place: Some((printable(source), excerpt)), ..self }
    }

    pub(crate) fn help(mut self, help: Option<impl Display>) -> Self {
        self.help.extend(help.map(|text| printable(&text.to_string())));
        self
    }

    pub(crate) fn emit(&self) {
        // An excerpt may start anywhere in its line, so the snippet cannot work out the column.
        let place =
            self.place.iter().map(|(source, at)| format!("{source}:{}:{}: ", at.line, at.column));
        let title = Level::ERROR.primary_title(String::from_iter(place) + &self.message);
        let snippet = self.place.iter().filter(|(_, at)| !at.text.is_empty()).map(|(_, at)| {
            let mark = AnnotationKind::Primary.span(at.marked.clone());
            Snippet::source(&at.text).line_start(at.line as usize).annotation(mark)
        });
        let group = Group::with_title(title).elements(snippet);
        let help = self.help.iter().map(|text| Level::HELP.message(text));
        say(format_args!("{}", Renderer::styled().render(&[group.elements(help)])));
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

fn say(line: fmt::Arguments<'_>) {
    // There is nowhere to report that reporting failed.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) fn warning(text: impl Display) {
    say_under("warning", AnsiColor::Yellow.on_default().bold(), text);
}

pub(crate) fn note(text: impl Display) {
    say_under("note", Style::new().bold(), text);
}

fn say_under(heading: &str, style: Style, text: impl Display) {
    say(format_args!("{style}{heading}{style:#}: {}", printable(&text.to_string())));
}

/// Text of several lines that is safe to print, such as a board.
pub(crate) fn block(text: impl Display) {
    say(format_args!("{text}"));
}

/// Passes on a notice, with the flag that would change it.
pub(crate) fn notice(notice: Notice) {
    let hint = match notice {
        Notice::FullRowsNotInLines(_) => "; --height counts them, where --lines does not",
        Notice::SeveralPages(_) => {
            "; --page N picks a page, and --page end the board after the last piece"
        }
        Notice::PatternsOverlap(_) => "; --distinct counts each once",
        Notice::PiecesDoNotTurnOver => "; --flip lets them",
        Notice::ComparedWithNamedSets => "; for other pieces, give --pieces",
        _ => "",
    };
    let text = format!("{notice}{hint}");
    // This one may come up both before a search and after it.
    static HAS_TOLD_OF_FLIP: AtomicBool = AtomicBool::new(false);
    if notice == Notice::PiecesDoNotTurnOver && HAS_TOLD_OF_FLIP.swap(true, Ordering::Relaxed) {
        return;
    }
    if notice.is_warning() { warning(text) } else { note(text) }
}

/// The context for a request that does not search.
pub(crate) fn context() -> Context<'static> {
    Context::default().on_notice(&notice)
}

/// Reports the error that ended the run. A closed pipe is no error.
pub(crate) fn failure(error: &anyhow::Error) -> Status {
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        let io = match cause.downcast_ref() {
            Some(RenderError::Io(error)) => Some(error),
            _ => cause.downcast_ref::<io::Error>(),
        };
        io.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    if error.chain().any(is_closed_pipe) {
        return Status::Done;
    }
    if let Some(RunError::Cancelled) = error.downcast_ref() {
        return Status::Interrupted;
    }
    if let Some(why) = error.downcast_ref::<GaveUp>() {
        note(format_args!("{why}, while reading"));
        return Status::GaveUp;
    }
    match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => diagnostic.emit(),
        None => Diagnostic::new(format_args!("{error:#}")).emit(),
    }
    Status::Failed
}
