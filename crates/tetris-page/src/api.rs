//! The routes that the page's script calls.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;
use serde_json::value::RawValue;
use tetris_api::page::{self, PageError, Reply};
use tetris_api::{Budget, Cancel, Context};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinHandle;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Bounds the memory of the requests that run at the same time.
const JOBS_A_LANE: usize = 2;

/// Room for some jobs at once. Searches and downloads have a lane each, so typing waits for neither.
#[derive(Clone)]
struct Lane(Arc<Semaphore>);

/// Ends a job when it is dropped, which happens when its client leaves.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

struct Job {
    result: JoinHandle<Result<Reply, PageError>>,
    guard: CancelOnDrop,
}

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/api/setup", get(setup))
        .route("/api/{route}", post(quick).with_state(Lane::new()))
        .route("/api/export/{format}", post(export).with_state(Lane::new()))
        .route("/api/study/{question}", post(study).with_state(Lane::new()))
}

impl Lane {
    fn new() -> Self {
        Self(Arc::new(Semaphore::new(JOBS_A_LANE)))
    }

    /// Waits for room, and starts the work on a thread of its own.
    async fn start(
        self,
        route: String,
        request: Box<RawValue>,
        on_share_done: impl Fn(f64) + Send + Sync + 'static,
    ) -> Job {
        let room = self.0.acquire_owned().await;
        let cancel = Cancel::new();
        let guard = CancelOnDrop(cancel.clone());
        let result = tokio::task::spawn_blocking(move || {
            let _room = room;
            let started = Instant::now();
            let has_time = |_| started.elapsed() < TIME_LIMIT;
            let budget = Budget::new()
                .memory(page::MEMORY)
                .cancelled_by(cancel)
                .watch(&has_time)
                .on_share_done(&on_share_done);
            page::answer(&route, request.get(), &Context::new(budget))
        });
        Job { result, guard }
    }

    async fn answer(self, route: String, request: Box<RawValue>) -> Response {
        let Job { result, guard: _guard } = self.start(route, request, |_| {}).await;
        result.await.map_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response(), respond)
    }
}

fn respond(result: Result<Reply, PageError>) -> Response {
    match result {
        Ok(reply) => ([(header::CONTENT_TYPE, reply.kind)], reply.bytes).into_response(),
        Err(PageError::Route) => StatusCode::NOT_FOUND.into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
    }
}

async fn setup() -> Response {
    respond(page::answer("setup", "", &Context::default()))
}

async fn quick(
    State(lane): State<Lane>,
    Path(route): Path<String>,
    Json(request): Json<Box<RawValue>>,
) -> Response {
    lane.answer(route, request).await
}

async fn export(
    State(lane): State<Lane>,
    Path(format): Path<String>,
    Json(request): Json<Box<RawValue>>,
) -> Response {
    lane.answer(format!("export/{format}"), request).await
}

/// Sends a line of JSON for each percent that is done, and then one with the answer or the error.
async fn study(
    State(lane): State<Lane>,
    Path(question): Path<String>,
    Json(request): Json<Box<RawValue>>,
) -> Response {
    let (lines, sent_lines) = mpsc::unbounded_channel::<Vec<u8>>();
    let progress_lines = lines.clone();
    let last_percent = AtomicU32::new(0);
    let on_share_done = move |share: f64| {
        let percent = (share * 100.0) as u32;
        if last_percent.swap(percent, Ordering::Relaxed) != percent {
            // If the client has left, the job is about to be cancelled.
            let _ = progress_lines.send(json!({ "progress": share }).to_string().into());
        }
    };
    let Job { result, guard } =
        lane.start(format!("study/{question}"), request, on_share_done).await;
    tokio::spawn(async move {
        let error_line = |error: String| json!({ "error": error }).to_string().into();
        let _ = lines.send(match result.await {
            Ok(Ok(reply)) => reply.bytes,
            Ok(Err(error)) => error_line(error.to_string()),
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
