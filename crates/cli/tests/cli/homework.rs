//! `gridstep check --exercise COURSE`: several exercises, and one total for each student.

use serde_json::Value;

use crate::*;

const COURSE: &str = "gridstep = 1\ntitle = 'Week 3'\n[[lesson]]\nlevel = 'corner'\n\
    [[lesson]]\nfile = 'twice.toml'\n[[lesson]]\nfile = 'square.toml'\n[[lesson]]\nfile = 'echo.toml'\n";
const ECHO: &str = ".ORIG x3000\nGETC\nOUT\nHALT\n.END\n";

fn printing(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\", {expression}); }}\n"
    )
}

/// Twice is worth 1 and 2, Square 4, and Echo 8, so that a total tells which pass.
fn homework(class: &[(&str, &str)]) -> TempDir {
    let exercise = |title: &str, language: &str, starter: &str, parts: &[(u32, &str, &str)]| {
        let mut text = format!(
            "gridstep = 1\ntitle = '{title}'\nlanguage = '{language}'\nstarter = {{ name = '{starter}', text = '' }}\n"
        );
        for (points, input, output) in parts {
            let is_hidden = *input == "-90210";
            text += &format!(
                "[[part]]\nname = 'p{points}'\npoints = {points}\n[[part.case]]\ninput = '{input}'\noutput = '{output}'\nhidden = {is_hidden}\n"
            );
        }
        text
    };
    let folder = folder_of(class);
    write(&folder, "course.toml", COURSE);
    write(
        &folder,
        "twice.toml",
        &exercise(
            "Twice",
            "c",
            "ex1.c",
            &[(1, "3", "6"), (2, "-90210", "-180420")],
        ),
    );
    write(
        &folder,
        "square.toml",
        &exercise("Square, please", "c", "ex10.c", &[(4, "3", "9")]),
    );
    write(
        &folder,
        "echo.toml",
        &exercise("Echo", "lc3", "echo.asm", &[(8, "a", "a")]),
    );
    folder
}

fn check(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let call = format!("check {arguments} --exercise course.toml");
    run_in(folder, call.split(' '), "")
}

