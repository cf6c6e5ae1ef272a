//! The pictures in docs/.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tetris_api::{Host, Request, ask};

/// Each picture's name, and the request that draws it.
const PICTURES: [(&str, &str); 6] = [
    ("shapes.svg", r#"{"command": "shapes", "format": "svg"}"#),
    (
        "example.gif",
        r#"{"command": "show", "moves": "O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19", "format": "gif"}"#,
    ),
    (
        "heart.gif",
        r#"{"command": "construct", "format": "gif",
            "board": "..##..##../.########./.########./..######../...####.../....##...."}"#,
    ),
    (
        "packing.svg",
        r#"{"command": "pack", "size": "4x4x2", "pieces": "tetracubes", "format": "svg"}"#,
    ),
    (
        "parity.svg",
        r#"{"command": "pack", "size": "4x5", "pieces": "tetrominoes", "format": "svg"}"#,
    ),
    (
        "tetracubes.svg",
        r#"{"command": "forms", "size": 4, "dimensions": 3, "kind": "one-sided", "format": "svg"}"#,
    ),
];

pub(crate) fn write() -> Result<()> {
    for (name, request) in PICTURES {
        fs::write(path_of(name), draw(request)?)?;
    }
    Ok(())
}

pub(crate) fn check() -> Result<()> {
    for (name, request) in PICTURES {
        let is_fresh = fs::read(path_of(name)).ok() == Some(draw(request)?);
        ensure!(is_fresh, "docs/images/{name} is stale; run cargo xtask generate");
    }
    Ok(())
}

fn path_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/images").join(name)
}

fn draw(request: &str) -> Result<Vec<u8>> {
    Ok(ask::file(&Request::from_json(request)?, Host::new())?.1)
}

#[test]
fn the_pictures_are_fresh() {
    check().unwrap();
}
