use gridstep_assignments::exercise::{Block, MAX_BYTES, Span};
use proptest::prelude::*;

use super::*;

#[test]
fn version_1_is_read_and_checked_as_it_was() {
    let exercise = read(VERSION_1);
    assert_eq!(
        (exercise.title(), exercise.language()),
        ("Sum an array", Language::Lc3)
    );
    assert_eq!(exercise.starter(), code("sum.asm", "..."));
    assert_eq!(
        (
            exercise.assignment().points().of("SUM"),
            exercise.assignment().points().total()
        ),
        (Some(600), 1_000)
    );
    let greeting = "LEA R0, HI\nPUTS\nKEY GETC\nOUT\nADD R0, R0, #-10\nBRnp KEY\nHALT\nHI .STRINGZ \"Hello, \"";
    for second_edition in [false, true] {
        let options = Options {
            second_edition,
            ..Options::default()
        };
        let report = check_with(VERSION_1, &mutant(SUM, "HALT", greeting), options);
        assert_eq!(report.headline(), "Everything passes.");
        assert_eq!(report.parts[1].summary(), "passes its one case");
    }
}

#[test]
fn a_file_from_windows_is_the_same_exercise() {
    let saved = format!("\u{FEFF}{}", SHOUT.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
    assert!(read(&saved) == read(SHOUT));
    assert!(read(&gridstep_text::decode(&utf16)) == read(SHOUT));
}

#[test]
fn each_mistake_is_refused_at_its_place() {
    for (right, wrong, marked, words) in [
        ("gridstep = 1", "gridstep = 2\nnew = 1", "2", "is version 2"),
        ("gridstep = 1", "gridstep = \"1\"", "\"1\"", "write 1"),
        ("# This file", "```toml\n#", "", "remove the lines of"),
        ("title =", "titel =", "titel", "has no field `titel`"),
        ("\"Sum an array\"", "“Sum an array”", "“", "curly quote"),
        ("\"lc3\"", "\"java\"", "\"java\"", "\"lc3\" or \"c\""),
        (
            "\"lc3\"",
            "\"lc3\"\nbased_on = \"pong\"",
            "\"pong\"",
            "\"simba-lives\"",
        ),
        (
            "\"lc3\"",
            "\"lc3\"\nbased_on = \"blocks\"",
            "\"lc3\"",
            "write \"c\"",
        ),
        (
            "\"sum.asm\"",
            "\"../sum.asm\"",
            "\"../sum.asm\"",
            "no folder",
        ),
        ("points = 6", "points = -6", "-6", "from 0 to"),
        ("points = 6", "points = \"6\"", "\"6\"", "without quotes"),
        ("points = 6", "limit = 99000000", "99000000", "to 20000000"),
        ("\"R1\"]", "\"R8\"]", "\"R8\"", "R0 to R7"),
        ("R1 = 3", "R9 = 3", "R9", "not a register"),
        ("R1 = 3", "r0 = 3", "r0", "given twice"),
        ("R1 = 3", "R1 = 70000", "70000", "to 65535"),
        ("R1 = 3", "R1 = \"x1G\"", "\"x1G\"", "an LC-3 literal"),
        ("R1 = 3", "R1 = [3, 4]", "R1", "holds one word"),
        ("x4000 = [", "xFDFF = [", "xFDFF", "user memory"),
        ("\"greeting\"", "\"sum\"", "\"sum\"", "already a part"),
        (
            "hidden = true",
            "hidden = \"yes\"",
            "\"yes\"",
            "true or false",
        ),
        (
            "hidden = true",
            "files = {}",
            "files",
            "a case in LC-3 has no field",
        ),
        (
            "hidden = true",
            "compare = \"words\"",
            "\"words\"",
            "\"exact\", \"trimmed\" or",
        ),
        (
            "hidden = true",
            "[[part]]\nname = \"more\"",
            "\"more\"",
            "has no case",
        ),
    ] {
        let text = VERSION_1.replacen(right, wrong, 1);
        let error = Exercise::read(&text).err().expect(wrong);
        assert_eq!(&text[error.range.clone()], marked, "{error}");
        assert!(text.lines().nth(error.line - 1).unwrap().contains(marked));
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn limits_are_named() {
    let message = |text: String| Exercise::read(&text).err().unwrap().message;
    assert!(message("#".repeat(MAX_BYTES + 1)).contains("limit of 512 kB"));
    let cases = "[[part.case]]\noutput = ''\n".repeat(200);
    assert_eq!(
        message(format!("{VERSION_1}{cases}")),
        "`case` has 201 items, and the limit is 200"
    );
    assert!(message(format!("a = {}", "[".repeat(100_000))).contains("not valid TOML"));
}

#[test]
fn a_brief_is_plain_data() {
    let brief =
        "Use *one* `<b>`\n<img src=x> [here](u)\n\n2. **a**\n   - b\n\n```\nRET\n```\n<script>";
    let exercise = read(&format!(
        "gridstep = 1\nbased_on = 'simba'\nbrief = '''{brief}'''"
    ));
    let plain = |text: &str| Span {
        text: text.into(),
        ..Span::default()
    };
    let first = vec![
        plain("Use "),
        Span {
            is_emphasised: true,
            ..plain("one")
        },
        plain(" "),
        Span {
            is_code: true,
            ..plain("<b>")
        },
        plain(" <img src=x> here (u)"),
    ];
    let item = |depth, number, span| Block::Item {
        depth,
        number,
        spans: vec![span],
    };
    let expected = [
        Block::Paragraph(first),
        item(
            0,
            Some(2),
            Span {
                is_strong: true,
                ..plain("a")
            },
        ),
        item(1, None, plain("b")),
        Block::Code("RET\n".into()),
        Block::Paragraph(vec![plain("<script>")]),
    ];
    assert_eq!(exercise.brief(), expected);
}

proptest! {
    #[test]
    fn an_edited_file_is_refused_within_it_or_can_be_handed_out(
        at in 0..VERSION_1.len(),
        cut in 0..6usize,
        typed in "[\\[\\]{}\"'=.,#\n 0-9xRé“*`-]{0,3}",
    ) {
        let mut text = VERSION_1.to_owned();
        text.replace_range(at..text.len().min(at + cut), &typed);
        match Exercise::read(&text) {
            Err(error) => prop_assert!(text.get(error.range).is_some()),
            Ok(exercise) => if let Ok(copy) = exercise.students_copy() {
                prop_assert_eq!(read(&copy).brief(), exercise.brief());
            },
        }
    }
}
