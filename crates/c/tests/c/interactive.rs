//! The debugger as a person drives it.

use gridstep_c::{Interactive, ShownValue};
use gridstep_language::{Debugger as _, Goal, Stop, Stops};

use crate::running::{PLENTY, debugger, line};

#[test]
fn the_program_gets_a_line_once_it_is_ended() {
    let source = "int c;\nwhile ((c = getchar()) != EOF) putchar(toupper(c));\nexit(3);";
    let mut run = Interactive::new(debugger(source));
    run.type_keys("ax\x08b");
    assert_eq!(
        (run.run(PLENTY), run.console(99)),
        (Stop::Input, (0, "ab".into()))
    );
    run.type_keys(&format!("\nc{}", run.end_of_input().unwrap()));
    assert_eq!(
        (run.run(PLENTY), run.exit_status()),
        (Stop::Halted, Some(3))
    );
    assert_eq!(run.debugger.output(), b"AB\nC");
}

#[test]
fn a_plain_run_passes_a_warning_and_a_case_stops_for_it_unless_muted() {
    let source = "int n;\nif (n) n++;";
    let mut plain = Interactive::new(debugger(source));
    plain.aim(Goal::Continue).unwrap();
    assert_eq!(plain.run(PLENTY), Stop::Halted);
    let passed = plain.passed_warnings();
    assert_eq!(passed[0].site.place, Some(line(8)));
    for (muted, stop) in [
        (&[][..], Stop::Warning(passed[0].clone())),
        (&passed, Stop::Halted),
    ] {
        let mut case = Interactive::for_case(debugger(source));
        case.set_stops(&Stops {
            muted,
            ..Stops::default()
        });
        case.aim(Goal::Continue).unwrap();
        assert_eq!(case.run(PLENTY), stop);
    }
}

#[test]
fn the_least_budget_is_one_step_and_earlier_values_are_kept() {
    let mut run = Interactive::new(debugger("int n = 1;\nn = 2;\nn = 3;"));
    assert_eq!((run.run(1), run.timeline().now), (Stop::Budget, 1));
    run.aim(Goal::StepOver).unwrap();
    assert_eq!(
        (run.run(PLENTY), run.site().place),
        (Stop::Done, Some(line(9)))
    );
    let main = &run.scopes()[0];
    assert_eq!(main.variables[0].value, ShownValue::Scalar("2".into()));
    assert_eq!(
        run.earlier(main, "n").unwrap().value,
        ShownValue::Scalar("1".into())
    );
}
