//! Links, level files and drafts round-trip, refuse damage, and keep opening.

use std::rc::Rc;

use base64::Engine;
use gridstep_document::course::stored::{StoredCourse, fingerprint};
use gridstep_document::draft::{Draft, StoredDraft};
use gridstep_document::link::{self, LinkError};
use gridstep_document::open::{Content, content};
use gridstep_document::{Breakpoint, Document, backup, gallery, level_file};
use gridstep_grid::{Board, Cell, Cells, InputError, Level, MAX_FILE_BYTES, Piece, Rules};
use gridstep_language::{Code, DataFile, Inputs, Settings, SourceFile};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn open_level(bytes: &[u8]) -> Result<Document, InputError> {
    content("", bytes).map(|content| match content {
        Content::Document(document) => document,
        other => panic!("found {other:?}"),
    })
}

fn level_of(document: &mut Document) -> &mut Level {
    document.level.as_mut().unwrap()
}

fn sample() -> Document {
    let mut document = Document::from(gallery::level("blocks-sample").unwrap().level);
    level_of(&mut document).title.clear();
    level_of(&mut document).notes.clear();
    document
}

/// What each file in `frozen/` holds. Those files stand for what people have stored: never edit one.
fn frozen_document() -> Document {
    let rows = [
        "*F#....H", "........", "........", "........", "........", "........", "........",
        ".......#",
    ];
    Document {
        level: Some(Level {
            rules: Rules::LIVES,
            board: gridstep_grid::read::picture(Rules::LIVES, &rows).unwrap(),
            targets: Cells::NONE,
            moves: "ll // two\n→ up".into(),
            title: "Week 3 <b>".into(),
            notes: "Mind the \"hyena\".\nGood luck.".into(),
        }),
        code: Code {
            files: vec![SourceFile::new("stop.asm", ".ORIG x3000\nHALT\n.END\n")],
            settings: Settings {
                second_edition: true,
                ignore_privilege: true,
                random_seed: Some(7),
                start: Some(0x3000),
            },
            ..Code::default()
        },
    }
}

/// What the files in `frozen/` with targets hold, and the original of the draft there.
fn frozen_puzzle() -> Document {
    let mut document = sample();
    let cells = [(0, 7), (1, 6), (2, 5), (7, 7)];
    level_of(&mut document).targets = (cells.iter())
        .map(|&(row, column)| Cell::new(row, column).unwrap())
        .collect();
    document
}

#[test]
fn version_1_keeps_opening() {
    let document = frozen_document();
    assert_eq!(
        link::read(include_str!("../frozen/link-1.txt").trim()),
        Ok((document.clone(), 2))
    );
    assert_eq!(
        open_level(include_bytes!("../frozen/level-1.json")),
        Ok(document.clone())
    );
    assert_eq!(
        link::read(include_str!("../frozen/link-1-targets.txt").trim()),
        Ok((frozen_puzzle(), 0))
    );
    assert_eq!(
        open_level(include_bytes!("../frozen/level-1-targets.json")),
        Ok(frozen_puzzle())
    );
    let draft = Draft::read(include_str!("../frozen/draft-1.json")).unwrap();
    assert_eq!(
        (&*draft.document, &*draft.original),
        (&document, &frozen_puzzle())
    );
    assert_eq!((draft.step, draft.changed), (2, 1_798_000_000_000));
}

#[test]
fn version_2_keeps_opening_and_is_written_only_for_a_program_with_no_level() {
    let program = Document::from(frozen_document().code);
    let (fragment, file, stored) = (
        include_str!("../frozen/link-2.txt").trim(),
        include_str!("../frozen/level-2.json"),
        include_str!("../frozen/draft-2.json").trim(),
    );
    assert_eq!(link::read(fragment), Ok((program.clone(), 0)));
    assert_eq!(open_level(file.as_bytes()).as_ref(), Ok(&program));
    let draft = Draft::read(stored).unwrap();
    assert_eq!(
        (&*draft.document, &*draft.original),
        (&program, &frozen_document())
    );

    assert_eq!(draft.write(), stored);
    assert_eq!(level_file::write(&program), file);
    assert!(link::write(&program, 0).unwrap().starts_with("v2."));
    assert!(
        link::write(&frozen_document(), 0)
            .unwrap()
            .starts_with("v1.")
    );
}

#[test]
fn a_version_2_link_with_an_unknown_addition_is_refused_as_newer() {
    // No level, step 0, no program, and one addition called `a` that holds nothing.
    let fragment = packed(&[0, 0, 0, 1, 1, b'a', 0]).replacen("v1", "v2", 1);
    assert_eq!(link::read(&fragment), Err(LinkError::Newer));
}

