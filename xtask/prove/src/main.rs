//! Checks every case that makes `construct` complete for widths 2 to 11.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use tetris_geometry::Width;
use tetris_theory::construct::prove_width;

fn main() -> Result<()> {
    let cases = |width| Ok(prove_width(Width::new(width)?)?);
    std::thread::scope(|scope| {
        let proofs =
            Vec::from_iter((2..=11).map(|width| (width, scope.spawn(move || cases(width)))));
        for (width, proof) in proofs {
            let cases: Result<u64> =
                proof.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            println!("width {width}: {} cases", cases?);
        }
        Ok(())
    })
}
