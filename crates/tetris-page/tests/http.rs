//! The server, spoken to over a plain socket.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::LazyLock;
use std::time::Duration;

use rstest::rstest;
use serde_json::{Value, json};
use tetris_page::Server;

/// A test that has no answer by now fails.
const HANG: Duration = Duration::from_secs(60);

static ADDRESS: LazyLock<String> = LazyLock::new(|| {
    let server = Server::bind(0).unwrap();
    let address = server.url().replace("http://", "").replace('/', "");
    std::thread::spawn(|| server.run());
    address
});

fn exchange(request: &str) -> (u16, String) {
    let mut socket = TcpStream::connect(&*ADDRESS).unwrap();
    socket.set_read_timeout(Some(HANG)).unwrap();
    // The server may answer and hang up before it has read everything.
    let _ = socket.write_all(request.as_bytes());
    let mut reply = Vec::new();
    let _ = socket.read_to_end(&mut reply);
    let reply = String::from_utf8_lossy(&reply);
    (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn request(host: &str, path: &str, body: &str) -> String {
    let headers = format!("Host: {host}\r\nContent-Type: application/json\r\nConnection: close");
    format!("POST {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn post(host: &str, path: &str, body: &str) -> (u16, String) {
    exchange(&request(host, path, body))
}

#[test]
fn a_fault_is_marked_and_the_moves_before_it_are_kept() {
    let replay = r#"{"command": "editor", "task": "replay", "moves": "I00,I04,O08,I07,O00"}"#;
    let (status, body) = post(&ADDRESS, "/api/file", replay);
    let reply: Value = serde_json::from_str(&body).unwrap();
    assert_eq!((status, &reply["fault"]["mark"]), (200, &json!([1, 13, 3])));
    assert_eq!(reply["game"]["moves"].as_array().unwrap().len(), 3);
    assert_eq!(reply["game"]["moves"][2], json!(["O08", [[8, 0], [9, 0], [8, 1], [9, 1]], [0]]));
}

#[test]
fn any_request_is_answered_or_drawn() {
    let (status, body) =
        post(&ADDRESS, "/api/ask", r#"{"command": "count", "moves": "I00,I04,O08"}"#);
    assert_eq!(status, 200);
    assert!(body.contains(r#"{"status":"done","results":[{"moves":3,"lines":1,"#), "{body}");
    let (status, body) = post(&ADDRESS, "/api/file", r#"{"command": "shapes", "format": "svg"}"#);
    assert_eq!((status, &body[..4]), (200, "<svg"));
}

fn export(format_and_more: &str) -> String {
    format!(r#"{{"command": "editor", "task": "export", "format": {format_and_more}}}"#)
}

#[rstest]
#[case::no_such_route(&ADDRESS, "/api/nothing", "{}", 404)]
#[case::no_such_key(&ADDRESS, "/api/file", r#"{"command": "shapes", "output": "x"}"#, 422)]
#[case::foreign_host("example.org", "/api/ask", "{}", 403)]
#[case::other_port("localhost:1", "/api/ask", "{}", 403)]
#[case::oversized(&ADDRESS, "/api/ask", &" ".repeat((256 << 10) + 1), 413)]
#[case::not_json(&ADDRESS, "/api/ask", "{", 400)]
#[case::no_such_palette(&ADDRESS, "/api/file", &export(r#""svg", "palette": "x""#), 422)]
#[case::no_such_format(&ADDRESS, "/api/file", &export(r#""exe""#), 422)]
#[case::bad_game(&ADDRESS, "/api/file", &export(r#""svg", "moves": "I07""#), 422)]
fn refusals(#[case] host: &str, #[case] path: &str, #[case] body: &str, #[case] status: u16) {
    assert_eq!(post(host, path, body).0, status);
    assert_eq!(exchange("\0\r\n\r\n").0, 400);
    assert_eq!(
        post(&ADDRESS, "/api/file", &export(r#""fumen""#)),
        (200, "v115@vhAAgH\n".to_owned())
    );
}

/// Two searches fill their lane and would take minutes, so the third is answered only if they end.
#[test]
fn work_ends_when_its_client_leaves() {
    let endless = r#"{"command": "chance", "pattern": "*p7,*p7,*p2", "hold": true, "height": 6}"#;
    for _ in 0..2 {
        let mut socket = TcpStream::connect(&*ADDRESS).unwrap();
        socket.write_all(request(&ADDRESS, "/api/ask", endless).as_bytes()).unwrap();
        // The status line comes once the search has started.
        socket.read_exact(&mut [0; 12]).unwrap();
    }
    let (status, body) = post(&ADDRESS, "/api/ask", r#"{"command": "chance", "pattern": "OOOOO"}"#);
    assert_eq!(status, 200);
    assert!(body.contains(r#""solvable":1"#), "{body}");
}
