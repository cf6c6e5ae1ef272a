//! A page that plays two boards in step.

use std::io::Write;

use serde::Serialize;
use tetris_geometry::{Cell, Grid};

use crate::player_data::write_in_script;
use crate::{Palette, RenderError, html, svg};

const LAYOUT: &str = "body { max-width: 52rem; margin: 0 auto; padding: 0.5rem 1rem; }
h1, h2 { margin: 0; font-size: 1.1rem; text-align: center; }
main { display: grid; gap: 0.4rem 1rem; grid: auto minmax(0, 1fr) / repeat(2, minmax(0, 1fr)); height: calc(100dvh - 3rem); }
.player-comment { height: 3em; } .player-status { display: none; } .player-buttons { flex-wrap: wrap; }
#right .player-buttons { visibility: hidden; }";

const SCRIPT: &str = r#"const players = ["left", "right"].map((id) => new TetrisPlayer(document.getElementById(id)));
players.forEach((player, side) => player.loadPages(game, sides[side]));
const peak = Math.max(...players.map(({ reel }) => reel.peak));
for (const { reel } of players) reel.peak = peak;
players[0].onStep = () => players[1].goTo(players[0].reel.at);
players[0].goTo(0);
</script>
</html>"#;

/// One step of a board.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The blocks.
    pub grid: Grid,
    /// The cells to outline.
    pub piece: Option<[Cell; 4]>,
    /// What has happened.
    pub comment: String,
}

#[derive(Serialize)]
struct Game {
    width: u16,
    colours: Vec<(char, String)>,
}

#[derive(Serialize)]
struct Page<'a> {
    number: usize,
    rows: Vec<String>,
    piece: Option<[Cell; 4]>,
    comment: &'a str,
}

/// Writes one HTML file for two named boards of one width. The one with fewer moments stays at its last.
///
/// # Errors
/// If writing fails.
pub fn write_side_by_side(
    title: &str,
    sides: [(&str, &[Moment]); 2],
    palette: Palette,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let [title, left, right] = [title, sides[0].0, sides[1].0].map(svg::escape);
    let body = format!(
        r#"<h1>{title}</h1><main><h2>{left}</h2><h2>{right}</h2><div id="left"></div><div id="right"></div></main>"#
    );
    let steps = sides[0].1.len().max(sides[1].1.len());
    let pages =
        sides.map(|(_, moments)| {
            let padded = moments.iter().chain(moments.last().into_iter().cycle()).take(steps);
            Vec::from_iter(padded.enumerate().map(|(number, Moment { grid, piece, comment })| {
                Page { number, rows: grid.text_rows().collect(), piece: *piece, comment }
            }))
        });
    let width = sides[0].1.first().map(|it| it.grid.width()).unwrap_or_default().get();
    html::open_player(LAYOUT, &body, out)?;
    write!(out, "const [game, sides] = ")?;
    write_in_script(&(Game { width, colours: palette.player_colours() }, pages), out)?;
    Ok(writeln!(out, ";\n{SCRIPT}")?)
}
