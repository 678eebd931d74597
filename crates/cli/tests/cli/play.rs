//! `gridstep blocks` and `gridstep simba`, as a shell sees them.

use crate::run_in;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../grid/tests/cases");
const REPORT: &str = include_str!("../../../grid/tests/cases/blocks1.out");
const CONSOLE: &str = include_str!("../../../grid/tests/cases/simba-sample.out");

/// The exit status, standard output and standard error.
fn gridstep(arguments: &str, input: &str) -> (i32, String, String) {
    run_in(CASES, arguments.split(' '), input)
}

#[test]
fn blocks_reads_the_default_file_standard_input_and_a_level_file() {
    let file = include_str!("../../../grid/tests/cases/blocks1.txt");
    let level = include_str!("../../../../levels/01-blocks-sample.json");
    for (arguments, input) in [("blocks", ""), ("blocks -", file), ("blocks -", level)] {
        assert_eq!(
            gridstep(arguments, input),
            (0, REPORT.into(), String::new())
        );
    }
}

#[test]
fn simba_prints_the_console_up_to_the_next_prompt() {
    assert_eq!(
        gridstep("simba simba-sample.txt --keys ijkkllillilllkk", "").1,
        CONSOLE
    );
    let (status, console, _) = gridstep("simba simba-sample.txt --keys ij", "");
    assert!(status == 0 && CONSOLE.starts_with(&console) && console.ends_with("right(l)): "));
    assert!(
        gridstep("simba simba-sample.txt --lives --keys i", "")
            .1
            .contains("Simba is Dead")
    );
}

#[test]
fn wrong_input_is_status_1_with_its_place() {
    let (status, output, error) = gridstep("blocks -", "0 0 0 0 0 0 0 2\n0 0 3 0 0 0 0 0\n");
    assert_eq!((status, &*output), (1, ""));
    assert!(
        error.starts_with("error: -: line 2, column 5: found `3`"),
        "{error}"
    );
    assert_eq!(gridstep("blocks absent.txt", "").0, 1);
    assert!(
        gridstep("blocks simba-sample.txt", "")
            .2
            .contains("`gridstep simba`")
    );
}

#[test]
fn a_wrong_call_is_status_2() {
    assert_eq!(gridstep("simba", "").0, 2);
    assert_eq!(gridstep("blocks --keys 1", "").0, 2);
}
