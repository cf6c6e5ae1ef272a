//! Pages that need no network: a game with the player script, or a sheet of diagrams.

use std::io::{self, Write};

use crate::panel::{Panels, Subject};
use crate::player_data::write_in_script;
use crate::{Clip, RenderError, Sheet, Style, svg};

/// The script of the player. It defines `TetrisPlayer`, which draws and knows no rules.
pub const PLAYER_JS: &str = include_str!("../assets/player.js");
/// The style sheet of the player, in light and dark.
pub const PLAYER_CSS: &str = include_str!("../assets/player.css");
const SHEET_CSS: &str = include_str!("../assets/sheet.css");

pub(crate) fn write(clip: &Clip, style: &Style, out: &mut dyn Write) -> Result<(), RenderError> {
    let data = clip.player_data(style)?;
    let layout = "body { max-width: 26rem; margin: 0 auto; padding: 1rem; } main { height: calc(100dvh - 2rem); }";
    open_player(layout, r#"<main id="player"></main>"#, out)?;
    write!(out, r#"new TetrisPlayer(document.getElementById("player")).load("#)?;
    write_in_script(&data, out)?;
    Ok(writeln!(out, ");\n</script>\n</html>")?)
}

/// Writes a page up to the end of the player's script, whose element is left open.
pub(crate) fn open_player(layout: &str, body: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Tetris replay</title>
<style>{PLAYER_CSS}{layout}</style>
{body}
<script>{PLAYER_JS}"#
    )
}

pub(crate) fn write_sheet(
    sheet: &Sheet,
    style: &Style,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let panels = Panels::new(Subject::Sheet(sheet), style, 1, 1_000_000)?;
    let title = svg::escape(&sheet.title);
    let theme = &style.theme;
    let [ground, ink, highlight] = [theme.ground(), theme.ink(), theme.highlight()];
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{SHEET_CSS}body {{ background: {ground}; color: {ink}; }} figcaption b {{ color: {highlight}; }}</style>
<h1>{title}</h1>
<svg width="0" height="0" aria-hidden="true">{}</svg>
<main>"#,
        svg::empty_cell_pattern(theme)
    )?;
    panels.each_panel(|index, mut panel| {
        if let Some(heading) = &sheet.diagrams[index].heading {
            let [heading, comment] =
                [&heading[..], std::mem::take(&mut panel.comment)].map(svg::escape);
            writeln!(
                out,
                "<header><h2>{heading}</h2>{} <code>{comment}</code></header>",
                panel.comment_label
            )?;
        }
        let width = panel.grid.width().columns() * svg::CELL;
        let height = panel.rows.len() * svg::CELL;
        let label = &panel.grid;
        writeln!(
            out,
            r#"<figure><svg viewBox="0 0 {width} {height}" role="img" aria-label="{label}">"#
        )?;
        svg::write_cells(&panel, theme, out)?;
        let [caption, comment] = [&panel.caption, panel.comment].map(svg::escape);
        Ok(writeln!(out, "</svg><figcaption><b>{caption}</b>{comment}</figcaption></figure>")?)
    })?;
    Ok(writeln!(out, "</main>\n</html>")?)
}
