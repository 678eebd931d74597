//! Files as people really bring them, and the wording of each refusal.

use gridstep_grid::{InputError, Level, MAX_FILE_BYTES, Play, Rules, read};
use gridstep_text::RawFile;

const BLOCKS: &str = include_str!("../cases/blocks1.txt");
const REPORT: &str = include_str!("../cases/blocks1.out");
const JUNGLE: &str = include_str!("../cases/simba-sample.txt");
const CONSOLE: &str = include_str!("../cases/simba-sample.out");

fn open(bytes: &[u8]) -> Result<Level, InputError> {
    read::level(read::text(&RawFile::new(bytes))?, None)
}

/// The ways of saving a file that must make no difference.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let mut forms = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    let titles = [
        "Lab 3",
        "CS1101C 2005",
        "2005-10-12",
        "# test 1",
        "#",
        "// 0 0 0 0 0 0 0 0",
        "Board...",
        "; 1 1 1 1",
        "/* by me */",
        "--------",
        "################\nHI\n################",
        "I",
    ];
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n\n\t"),
        text.replace(' ', "\u{A0}"),
        text.trim_end().into(),
        format!("\u{FEFF}{text}"),
        format!("{text}\x1A"),
    ];
    forms.extend(texts.map(String::into_bytes));
    forms.extend(titles.map(|title| format!("{title}\n{text}").into_bytes()));
    forms
}

