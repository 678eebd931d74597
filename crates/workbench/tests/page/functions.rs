//! An exercise whose cases call a student's C functions.

use gridstep_workbench::Control;
use gridstep_workbench::code::Request;

use crate::browser::{Tab, assert_says};
use crate::exercises::check;

const TWICE: &str = r#"gridstep = 1
title = "Twice"
language = "c"
starter = { name = "twice.c", text = "// Your code goes here.\n" }

[[part]]
name = "twice"

[[part.case]]
code = 'printf("%d", twice(9999));'
output = "19998"
hidden = true

[[part.case]]
code = '''
int n = twice(4);
printf("%d", n);
'''
output = "8"
"#;

fn with_source(source: &str) -> Tab {
    let mut tab = Tab::new();
    tab.open(&[("twice.toml", TWICE)]);
    tab.edit(|_| source.into());
    tab
}

fn line(tab: &Tab) -> (String, String) {
    let (shown, line) = (tab.editing().shown(), tab.screen().current_line().unwrap());
    assert_eq!(shown.name, line.file);
    let text = shown.text.lines().nth(line.number - 1).unwrap();
    (line.file, text.trim().into())
}

#[test]
fn a_file_with_no_main_has_no_error_and_is_run_by_the_first_visible_case() {
    let mut tab = with_source("");
    assert!(!tab.editing().has_errors());
    assert_says(
        check(&mut tab).headline(),
        "the program has no function `twice`",
    );
    tab.edit(|_| "int twice(int n) { return 2 * n; }".into());
    assert_eq!(check(&mut tab).headline(), "Everything passes.");
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.console(), "8");
    tab.append("\nint main(void) { return putchar('0' + twice(1)) * 0; }");
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.console(), "2");
}

#[test]
fn a_failed_case_is_stepped_through_from_its_code_into_the_students() {
    let mut tab = with_source("int twice(int n) {\n    return n + 2;\n}\n");
    let case = check(&mut tab)
        .lead()
        .unwrap()
        .failure
        .clone()
        .unwrap()
        .case;
    tab.send(Request::Debug(case));
    assert_says(tab.status(), "should be `8`, but is `6`");
    assert_eq!(line(&tab), ("(case).c".into(), "int n = twice(4);".into()));
    let number = tab.screen().current_line().unwrap().number;
    tab.toggle_breakpoint(number + 1);
    tab.finish(Control::Step);
    assert_eq!(line(&tab), ("twice.c".into(), "return n + 2;".into()));
    tab.finish(Control::RunOrPause);
    assert_eq!(line(&tab).1, "printf(\"%d\", n);");
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.console(), "6");
    assert_eq!(tab.file_names(), ["twice.c"]);
}