#[test]
fn a_draft_with_breakpoints_keeps_opening_with_or_without_them() {
    let (plain, text) = (
        include_str!("../frozen/draft-1.json"),
        include_str!("../frozen/draft-1-breakpoints.json"),
    );
    let stored = StoredDraft {
        lesson: None,
        draft: Draft::read(plain).unwrap(),
        breakpoints: vec![Breakpoint {
            file: "stop.asm".into(),
            line: 2,
            condition: "R0 == 'q'".into(),
        }],
    };
    assert_eq!(StoredDraft::read(text).as_ref(), Ok(&stored));
    assert_eq!(Draft::read(text).as_ref(), Ok(&stored.draft));
    assert_eq!(StoredDraft::read(plain).unwrap().breakpoints, []);

    // Earlier releases read it because all else is as they wrote it.
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let mut written = json(&stored.write());
    written
        .as_object_mut()
        .unwrap()
        .remove("breakpoints")
        .unwrap();
    assert_eq!(written, json(plain));
    let later = text.replacen('{', "{\"from_a_later_release\":[],", 1);
    assert_eq!(StoredDraft::read(&later), Ok(stored));
}

fn backup_of(drafts: Vec<(String, String)>) -> backup::Backup {
    backup::Backup {
        drafts,
        courses: Vec::new(),
    }
}

#[test]
fn a_stored_course_and_the_work_on_it_keep_opening() {
    let text = include_str!("../frozen/stored-course-1.json").trim();
    let course = StoredCourse::read(text).unwrap();
    assert_eq!(course.write(), text);
    assert_eq!(
        course.newest_edition(),
        fingerprint(&[&course.link, &course.title])
    );

    let text = include_str!("../frozen/draft-2-lesson.json").trim();
    let stored = StoredDraft::read(text).unwrap();
    assert_eq!(stored.write(), text);
    let lesson = stored.lesson.unwrap();
    assert!(course.has(&lesson.edition) && lesson.was_finished && lesson.link.is_none());
}

#[test]
fn a_backup_keeps_opening() {
    let drafts = vec![
        (
            "k3x9".into(),
            include_str!("../frozen/draft-1.json").trim().into(),
        ),
        ("cut".into(), "{\"gridstep\":1,\"chan".into()),
    ];
    let file = include_bytes!("../frozen/backup-1.json");
    assert_eq!(content("", file), Ok(Content::Drafts(backup_of(drafts))));
    let cut = content("", &file[..200]).unwrap_err();
    assert_eq!(cut.message, "the file ends before its last `}`");
}

#[test]
fn a_draft_and_a_backup_may_be_larger_than_any_other_file() {
    let mut document = frozen_document();
    document.code.files[0].text = "; \"padding\"\r\n".repeat(MAX_FILE_BYTES / 13);
    let draft = Draft {
        document: document.into(),
        original: sample().into(),
        step: 0,
        changed: 0,
    };
    let drafts = vec![("big".to_owned(), draft.write())];
    assert!(Draft::read(&drafts[0].1) == Ok(draft));
    let all = backup_of(drafts);
    assert!(content("", backup::write(all.clone()).as_bytes()) == Ok(Content::Drafts(all)));
}

#[test]
fn a_checked_level_file_always_opens_again() {
    let mut document = frozen_document();
    assert_eq!(
        level_file::write_checked(&document),
        Ok(level_file::write(&document))
    );
    let room = MAX_FILE_BYTES - level_file::write(&document).len();
    level_of(&mut document).title += &"t".repeat(room + 1);
    let compact = level_file::write_checked(&document).unwrap();
    assert!(open_level(compact.as_bytes()).as_ref() == Ok(&document));
    level_of(&mut document).title += &"t".repeat(MAX_FILE_BYTES - compact.len() + 1);
    assert_eq!(
        level_file::write_checked(&document).unwrap_err().message,
        "this level file is 8.1 MB, over the limit of 8 MB"
    );
    let mut document = frozen_document();
    document.code.files = vec![document.code.files[0].clone(); Code::MAX_FILES + 1];
    assert!(level_file::write_checked(&document).is_err());
}

#[test]
fn the_rules_may_be_typed_in_any_case() {
    let file = include_str!("../frozen/level-1.json").replace("simba-lives", " Simba-Lives");
    assert_eq!(level_file::read(&file), Ok(frozen_document()));
}

