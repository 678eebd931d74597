//! Mutation testing of the checker: `cargo run --release -p gridstep-course --example mutation`.
//!
//! It lists every mutant that is not failed or warned of, and then the score. The exit status is 1
//! if the checker and the oracle disagree on any.

mod inputs;
mod judge;
mod mutants;
mod oracle;

use std::collections::BTreeMap;
use std::process::ExitCode;

use judge::{Fate, SOLUTIONS};
use oracle::Oracle;

fn main() -> ExitCode {
    let mut scores = Vec::new();
    let mut is_agreed = true;
    for (name, source) in SOLUTIONS {
        let (oracle, mutants) = (Oracle::new(source, 1), mutants::of(source));
        let mut counts = BTreeMap::<Fate, usize>::new();
        for mutant in &mutants {
            let fate = judge::fate(mutant, &oracle);
            *counts.entry(fate).or_default() += 1;
            is_agreed &= !matches!(fate, Fate::Missed | Fate::Wronged);
            if !matches!(fate, Fate::Failed | Fate::Warned) {
                println!("{fate:?}\t{name}\t{}", mutant.change);
            }
        }
        scores.push(format!("{name}: {} mutants: {counts:?}", mutants.len()));
    }
    println!("\n{}", scores.join("\n"));
    ExitCode::from(u8::from(!is_agreed))
}
