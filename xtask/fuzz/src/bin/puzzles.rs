//! Regions, pieces, cards and diagrams. A packing that is found passes the check once it is printed.
//!
//! The input is read as a diagram, as a card, and as a region and its pieces around a `=`.
#![no_main]

use tetris_packing::{Budget, Diagram, PieceSet, Puzzle, Region};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(diagram) = text.parse::<Diagram>() {
        assert_eq!(diagram.to_string().parse::<Diagram>().unwrap().layers(), diagram.layers());
        let _ = diagram.check(None, Some(&"soma".parse().unwrap()));
    }
    let _ = Diagram::readings(text, None);
    let small = Puzzle::new("2x4".parse().unwrap(), &"O*2".parse().unwrap()).unwrap();
    if let Ok(carded) = small.with_placed(text) {
        assert!(carded.count_within(&Budget::new()).unwrap().raw <= 1);
    }

    let Some((region, pieces)) = text.split_once('=') else { return };
    let _ = Region::with_open(region, &[pieces]);
    let region = region.parse().or_else(|_| Region::from_drawing(region));
    let pieces = pieces.parse().or_else(|_| PieceSet::from_drawings(pieces));
    if let (Ok(region), Ok(pieces)) = (region, pieces)
        && region.shape().cells().len() <= 16
    {
        let puzzle = Puzzle::new(region.clone(), &pieces).unwrap();
        if let Some(found) = puzzle.find_within(&Budget::new()).unwrap() {
            let read: Diagram = found.to_string().parse().unwrap();
            read.check(Some(&region), Some(&pieces)).unwrap();
        }
    }
});
