use gridstep_assignments::exercise::Trial;

use super::*;

fn trial(text: &str, solution: &Code) -> Trial {
    read(text)
        .try_solution(solution.clone(), Options::default())
        .finish()
        .unwrap()
}

#[test]
fn a_template_is_filled_in_and_nothing_else_changes() {
    for (name, answers) in [
        (
            "double-lc3.toml",
            ["expect = { R1 = 0 }\n", "expect = { R1 = -42 }\n"],
        ),
        (
            "double-c.toml",
            ["output = \"0\\n\"\n", "output = \"-42\\n\"\n"],
        ),
    ] {
        let whole = starters::original(name);
        let draft = read(&whole.replace(answers[0], "").replace(answers[1], ""));
        let solution = draft.solution().unwrap();
        assert!(
            draft
                .students_copy()
                .unwrap_err()
                .message
                .contains("no answer yet")
        );
        assert!(check(draft.text(), &solution).error.is_some());
        let Trial {
            text,
            filled,
            failures,
            ..
        } = trial(draft.text(), &solution);
        assert_eq!((filled, failures), (2, vec![]));
        assert_eq!(
            text.replace(answers[0], "").replace(answers[1], ""),
            draft.text()
        );
        assert!(check(&text, &solution).passed());
        assert_eq!(trial(&text, &solution).text, text);
    }
}

#[test]
fn results_join_what_is_expected_in_any_layout() {
    let text = "gridstep = 1\ntitle = 't'\nlanguage = 'lc3'\n\
        part = [{ name = 'p', call = 'SUM', results = ['R2', 'x4000[2]'], case = [\
        { set = { R0 = 'x4000', R1 = 2, x4000 = [1, 'x5000'] }, expect = { R1 = 2 } }] }]";
    let solution = read(SUM).solution().unwrap();
    let filled = trial(text, &solution).text;
    assert!(
        filled.contains("{ R1 = 2, R2 = \"x5001\", x4000 = [1, \"x5000\"] }"),
        "{filled}"
    );
    assert!(check(&read(&filled).students_copy().unwrap(), &solution).passed());
    let garbage = trial(&text.replace("'R2'", "'R5'"), &solution);
    assert!(
        garbage.failures[0]
            .sentence
            .ends_with("it leaves no known value in R5.")
    );
}

#[test]
fn a_wrong_solution_is_told_each_case_that_it_fails() {
    let Trial { text, failures, .. } = trial(SHOUT, &mutant(SHOUT, "BRp PRINT", ""));
    assert_eq!(
        (&*text, failures.len(), &*failures[0].part),
        (SHOUT, 1, "other keys")
    );
    assert!(
        SHOUT
            .lines()
            .nth(failures[0].line.unwrap())
            .unwrap()
            .contains("{@[~")
    );
    assert!(failures[0].sentence.contains("{@[~"));
}

#[test]
fn the_students_copy_holds_no_secret() {
    let text = LARGEST
        .replace("[[part.case]]", "# 90210\n[[part.case]] # 90210")
        .replace("points = 7", "points = 7 # 90210");
    let copy = read(&text).students_copy().unwrap();
    assert!(
        !copy.contains("90210") && !copy.contains("count++"),
        "{copy}"
    );
    let (ours, theirs) = (read(&text), read(&copy));
    assert_eq!((theirs.solution(), theirs.withheld_cases()), (None, 1));
    assert_eq!(
        (
            theirs.starter(),
            theirs.brief(),
            theirs.assignment().points()
        ),
        (ours.starter(), ours.brief(), ours.assignment().points())
    );
    assert_eq!(
        check(&copy, &ours.solution().unwrap()).parts[0].summary(),
        "passes all 2 cases"
    );
    assert_eq!(theirs.students_copy().unwrap(), copy);
}

#[test]
fn a_part_with_only_hidden_cases_is_not_passed_for_nothing() {
    let solution = read(SUM).solution().unwrap();
    let copy = read(VERSION_1).students_copy().unwrap();
    assert_eq!(check(&copy, &solution).part("greeting"), None);
    let all_hidden = read(&VERSION_1.replace("expect =", "hidden = true\nexpect ="));
    let report = check(&all_hidden.students_copy().unwrap(), &solution);
    assert!(report.error.unwrap().contains("every case"));
}
