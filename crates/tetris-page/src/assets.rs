//! The files of the page.

use tetris_editor::{PLAYER_CSS, PLAYER_JS};

/// Each file's name and text. A static site has the same ones, but for its own `call.js`.
pub const ASSETS: &[(&str, &str)] = &[
    ("index.html", include_str!("../assets/index.html")),
    ("page.css", include_str!("../assets/page.css")),
    ("player.css", PLAYER_CSS),
    ("player.js", PLAYER_JS),
    ("page.js", include_str!("../assets/page.js")),
    ("call.js", include_str!("../assets/call.js")),
    ("lane.js", include_str!("../assets/lane.js")),
    ("form.js", include_str!("../assets/form.js")),
    ("dom.js", include_str!("../assets/dom.js")),
    ("textbox.js", include_str!("../assets/textbox.js")),
    ("replay.js", include_str!("../assets/replay.js")),
    ("placing.js", include_str!("../assets/placing.js")),
    ("share.js", include_str!("../assets/share.js")),
    ("solve.js", include_str!("../assets/solve.js")),
    ("painter.js", include_str!("../assets/painter.js")),
    ("results.js", include_str!("../assets/results.js")),
    ("questions.js", include_str!("../assets/questions.js")),
    ("progress.js", include_str!("../assets/progress.js")),
    ("command.js", include_str!("../assets/command.js")),
    ("drawing.js", include_str!("../assets/drawing.js")),
    ("practice.js", include_str!("../assets/practice.js")),
    ("well.js", include_str!("../assets/well.js")),
    ("keys.js", include_str!("../assets/keys.js")),
    ("quiz.js", include_str!("../assets/quiz.js")),
    ("tally.js", include_str!("../assets/tally.js")),
    ("studies.js", include_str!("../assets/studies.js")),
    ("labels.js", include_str!("../assets/labels.js")),
    ("loading.js", include_str!("../assets/loading.js")),
];

pub(crate) fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        _ => "text/javascript",
    }
}
