//! Regions, pieces and diagrams. A packing that is found passes the check once it is printed.
#![no_main]

use tetris_packing::{Diagram, PieceSet, Puzzle, Region};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(diagram) = text.parse::<Diagram>() {
        assert_eq!(diagram.to_string().parse::<Diagram>().unwrap().layers(), diagram.layers());
        let _ = diagram.check(None, Some(&"soma".parse().unwrap()));
    }
    let _ = Diagram::readings(text, None);
    let Some((region, pieces)) = text.split_once('=') else { return };
    let region = region.parse().or_else(|_| Region::from_drawing(region));
    let pieces = pieces.parse().or_else(|_| PieceSet::from_drawings(pieces));
    if let (Ok(region), Ok(pieces)) = (region, pieces)
        && region.shape().cells().len() <= 16
    {
        let puzzle = Puzzle::new(region.clone(), &pieces).unwrap();
        if let Some(found) = puzzle.find(&|_| true).unwrap() {
            let read: Diagram = found.to_string().parse().unwrap();
            read.check(Some(&region), Some(&pieces)).unwrap();
        }
    }
});