fn drawing() -> String {
    CONSOLE
        .lines()
        .skip(22)
        .take(18)
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn every_form_of_the_blocks_file_gives_the_same_report() {
    let (board, _) = BLOCKS.split_at(128);
    let picture = open(BLOCKS.as_bytes()).unwrap().board.to_string();
    let files = [
        BLOCKS.into(),
        BLOCKS.replace(' ', "\t"),
        BLOCKS.replace(' ', ",").replace('\n', ",\n"),
        BLOCKS.replace(' ', "; "),
        BLOCKS.replace(' ', ""),
        format!("{board}3 4 2\n32122233"),
        format!("{picture}34232122233\n"),
        format!("{}3 4 2 3 2 1 2 2 2 3 3\n", picture.to_lowercase()),
    ];
    for form in files.iter().flat_map(|file| saved_forms(file)) {
        let shown = String::from_utf8_lossy(&form);
        let level = open(&form).unwrap_or_else(|error| panic!("{error} in\n{shown}"));
        assert_eq!(Play::of(&level).unwrap().output(11), REPORT, "{shown}");
    }
}

#[test]
fn every_form_of_the_jungle_gives_the_same_board() {
    let expected = open(JUNGLE.as_bytes()).unwrap().board;
    let spaced: String = JUNGLE.chars().flat_map(|c| [c, ' ']).collect();
    let unnumbered: String = drawing()
        .lines()
        .skip(1)
        .map(|line| format!("{}\n", &line[2..]))
        .collect();
    let files = [
        JUNGLE.into(),
        JUNGLE.replace('*', "I"),
        spaced,
        drawing(),
        unnumbered,
    ];
    for form in files.iter().flat_map(|file| saved_forms(file)) {
        let shown = String::from_utf8_lossy(&form);
        let level = open(&form).unwrap_or_else(|error| panic!("{error} in\n{shown}"));
        assert_eq!(
            (level.rules, level.board, &*level.moves),
            (Rules::SIMBA, expected, ""),
            "{shown}"
        );
    }
}

#[test]
fn a_console_session_gives_its_jungle_and_keys() {
    let level = open(CONSOLE.as_bytes()).unwrap();
    assert_eq!(Play::of(&level).unwrap().output(15), CONSOLE);
    assert_eq!(level.title, "");
}

#[test]
fn a_report_gives_its_board_and_no_moves() {
    let level = open(REPORT.as_bytes()).unwrap();
    assert!(REPORT.contains(&level.board.to_string()));
    assert_eq!((&*level.title, &*level.moves), ("", ""));
}

#[test]
fn titles_notes_and_comments_are_kept() {
    let level = open(format!("// Week 3\nMind the edge.\n{BLOCKS}// done").as_bytes()).unwrap();
    assert_eq!((&*level.title, &*level.notes), ("Week 3", "Mind the edge."));
    assert!(level.moves.ends_with("3\n// done"));
}

#[test]
fn a_friend_or_the_caller_chooses_lives() {
    let with_friend = JUNGLE.replacen('.', "F", 1);
    assert_eq!(
        read::level(&with_friend, Some(Rules::SIMBA)).unwrap().rules,
        Rules::LIVES
    );
    assert_eq!(
        read::level(JUNGLE, Some(Rules::LIVES)).unwrap().rules,
        Rules::LIVES
    );
}

#[test]
fn refusals_say_where_what_and_what_to_try() {
    let picture = open(BLOCKS.as_bytes()).unwrap().board.to_string();
    let cases = [
        ("empty", String::new()),
        ("prose", "\nDear student".into()),
        ("binary", "\0\x01\x02".into()),
        ("too large", " ".repeat(MAX_FILE_BYTES + 1)),
        ("short first row", BLOCKS.replacen("0 0 ", "0 ", 1)),
        ("first row of three", format!("0 0 0\n{}", &BLOCKS[16..])),
        ("row of three above eight", format!("0 0 0\n{BLOCKS}")),
        ("first row of one", format!("1\n{}", &BLOCKS[16..])),
        (
            "first jungle row of three",
            format!(".#.\n{}", &JUNGLE[9..]),
        ),
        ("word in the first row", BLOCKS.replacen('0', "NaN", 1)),
        ("small board", "0000\n0120\n0000\n0000\n3423".into()),
        ("moves in fours", "3423\n2122".into()),
        ("moves in a column, with a title", "Lab 3\n3\n4\n2".into()),
        ("eight moves", "3 4 2 3 2 1 2 2".into()),
        ("keys", "// home\nijkkll".into()),
        ("seven rows of blocks", "11111111\n".repeat(7)),
        (
            "seven rows and a line of moves",
            format!("{}3 4 2 3", &BLOCKS[16..128]),
        ),
        ("long row", BLOCKS.replace("2 0 1", "2 0 1 0")),
        ("joined values", BLOCKS.replace("2 0 1", "2 01")),
        ("seven rows and moves", BLOCKS[16..].into()),
        ("three rows", BLOCKS[..48].into()),
        ("nine rows", format!("{}{BLOCKS}", &BLOCKS[..16])),
        ("cell 3", BLOCKS.replace("2 0 1", "2 3 1")),
        ("cell -1 in the first row", BLOCKS.replacen('1', "-1", 1)),
        ("letters in the first row", BLOCKS.replacen('0', "O", 2)),
        ("zero in a picture", picture.replacen('O', "0", 1)),
        ("no man", BLOCKS.replacen('2', "0", 1)),
        ("two men", BLOCKS.replacen('1', "2", 1)),
        ("code 0", format!("{BLOCKS}0")),
        ("code 5 in a run", format!("{BLOCKS}1251")),
        ("letter", format!("{BLOCKS}l")),
        ("invisible", format!("{BLOCKS}3\u{200B}")),
        ("no home", JUNGLE.replace('H', ".")),
        ("two Simbas", JUNGLE.replace('H', "I")),
        ("stray symbol", JUNGLE.replace('H', "h")),
        ("nine jungle rows", format!("{JUNGLE}........")),
        ("squeezed drawing", drawing().replace("| |*|", "||*|")),
        ("cut drawing", drawing()[..100].into()),
    ];
    let mut told = String::new();
    for (name, text) in cases {
        let error = open(text.as_bytes()).expect_err(name);
        told += &format!("{name}\n  {error}\n  help: {}\n", error.help);
    }
    insta::assert_snapshot!(told);
}

#[test]
fn the_other_game_is_named() {
    let error = read::level(JUNGLE, Some(Rules::BLOCKS)).unwrap_err();
    assert_eq!(error.help, "play it with `gridstep simba`");
}
