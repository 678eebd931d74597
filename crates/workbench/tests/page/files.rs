//! The open program's files, breakpoints and settings, and what Download makes of them.

use gridstep_language::{Code, Settings};
use gridstep_workbench::code::{Request, SourceLine};
use gridstep_workbench::session::Edit;
use gridstep_workbench::{Control, Dialog, FileAction};

use crate::browser::{Tab, assert_says};
use crate::samples::{COUNTER, DATA, SOLUTION, jungle};

pub fn download_names(tab: &Tab) -> Vec<String> {
    let files = tab
        .workbench
        .downloads()
        .into_iter()
        .flat_map(|offer| offer.files);
    files.map(|file| file.name).collect()
}

#[test]
fn a_breakpoint_outlasts_closing_another_file_hiding_and_reloading() {
    let mut tab = Tab::with_program_and_level(COUNTER);
    tab.toggle_breakpoint(4);
    tab.add(&[("data.asm", DATA)]);
    tab.toggle_breakpoint(2);
    tab.send(FileAction::Close("data.asm".into()));
    tab.hide_code();
    tab.show_code();
    tab.reload();
    assert_eq!(tab.breakpoints(), [("main.asm", 4)]);
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.status(), "Stopped at the breakpoint on line 4.");
}

#[test]
fn a_breakpoint_follows_its_file_to_a_new_name_even_in_mid_run() {
    let mut tab = Tab::with_program(COUNTER);
    tab.toggle_breakpoint(4);
    tab.finish(Control::Step);
    tab.send(FileAction::Rename(" count.asm ".into()));
    assert_eq!(tab.breakpoints(), [("count.asm", 4)]);
    tab.finish(Control::Step);
    assert_eq!(tab.screen().current_line().unwrap().file, "count.asm");
}

#[test]
fn breakpoints_on_lines_that_are_joined_become_one() {
    let mut tab = Tab::with_program(COUNTER);
    tab.toggle_breakpoint(3);
    tab.toggle_breakpoint(4);
    tab.edit(|text| text.replace("#1\n", "#1 ;"));
    assert_eq!(tab.breakpoints(), [("main.asm", 3)]);
}

#[test]
fn a_name_that_is_empty_a_path_or_taken_is_refused_inside_the_dialog() {
    let mut tab = Tab::with_program(COUNTER);
    tab.send(FileAction::New);
    tab.send(FileAction::New);
    tab.send(Dialog::Rename);
    for name in [" ", "a/b.asm", "main.asm"] {
        tab.send(FileAction::Rename(name.into()));
        assert!(tab.workbench.notice().unwrap().is_problem());
        assert_eq!(tab.file_names(), ["main.asm", "new.asm", "2-new.asm"]);
    }
    tab.send(FileAction::Rename("界".repeat(40)));
    assert_eq!((tab.workbench.dialog(), tab.notice()), (None, ""));
}

#[test]
fn one_file_too_many_is_refused_and_the_draft_stays() {
    let mut tab = Tab::with_program(COUNTER);
    (1..Code::MAX_FILES).for_each(|_| tab.send(FileAction::New));
    let draft = tab.draft_id();
    tab.open(&[("main.asm", &format!("{COUNTER};")), ("data.asm", DATA)]);
    assert_says(tab.notice(), "at most 32 files");
    assert_eq!(
        (tab.draft_id(), tab.file_names().len()),
        (draft, Code::MAX_FILES)
    );
}

#[test]
fn a_start_address_goes_when_its_block_does() {
    let mut tab = Tab::with_program(&format!("{COUNTER}.ORIG x4000\nHALT\n.END\n"));
    tab.send(FileAction::SetSettings(Settings {
        start: Some(0x4000),
        ..Settings::default()
    }));
    tab.edit(|text| text.replace("x4000", "x5000"));
    assert_eq!(tab.workbench.code().settings.start, None);
    assert_says(tab.notice(), "Nothing starts at x4000");
}

#[test]
fn each_equally_near_label_is_offered_as_a_fix() {
    let mut tab = Tab::with_program(".ORIG x3000\nBR SM_DOEN\nSM_DOWN HALT\nSM_DONE HALT\n.END");
    let fixes = tab.editing().diagnostics().next().unwrap().1.fixes.clone();
    let fix = fixes
        .iter()
        .find(|fix| fix.replacement == "SM_DONE")
        .unwrap()
        .clone();
    assert_eq!(fixes.len(), 2);
    tab.send(FileAction::Fix {
        file: "main.asm".into(),
        fix,
    });
    assert_says(tab.text(), "BR SM_DONE\n");
}

