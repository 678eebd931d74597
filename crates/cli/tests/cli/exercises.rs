//! `gridstep exercise` and `gridstep check --exercise`, as a lecturer uses them.

use serde_json::{Value, json};

use crate::*;

const RIGHT: &str = ".ORIG x3000\nDOUBLE ADD R1, R0, R0\nRET\n.END\n";
/// Only the template's hidden case is negative.
const WRONG: &str =
    ".ORIG x3000\nDOUBLE ADD R1, R0, R0\nBRzp DONE\nADD R1, R0, #0\nDONE RET\n.END\n";

struct Folder(TempDir);

impl Folder {
    /// It holds a language's template as `e.toml`.
    fn new(language: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        assert_eq!(
            folder.run(&format!("exercise new {language} -o e.toml")).0,
            0
        );
        folder
    }

    /// The exit status, and all that was printed.
    fn run(&self, arguments: &str) -> (i32, String) {
        let (status, out, err) = run_in(&self.0, arguments.split(' '), "");
        (status, out + &err)
    }

    fn write(&self, name: &str, text: &str) {
        write(&self.0, name, text);
    }

    /// Takes two answers out of the LC-3 template, and gives what is left.
    fn forget_answers(&self) -> String {
        let draft = (self.read("e.toml").replace("expect = { R1 = 0 }\n", ""))
            .replace("expect = { R1 = -42 }\n", "");
        self.write("e.toml", &draft);
        draft
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn an_exercise_goes_from_a_template_to_the_students() {
    let folder = Folder::new("lc3");
    assert_eq!(
        folder.run("exercise try e.toml"),
        (0, "The solution passes, and no answer is missing.\n".into())
    );
    let draft = folder.forget_answers();
    folder.write("right.asm", RIGHT);
    folder.write("zero.asm", &RIGHT.replace("R0, R0", "R0, #0"));
    let (status, text) = folder.run("check right.asm --exercise e.toml");
    assert!(status == 1 && text.contains("has no answer yet"), "{text}");
    assert!(
        folder
            .run("exercise try e.toml")
            .1
            .contains("would fill in 2 cases")
    );
    let (status, text) = folder.run("exercise fill e.toml zero.asm");
    assert!(
        status == 1
            && text.starts_with("e.toml:49: DOUBLE: With R0 = 2: R1 should be 4, but is 2."),
        "{text}"
    );
    assert_eq!(folder.read("e.toml"), draft);
    assert_eq!(
        folder.run("exercise fill e.toml"),
        (0, "The solution passes. Filled in 2 cases.\n".into())
    );
    assert_eq!(folder.run("exercise students e.toml -o ./e.toml").0, 1);
    assert_eq!(folder.run("exercise new c -o e.toml").0, 1);
    assert_eq!(folder.run("exercise students e.toml -o theirs.toml").0, 0);
    assert!(folder.read("e.toml").contains("-42") && !folder.read("theirs.toml").contains("-42"));
    assert_eq!(folder.run("check right.asm --exercise theirs.toml").0, 0);
}

#[test]
fn the_students_copy_marks_nobody_in_any_output() {
    let folder = Folder::new("lc3");
    folder.run("exercise students e.toml -o theirs.toml");
    folder.write("class/ann/double.asm", RIGHT);
    folder.write("class/bob/double.asm", WRONG);
    for call in [
        "class",
        "class --json",
        "class --csv",
        "class/bob --spreadsheet",
        "class/bob --gradebook canvas --column Lab",
        "class/bob --feedback out",
        "class/bob --gradescope out",
    ] {
        let (status, text) = folder.run(&format!("check {call} --exercise theirs.toml"));
        assert!(
            status == 1 && text.starts_with("error: theirs.toml is the students' copy"),
            "{call}: {text}"
        );
        assert!(!folder.0.path().join("out").exists());
    }
}

#[test]
fn a_class_is_marked_by_the_file_and_told_nothing_hidden() {
    let folder = Folder::new("lc3");
    folder.write("class/ann/double.asm", RIGHT);
    folder.write("class/bob/double.asm", WRONG);
    let scores = |flags: &str| {
        let (status, text) = folder.run(&format!("check class --exercise e.toml --json{flags}"));
        let sheet: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(
            (status, &sheet["submissions"][0]["routines"][0]["name"]),
            (1, &json!("DOUBLE"))
        );
        json!([sheet["students"][0]["score"], sheet["students"][1]["score"]])
    };
    assert_eq!(scores(""), json!([10, 0]));
    assert_eq!(
        scores(" --points double=3 --credit proportional"),
        json!([3, 2])
    );
    folder.write(
        "moodle/Ann Lee_4711_assignsubmission_file_/double.asm",
        RIGHT,
    );
    folder.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 4711,Ann Lee,,10.00\n",
    );
    let (_, import) = folder
        .run("check moodle --exercise e.toml --gradebook moodle --column Lab --roster sheet.csv");
    assert!(import.contains("4711,Ann Lee,10,"), "{import}");
    folder.run("check class/bob --exercise e.toml --gradescope results.json");
    folder.run("check class --exercise e.toml --feedback pages");
    let pages = walkdir::WalkDir::new(folder.0.path().join("pages"))
        .into_iter()
        .flatten();
    let pages = String::from_iter(pages.filter_map(|page| fs::read_to_string(page.path()).ok()));
    for told in [folder.read("results.json"), pages] {
        assert!(told.contains("It fails a hidden case."), "{told}");
        assert!(!told.contains("-21") && !told.contains("-42"));
    }
}

#[test]
fn a_c_program_is_checked_and_a_bad_file_is_shown_at_its_line() {
    let folder = Folder::new("c");
    folder.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(\"4\"); }\n",
    );
    let (status, text) = folder.run("check a.c --exercise e.toml");
    assert!(
        status == 1
            && text
                .contains("With the input `0⏎`: line 1 of its output should be `0`, but is `4`."),
        "{text}"
    );
    folder.write("e.toml", &folder.read("e.toml").replace("title", "titel"));
    let (status, text) = folder.run("check a.c --exercise e.toml");
    assert!(
        status == 1 && text.contains("e.toml:3:1") && text.contains("no field `titel`"),
        "{text}"
    );
}

#[test]
fn a_course_and_its_files_become_one_link_with_no_solution() {
    let folder = Folder::new("lc3");
    folder.write(
        "course.toml",
        "gridstep = 1\ntitle = \"T\"\n[[lesson]]\nfile = \"e.toml\"\n",
    );
    folder.forget_answers();
    let as_link = "exercise students course.toml --link https://example.edu/gridstep/";
    let (status, text) = folder.run(as_link);
    assert!(status == 1 && text.contains("has no answer yet"), "{text}");
    folder.run("exercise fill e.toml");
    let (status, text) = folder.run(as_link);
    let fragment = text
        .trim()
        .strip_prefix("https://example.edu/gridstep/#")
        .unwrap();
    let copy = gridstep_document::link::read_course(fragment).unwrap();
    assert!(
        status == 0 && copy.contains("Double a number") && !copy.contains("ADD R1, R0, R0"),
        "{copy}"
    );
}

#[test]
fn gradescope_shows_nothing_that_a_hidden_case_decides() {
    let folder = Folder::new("lc3");
    let [right, wrong] = [RIGHT, WRONG].map(|source| {
        folder.write("submission/double.asm", source);
        folder.run("check submission --exercise e.toml --gradescope results.json");
        let mut results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
        let tests = results["tests"].as_array_mut().unwrap();
        let later = tests.pop().unwrap();
        assert_eq!(later["visibility"], "after_due_date");
        assert_eq!(tests[0]["status"], "passed");
        (results, later["score"].clone())
    });
    assert_eq!(right.0, wrong.0);
    assert_eq!([right.1, wrong.1], [10, 0]);
}

#[test]
fn fill_asks_before_it_records_that_a_program_prints_nothing() {
    let folder = Folder::new("c");
    let draft = folder.read("e.toml").replace("\noutput =", "\n# output =");
    folder.write("e.toml", &draft);
    folder.write("quiet.c", "int main(void) { return 0; }");
    let (status, text) = folder.run("exercise fill e.toml quiet.c");
    assert!(
        status == 1 && text.contains("and in 3 more") && text.contains("--prints-nothing"),
        "{text}"
    );
    assert_eq!(folder.read("e.toml"), draft);
    let (status, text) = folder.run("exercise try e.toml quiet.c");
    assert!(status == 0 && text.contains("prints nothing"), "{text}");
    assert_eq!(
        folder
            .run("exercise fill e.toml quiet.c --prints-nothing")
            .0,
        0
    );
    assert_eq!(folder.read("e.toml").matches("output = \"\"").count(), 4);
}

#[test]
fn an_exercise_is_started_from_a_folder_or_a_zip_of_test_files() {
    let files = [
        ("1.in", "a"),
        ("1.out", "a\n"),
        ("2.in", "b"),
        ("echo.asm", ".ORIG x3000\nGETC\nOUT\nHALT\n.END"),
    ];
    let folder = Folder::new("c");
    let mut zip = gridstep_marking::zip::Writer::new(0);
    for (name, text) in files {
        folder.write(&format!("echo/{name}"), text);
        zip.add(name, text.as_bytes()).unwrap();
    }
    zip.add("__MACOSX/._1.in", b"\0\0").unwrap();
    fs::write(folder.0.path().join("echo.zip"), zip.finish().unwrap()).unwrap();
    for (from, made) in [("echo", "a.toml"), ("echo.zip", "b.toml")] {
        let (status, text) = folder.run(&format!("exercise new --from {from} -o {made}"));
        assert!(status == 0 && text.contains("Made 2 cases"), "{text}");
        assert!(
            folder
                .run(&format!("exercise fill {made}"))
                .1
                .contains("Filled in 1 case")
        );
        assert!(
            folder.read(made).contains("\nid = ") && folder.read(made).contains("title = \"echo\"")
        );
        assert_eq!(
            folder
                .run(&format!("check echo/echo.asm --exercise {made}"))
                .0,
            0
        );
    }
    assert_eq!(folder.run("exercise new --from e.toml -o c.toml").0, 1);
    assert_eq!(folder.run("exercise new").0, 2);
}

#[test]
fn a_file_of_functions_is_checked_with_no_word_of_main_and_the_code_is_shown_whole() {
    let folder = Folder::new("c");
    let code = "printf(\"%d\", twice(4) + twice(0) + twice(0) + twice(0));";
    let case = format!("[[part]]\nname = 'p'\n[[part.case]]\ncode = '{code}'\noutput = '8'");
    folder.write(
        "e.toml",
        &format!("gridstep = 1\ntitle = 'T'\nlanguage = 'c'\n{case}"),
    );
    folder.write("a.c", "int twice(int n) { return n * n; }");
    let (status, text) = folder.run("check a.c --exercise e.toml");
    assert!(
        status == 1 && text.contains(code) && !text.contains("main"),
        "{text}"
    );
}

#[test]
fn a_report_shows_blank_lines_that_count_and_where_a_line_is_cut() {
    let folder = Folder::new("c");
    let long = "x".repeat(50);
    let head = "gridstep = 1\ntitle = 'T'\nlanguage = 'c'\n[[part]]\nname = 'p'\n[[part.case]]";
    folder.write("e.toml", &format!("{head}\noutput = \"\\n3\\n\\n{long}\""));
    folder.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
    let (_, report) = folder.run("check a.c --exercise e.toml");
    let rows = report
        .lines()
        .skip_while(|row| !row.contains("Expected output"));
    let rows = rows
        .skip(1)
        .take(4)
        .map(|row| Vec::from_iter(row.split_whitespace()).join(" "));
    let cut = format!("{}…", &long[..35]);
    assert_eq!(Vec::from_iter(rows), ["⏎ 3", "3", "", &cut], "{report}");
}
