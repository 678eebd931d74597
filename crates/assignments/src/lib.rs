//! The assignments, a folder each: [`blocks`], [`simba`], and a lecturer's own [`exercise`].
//!
//! Each implements [`Assignment`], and knows the others only through that trait.
//!
//! ```
//! use std::sync::Arc;
//!
//! use gridstep_judge::{Build, Options, check};
//!
//! let simba = gridstep_assignments::by_id("simba").unwrap();
//! let starter = Arc::new(Build::new(simba.starter()));
//! let report = check(simba, starter, Options::default()).finish();
//! assert_eq!(report.headline(), "IS_INPUT_VALID: Not written yet.");
//! ```

mod assembler;
pub mod blocks;
pub mod exercise;
pub mod simba;
mod synopsis;
pub mod toml_file;

use std::sync::Arc;

use gridstep_judge::{Assignment, Build, Fit};

pub use assembler::{ASSEMBLER, Assembler};
use synopsis::Synopsis;

/// There is one for each of [`built_in`].
static SYNOPSES: [Synopsis; 4] = [
    simba::Simba::GAME.synopsis(),
    simba::Simba::WITH_LIVES.synopsis(),
    simba::Simba::JUNGLE.synopsis(),
    blocks::Blocks::synopsis(),
];

/// The built-in assignments in LC-3. A later program comes before the one that it builds on, since
/// students keep both in one folder.
pub fn in_lc3() -> Vec<Arc<dyn Assignment>> {
    vec![
        Arc::new(simba::Simba::GAME),
        Arc::new(simba::Simba::WITH_LIVES),
        Arc::new(simba::Simba::JUNGLE),
    ]
}

/// The built-in assignments in C.
pub fn in_c() -> Vec<Arc<dyn Assignment>> {
    vec![Arc::new(blocks::Blocks)]
}

pub fn built_in() -> Vec<Arc<dyn Assignment>> {
    [in_lc3(), in_c()].concat()
}

pub fn by_id(id: &str) -> Option<Arc<dyn Assignment>> {
    (built_in().into_iter()).find(|one| one.name().id.eq_ignore_ascii_case(id))
}

/// The one of these assignments that a program was written for, if it is for any.
pub fn meant_by(build: &Build, among: &[Arc<dyn Assignment>]) -> Option<Arc<dyn Assignment>> {
    let first_with = |fit| among.iter().find(|one| one.fit(build) == fit);
    first_with(Fit::Own)
        .or_else(|| first_with(Fit::Possible))
        .cloned()
}

#[test]
fn each_built_in_assignment_has_its_synopsis() {
    let judged = (built_in().into_iter()).map(|one| (one.name().id, one.language(), one.rules()));
    let told = (SYNOPSES.iter()).map(|one| (one.id.into(), one.language, Some(one.rules)));
    assert_eq!(Vec::from_iter(judged), Vec::from_iter(told));
}
