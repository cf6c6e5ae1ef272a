//! The routes that the page's script calls.

use axum::Json;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tetris_api::page::{self, Form, PageError, Setup};

pub(crate) async fn setup() -> Json<Setup> {
    Json(page::setup())
}

pub(crate) async fn replay(Json(form): Json<Form>) -> Response {
    answer(move || form.replay().map(Json)).await
}

pub(crate) async fn export(Path(format): Path<String>, Json(form): Json<Form>) -> Response {
    answer(move || {
        let download = form.export(&format)?;
        Ok(([(header::CONTENT_TYPE, download.kind)], download.bytes))
    })
    .await
}

/// Works on another thread, so that a long game does not hold up the server.
async fn answer<R: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<R, PageError> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(reply)) => reply.into_response(),
        Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
