//! Pages that need no network: a game with the player script, or a sheet of diagrams.

use std::io::{self, Write};

use tetris_geometry::{Block, Piece};

use crate::clip::limited_grid;
use crate::panel::{Panels, Subject};
use crate::{Clip, RenderError, Sheet, Style, svg};

/// The script of the player. It defines `TetrisPlayer`, which draws and knows no rules.
pub const PLAYER_JS: &str = include_str!("../assets/player.js");
/// The style sheet of the player, in light and dark.
pub const PLAYER_CSS: &str = include_str!("../assets/player.css");
const SHEET_CSS: &str = include_str!("../assets/sheet.css");

pub(crate) fn write(clip: &Clip, style: &Style, out: &mut dyn Write) -> Result<(), RenderError> {
    let mut data = Vec::new();
    clip.write_player_data(style, &mut data)?;
    write!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Tetris replay</title>
<style>{PLAYER_CSS}body {{ max-width: 26rem; margin: 0 auto; padding: 1rem; }}</style>
<main id="player"></main>
<script>{PLAYER_JS}
new TetrisPlayer(document.getElementById("player")).load("#
    )?;
    out.write_all(&data)?;
    Ok(writeln!(out, ");\n</script>\n</html>")?)
}

pub(crate) fn write_sheet(
    sheet: &Sheet,
    style: &Style,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let panels = Panels::new(Subject::Sheet(sheet), style, 1, 1_000_000)?;
    let title = svg::escape(&sheet.title);
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{SHEET_CSS}</style>
<h1>{title}</h1>
<svg width="0" height="0" aria-hidden="true">{}</svg>
<main>"#,
        svg::empty_cell_pattern()
    )?;
    panels.each_panel(|_, panel| {
        let width = panel.grid.width().columns() * svg::CELL;
        let height = panel.rows.len() * svg::CELL;
        let label = &panel.grid;
        writeln!(
            out,
            r#"<figure><svg viewBox="0 0 {width} {height}" role="img" aria-label="{label}">"#
        )?;
        svg::write_cells(&panel, style.palette, out)?;
        let [caption, comment] = [&panel.caption, panel.comment].map(svg::escape);
        Ok(writeln!(out, "</svg><figcaption><b>{caption}</b>{comment}</figcaption></figure>")?)
    })?;
    Ok(writeln!(out, "</main>\n</html>")?)
}

impl Clip {
    /// Writes the JSON that `load` in [`PLAYER_JS`] takes. It is safe inside a `<script>`.
    ///
    /// # Errors
    /// If the starting board passes [`Clip::MAX_CELLS`], or writing fails.
    #[doc(hidden)]
    pub fn write_player_data(&self, style: &Style, out: &mut dyn Write) -> Result<(), RenderError> {
        let start = limited_grid(self.start(), None)?;
        let cleared: u64 = self.landings().iter().map(|it| u64::from(it.lines())).sum();
        let (moves_before, lines_before) = (self.moves_before(), self.lines() - cleared);
        write!(out, r#"{{"width":{},"peak":{},"#, start.width(), self.peak())?;
        write!(out, r#""movesBefore":{moves_before},"linesBefore":{lines_before},"#)?;
        if let Some(rows) = &style.rows {
            write!(out, r#""view":[{},{}],"#, rows.start, rows.end)?;
        }
        let blocks = Piece::ALL.map(Block::Piece).into_iter().chain([Block::Grey]);
        list(out, "colours", blocks, |block| {
            format!(r#"["{}","{}"]"#, Block::symbol(Some(block)), style.palette.colour(block))
        })?;
        write!(out, ",")?;
        list(out, "rows", start.text_rows(), |row| format!("\"{row}\""))?;
        write!(out, ",")?;
        list(out, "comments", self.comments(), |(at, text)| format!("[{at},{}]", quoted(text)))?;
        write!(out, ",")?;
        list(out, "moves", self.landings(), |landing| {
            let cells = landing.cells().map(|cell| [cell.column.into(), cell.row]);
            let cleared = Vec::from_iter(landing.cleared());
            format!(r#"["{}",{cells:?},{cleared:?}]"#, landing.mv()).replace(' ', "")
        })?;
        Ok(write!(out, "}}")?)
    }
}

fn list<T>(
    out: &mut dyn Write,
    key: &str,
    items: impl IntoIterator<Item = T>,
    json: impl Fn(T) -> String,
) -> io::Result<()> {
    write!(out, "\"{key}\":[")?;
    for (index, item) in items.into_iter().enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { "," }, json(item))?;
    }
    write!(out, "]")
}

/// A JSON string in which everything but letters, digits and spaces is escaped.
fn quoted(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || byte == b' ' => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", String::from_iter(text.encode_utf16().map(escape)))
}
