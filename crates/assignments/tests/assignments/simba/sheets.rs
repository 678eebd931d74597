//! Points, and the marks as CSV and JSON.

use gridstep_judge::Points;
use gridstep_marking::sheet::{Footer, Format, Sheet};
use gridstep_marking::{Row, Scheme};
use serde_json::{Value, json};
use std::sync::LazyLock;

use super::*;

fn row(name: &str, report: Report) -> Row {
    Row {
        name: name.into(),
        report,
        code: None,
    }
}

fn sheet(format: Format, rows: &[Row], passed_over: &[String], points: &Points) -> String {
    let scheme = Scheme {
        points: points.clone(),
        credit: gridstep_marking::Credit::Whole,
    };
    let mut sheet = Sheet::new(format, scheme, by_id("simba").unwrap().sheet_columns());
    let mut text = sheet.start();
    text.extend(rows.iter().map(|row| sheet.row(row)));
    text + &sheet.end(&Footer {
        passed_over: passed_over.into(),
        ..Footer::default()
    })
}

fn parse(text: &str) -> Result<Points, String> {
    Points::parse(text, &by_id("simba").unwrap().sheet_columns()).map_err(|error| error.to_string())
}

static CLASS: LazyLock<[Row; 3]> = LazyLock::new(|| {
    let untidy_and_wrong = edit(
        &edit(SIMBA, "LD R1, SH_R1", "NOP"),
        "BRnp SM_DONE",
        "BR SM_DONE",
    );
    [
        row("student-001.asm", check(PROGRAM_3)),
        row("student-002.asm", check(&untidy_and_wrong)),
        row("student-003", Report::refused("it is empty")),
    ]
});

fn points() -> Points {
    parse("grid_address=2.5, SAFE_MOVE = 20; IS_SIMBA_HOME=0.25\ngame=10").unwrap()
}

#[test]
fn csv_has_a_column_for_each_routine_and_for_its_points() {
    let both =
        [Points::default(), points()].map(|points| sheet(Format::Csv, &*CLASS, &[], &points));
    assert_eq!(both[0].matches("\r\n").count(), 4);
    insta::assert_snapshot!(both.join("\n").replace("\r\n", "\n"));
}

#[test]
fn json_has_every_verdict() {
    let text = sheet(Format::Json, &*CLASS, &["a \"b\".png".into()], &points());
    let json: Value = serde_json::from_str(&text).unwrap();
    let [first, second, third] = [0, 1, 2].map(|index| &json["submissions"][index]);
    assert_eq!(
        [&first["score"], &second["score"], &third["score"]],
        [12.5, 2.75, 0.0]
    );
    assert_eq!(
        (&third["assignment"], &third["error"]),
        (&Value::Null, &json!("it is empty"))
    );
    assert_eq!(json["passed_over"], json!(["a \"b\".png"]));

    let [safe, apply, home] = [4, 5, 6].map(|index| &second["routines"][index]);
    assert_eq!(
        (&safe["status"], &safe["points"]),
        (&json!("fail"), &json!(0))
    );
    assert!(safe["cases_passed"].as_u64() < safe["cases"].as_u64());
    assert_eq!((&safe["line"], &apply["line"]), (&json!(264), &Value::Null));
    assert_says(safe["failure"].as_str().unwrap(), "facing a hyena");
    assert_eq!(
        (&apply["cause"], &apply["points"]),
        (&json!("SAFE_MOVE"), &Value::Null)
    );
    assert_says(home["warnings"][0].as_str().unwrap(), "it changes R1");

    let empty = sheet(Format::Json, &[], &[], &Points::default());
    assert_eq!(
        serde_json::from_str::<Value>(&empty).unwrap(),
        json!({"submissions": [], "passed_over": [], "students": []})
    );
}

#[test]
fn names_that_look_like_formulas_or_markup_stay_text() {
    for (name, cell) in [
        ("=1+1.asm", "'=1+1.asm"),
        ("+1.asm", "'+1.asm"),
        ("-1.asm", "'-1.asm"),
        ("@SUM(A1).asm", "'@SUM(A1).asm"),
        (" =1.asm", "' =1.asm"),
        ("\t=1.asm", "\"'\t=1.asm\""),
        ("a;=1.asm", "\"a;=1.asm\""),
        ("a,\"b\"\n.asm", "\"a,\"\"b\"\"\n.asm\""),
        ("<b>é</b>.asm", "<b>é</b>.asm"),
    ] {
        let rows = [row(name, Report::refused("it is empty"))];
        let write = |format| sheet(format, &rows, &[], &Points::default());
        assert_says(&write(Format::Csv), &format!("\r\n{cell},,false,"));
        let json: Value = serde_json::from_str(&write(Format::Json)).unwrap();
        assert_eq!(json["submissions"][0]["name"], name);
    }
}

#[test]
fn points_are_plain_numbers_for_known_routines() {
    for value in [
        "-1",
        "1e3",
        "1.234",
        "ten",
        ".",
        "100001",
        "99999999999",
        "１",
    ] {
        assert_says(
            &parse(&format!("game={value}")).unwrap_err(),
            "expected a number",
        );
    }
    assert_says(&parse("SAFE=1").unwrap_err(), "There is no routine `SAFE`");
    assert_says(
        &parse("game=2,5").unwrap_err(),
        "Found `5`, expected a pair",
    );
    assert!(parse("game=1,game=").unwrap().is_empty());
    assert_eq!(
        [0, 5, 50, 1_000, 1_025].map(Points::show),
        ["0", "0.05", "0.5", "10", "10.25"]
    );
}

#[test]
fn json_has_the_line_that_a_failure_names() {
    let source = edit(SIMBA, "AM_DOWN STR R3, R0, #18", "AM_DOWN STR R3, R0, #-18");
    let text = sheet(
        Format::Json,
        &[row("a.asm", check(&source))],
        &[],
        &points(),
    );
    let json: Value = serde_json::from_str(&text).unwrap();
    let number = json["submissions"][0]["routines"][5]["line"]
        .as_u64()
        .unwrap();
    assert_says(
        source.lines().nth(number as usize - 1).unwrap(),
        "AM_DOWN STR",
    );
}
