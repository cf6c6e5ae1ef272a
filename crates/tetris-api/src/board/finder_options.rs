//! The options that solution-finder reads from a fumen's comment.

use tetris_geometry::Movement;

use super::stated::Stated;
use crate::note::Notes;

/// The short and long name of each option of its `percent` and `path` that changes an answer.
const NAMES: [(&str, &str); 6] = [
    ("c", "clear-line"),
    ("H", "hold"),
    ("d", "drop"),
    ("K", "kicks"),
    ("p", "patterns"),
    ("pp", "patterns-path"),
];

/// What a comment asks for.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct FinderOptions {
    pub(crate) height: Option<u32>,
    pub(crate) stated: Stated,
    /// An option for a movement that is not built in, as it is written.
    pub(crate) other_movement: Option<String>,
    /// Each other option as it is written, with what to do here for the same effect.
    pub(super) left_out: Vec<String>,
}

impl FinderOptions {
    /// Any word may be an option, and a number at the start is short for `-c`.
    pub(crate) fn in_comment(comment: &str) -> Self {
        let is_option = |word: &&str| {
            word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
        };
        let mut options = Self::default();
        let mut words = comment.split_whitespace().peekable();
        if let Some(number) = words.next_if(|word| height_in(word).is_some()) {
            if words.peek().is_none_or(is_option) {
                options.height = height_in(number);
            } else {
                // It takes `3 pieces left` as a height too, which is seldom meant.
                options.left_out.push(format!("{number} as the height (--height {number})"));
            }
        }
        while let Some(word) = words.find(is_option) {
            let (short_name, attached) = split(word);
            let next = words.next_if(|next| attached.is_none() && !is_option(next));
            let value = attached.or(next).unwrap_or_default();
            let written = [word, next.unwrap_or_default()].join(" ").trim_end().to_owned();
            options.apply(short_name, &value.to_lowercase(), written);
        }
        options
    }

    pub(crate) fn tell_of_left_out(&self, notes: &Notes<'_>) {
        if !self.left_out.is_empty() {
            let options = self.left_out.join(", ");
            notes.info(format_args!("left out the options in the fumen's comment: {options}"));
        }
    }

    fn apply(&mut self, short_name: Option<&str>, value: &str, written: String) {
        let mut leave_out = |ours: &str| self.left_out.push(format!("{written} ({ours})"));
        match (short_name, value) {
            (Some("c"), _) if self.height.is_none() && height_in(value).is_some() => {
                self.height = height_in(value);
            }
            (Some("c"), _) => leave_out("--height N"),
            (Some("H"), "avoid" | "no" | "n" | "false" | "hidden") => {
                self.stated.hold = Some(false)
            }
            (Some("H"), _) => self.stated.hold = Some(true),
            // There, hard drops do not take hold away.
            (Some("d"), "hard" | "harddrop") => {
                self.stated.movement = Some(Movement::Hard);
                self.stated.hold.get_or_insert(true);
            }
            (Some("d"), "soft" | "softdrop") | (Some("K"), "srs" | "default") => {}
            (Some("d" | "K"), _) => self.other_movement = Some(written),
            (Some("p"), _) => leave_out("give the pattern as the argument"),
            (Some("pp"), _) => leave_out("-f FILE"),
            _ => leave_out("there is no such flag here"),
        }
    }
}

fn height_in(word: &str) -> Option<u32> {
    word.parse().ok().filter(|height| (1..100).contains(height))
}

/// The short name of an option, if it is one of [`NAMES`], and a value that is joined to it.
fn split(word: &str) -> (Option<&'static str>, Option<&str>) {
    let word = word.trim_start_matches('-');
    let (name, value) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
    let known = |is_it: &dyn Fn(&str, &str) -> bool| {
        NAMES.into_iter().find(|(short, long)| is_it(short, long)).map(|(short, _)| short)
    };
    // A long name may be cut short.
    let named = known(&|short, _| short == name)
        .or_else(|| known(&|_, long| name.len() > 2 && long.starts_with(name)));
    match named {
        Some(short) => (Some(short), value),
        // These have the first letter of another.
        None if ["cb", "cached-bit", "page"].contains(&name) => (None, value),
        None => match known(&|short, _| word.starts_with(short)) {
            Some(short) => (Some(short), Some(&word[short.len()..])),
            None => (None, value),
        },
    }
}
