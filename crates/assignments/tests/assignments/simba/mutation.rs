//! A seeded sample of the mutation run in `examples/mutation`.

#[path = "../../../examples/mutation/inputs.rs"]
mod inputs;
#[path = "../../../examples/mutation/judge.rs"]
mod judge;
#[path = "../../../examples/mutation/mutants.rs"]
mod mutants;
#[path = "../../../examples/mutation/oracle.rs"]
mod oracle;

use judge::{Aim, Fate, SOLUTIONS};
use oracle::Oracle;

const SAMPLE: usize = 16;
const THINNING: usize = 20;

fn assert_sample_is_agreed((_, source): (&str, &str)) {
    let oracle = Oracle::new(source, THINNING);
    let sample = fastrand::Rng::with_seed(5).choose_multiple(mutants::of(source), SAMPLE);
    let mut fates = Vec::new();
    for mutant in &sample {
        let report = judge::check(mutant);
        assert_ne!(
            judge::aim(mutant, &report),
            Some(Aim::Innocent),
            "{}",
            mutant.change
        );
        let fate = judge::fate(mutant, &report, &oracle);
        assert!(
            !matches!(fate, Fate::Missed | Fate::Wronged),
            "{fate:?}: {}",
            mutant.change
        );
        fates.push(fate);
    }
    // Agreement means little unless the sample has both kinds.
    assert!(fates.contains(&Fate::Failed) && fates.iter().any(|&fate| fate != Fate::Failed));
}

#[test]
fn the_checker_and_the_oracle_agree_on_mutants_of_save_simba() {
    assert_sample_is_agreed(SOLUTIONS[0]);
}

#[test]
fn the_checker_and_the_oracle_agree_on_mutants_of_lives() {
    assert_sample_is_agreed(SOLUTIONS[1]);
}

#[test]
fn no_innocent_line_is_named_for_mistakes_that_no_one_change_undoes() {
    let (_, source) = SOLUTIONS[0];
    let mut aims = Vec::new();
    for family in [mutants::swaps(source), mutants::pairs(source)] {
        for mutant in fastrand::Rng::with_seed(5).choose_multiple(family, SAMPLE / 2) {
            let aim = judge::aim(&mutant, &judge::check(&mutant));
            assert_ne!(aim, Some(Aim::Innocent), "{}", mutant.change);
            aims.extend(aim);
        }
    }
    assert!(aims.contains(&Aim::MutatedLine) && aims.contains(&Aim::NoLine));
}
