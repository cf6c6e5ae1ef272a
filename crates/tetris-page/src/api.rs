//! The routes under `/api`.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::json;
use serde_json::value::RawValue;
use tetris_api::{Format, Host, Request, ask};
use tetris_editor::Progress;
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::lane::{Lane, Started, Work};

/// Searches and downloads have a lane each, so typing waits for neither.
#[derive(Clone)]
struct Lanes {
    typing: Lane,
    downloads: Lane,
    searches: Lane,
}

pub(crate) fn routes() -> Router {
    Router::new().route("/api/ask", post(ask)).route("/api/file", post(file)).with_state(Lanes {
        typing: Lane::new(),
        downloads: Lane::new(),
        searches: Lane::new(),
    })
}

async fn ask(State(lanes): State<Lanes>, Json(request): Json<Box<RawValue>>) -> Response {
    let is_typing = tetris_editor::is_task(request.get());
    let work: Work = Box::new(move |budget| {
        let answer = match is_typing {
            true => tetris_editor::wrapped(request.get(), &budget),
            false => ask::wrapped(request.get(), Host::new().within(budget)),
        };
        Ok((Format::Json.media_type(), answer.into()))
    });
    with_progress(if is_typing { lanes.typing } else { lanes.searches }, work).await
}

async fn file(State(lanes): State<Lanes>, Json(request): Json<Box<RawValue>>) -> Response {
    let work: Work = Box::new(move |budget| {
        let file = match tetris_editor::is_task(request.get()) {
            true => tetris_editor::file(request.get(), &budget),
            false => Request::from_json(request.get())
                .and_then(|request| ask::file(&request, Host::new().within(budget))),
        };
        match file {
            Ok((format, bytes)) => Ok((format.media_type(), bytes)),
            Err(error) => Err(error.to_string()),
        }
    });
    whole(lanes.downloads, work).await
}

async fn whole(lane: Lane, work: Work) -> Response {
    let Started { reply, guard: _guard } = lane.start(work).await;
    match reply.await {
        Ok(Ok((kind, bytes))) => ([(header::CONTENT_TYPE, kind)], bytes).into_response(),
        Ok(Err(why)) => (StatusCode::UNPROCESSABLE_ENTITY, why).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// Sends a line of JSON for each step of progress, and then one with the answer or the error.
async fn with_progress(lane: Lane, work: Work) -> Response {
    let (lines, sent_lines) = mpsc::unbounded_channel::<Vec<u8>>();
    let progress_lines = lines.clone();
    let tell = move |progress: Progress| {
        // If the client has left, the job is about to be cancelled.
        let _ = progress_lines.send(serde_json::to_vec(&progress).unwrap_or_default());
    };
    let watched: Work = Box::new(move |budget| tetris_editor::with_progress(budget, &tell, work));
    let Started { reply, guard } = lane.start(watched).await;
    tokio::spawn(async move {
        let error_line = |error: String| json!({ "error": error }).to_string().into();
        let _ = lines.send(match reply.await {
            Ok(Ok((_, bytes))) => bytes,
            Ok(Err(why)) => error_line(why),
            Err(crash) => error_line(crash.to_string()),
        });
    });
    let body = UnboundedReceiverStream::new(sent_lines).map(move |mut line| {
        // The body owns the guard, since it is the body that is dropped when the client leaves.
        let _ = &guard;
        line.push(b'\n');
        Ok::<_, Infallible>(line)
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response()
}
