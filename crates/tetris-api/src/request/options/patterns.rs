//! The options that give the queues of a pattern, and what they are to keep.

use serde::{Deserialize, Serialize};
use tetris_notation::{Keep, Pattern, PatternForm, PatternProblem, counted};
use tetris_search::GaveUp;
use tetris_study::{Dealer, Wish};

use super::board::BOARD_HINT;
use super::clearing::HoldOptions;
use crate::error::{Error, Result};
use crate::input::Parts;
use crate::job::Job;
use crate::json::joined;
use crate::key::Key;
use crate::note::{Level, Note, Notes};
use crate::request::lenient;
use crate::request::values::{Pieces, Spelt};
use crate::sheet::Question;

/// So many are read even with no time at all, so that it is the search that gives up.
const FEW_PATTERNS: usize = 10_000;
const LONGEST_IN_TITLE: usize = 100;

/// The queues to ask about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct PatternOptions {
    /// The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`.
    /// Quote it for the shell [default: standard input]
    #[serde(with = "lenient::words")]
    pub pattern: Vec<String>,
    /// Cut each queue to the pieces that can matter, and count it once
    #[cfg_attr(feature = "clap", arg(long))]
    pub distinct: bool,
}

impl PatternOptions {
    /// The question for a sheet's title.
    pub(crate) fn question(&self, rules: String) -> Question {
        let typed = self.pattern.join(" ");
        let is_short = (1..=LONGEST_IN_TITLE).contains(&typed.len()) && typed != "-";
        Question { pattern: if is_short { typed } else { "A list of queues".to_owned() }, rules }
    }

    pub(crate) fn dealer(&self, hold: &HoldOptions, job: &mut Job<'_>) -> Result<Dealer> {
        let mut dealer = Dealer::from(read_pattern(&self.pattern, job)?);
        dealer.held = hold.held;
        dealer.distinct = self.distinct;
        Ok(dealer)
    }
}

pub(crate) fn read_pattern(words: &[String], job: &mut Job<'_>) -> Result<Pattern> {
    for pair in words.windows(2) {
        let [before, after] = [&pair[0], &pair[1]].map(|word| word.trim());
        let is_joined = before.ends_with([',', ';']) || after.starts_with([',', ';', '{']);
        if !is_joined && before.len() != 1 && after.len() != 1 {
            return Err(Error::new(format_args!(
                "{before} and {after} may be one pattern or two; put a comma between them for one, or a quoted ; for two"
            )));
        }
    }
    let memory = job.budget.meter().bytes_left();
    let mut meter = job.budget.meter();
    let mut patterns = Pattern::default();
    for source in job.inputs.some(Key::Pattern, words)? {
        let form = source.as_argument().map_or(PatternForm::File, PatternForm::of);
        let before = patterns.len();
        let mut parts = Parts::new(source)?;
        while let Some(part) = parts.next()? {
            let mut allowed = Ok(());
            // A list that grows holds up to twice its bytes.
            let read = patterns.read_as(&part.text, form, &mut |bytes| {
                allowed = meter.spend(16).and_then(|()| meter.take(2 * bytes));
                allowed.is_ok()
            });
            if 2 * patterns.bytes() > memory {
                allowed = Err(GaveUp::Memory);
            } else if patterns.len() > FEW_PATTERNS {
                allowed = allowed.and_then(|()| meter.check());
            }
            allowed.map_err(|why| Error::gave_up_while(why, "reading"))?;
            read.map_err(|error| {
                part.diagnose(&error).with_hint(match error.problem {
                    PatternProblem::Board => Some(BOARD_HINT),
                    PatternProblem::File => Some("-f FILE reads patterns from a file"),
                    _ => None,
                })
            })?;
        }
        if patterns.len() == before {
            let origin = &parts.origin;
            return Err(Error::new(PatternProblem::Unexpected).about(origin).in_text(origin));
        }
    }
    Ok(patterns)
}

/// The expressions about leftovers. A text may hold several.
pub(crate) fn read_keeps(texts: &[String], job: &mut Job<'_>) -> Result<Vec<Keep>> {
    let mut keeps = Vec::new();
    for source in job.inputs.all(Key::Keep, texts) {
        keeps.extend(source.parse(Keep::list)?);
    }
    Ok(keeps)
}

/// What `--save` or `--keep` asks for.
pub(crate) fn wish(save: &Option<Spelt<Pieces>>, keeps: &[Keep]) -> Wish {
    match save {
        Some(pieces) => Wish::Save(pieces.value().0.clone()),
        None if keeps.is_empty() => Wish::Any,
        None => Wish::Keep(keeps.to_vec()),
    }
}

/// What a player calls each thing that a wish is to keep.
pub(crate) fn names_of(wish: &Wish) -> Vec<String> {
    match wish {
        Wish::Save(pieces) => vec![joined(pieces, " or ")],
        Wish::Keep(keeps) => keeps.iter().map(|keep| name_of(keep).to_owned()).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn name_of(keep: &Keep) -> &str {
    keep.label().unwrap_or(keep.text())
}

/// Says how many queues start as one of an earlier pattern does, if any do.
pub(crate) fn warn_of_overlap(repeats: usize, notes: &Notes<'_>) {
    if repeats > 0 {
        let queues = counted(repeats, "queue") + if repeats == 1 { " is" } else { " are" };
        let text = format!(
            "the patterns overlap: {queues} the same as earlier ones in the pieces that can matter"
        );
        notes.add(Note::new(Level::Warning, text).with_hint("--distinct counts each once"));
    }
}
