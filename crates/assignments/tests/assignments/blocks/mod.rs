//! `blocks.c` on Gridstep's own machine: the verdict, and the board that follows the program.

mod following;
mod form;
mod trials;
mod verdicts;

use crate::*;

const SOLUTION: &str = include_str!("../../../../../levels/solutions/22-blocks-solution.c");
const BUG: &str = include_str!("../../../../../levels/solutions/23-blocks-bug.c");
const STARTER: &str = include_str!("../../../../../levels/programs/21-blocks-starter.c");

/// Correct programs in unlike styles.
const CORRECT: [(&str, &str); 6] = [
    ("solution", SOLUTION),
    ("padded-chars", include_str!("programs/padded-chars.c")),
    (
        "flat-read-first",
        include_str!("programs/flat-read-first.c"),
    ),
    ("heap-rows", include_str!("programs/heap-rows.c")),
    (
        "struct-man-apart",
        include_str!("programs/struct-man-apart.c"),
    ),
    ("whole-file", include_str!("programs/whole-file.c")),
];

fn code(text: &str) -> Code {
    file("blocks.c", text).into()
}

/// The solution with each of these pieces of it replaced.
fn changed(changes: &[(&str, &str)]) -> String {
    changes
        .iter()
        .fold(SOLUTION.into(), |text: String, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replacen(old, new, 1)
        })
}
