//! Checks every case that makes `construct` complete for widths 2 to 11. Build it optimised.
#![allow(clippy::print_stdout)]

use std::error::Error;
use std::{panic, thread};

use tetris_theory::construct::prove_width;
use tetris_theory::engine::geometry::Width;

fn main() -> Result<(), Box<dyn Error>> {
    let mut proofs = Vec::new();
    for columns in 2..=11 {
        let width = Width::new(columns)?;
        proofs.push((width, thread::spawn(move || prove_width(width))));
    }
    for (width, proof) in proofs {
        let cases = proof.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        println!("width {width}: {} cases", cases.map_err(|open| open.to_string())?);
    }
    Ok(())
}
