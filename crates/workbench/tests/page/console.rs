//! Long and endless output, and which tab a run leaves open.

use gridstep_language::Goal;
use gridstep_workbench::code::{Request, Tab as Pane};
use gridstep_workbench::{Control, Message, Target};

use crate::browser::{Tab, assert_says};

fn c_program(lines: &str) -> Tab {
    let mut tab = Tab::new();
    tab.open(&[("main.c", &format!("#include <stdio.h>\n{lines}\n"))]);
    tab
}

fn lc3_program(lines: &str) -> Tab {
    Tab::with_program(&format!(".ORIG x3000\n{lines}\n.END\n"))
}

fn whole_output(tab: &Tab) -> String {
    tab.screen().run().unwrap().debugger().console(usize::MAX).1
}

fn run_until_it_says(tab: &mut Tab, words: &str) -> String {
    tab.send(Control::RunOrPause);
    for _ in 0..5000 {
        tab.send(Message::Work);
        if tab.status().contains(words) {
            break;
        }
    }
    tab.status()
}

#[test]
fn all_of_a_long_lc3_output_is_kept_through_time_travel_and_edits() {
    let mut tab = lc3_program(
        "LD R1, N\nAGAIN LEA R0, TEXT\nPUTS\nADD R1, R1, #-1\nBRp AGAIN\nHALT\n\
        N .FILL #30000\nTEXT .STRINGZ \"abcdefghi\\n\"",
    );
    tab.finish(Control::RunOrPause);
    let all = whole_output(&tab);
    assert!(all.starts_with(&"abcdefghi\n".repeat(30_000)));

    let last = tab.screen().run().unwrap().debugger().timeline().last;
    tab.finish(Request::Go(Goal::Seek(0)));
    assert_eq!(whole_output(&tab), "");
    tab.finish(Request::Go(Goal::Seek(last)));
    assert!(whole_output(&tab) == all);

    tab.finish(Request::Go(Goal::Seek(0)));
    let (name, text) = ("TEXT".into(), "'A'".into());
    tab.send(Request::SetValue { name, text });
    tab.finish(Control::RunOrPause);
    assert!(whole_output(&tab) == all.replace("abc", "Abc"));
}

#[test]
fn an_endless_lc3_output_keeps_its_start_and_its_end() {
    let mut tab = lc3_program(
        "LEA R0, TEXT\nPUTS\nLD R0, STAR\nAGAIN OUT\nBR AGAIN\nSTAR .FILL x2A\nTEXT .STRINGZ \"Go\"",
    );
    let status = run_until_it_says(&mut tab, "Still");
    assert_says(
        status,
        "Still running and printing, mostly on lines 5 to 6.",
    );
    while tab.screen().run().unwrap().debugger().console(0).0 < 5 << 20 {
        tab.send(Message::Work);
    }
    let all = whole_output(&tab);
    assert!(all.starts_with("Go**") && all.contains(" characters were not kept]\n**"));
    assert_eq!(tab.console(), "*".repeat(10_000));
}

#[test]
fn an_endless_c_loop_is_named_and_not_the_function_that_it_calls() {
    let mut tab = c_program(
        "int same(int n) {\nreturn n;\n}\nint main(void) {\nint i = 0;\nwhile (i < 9) {\ni = same(i);\ni = same(i);\n}\n}",
    );
    let status = run_until_it_says(&mut tab, "Still");
    assert_says(status, "Still running, mostly on lines 7 to 9.");
    tab.send(Control::RunOrPause);
    tab.send(Control::RunOrPause);
    assert_eq!(tab.status(), "Running.");
}

#[test]
fn an_endless_c_output_says_why_the_console_has_stopped() {
    let mut tab = c_program("int main(void) {\nfor (;;) puts(\"again and again\");\n}");
    let status = run_until_it_says(&mut tab, "Still");
    assert_says(&status, "mostly on line 3.");
    assert_says(&status, "The output is over the limit of 4 MB");
}

#[test]
fn variables_stays_through_a_run_and_gives_way_only_for_input() {
    let mut tab =
        c_program("int main(void) {\nint n = 0;\nscanf(\"%d\", &n);\nprintf(\"%d\", n);\n}");
    tab.toggle_breakpoint(4);
    tab.toggle_breakpoint(5);
    tab.send(Request::ShowTab(Pane::Machine));
    let mut after = |message: Message| {
        tab.finish(message);
        (tab.editing().tab(), tab.focus)
    };
    let run = || Message::from(Control::RunOrPause);
    assert_eq!(after(run()), (Pane::Machine, Some(Target::Panel)));
    assert_eq!(after(run()), (Pane::Console, Some(Target::Console)));
    assert_eq!(after(Request::Type("7\n".into()).into()).0, Pane::Machine);
    assert_eq!(after(run()).0, Pane::Machine);
    tab.click("Show the output");
    assert_eq!(tab.editing().tab(), Pane::Console);
}

#[test]
fn a_c_output_that_was_cut_says_so() {
    let mut tab =
        c_program("int main(void) { for (int i = 0; i < 50; i++) printf(\"%100000d\", i); }");
    tab.finish(Control::RunOrPause);
    assert!(whole_output(&tab).ends_with("[The rest of the output was not kept]\n"));
}