#[test]
fn a_level_file_needs_only_three_fields() {
    let board = Vec::from_iter(sample().level.unwrap().board.rows());
    let read = |more: &str| {
        let text = format!(r#"{{"gridstep": 1, "rules": "blocks", "board": {board:?}{more}}}"#);
        level_file::read(&text).unwrap().code
    };
    assert_eq!(read(""), Code::default());
    assert_eq!(read(r#", "lc3": {}"#), Code::default());
    let code = read(r#", "lc3": {"files": [{"name": "a.asm", "text": "HALT"}]}"#);
    assert_eq!(
        (code.settings, &*code.files[0].text),
        (Settings::default(), "HALT")
    );
}

#[test]
fn the_blocks_sample_takes_at_most_80_characters() {
    for step in 0..=11 {
        let fragment = link::write(&sample(), step).unwrap();
        assert!(
            fragment.len() < 80,
            "{fragment} and its # take {}",
            fragment.len() + 1
        );
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let fragment = link::write(&frozen_document(), 2).unwrap();
    for length in 1..fragment.len() {
        assert_eq!(
            link::read(&fragment[..length]),
            Err(LinkError::CutShort),
            "{length}"
        );
    }
}

#[test]
fn a_changed_character_never_opens_as_something_else() {
    let fragment = link::write(&sample(), 3).unwrap();
    for index in 0..fragment.len() {
        for other in ["A", "z", "7", "_", "%", "é"] {
            let changed = [&fragment[..index], other, &fragment[index + 1..]].concat();
            if let Ok(opened) = link::read(&changed) {
                assert_eq!(opened, (sample(), 3), "{changed}");
            }
        }
    }
    assert_eq!(link::read(&format!("{fragment}).")), Ok((sample(), 3)));
}

#[test]
fn the_exercise_file_and_a_jungle_leave_targets_out() {
    assert_eq!(
        frozen_puzzle().level.unwrap().exercise_file(),
        sample().level.unwrap().exercise_file()
    );
    let mut jungle = frozen_document();
    level_of(&mut jungle).targets = frozen_puzzle().level.unwrap().targets;
    assert_eq!(
        level_file::write(&jungle),
        level_file::write(&frozen_document())
    );
    assert_eq!(link::write(&jungle, 0), link::write(&frozen_document(), 0));
}

fn packed(record: &[u8]) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(record, 1);
    format!(
        "v1.{}",
        base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(bytes)
    )
}

#[test]
fn newer_and_oversized_links_are_told_apart() {
    assert_eq!(link::read("v3.AAAA"), Err(LinkError::Newer));
    assert_eq!(
        link::read(&packed(&vec![0; MAX_FILE_BYTES + 1])),
        Err(LinkError::TooLarge)
    );
    let mut huge = sample();
    level_of(&mut huge).notes = " ".repeat(MAX_FILE_BYTES);
    assert_eq!(link::write(&huge, 0), Err(LinkError::TooLarge));
}

#[test]
fn level_file_refusals_say_where() {
    let file = include_str!("../frozen/level-1.json");
    let puzzle = include_str!("../frozen/level-1-targets.json");
    let cases = [
        file.replace("\"gridstep\": 1", "\"gridstep\": 3, \"new\": 0"),
        file.replace("\"gridstep\": 1,", ""),
        file.replace("\"title\"", "\"titel\""),
        file.replace("simba-lives", "chess"),
        file.replace("simba-lives", "simba"),
        file.replace(".......#", "......#"),
        file.replace(".......#", ".......*"),
        file.replace("\"edition\": 2", "\"edition\": 4"),
        file.replace("\"gridstep\": 1", "\"gridstep\": \"1\""),
        file.replace("\"Week 3 <b>\"", "null"),
        file.replace("12288", "\"x3000\""),
        file[..90].into(),
        file.replace("\"simba-lives\",", "\"simba-lives\""),
        format!("```json\n{file}```\n"),
        file.replace("\"moves\"", "\"targets\": [\"x.......\"], \"moves\""),
        puzzle.replace("\"......x.\",", ""),
        puzzle.replace("......x.", "......O."),
        puzzle.replace("......x.", "......x"),
    ];
    let told = cases.map(|text| {
        let error = open_level(text.as_bytes()).unwrap_err();
        format!("{error}\n  help: {}\n", error.help)
    });
    insta::assert_snapshot!(told.concat());
}

prop_compose! {
    fn document()(
        rules in select(Rules::ALL),
        pieces in prop::collection::vec((any::<Index>(), any::<Index>()), 0..70),
        targets in any::<u64>(),
        has_level in any::<bool>(),
        texts in prop::array::uniform3("(.|\n|\r|\0){0,30}"),
        files in prop::collection::vec((".{0,9}", "(.|\n){0,30}"), 0..3),
        (second_edition, ignore_privilege, random_seed, start) in any::<(bool, bool, Option<u32>, Option<u16>)>(),
    ) -> Document {
        let cells: Vec<Cell> = Cell::all().collect();
        let mut board = Board::EMPTY;
        for (cell, piece) in pieces {
            board.place(*cell.get(&cells), *piece.get::<Piece>(rules.pieces));
        }
        let targets = Cells::from_bits(if rules.has_targets { targets } else { 0 });
        let [moves, title, notes] = texts;
        Document {
            level: has_level.then_some(Level { rules, board, targets, moves, title, notes }),
            code: Code {
                files: files.into_iter().map(|(name, text)| SourceFile::new(name, text)).collect(),
                settings: Settings { second_edition, ignore_privilege, random_seed, start },
                ..Code::default()
            },
        }
    }
}

proptest! {
    #[test]
    fn every_format_round_trips(document in document(), original in document(), step in 0..1_000_000usize) {
        prop_assert_eq!(link::read(&link::write(&document, step).unwrap()), Ok((document.clone(), step)));
        prop_assert_eq!(open_level(level_file::write(&document).as_bytes()), Ok(document.clone()));
        let document = Rc::new(document);
        for original in [Rc::new(original), document.clone()] {
            let draft = Draft { document: document.clone(), original, step, changed: 5 };
            prop_assert_eq!(Draft::read(&draft.write()), Ok(draft));
        }
    }

    #[test]
    fn a_backup_round_trips_any_text(drafts in prop::collection::vec(("(?s).{0,9}", "(?s).{0,40}"), 0..4)) {
        let all = backup_of(drafts);
        prop_assert_eq!(content("", backup::write(all.clone()).as_bytes()), Ok(Content::Drafts(all)));
    }

    #[test]
    fn other_text_is_refused(text in "(v[12]\\.|\\{\"gridstep\":1,)?.*", record in prop::collection::vec(any::<u8>(), 0..60)) {
        prop_assert!(link::read(&text).is_err());
        prop_assert!(link::read(&packed(&record)).is_err());
        prop_assert!(!matches!(content("", text.as_bytes()), Ok(Content::Document(_))));
        prop_assert!(Draft::read(&text).is_err());
    }
}

#[test]
fn a_draft_in_a_course_and_a_link_to_an_exercise_keep_opening() {
    let text = include_str!("../frozen/draft-1-lesson.json");
    let stored = StoredDraft::read(text).unwrap();
    let lesson = gridstep_document::LessonRecord {
        edition: fingerprint(&["course", "Week 1"]),
        link: Some("course".into()),
        id: None,
        starter: None,
        course: "Week 1".into(),
        title: "Sum an array".into(),
        was_finished: true,
    };
    assert_eq!(stored.lesson, Some(lesson));
    assert_eq!(
        Draft::read(include_str!("../frozen/draft-1.json")).as_ref(),
        Ok(&stored.draft)
    );
    assert_eq!(StoredDraft::read(&stored.write()), Ok(stored));

    let fragment = include_str!("../frozen/course-link-1.txt").trim();
    let exercise = link::read_course(fragment).unwrap();
    assert!(exercise.starts_with("gridstep = 1\n") && exercise.ends_with("\"héllo\\n\"\n"));
    assert_eq!(
        link::read_course(&link::write_course(&exercise).unwrap()),
        Ok(exercise)
    );
    assert_eq!(
        link::read_course(&fragment[..40]),
        Err(link::LinkError::CutShort)
    );
    assert_eq!(
        link::read_course(&fragment.replacen("c1", "c2", 1)),
        Err(link::LinkError::Newer)
    );
}

/// What the files in `frozen/` with inputs hold.
fn frozen_with_inputs() -> Document {
    let mut document = sample();
    document.code.files = vec![
        SourceFile::read("main.c", b"// N\xE3o h\xE1 solu\xE7\xE3o\r\n"),
        SourceFile::read("wide.h", b"\xFF\xFEa\0\r\0"),
        SourceFile::new("plain.h", "\n"),
    ];
    document.code.inputs = Inputs {
        arguments: vec!["-n".into(), "two words".into()],
        files: vec![DataFile {
            name: "in.dat".into(),
            bytes: vec![0, 255, 13, 10],
        }],
    };
    document
}

#[test]
fn version_2_keeps_encodings_arguments_and_data() {
    let document = frozen_with_inputs();
    let (fragment, file) = (
        include_str!("../frozen/link-2-inputs.txt").trim(),
        include_str!("../frozen/level-2-inputs.json"),
    );
    assert_eq!(link::read(fragment), Ok((document.clone(), 1)));
    assert_eq!(open_level(file.as_bytes()).as_ref(), Ok(&document));
    assert_eq!(level_file::write(&document), file);
    let written = link::write(&document, 1).unwrap();
    assert_eq!(link::read(&written), Ok((document, 1)));

    for (right, wrong, words) in [
        ("windows-1252", "klingon", "an encoding"),
        ("AP8NCg==", "?", "not base64"),
        ("\"-n\",", &"\"\",".repeat(1000), "1000 arguments"),
    ] {
        let error = open_level(file.replace(right, wrong).as_bytes()).unwrap_err();
        assert!(error.message.contains(words), "{error:?}");
    }
}
