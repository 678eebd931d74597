//! Mutation testing of the checker: `cargo run --release -p gridstep-assignments --example mutation`.
//!
//! It lists every mutant that is not failed or warned of, or for which an innocent line is said to
//! be the one to change, and then the scores. The exit status is 1 if the checker and the oracle
//! disagree on any, or if over 2% of such lines are innocent. With `-- --lines` it measures only the
//! lines, which is quicker, and with `-- --sample 200` it takes a seeded sample of each family.

mod inputs;
mod judge;
mod mutants;
mod oracle;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::thread;

use judge::{Aim, Fate, SOLUTIONS};
use mutants::Mutant;
use oracle::Oracle;

type Family = fn(&str) -> Vec<Mutant>;

/// The oracle judges only the first family. The others are mistakes that no one change undoes.
const FAMILIES: [(&str, Family); 3] = [
    ("one change", mutants::of),
    ("swaps", mutants::swaps),
    ("pairs", mutants::pairs),
];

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
    let mut is_good = true;
    for (index, (family, mutants_of)) in FAMILIES.into_iter().enumerate() {
        let runs = SOLUTIONS.map(|(name, source)| {
            thread::spawn(move || {
                let oracle = (has_oracle && index == 0).then(|| Oracle::new(source, 1));
                score(name, mutants_of(source), oracle, sample)
            })
        });
        for ((name, _), run) in SOLUTIONS.iter().zip(runs) {
            let score = run.join().expect("the run does not panic");
            println!("{name}, {family}: {score:?}");
            is_good &= index > 0 || score.is_good();
        }
    }
    ExitCode::from(u8::from(!is_good))
}

fn score(
    name: &str,
    mut mutants: Vec<Mutant>,
    oracle: Option<Oracle>,
    sample: Option<usize>,
) -> Score {
    let mut score = Score::default();
    if let Some(count) = sample {
        mutants = fastrand::Rng::with_seed(0).choose_multiple(mutants, count);
    }
    for mutant in mutants {
        let report = judge::check(&mutant);
        if let Some(aim) = judge::aim(&mutant, &report) {
            *score.aims.entry(aim).or_default() += 1;
            if aim == Aim::Innocent {
                let line = report
                    .first_to_fix()
                    .and_then(|part| part.failure.as_ref()?.line.as_ref());
                println!("{aim:?}\t{name}\t{}\t{line:?}", mutant.change);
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
        let count = |aim| self.aims.get(&aim).unwrap_or(&0);
        !self.fates.contains_key(&Fate::Missed)
            && !self.fates.contains_key(&Fate::Wronged)
            && 50 * count(Aim::Innocent) <= count(Aim::Innocent) + count(Aim::MutatedLine)
    }
}
