//! Pictures, and what they and comparisons say in words.

use gridstep_grid::marking::Comparison;
use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{Cell, Level, Picture, Play, Position, Rules, read};

/// The first row is given, and the others are empty.
fn level(rules: Rules, row: &str, moves: &str) -> Level {
    let mut rows = ["........"; 8];
    rows[0] = row;
    Level {
        moves: moves.into(),
        ..Level::new(rules, read::picture(rules, &rows).unwrap())
    }
}

fn cell(row: usize, column: usize) -> Cell {
    Cell::new(row, column).unwrap()
}

#[test]
fn a_played_jungle_is_described_drawn_and_serialised() {
    let level = level(Rules::LIVES, "*.#....H", "klil");
    let end = Play::of(&level).unwrap().position(4);
    let picture = Picture::of(&level, &end);
    assert_eq!(
        picture.describe(cell(0, 2)),
        "row 0, column 2: Simba, dead, open left"
    );
    assert_eq!(picture.drawing().0, Drawing::of(&end).0);

    let json = serde_json::to_string(&(&picture, end)).unwrap();
    let read_back: (Picture, Position) = serde_json::from_str(&json).unwrap();
    assert_eq!(read_back, (picture, end));
    for (sound, damaged) in [("[0,2]", "[0,8]"), ("H.", "?."), ("H.", "H")] {
        let json = json.replace(sound, damaged);
        assert!(
            serde_json::from_str::<(Picture, Position)>(&json).is_err(),
            "{json}"
        );
    }
}

#[test]
fn a_comparison_is_told_in_sentences_and_pictures() {
    let level = level(Rules::BLOCKS, "@O......", "right");
    let play = Play::of(&level).unwrap();
    let output =
        (play.output(1).replace(".@O.", ".@#O")).replace("Valid moves: 0", "Valid moves: 1");
    let comparison = Comparison::new(&play, output.trim_end().as_bytes());
    assert_eq!(
        comparison.differences(),
        [
            "Row 0, column 2 should be `O` (block), but is `#`.",
            "Row 0, column 3 should be `.` (empty), but is `O`.",
            "Valid moves should be 0, but is 1.",
            "The last line does not end with a newline (`\\n`). Copying from a terminal can cause this.",
        ]
    );
    let [right, theirs] = comparison.pictures(&level, &play);
    assert_eq!(right.describe(cell(0, 2)), "row 0, column 2: block");
    assert_eq!(
        theirs.describe(cell(0, 2)),
        "row 0, column 2: empty, stray #, marked as wrong"
    );
    assert_eq!(
        theirs.describe(cell(0, 3)),
        "row 0, column 3: block, marked as wrong"
    );
}
