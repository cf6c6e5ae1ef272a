//! The fast writer of a JSON trace against serde, which writes the same steps for `show`.

use serde_json::{Value, json};
use tetris_api::engine::Board;
use tetris_api::engine::geometry::{MoveList, Piece};
use tetris_api::{Format, Host, Request, run};
use tetris_oracle::Rng;

/// The lines of the trace, once they are seen to be the steps of `show`, byte for byte.
fn trace(mut games: Value) -> Vec<String> {
    let mut json_of = |command: &str, flag: &str| {
        games["command"] = command.into();
        let mut request = games.clone();
        request[flag] = true.into();
        let answer = run(&Request::from_json(&request.to_string()).unwrap(), Host::new());
        answer.unwrap().to_text(Format::Json).unwrap()
    };
    let traced = Vec::from_iter(json_of("count", "trace").lines().map(str::to_owned));
    let pictures = json_of("show", "steps");
    let steps = pictures.lines().map(|line| line.split_once(r#""steps":["#).unwrap().1);
    let steps = Vec::from_iter(steps.map(|steps| steps.strip_suffix("]}").unwrap()));
    assert_eq!(traced.join(","), steps.join(","));
    traced
}

#[test]
fn a_spin_that_clears_two_rows() {
    let steps = trace(json!({"board": "####..####/###...####/####.#####", "moves": "T03@0"}));
    assert!(steps[0].contains(r#""cleared":[0,1],"spin":"full""#));
}

#[test]
fn random_games() {
    let mut rng = Rng::new(1);
    for width in [4, 10, 1024] {
        let board = Board::new(width.to_string().parse().unwrap());
        let mut game = || {
            let moves = (0..150).map(|_| {
                let drops = Vec::from_iter(board.drops(rng.pick(&Piece::ALL)));
                rng.pick(&drops)
            });
            MoveList(&Vec::from_iter(moves)).to_string()
        };
        assert_eq!(trace(json!({"width": width, "moves": game() + "\n" + &game()})).len(), 300);
    }
}