/// Each student's id, score and flags.
fn students(folder: &TempDir, arguments: &str) -> Vec<String> {
    let (_, out, err) = check(folder, &format!("{arguments} --json"));
    let json: Value = serde_json::from_str(&out).expect(&err);
    let line =
        |own: &Value| format!("{} {} {}", own["id"], own["score"], own["flags"]).replace('"', "");
    json["students"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

#[test]
fn each_file_finds_its_exercise_by_name_by_folder_or_by_what_it_passes() {
    let (twice, square) = (&*printing("2 * n"), &*printing("n * n"));
    let folder = homework(&[
        ("class/ann/ex1.c", twice),
        ("class/ann/Ex_10 final.c", square),
        ("class/ann/echo.asm", ECHO),
        ("class/bo/ex1/main.c", &printing("6")),
        ("class/bo/ex10/main.c", square),
        ("class/cy/a.c", square),
        ("class/cy/b.c", twice),
        ("class/di/ex1.c", "int main( {"),
        ("class/di/ex10.c", square),
        ("class/di/spare.c", twice),
        ("class/ed/ex1.c", twice),
        ("class/ed/rest.rar", "Rar!"),
        ("class/echo/ex1.c", square),
        ("class/echo/ex1_old.c", twice),
        ("class/flo/notes.txt", "Sorry."),
    ]);
    let found = students(&folder, "class");
    assert!(
        found[5].starts_with("ed null [Needs a person, and has no score. Square, please: "),
        "{}",
        found[5]
    );
    assert_eq!(
        [&found[..5], &found[6..]].concat(),
        [
            "ann 15 []",
            "bo 5 []",
            "cy 7 []",
            "di 4 [No exercise was found for di/spare.c.]",
            "echo 0 [Twice: 2 files could be the submission, and ex1.c counts.]",
            "flo 0 []"
        ]
    );
    let (_, sheet, _) = check(
        &folder,
        "class --spreadsheet --feedback pages --sources sources",
    );
    assert!(
        sheet.contains("file,Twice: p1,Twice: p2,Square please,Echo,"),
        "{sheet}"
    );
    assert!(
        sheet.contains("bo,bo,no,1,bo,pass,fail,pass,missing,1,0,4,0,5,"),
        "{sheet}"
    );
    let read = |path| fs::read_to_string(folder.path().join(path)).unwrap();
    let page = read("pages/bo.html");
    assert!(
        page.contains("<strong>5</strong> / 15")
            && page.contains("hidden case")
            && !page.contains("90210")
    );
    assert!(read("pages/di.html").contains("does not compile"));
    assert_eq!(read("sources/ann/echo.asm"), ECHO);
    assert_eq!(students(&folder, "class/ann"), ["ann 15 []"]);
    assert_eq!(students(&folder, "class/ann --points Echo=1"), ["ann 1 []"]);
    assert!(
        check(&folder, "class/ann --points Echo=1")
            .1
            .contains("“Twice” has no points")
    );
    assert_eq!(check(&folder, "class/cy").0, 2, "they may be two students");
}

#[test]
fn each_exercise_counts_its_own_latest_upload() {
    let (twice, square) = (&*printing("2 * n"), &*printing("n * n"));
    let folder = homework(&[
        ("class/doejane_11_501_ex1.c", square),
        ("class/doejane_11_502_ex10.c", square),
        ("class/doejane_LATE_11_601_ex1-1.c", twice),
        ("class/roebo_12_503_ex1.c", twice),
        ("class/roebo_12_504_echo.asm", ECHO),
    ]);
    assert_eq!(
        students(&folder, "class"),
        [
            "11 7 [Twice: There are 2 attempts, and the latest counts.]",
            "12 11 []"
        ]
    );
    let (_, sheet, _) = check(&folder, "class --spreadsheet");
    assert!(
        sheet.contains("11,doejane,yes,2,") && sheet.contains("12,roebo,no,1,"),
        "{sheet}"
    );
    let (_, import, _) = check(&folder, "class --gradebook canvas --column W3");
    assert!(
        import.contains(",11,,7") && import.contains(",12,,11"),
        "{import}"
    );
}

#[test]
fn the_students_copy_of_a_course_marks_a_class_only_with_the_originals() {
    let folder = homework(&[
        ("class/ann/ex1.c", &printing("6")),
        ("class/bo/echo.asm", ECHO),
    ]);
    run_in(
        &folder,
        "exercise students course.toml -o theirs.toml".split(' '),
        "",
    );
    let run = |rest: &str| {
        run_in(
            &folder,
            format!("check class --exercise theirs.toml{rest}").split(' '),
            "",
        )
    };
    let (status, _, err) = run("");
    assert!(
        status == 1 && err.contains("students' copy of “Twice”"),
        "{err}"
    );
    assert_eq!(run(" --exercise twice.toml").1, check(&folder, "class").1);
}

#[test]
fn gradescope_shows_nothing_that_a_homeworks_hidden_case_decides() {
    let visible = |expression: &str| {
        let folder = homework(&[
            ("s/ex1.c", &printing(expression)),
            ("s/echo.asm", ECHO),
            ("s/x.c", "?"),
        ]);
        check(&folder, "s --gradescope results.json");
        let mut results: Value =
            serde_json::from_slice(&fs::read(folder.path().join("results.json")).unwrap()).unwrap();
        let tests = results["tests"].as_array_mut().unwrap();
        let score: u64 = tests.iter().filter_map(|test| test["score"].as_u64()).sum();
        tests.retain(|test| test["visibility"] == "visible");
        assert_eq!(tests.len(), 2);
        (score, results)
    };
    let (right, lucky) = (visible("2 * n"), visible("6"));
    assert_eq!((right.0, lucky.0), (11, 9));
    assert_eq!(right.1, lucky.1);
}

#[test]
fn exercises_may_share_a_file_and_provide_others() {
    let library = "int twice(int n) { return 2 * n; }\n";
    let folder = homework(&[
        ("class/ann/lib.c", library),
        ("class/ann/driver.c", "This is replaced."),
        (
            "class/ann/uses.c",
            &format!("int twice(int);\n{}", printing("twice(twice(n))")),
        ),
        ("class/ann/echo.asm", ECHO),
        ("class/bo/lib.c", library),
        ("class/bo/echo.asm", ECHO),
    ]);
    let exercise = |title: &str, points: u32, fields: &str, output: &str| {
        format!(
            "gridstep = 1\ntitle = '{title}'\nlanguage = 'c'\n{fields}\n\
             [[part]]\nname = 'p'\npoints = {points}\n[[part.case]]\ninput = '3'\noutput = '{output}'\n"
        )
    };
    let driver = format!(
        "submit = ['lib.c']\nprovide = {{ 'driver.c' = \'\'\'int twice(int);\n{}\'\'\' }}",
        printing("twice(n)")
    );
    write(&folder, "twice.toml", &exercise("One", 1, &driver, "6"));
    write(
        &folder,
        "square.toml",
        &exercise("Two", 2, "submit = ['lib.c', 'uses.c']", "12"),
    );
    assert_eq!(students(&folder, "class"), ["ann 11 []", "bo 9 []"]);
    assert_eq!(students(&folder, "class/ann"), ["ann 11 []"]);
}

#[test]
fn one_file_counts_for_each_exercise_that_it_passes_whole() {
    let folder = homework(&[("class/ann/all.c", &printing("n == 4 ? 16 : 2 * n"))]);
    let square = fs::read_to_string(folder.path().join("square.toml")).unwrap();
    write(
        &folder,
        "square.toml",
        &square.replace("'3'", "'4'").replace("'9'", "'16'"),
    );
    assert_eq!(students(&folder, "class"), ["ann 7 []"]);
}

#[test]
fn files_side_by_side_or_by_exercise_are_grouped_by_student() {
    let (twice, square) = (&*printing("2 * n"), &*printing("n * n"));
    for paths in [
        [
            "ann_ex1.c",
            "Ann-ex10_v2.c",
            "ann_echo.asm",
            "bo_ex1.c",
            "bo_echo.asm",
        ],
        [
            "ex1_ann.c",
            "lab3_ex10_ann.c",
            "echo_ann (1).asm",
            "bo/ex1.c",
            "bo/echo.asm",
        ],
        [
            "ex1/ann.c",
            "ex10/ann/main.c",
            "echo/ann.asm",
            "ex1/bo_ex1.c",
            "echo/bo.asm",
        ],
    ] {
        for (top, flag, section) in [
            ("class", "--class", ""),
            ("class/Section 1", "--sections", "Section 1/"),
        ] {
            let paths = paths.map(|path| format!("{top}/{path}"));
            let mut files = Vec::from_iter(
                paths
                    .iter()
                    .map(String::as_str)
                    .zip([twice, square, ECHO, twice, ECHO]),
            );
            files.extend((!section.is_empty()).then_some(("class/Section 2/cy/echo.asm", ECHO)));
            assert_eq!(
                students(&homework(&files), &format!("class {flag}"))[..2],
                [format!("{section}ann 15 []"), format!("{section}bo 11 []")]
            );
        }
    }
    let folder = homework(&[
        ("two/ann_ex1.c", twice),
        ("two/bo_ex10.c", square),
        ("sure/ann_ex1.c", twice),
        ("sure/ann_ex10.c", square),
        ("sure/bo_ex1.c", twice),
        ("sure/bo_echo.asm", ECHO),
        ("apart/ann/my_ex1.c", twice),
        ("apart/bo/my_ex10.c", square),
    ]);
    assert_eq!(check(&folder, "two").0, 2, "they may be one student's");
    assert_eq!(students(&folder, "sure"), ["ann 7 []", "bo 11 []"]);
    assert_eq!(
        students(&folder, "apart/ann/my_ex1.c apart/bo/my_ex10.c --class").len(),
        2
    );
}

#[test]
fn a_starter_named_main_finds_its_file_unless_that_solves_another_exercise() {
    let folder = homework(&[
        ("class/ann/main.c", &printing("0")),
        ("class/bo/main.c", &printing("n * n")),
    ]);
    let twice = fs::read_to_string(folder.path().join("twice.toml")).unwrap();
    write(&folder, "twice.toml", &twice.replace("ex1.c", "main.c"));
    assert_eq!(students(&folder, "class"), ["ann 0 []", "bo 4 []"]);
    let (_, sheet, _) = check(&folder, "class --spreadsheet");
    assert!(sheet.contains("ann,fail,fail,missing,"), "{sheet}");
    assert!(sheet.contains("bo,missing,missing,pass,"), "{sheet}");
}

#[test]
fn work_in_the_other_language_gets_no_score() {
    let folder = homework(&[
        ("class/ann.asm", ECHO),
        ("class/bo/a.asm", ECHO),
        ("class/cy/a.pdf", ""),
    ]);
    let course = COURSE.replace("[[lesson]]\nfile = 'echo.toml'\n", "");
    let alone = fs::read_to_string(folder.path().join("twice.toml")).unwrap();
    for (text, title) in [(course, "Week 3"), (alone, "Twice")] {
        write(&folder, "course.toml", &text);
        let flag = format!(
            "null [Needs a person, and has no score. The work is in LC-3, but “{title}” is in C.]"
        );
        assert_eq!(
            students(&folder, "class --class"),
            [
                format!("ann.asm {flag}"),
                format!("bo {flag}"),
                "cy 0 []".into()
            ]
        );
    }
}

#[test]
fn a_file_counts_for_its_own_exercise_though_another_borrows_it() {
    let square = format!("int times(int, int);\n{}", printing("times(n, n)"));
    let folder = homework(&[
        (
            "class/ann/ex1.c",
            "int times(int a, int b) { return a * b; }",
        ),
        ("class/ann/ex10.c", &square),
    ]);
    write(
        &folder,
        "twice.toml",
        "gridstep = 1\ntitle = 'Ex 1'\nlanguage = 'c'\n[[part]]\nname = 'p'\npoints = 1\n\
         [[part.case]]\ncode = 'printf(\"%d\", times(2, 3));'\noutput = '6'\n",
    );
    assert_eq!(students(&folder, "class/ann"), ["ann 5 []"]);
}
