//! The options that solution-finder reads from a fumen's comment.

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
    /// Each other option as it is written, with what to do here for the same effect.
    pub(crate) left_out: Vec<String>,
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
            if short_name == Some("c") && options.height.is_none() && height_in(value).is_some() {
                options.height = height_in(value);
            } else {
                let written = [word, next.unwrap_or_default()].join(" ");
                let ours = our_way(short_name, value);
                options.left_out.push(format!("{} ({ours})", written.trim_end()));
            }
        }
        options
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

fn our_way(short_name: Option<&str>, value: &str) -> &'static str {
    match (short_name, &*value.to_lowercase()) {
        (Some("c"), _) => "--height N",
        (Some("H"), "avoid" | "no" | "n" | "false" | "hidden") => "leave out --hold",
        (Some("H"), _) => "--hold",
        (Some("d"), "hard" | "harddrop") => "leave out --movement",
        (Some("d"), "soft" | "softdrop") | (Some("K"), "srs" | "default") => "--movement srs",
        (Some("d"), "180" | "softdrop180") => "--movement jstris, or --kicks FILE",
        (Some("K"), _) => "--kicks FILE",
        (Some("p"), _) => "give the pattern as the argument",
        (Some("pp"), _) => "-f FILE",
        _ => "there is no such flag here",
    }
}
