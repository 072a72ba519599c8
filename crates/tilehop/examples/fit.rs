//! Fits the weights that guide the search for short solutions. docs/methods.md says when and how.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, steps, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the number of steps, and the file to write".into());
    };
    let weights = tilehop::fit_weights(steps.parse()?, |step, moves, failures| {
        println!("step {step}: {moves:.4} moves for each of distance, {:.1}% unsolved", 100.0 * failures);
    });
    Ok(std::fs::write(file, weights)?)
}
