//! What the page's script asks of the server.

use std::error::Error;
use std::io::Write;

use axum::Json;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tetris_geometry::{Piece, Turns};
use tetris_render::{Format, Palette, Style};

use crate::game::{Played, play};

/// A content type and a body.
type Reply = Result<(&'static str, Vec<u8>), Box<dyn Error + Send + Sync>>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Form {
    moves: String,
    board: String,
    palette: Option<String>,
}

pub(crate) async fn setup() -> Json<Value> {
    let pictures = |piece: Piece| {
        let rows = Turns::ALL.map(|turns| Vec::from_iter(piece.shape(turns).to_grid().text_rows()));
        (piece.to_string(), json!(rows))
    };
    Json(json!({
        "shapes": Map::from_iter(Piece::ALL.map(pictures)),
        "palettes": Vec::from_iter(Palette::ALL.iter().map(|palette| palette.name())),
        "palette": Palette::default().name(),
    }))
}

pub(crate) async fn replay(Json(form): Json<Form>) -> Response {
    answer(form, |Played { clip, fault, notes }, style| {
        let mut body = Vec::new();
        write!(body, r#"{{"fault":{},"notes":{},"game":"#, json!(fault), json!(notes))?;
        clip.write_player_data(&style, &mut body)?;
        body.push(b'}');
        Ok(("application/json", body))
    })
    .await
}

pub(crate) async fn export(Path(name): Path<String>, Json(form): Json<Form>) -> Response {
    answer(form, move |Played { clip, fault, .. }, style| {
        if let Some(fault) = fault {
            return Err(fault.message.into());
        }
        let (kind, format) = match name.as_str() {
            "svg" => ("image/svg+xml", Format::Svg),
            "png" => ("image/png", Format::Png),
            "gif" => ("image/gif", Format::Gif),
            "html" => ("text/html; charset=utf-8", Format::Html),
            "fumen" => {
                let fumen = tetris_fumen::encode_game(&clip.start().to_grid(), &clip.moves())?;
                return Ok(("text/plain", fumen.into_bytes()));
            }
            _ => return Err("the formats are svg, png, gif, html and fumen".into()),
        };
        let mut body = Vec::new();
        clip.write(format, &style, &mut body)?;
        Ok((kind, body))
    })
    .await
}

/// Plays and draws on another thread, so that a long game does not hold up the server.
async fn answer(
    form: Form,
    reply: impl FnOnce(Played, Style) -> Reply + Send + 'static,
) -> Response {
    let work = tokio::task::spawn_blocking(move || {
        let mut style = Style::default();
        style.palette = form.palette.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        reply(play(&form.moves, &form.board), style)
    });
    match work.await {
        Ok(Ok((kind, body))) => ([(header::CONTENT_TYPE, kind)], body).into_response(),
        Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
