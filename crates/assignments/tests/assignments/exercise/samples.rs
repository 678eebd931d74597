//! Cases as people see them: in the brief, and with text shown as text.

use super::*;

const NAMES: &str = "gridstep = 1\ntitle = 't'\nlanguage = 'lc3'\n[[part]]\nname = 'p'\ncall = 'F'\n[[part.case]]\n\
    set = { x4000 = { text = 'ho, Bo' } }\nexpect = { x4000 = [{ text = 'hi, Bo' }, 0] }\n";

fn samples(text: &str) -> Vec<String> {
    let samples = read(text).samples().into_iter();
    let shown = samples.map(|sample| {
        let texts = sample
            .texts
            .iter()
            .map(|own| format!(" | {}: {}", own.caption, own.text));
        sample.heading + &String::from_iter(texts)
    });
    shown.collect()
}

#[test]
fn samples_are_short_visible_cases_from_each_part() {
    let case = |fields: &str| format!("[[part.case]]\n{fields}\n");
    let text = [
        "gridstep = 1\ntitle = 't'\nlanguage = 'c'\n[[part]]\nname = 'a'\n".into(),
        case("output = '90210'\nhidden = true"),
        case(&format!("output = '{}'", "x".repeat(2_000))),
        case("input = '1'\noutput = '2'"),
        case("files = { 'a.txt' = '3' }\nmatches = '4'"),
        case("output = '5'"),
        "[[part]]\nname = 'b'\n".into(),
        case("output = ''"),
    ]
    .concat();
    assert_eq!(
        samples(&text),
        [
            "Sample 1: a | Input: 1 | Output: 2",
            "Sample 2: a | The file a.txt: 3 | A pattern that the output matches: 4",
            "Sample 3: b | Output: "
        ]
    );
    assert_eq!(
        samples(&read(&text).students_copy().unwrap()),
        samples(&text)
    );
    assert_eq!(
        samples(NAMES),
        [
            "Sample 1 | Before the call of F: x4000 = \"ho, Bo\"\n | After the call of F: x4000 = \"hi, Bo\", 0\n"
        ]
    );
}

#[test]
fn a_string_is_reported_as_text() {
    let storing = |word: &str, at: &str| {
        let text = format!(
            ".ORIG x3000\nHALT\nF LD R0, W\nSTI R0, A\nRET\nW .FILL {word}\nA .FILL {at}\n.END"
        );
        code("a.asm", &text)
    };
    let exercise = NAMES.replace(", 0]", "]");
    assert!(check(&exercise, &storing("x69", "x4001")).passed());
    assert_eq!(
        check(&exercise, &storing("x169", "x4001")).headline(),
        r#"p: With x4000 = "ho, Bo": the string at x4000 should be "hi, Bo", but is "h<x0169>, Bo". The wrong value was written at line 4."#
    );
    let long = exercise
        .replace("ho, Bo", &"a".repeat(99))
        .replace("hi, Bo", &"a".repeat(99));
    let headline = check(&long, &storing("x21", "x4063")).headline();
    assert!(
        headline.contains("aaa\", but is \"…aaa") && headline.contains("aaa!"),
        "{headline}"
    );
}
