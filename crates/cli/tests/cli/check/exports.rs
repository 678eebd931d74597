//! Gradebooks, spreadsheets, feedback and Gradescope.

use super::*;

fn canvas_class() -> Folder {
    Folder::with(&[
        ("class/roe_2_18_Program4.asm", BUG),
        ("class/doejosé_1_10_Program4.asm", SIMBA),
        ("class/roe_LATE_2_20_Program4.asm", &without_an_edge_test()),
        (
            "roster.csv",
            "Student,ID,Section,P4 (9)\nPoints Possible,,,100\nDoe,1,A,\nPoe,3,A,\n",
        ),
    ])
}

#[test]
fn a_roster_is_filled_in_and_who_is_missing_goes_to_standard_error() {
    let call = format!("class {POINTS} --gradebook canvas --column P4 --roster roster.csv");
    let (status, out, messages) = canvas_class().check(&call);
    let filled =
        "Student,ID,Section,P4 (9)\r\nPoints Possible,,,100\r\nDoe,1,A,100\r\nPoe,3,A,\r\n";
    assert_eq!((status, &*out), (1, filled));
    let lists = "Sent nothing:\n  Poe (3)\nNot on the roster, so left out:\n  roe (2)\nWorth a look:\n  roe (2): There are 2 attempts";
    assert!(messages.starts_with(lists), "{messages}");
}

#[test]
fn a_wrong_call_or_roster_prints_no_file() {
    let folder = canvas_class();
    for (options, status, words) in [
        ("--gradebook canvas --column P4", 2, "add --points"),
        ("--gradebook canvas --points game=1", 2, "--column"),
        ("--roster roster.csv", 2, "--gradebook"),
        ("--roster roster.csv --csv", 2, "cannot be used with"),
        (
            "--gradebook blackboard --column P4 --points game=1 --roster roster.csv",
            1,
            "came from Canvas",
        ),
        (
            "--gradebook canvas --column P5 --points game=1 --roster roster.csv",
            1,
            "no column for scores",
        ),
        (
            "--gradebook canvas --column P4 --points game=1 --roster roster.csv",
            1,
            "add --scale",
        ),
        ("--sources class", 1, "class is not empty"),
        ("--feedback roster.csv", 1, "cannot write in roster.csv"),
    ] {
        let (found, out, messages) = folder.check(&format!("class {options}"));
        assert!(
            found == status && out.is_empty() && messages.contains(words),
            "{options}: {messages}"
        );
    }
}

#[test]
fn one_run_gives_the_spreadsheet_and_the_feedback() {
    let folder = canvas_class();
    fs::write(folder.path("class/poe_3_30_a.asm"), BUG).unwrap();
    let (_, out, _) = folder.check(&format!(
        "class {POINTS} --spreadsheet --feedback out/pages --sources out"
    ));
    assert!(
        out.starts_with("\u{FEFF}id,name,") && out.contains("\n1,doejosé,no,1,"),
        "{out}"
    );
    assert!(out.contains(",fail,follows,"), "{out}");
    let source = fs::read_to_string(folder.path("out/2/Program4.asm")).unwrap();
    assert_eq!(source, without_an_edge_test());
    let page = |name| fs::read_to_string(folder.path(&format!("out/pages/{name}.html"))).unwrap();
    assert!(page("poe_3_30_feedback").contains("a.asm, line 325</figcaption><pre>AM_DOWN STR"));
    assert!(page("doejosé_1_10_feedback").contains("Everything passes."));
    for words in ["<strong>70</strong> / 100", "because of SAFE_MOVE", "<svg"] {
        assert!(page("roe_2_20_feedback").contains(words), "{words}");
    }
}

pub(super) fn results(folder: &Folder) -> Value {
    serde_json::from_slice(&fs::read(folder.path("results/results.json")).unwrap()).unwrap()
}

#[test]
fn without_points_each_gradescope_test_is_worth_one() {
    let folder = Folder::with(&[
        ("submission/blocks.c", BLOCKS),
        ("submission/me.txt", "Ann"),
    ]);
    assert_eq!(
        folder
            .check("submission --gradescope results/results.json")
            .0,
        0
    );
    assert_eq!(
        column(&results(&folder)["tests"], "score"),
        json!(vec![1; 8])
    );
    assert_eq!(results(&folder)["score"], 8);

    let (status, ..) = folder.check(&format!(
        "submission {POINTS} --gradescope results/results.json"
    ));
    assert_eq!((status, results(&folder)["score"].take()), (1, json!(0)));
}

#[test]
fn flags_answer_the_gradebooks_questions() {
    let folder = canvas_class();
    let roster = "Student,ID,Section,P4 (9)\nPoints Possible,,,10\nDoe,1,A,3\nRoe,2,A,\n";
    fs::write(folder.path("roster.csv"), roster).unwrap();
    let call = format!("class {POINTS} --gradebook canvas --column P4 --roster roster.csv");
    for (flags, rows) in [
        ("--scale --replace-grades", "Doe,1,A,10\r\nRoe,2,A,7\r\n"),
        ("--no-scale --keep-grades", "Doe,1,A,3\r\nRoe,2,A,70\r\n"),
    ] {
        let (_, out, messages) = folder.check(&format!("{call} {flags}"));
        assert!(out.ends_with(rows), "{out}{messages}");
    }
    let (status, out, messages) = folder.check(&format!("{call} --scale"));
    assert!(
        status == 1 && out.is_empty() && messages.contains("--replace-grades"),
        "{messages}"
    );
}

#[test]
fn a_student_who_needs_a_person_has_no_score_in_any_output() {
    let unsupported =
        format!("{BLOCKS}\nvoid pause(void) {{ __asm__(\"nop\"); }}\n_Complex double z;\n");
    let folder = Folder::with(&[
        ("class/doe_1_10_blocks.c", BLOCKS),
        ("class/roe_2_11_blocks.c", &unsupported),
    ]);
    let check = |options: &str| folder.check(&format!("{options} --points moves=10"));
    let (_, words, _) = check("class");
    assert!(
        words.contains("\nLOOK  roe (2)\n") && words.contains("1 student needs a person"),
        "{words}"
    );
    let json: Value = serde_json::from_str(&check("class --json").1).unwrap();
    assert_eq!(column(&json["students"], "score"), json!([10, null]));
    assert_eq!(
        column(&json["students"], "needs_person"),
        json!([false, true])
    );
    let (_, import, _) = check("class --gradebook canvas --column Lab");
    assert_eq!(import, "Student,ID,Section,Lab\r\ndoe,1,,10\r\n");
    fs::write(folder.path("work.zip"), "damaged").unwrap();
    for (sent, reason) in [
        ("class/roe_2_11_blocks.c", "line"),
        ("work.zip", "not a zip"),
    ] {
        check(&format!("{sent} --gradescope results/results.json"));
        let results = results(&folder).to_string();
        assert!(
            results.contains(reason) && !results.contains("score\":"),
            "{results}"
        );
    }
}
