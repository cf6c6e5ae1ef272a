//! Cases of the form `1) "O00,T24" -> 0`.

use anyhow::{Result, anyhow};
use tetris_judge::{Exercise, Finding, Measure, Verifier};
use tetris_notation::list::Notation;

use super::Checked;

/// Cases in fixed notation have heights for answers, as their exercise does.
pub(super) fn check(text: &str, notation: Notation) -> Result<Vec<Checked>> {
    let mut exercise = Exercise::default();
    exercise.notation = notation;
    exercise.measure = if notation == Notation::Fixed { Measure::Height } else { Measure::Lines };
    let mut cases = Vec::new();
    Verifier::new(exercise).check(text.as_bytes(), |finding| {
        cases.push(match finding {
            Finding::Wrong(it) => {
                (it.line, Err(anyhow!("expected {}, got {}", it.expected, it.got)))
            }
            Finding::Unanswered(line) => {
                (line, Err(anyhow!("malformed case: it needs an answer, as in -> 4")))
            }
            Finding::Malformed(bad) => (bad.excerpt.line, Err(anyhow!("malformed case: {bad}"))),
            _ => (0, Ok(())),
        });
    })?;
    Ok(cases)
}