#[test]
fn download_leads_with_the_source_and_repeats_no_name() {
    let mut tab = Tab::with_program(SOLUTION);
    tab.add(&[("Jungle.asm", &jungle("one-way-home"))]);
    tab.send(Request::ShowFile("Jungle.asm".into()));
    let mut names = download_names(&tab);
    assert_eq!(names[..2], ["main.asm", "Jungle.asm"]);
    assert!(names.contains(&"new-Jungle.asm".into()));
    let from_main = names.iter().filter_map(|name| name.strip_prefix("main"));
    assert_eq!(
        Vec::from_iter(from_main),
        [
            ".asm",
            "-lc3tools.obj",
            "-lc3sim.obj",
            "-lc3sim-x5000.obj",
            "-lc3sim.sym",
            ".lst"
        ]
    );
    names.sort();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn download_offers_no_level_file_that_would_not_open_again() {
    let mut tab = Tab::new();
    let has_level_file = |tab: &Tab| {
        download_names(tab)
            .iter()
            .any(|name| name.ends_with(".json"))
    };
    assert!(has_level_file(&tab));
    tab.send(Edit::Notes("n".repeat(8 << 20)));
    assert!(!has_level_file(&tab));
    assert_says(
        &tab.workbench.downloads().last().unwrap().about,
        "over the limit of 8 MB",
    );
}

#[test]
fn a_level_file_needs_no_edition() {
    let mut tab = Tab::new();
    let board = r#"["@.......","........","........","........","........","........","........","........"]"#;
    let lc3 = r#"{"files":[{"name":"a.asm","text":"HALT"}]}"#;
    let text = format!(r#"{{"gridstep":1,"rules":"blocks","board":{board},"lc3":{lc3}}}"#);
    tab.open(&[("level.json", &text)]);
    assert_eq!(tab.text(), "HALT");
}

#[test]
fn undoing_an_edit_puts_each_breakpoint_back_with_its_condition() {
    let edits: [fn(&str) -> String; 3] = [
        |text| text.replace("      ST R1, N\n", ""),
        |text| text.replace("#1\n", "#1 ;"),
        |_| "x".into(),
    ];
    for edit in edits {
        let mut tab = Tab::with_program(COUNTER);
        tab.toggle_breakpoint(3);
        tab.toggle_breakpoint(4);
        let (file, number) = ("main.asm".into(), 4);
        let line = SourceLine { file, number };
        tab.send(FileAction::SetCondition(line, "R1 == 2".into()));
        tab.edit(edit);
        assert_eq!(tab.breakpoints().len(), 1);
        tab.append("; more");
        tab.send(FileAction::Rename("count.asm".into()));
        tab.edit(|_| COUNTER.into());
        assert_eq!(tab.breakpoints(), [("count.asm", 3), ("count.asm", 4)]);
        let conditional = &tab.workbench.session().breakpoints()[1];
        assert_eq!(conditional.condition, "R1 == 2");
    }
}

#[test]
fn undoing_an_edit_keeps_the_breakpoints_that_were_set_or_removed_since() {
    let mut tab = Tab::with_program(COUNTER);
    tab.toggle_breakpoint(2);
    tab.toggle_breakpoint(4);
    tab.edit(|text| text.replace("      ST R1, N\n", ""));
    tab.toggle_breakpoint(2);
    tab.toggle_breakpoint(5);
    tab.edit(|_| COUNTER.into());
    assert_eq!(tab.breakpoints(), [("main.asm", 4), ("main.asm", 6)]);
}

#[test]
fn the_way_back_to_a_closed_file_is_withdrawn_once_it_would_leave_later_work_behind() {
    let mut tab = Tab::with_program(COUNTER);
    tab.add(&[("data.asm", DATA)]);
    tab.send(FileAction::Close("data.asm".into()));
    tab.finish(Control::Step);
    assert_eq!(tab.buttons()[0].0, "Undo that");
    tab.append("; mine");
    assert!(tab.buttons().iter().all(|(label, _)| label != "Undo that"));
    assert_says(tab.notice(), "The earlier version is under Drafts.");
}
