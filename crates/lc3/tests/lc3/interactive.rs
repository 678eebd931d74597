//! The debugger as a person drives it.

use gridstep_language::{Debugger as _, Goal, LastWrite, Place, Stop, Stops};
use gridstep_lc3::{Edit, Interactive, Location, Reg};

use crate::debugger;

const SAY: &str = "LD R0, CH | OUT | ST R0, COPY | HALT | CH .FILL x41 | COPY .FILL 0";

#[test]
fn a_trap_is_one_step_unless_steps_lead_into_it() {
    let mut run = Interactive::new(debugger(SAY));
    assert_eq!((run.run(2), run.is_mid_step()), (Stop::Budget, true));
    assert_eq!(run.site().place.unwrap().file, 0);
    run.set_stops(&Stops {
        steps_into_system: true,
        ..Stops::default()
    });
    let site = run.site();
    let Place { file, line } = site.place.unwrap();
    assert_eq!((file, run.is_mid_step()), (Place::SYSTEM_FILE, false));
    assert_eq!(run.system_file().unwrap().name, "traps.asm");
    assert!(run.gutter(file).iter().any(|(number, _)| *number == line));
    assert_eq!(run.calls(9).0[0].name, "OUT");

    run.aim(Goal::Seek(0)).unwrap();
    run.run(1_000);
    run.aim(Goal::RunTo(Place { file, line })).unwrap();
    assert_eq!((run.run(1_000), run.site()), (Stop::Done, site));
}

#[test]
fn neither_a_trap_that_is_passed_over_nor_the_set_up_is_a_writer() {
    let mut debugger = debugger("AND R1, R1, #0 | AND R0, R0, #0 | ADD R1, R1, #0 | IN | HALT");
    debugger.edit(Edit::Set(Location::Register(Reg::R4), 7));
    let mut run = Interactive::new(debugger);
    assert_eq!(run.run(10_000), Stop::Input);
    for (name, write) in [
        ("R0", LastWrite::After(1)),
        ("R1", LastWrite::After(2)),
        ("R4", LastWrite::Never),
    ] {
        assert_eq!(run.last_write(name, 0), Ok(write), "{name}");
    }
    assert_eq!(
        run.last_write("R9", 0),
        Err("The program has no R9.".into())
    );
}

#[test]
fn stops_and_values_go_by_line_and_name() {
    let mut run = Interactive::new(debugger(SAY));
    let line = |line| Place { file: 0, line };
    run.set_stops(&Stops {
        breakpoints: vec![(line(3), "R0 == 0".into()), (line(4), String::new())],
        watches: &["COPY".into()],
        ..Stops::default()
    });
    assert_eq!(
        (run.run(1_000), run.site().place),
        (Stop::Breakpoint, Some(line(4)))
    );
    run.set_value("R0", "'B'").unwrap();
    assert!(run.has_changed(Location::Register(Reg::R0)));
    assert_eq!(run.last_write("R0", 0), Ok(LastWrite::ByHand));
    assert!(
        matches!(run.run(1_000), Stop::Watch { name, new, .. } if name == "COPY" && new == "x0042")
    );
    assert_eq!(
        run.aim(Goal::RunTo(line(99))).unwrap_err(),
        "There is no instruction on or after line 99."
    );
}
