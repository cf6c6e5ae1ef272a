//! The local server: its socket, its files and whom it answers.

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tetris_editor::MAX_REQUEST_BYTES;

use crate::api;
use crate::assets::{ASSETS, media_type};

/// The page's server, bound to a port of 127.0.0.1.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Takes `port`, or a free one if it is 0.
    ///
    /// # Errors
    /// If the port is in use or not allowed.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends. Call it outside any async runtime.
    ///
    /// # Errors
    /// If the system refuses the resources to start.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().build()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes(self.port)).await
        })
    }
}

fn routes(port: u16) -> Router {
    let mut router = api::routes();
    for &(name, text) in ASSETS {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        let file = ([(header::CONTENT_TYPE, media_type(name))], text);
        router = router.route(&path, get(move || std::future::ready(file.clone())));
    }
    router
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard))
}

/// Checking the host stops another site from reaching the server by pointing its name here.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let (name, given_port) =
        host.map_or(("", ""), |host| host.split_once(':').unwrap_or((host, "80")));
    if !matches!(name, "127.0.0.1" | "localhost") || given_port.parse() != Ok(port) {
        return (StatusCode::FORBIDDEN, "this server answers only as 127.0.0.1 or localhost")
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
