//! Mutation testing of the checker: `cargo run --release -p gridstep-assignments --example mutation`.
//!
//! It lists every mutant that is not failed or warned of, or that is blamed on another routine's
//! line, and then the scores. The exit status is 1 if the checker and the oracle disagree on any, or
//! if over 1% of the failures are so blamed. With `-- --lines` it measures only the lines, which is
//! quicker, and with `-- --sample 200` it takes a seeded sample of each solution's mutants.

mod inputs;
mod judge;
mod mutants;
mod oracle;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::thread;

use judge::{Aim, Fate, SOLUTIONS};
use oracle::Oracle;

#[derive(Debug, Default)]
struct Score {
    fates: BTreeMap<Fate, usize>,
    aims: BTreeMap<Aim, usize>,
}

fn main() -> ExitCode {
    let has_oracle = !std::env::args().any(|argument| argument == "--lines");
    let sample = (std::env::args()
        .skip_while(|argument| argument != "--sample")
        .nth(1))
    .map(|count| count.parse().expect("--sample takes a number"));
    let runs = SOLUTIONS.map(|solution| thread::spawn(move || score(solution, has_oracle, sample)));
    let scores = runs.map(|run| run.join().expect("the run does not panic"));
    for ((name, _), score) in SOLUTIONS.iter().zip(&scores) {
        println!("{name}: {score:?}");
    }
    ExitCode::from(u8::from(!scores.iter().all(Score::is_good)))
}

fn score((name, source): (&str, &str), has_oracle: bool, sample: Option<usize>) -> Score {
    let oracle = has_oracle.then(|| Oracle::new(source, 1));
    let mut score = Score::default();
    let mut mutants = mutants::of(source);
    if let Some(count) = sample {
        mutants = fastrand::Rng::with_seed(0).choose_multiple(mutants, count);
    }
    for mutant in mutants {
        let report = judge::check(&mutant);
        if let Some(aim) = judge::aim(&mutant, &report) {
            *score.aims.entry(aim).or_default() += 1;
            if aim == Aim::Elsewhere {
                println!("{aim:?}\t{name}\t{}\t{}", mutant.change, report.headline());
            }
        }
        if let Some(oracle) = &oracle {
            let fate = judge::fate(&mutant, &report, oracle);
            *score.fates.entry(fate).or_default() += 1;
            if !matches!(fate, Fate::Failed | Fate::Warned) {
                println!("{fate:?}\t{name}\t{}", mutant.change);
            }
        }
    }
    score
}

impl Score {
    fn is_good(&self) -> bool {
        let astray = self.aims.get(&Aim::Elsewhere).unwrap_or(&0);
        !self.fates.contains_key(&Fate::Missed)
            && !self.fates.contains_key(&Fate::Wronged)
            && 100 * astray <= self.aims.values().sum()
    }
}
