//! Each course system's download gives its students, however it is wrapped.

use proptest::prelude::*;

use crate::*;

#[test]
fn canvas_files_are_grouped_by_user_and_the_latest_program_counts() {
    let outcome = mark(files(&[
        ("doejane_123_456_Program4.asm", WRONG),
        ("doejane_LATE_123_1460_Program4-1.asm", RIGHT),
        ("doejane_LATE_123_1461_Program3.asm", LAST_WEEKS),
        ("doejane_LATE_123_1462_README.md", "Hello"),
        ("doejane_123_text.html", "<p>Hello"),
        ("anon_124_457_Program4.asm", RIGHT),
        ("anon_125_link.html", "<a>"),
        ("roerick_126_458_Jungle.asm", "data"),
    ]));
    let students = [
        "123 doejane late pass",
        "124 anon pass",
        "125 anon fail",
        "126 roerick fail",
    ];
    assert_eq!(outcome.students(), students);
    assert_eq!(outcome.class.system, Some(System::Canvas));
    assert_eq!(
        outcome.of("123").flags(),
        ["There are 2 attempts, and the latest counts."]
    );
}

#[test]
fn numbers_in_a_name_are_not_always_canvas() {
    for names in [
        ["lab_4_1_ann.asm", "lab_4_1_bo.asm"],
        ["ann_2026_11_a.asm", "bo_2026_11_a.asm"],
    ] {
        let outcome = mark(files(&names.map(|name| (name, RIGHT))));
        assert_eq!((outcome.marks.len(), outcome.class.system), (2, None));
    }
}

#[test]
fn names_that_only_look_like_a_systems_merge_nobody() {
    for names in [
        [
            "ece_306_7001_ann.asm",
            "ece_306_7002_bo.asm",
            "ece_306_7003_cy.asm",
        ],
        ["ann_2026_11_a.asm", "bo_2026_12_a.asm", "cy_2026_13_a.asm"],
        [
            "26-1 - Lab - Ann.asm",
            "26-1 - Lab - Bo.asm",
            "26-1 - Lab - Cy.asm",
        ],
    ] {
        let class = names.map(|name| (format!("306-01 - Fall - Program 4/{name}"), RIGHT));
        let outcome = mark(files(&class));
        assert_eq!((outcome.marks.len(), outcome.class.system), (3, None));
    }
}

#[test]
fn canvas_keeps_its_students_whatever_they_sent_and_the_marker_left() {
    let outcome = mark(files(&[
        ("ann_1_10_a.asm", RIGHT),
        ("ann_1_10_a.obj", "0"),
        ("ann_1_11_a_old.asm", WRONG),
        ("bo_2_12_table.xlsx", "PK"),
        ("cy_3_13_a.asm~", RIGHT),
        ("di_4_14_unzipped/a.asm", RIGHT),
        ("grades.csv", ""),
    ]));
    assert_eq!(
        outcome.students(),
        ["1 ann pass", "2 bo fail", "3 cy pass", "4 di pass"]
    );
}

#[test]
fn one_upload_with_two_programs_is_in_doubt() {
    let zipped = zip::write(&[("a.asm".into(), RIGHT), ("b.asm".into(), WRONG)]).unwrap();
    let upload = files(&[("ann_1_10_work.zip", zipped)]);
    assert_eq!(mark(upload.clone()).class.assumed, Some(Grouping::Class));
    assert_eq!(
        mark_as(upload, Some(Grouping::OneStudent)).students(),
        ["1 ann pass"]
    );
}

#[test]
fn brightspace_times_are_read_however_the_afternoon_is_written() {
    for time in ["926 PM", "926PM", "9_26 p.m.", "2126"] {
        let outcome = mark(files(&[(
            format!("1-9 - Ann - Sep 24, 2026 {time} - a.asm"),
            RIGHT,
        )]));
        assert_eq!(outcome.of("1").attempt().time, "2026-09-24 21:26");
    }
    let foreign = mark(files(&[("1-9 - Bo - Li - 5 déc. 2026 2126/a.asm", RIGHT)]));
    assert_eq!(foreign.students(), ["1 Bo - Li pass"]);
}

#[test]
fn gradescope_may_list_one_id_for_two_people() {
    let entry = |(number, name)| {
        let results = "0,".repeat(3);
        format!(
            "submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: none\n  :results: [{results}]\n"
        )
    };
    let metadata = [(1, "Ann"), (2, "Bo")].map(entry).concat();
    let outcome = mark(files(&[
        ("submission_metadata.yml", &*metadata),
        ("submission_1/a.asm", RIGHT),
        ("submission_2/a.asm", WRONG),
    ]));
    assert_eq!(outcome.students(), ["none (2) Bo fail", "none Ann pass"]);
}

#[test]
fn a_lone_repository_is_its_user_whose_name_may_hold_starter() {
    let ann = ("hw-submissions/hw-ann/a.asm", RIGHT);
    assert_eq!(mark(files(&[ann])).students(), ["ann ann pass"]);
    let class = [ann, ("hw-submissions/hw-kick-starter/a.asm", RIGHT)];
    assert_eq!(
        mark(files(&class)).students(),
        ["ann ann pass", "kick-starter kick-starter pass"]
    );
}

#[test]
fn blackboard_receipts_give_names_and_the_marker_can_choose_an_attempt() {
    let mut outcome = mark(files(&[
        (
            "Lab_4_j_doe_attempt_2026-11-02-10-15-30.txt",
            "Name: José Doe (j_doe)\n",
        ),
        ("Lab_4_j_doe_attempt_2026-11-02-10-15-30_a.asm", RIGHT),
        ("Lab_4_j_doe_attempt_2026-11-03-09-00-00_a.asm", WRONG),
        (
            "Lab_4_j_roe_attempt_2026-11-02-10-15-31.txt",
            "Name: Jo Roe (j_roe)\n",
        ),
    ]));
    assert_eq!(
        outcome.students(),
        ["j_doe José Doe fail", "j_roe Jo Roe fail"]
    );
    let mark = outcome.marks.remove(0);
    let decision = gridstep_marking::Decision {
        chosen: Some(mark.submissions()[0].name.clone()),
        ..Default::default()
    };
    let mark = mark.decided(&decision, None);
    assert!(mark.report().passed());
    assert_eq!(
        mark.flags(),
        ["There are 2 attempts, and an earlier one counts."]
    );
}

#[test]
fn brightspace_attempts_go_by_their_time_and_a_starter_never_wins() {
    let outcome = mark(files(&[
        ("index.html", "<html>"),
        ("1-9 - Ann - Sep 24, 2026 926 PM/a.asm", RIGHT),
        ("1-9 - Ann - Sep 24, 2026 1159 AM/a.asm", WRONG),
        ("1-9 - Ann - Sep 24, 2026 1201 AM/a.asm", WRONG),
        ("2-9 - Bo - Li - Oct 1, 2026 100 AM/a.asm", RIGHT),
        ("2-9 - Bo - Li - Sep 30, 2026 100 AM/a.asm", WRONG),
        ("3-9 - Cy - Sep 1, 2026 100 AM/a.asm", RIGHT),
        ("3-9 - Cy - Sep 2, 2026 100 AM/a.asm", STARTER),
        ("3-9 - Cy - Sep 3, 2026 100 AM/sorry.docx", "PK"),
    ]));
    assert_eq!(
        outcome.students(),
        ["1 Ann pass", "2 Bo - Li pass", "3 Cy pass"]
    );
    assert_eq!(outcome.of("1").attempt().time, "2026-09-24 21:26");
    assert_eq!(
        outcome.of("3").flags(),
        ["There are 3 attempts, and an earlier one counts."]
    );
}

#[test]
fn gradescope_groups_give_a_row_to_each_member() {
    let metadata = "---
submission_101:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
  - :name: \"Jos\\xE9\"
    :sid:
    :email: jose@example.edu
  :created_at: 2026-11-02 10:15:30.000000000 Z
  :results:
    tests: []
submission_102:
  :submitters:
  - :name: Bo
    :sid: 12
";
    let download = |metadata| {
        files(&[
            ("assignment_99_export/submission_metadata.yml", metadata),
            ("assignment_99_export/submission_101/a.asm", RIGHT),
        ])
    };
    let students = [
        "007 Ann Lee pass",
        "12 Bo fail",
        "jose@example.edu José pass",
    ];
    assert_eq!(mark(download(metadata)).students(), students);
    let error = Class::new(download("a:\n  :submitters: ]\n"), &assignments(), None).err();
    assert!(
        error
            .unwrap()
            .to_string()
            .contains("submission_metadata.yml: line 2 is not")
    );
}

#[test]
fn a_repository_loses_the_shared_prefix_and_the_starter_is_no_student() {
    let outcome = mark(files(&[
        ("hw-submissions/hw-ann-a/.git/config", ""),
        ("hw-submissions/hw-ann-a/Program4.asm", STARTER),
        ("hw-submissions/hw-ann-a/src/mine.asm", RIGHT),
        ("hw-submissions/hw-ann-b/Program4.asm", STARTER),
        ("hw-submissions/hw-starter/Program4.asm", STARTER),
    ]));
    assert_eq!(outcome.students(), ["ann-a ann-a pass", "ann-b ann-b fail"]);
    assert_eq!(outcome.class.ignored, ["hw-submissions/hw-ann-a/.git/"]);
}

/// One student's files as a system names them, and the id and name that should come out.
fn sent(
    system: usize,
    number: usize,
    name: &str,
    own: &[(&str, &str)],
) -> (Vec<(String, String)>, String) {
    let (id, user) = (
        100 + number,
        format!("{}{number}", ["ann", "bo", "cy"][number % 3]),
    );
    let stamp = format!("Program 4_{user}_attempt_2026-11-02-10-15-30");
    let path = |(index, file): (usize, &str)| match system {
        0 => format!("{name}_{id}_{}_{file}", id * 10 + index),
        1 => format!("{name}_{id}_assignsubmission_file/{file}"),
        2 => format!("{name}_{id}_assignsubmission_file_{file}"),
        3 => format!("{stamp}_{file}"),
        4 => format!("{id}-2557 - {name} - Sep 24, 2026 926 PM/{file}"),
        5 => format!("submission_{id}/{file}"),
        6 => format!("program-4-{user}/{file}"),
        _ => format!("{name}{number}/{file}"),
    };
    let named = own.iter().enumerate();
    let mut files =
        Vec::from_iter(named.map(|(index, (file, text))| (path((index, file)), text.to_string())));
    files.extend((system == 3).then(|| (format!("{stamp}.txt"), format!("Name: {name} ({user})"))));
    let student = match system {
        3 => format!("{user} {name}"),
        6 => format!("{user} {user}"),
        7 => format!("{name}{number} {name}{number}"),
        _ => format!("{id} {name}"),
    };
    (files, student)
}

const WORK: [&[(&str, &str)]; 5] = [
    &[("Program4.asm", RIGHT)],
    &[
        ("a.asm", RIGHT),
        ("Jungle.asm", "data"),
        ("README.md", "Hello"),
        ("z.asm", LAST_WEEKS),
    ],
    &[("Program4.asm", WRONG), ("Program4.obj", "0")],
    &[("essay.docx", "PK")],
    &[("Jungle.asm", "data")],
];

proptest! {
    #[test]
    fn however_a_class_is_wrapped_or_named_the_same_students_come_out(
        system in 0..8usize,
        others in prop::collection::vec((prop::sample::select(&["Jane Doe", ". Singh", "José", "O'Neil-Li", "=1+1", "李"][..]), 0..WORK.len()), 1..5),
        wrappers in prop::collection::vec(any::<bool>(), 0..4),
        is_unpacked_beside in any::<bool>(),
    ) {
        let (mut class, mut expected, mut metadata) = (Vec::new(), Vec::new(), String::new());
        for (number, (name, work)) in [("Al", 0)].into_iter().chain(others).enumerate() {
            let (files, student) = sent(system, number, name, WORK[work]);
            class.extend(files.into_iter().map(|(path, text)| (path, text.into_bytes())));
            expected.push(format!("{student} {}", if work < 2 { "pass" } else { "fail" }));
            metadata += &format!("submission_{0}:\n  :submitters:\n  - :name: \"{name}\"\n    :sid: '{0}'\n", 100 + number);
        }
        class.extend((system == 4).then(|| ("index.html".into(), Vec::new())));
        class.extend((system == 5).then(|| ("submission_metadata.yml".into(), metadata.into())));
        let count = class.len();
        if is_unpacked_beside && system < 6 {
            let zipped = ("download.zip".into(), zip::write(&class).unwrap());
            class = class.into_iter().map(|(path, bytes)| (format!("download/{path}"), bytes)).chain([zipped]).collect();
        }
        for is_zip in wrappers {
            class = match is_zip {
                true => vec![("class.zip".into(), zip::write(&class).unwrap())],
                false => class.into_iter().map(|(path, bytes)| (format!("class/{path}"), bytes)).collect(),
            };
        }
        let outcome = mark(files(&class));
        expected.sort();
        prop_assert_eq!(outcome.students(), expected);
        let rows = outcome.marks.iter().flat_map(Mark::submissions).filter(|row| row.code.is_some());
        prop_assert_eq!(rows.count() + outcome.class.passed_over.len(), count);
    }
}

#[test]
fn downloads_that_lie_beside_others_are_one_class() {
    let zipped = |names: &[&str]| {
        zip::write(&Vec::from_iter(
            names.iter().map(|&name| (name.into(), RIGHT)),
        ))
        .unwrap()
    };
    let [ann, bo, cy] = ["ann_1_10_a.asm", "bo_2_11_a.asm", "cy_3_12_a.asm"];
    let right = || Vec::from(RIGHT);
    for (neighbour, bytes) in [
        ("submissions (1).zip", zipped(&[bo, cy])),
        ("late.zip", zipped(&[cy])),
        ("section 2/submissions.zip", zipped(&[cy])),
        ("section 2/cy_3_12_a.asm", right()),
        (cy, right()),
    ] {
        let outcome = mark(files(&[
            ("submissions.zip", zipped(&[ann, bo])),
            (neighbour, bytes),
        ]));
        assert_eq!(
            outcome.students(),
            ["1 ann pass", "2 bo pass", "3 cy pass"],
            "{neighbour}"
        );
        assert!(outcome.of("2").flags().is_empty());
    }
    let beside_own = [
        ("submissions.zip", zipped(&[ann, bo])),
        ("mine.asm", right()),
    ];
    assert_eq!(
        mark(files(&beside_own)).students(),
        ["1 ann pass", "2 bo pass", "mine.asm mine pass"]
    );
}

#[test]
fn a_resubmission_of_the_same_name_and_size_is_kept_and_flagged() {
    assert_eq!(RIGHT.len(), WRONG.len());
    for glue in ["/", "_"] {
        let path = |student| format!("{student}_assignsubmission_file{glue}a.asm");
        let download = |anns| zip::write(&[(path("Ann_1"), anns), (path("Bo_2"), RIGHT)]).unwrap();
        let outcome = mark(files(&[
            ("monday.zip", download(WRONG)),
            ("tuesday.zip", download(RIGHT)),
        ]));
        let names = |id| Vec::from_iter(outcome.of(id).submissions().iter().map(|row| &*row.name));
        assert_eq!(
            names("1"),
            [path("Ann_1").replace("a.asm", "a (2).asm"), path("Ann_1")]
        );
        assert!(outcome.of("1").flags()[0].starts_with("2 files could be the submission"));
        assert_eq!(names("2"), [path("Bo_2")]);
    }
}

#[test]
fn a_submissions_label_leaves_out_the_students_own_name() {
    for (system, label) in [
        (0, "Al_100_1000_my_a.asm"),
        (1, "my_a.asm"),
        (2, "my_a.asm"),
        (3, "2026-11-02 10:15:30, my_a.asm"),
        (4, "2026-09-24 21:26, my_a.asm"),
        (7, "my_a.asm"),
    ] {
        let class = [(0, "Al"), (1, "Bo")]
            .map(|(number, name)| sent(system, number, name, &[("my_a.asm", RIGHT)]).0);
        let mark = &mark(files(&class.concat())).marks[0];
        assert_eq!(mark.label_of(mark.original()), label);
    }
}

#[test]
fn a_students_numbered_files_are_no_download() {
    for names in [
        ["ex_3_1_a.asm", "lab_4_2_b.asm"],
        ["lab_3_2026_a.asm", "lab_4_2026_b.asm"],
    ] {
        let own =
            ["ann", "bo"].map(|student| names.map(|name| (format!("{student}/{name}"), RIGHT)));
        assert_eq!(
            mark(files(own.as_flattened())).students(),
            ["ann ann pass", "bo bo pass"]
        );
    }
}

#[test]
fn the_markers_own_files_in_a_download_are_no_students() {
    let outcome = mark(files(&[
        ("ann_1_10_a.asm", RIGHT),
        ("bo_2_11_a.asm", RIGHT),
        ("cy_3_12_a.docx", "PK"),
        ("feedback/ann_1.html", "<p>"),
        ("notes.txt", "Ask Cy"),
        ("cy_3_13_b.pdf", "%"),
        ("cy_3_14_c.pdf", "%"),
        ("Program4.asm", RIGHT),
        ("a.asm", RIGHT),
    ]));
    assert_eq!(outcome.students(), ["1 ann pass", "2 bo pass", "3 cy fail"]);
    assert_eq!(
        outcome.class.passed_over[..4],
        ["Program4.asm", "a.asm", "feedback", "notes.txt"]
    );
}

#[test]
fn canvas_may_hide_the_names() {
    let outcome = mark(files(&[
        ("anon_Xk3bQ_456_a.asm", WRONG),
        ("LATE_anon_Xk3bQ_460_4_2_a.asm", RIGHT),
        ("LATE_anon_12345_457_a.asm", RIGHT),
        ("anon_pQr7s_text.html", "<p>"),
    ]));
    assert_eq!(
        outcome.students(),
        [
            "12345 anon late pass",
            "Xk3bQ anon late pass",
            "pQr7s anon fail"
        ]
    );
    let prefix = |id| outcome.of(id).student.feedback_prefix();
    assert_eq!(
        (prefix("Xk3bQ"), prefix("pQr7s")),
        (Some("anon_Xk3bQ_460_".into()), None)
    );
}

#[test]
fn blackboard_is_read_in_any_language_but_a_time_alone_names_nobody() {
    let stamp = "2026-11-02-10-15-30";
    for word in ["poging", "lần thử", "尝试"] {
        let outcome = mark(files(&[
            (
                format!("Lab 4_ann_{word}_{stamp}.txt"),
                "Naam: Ann Lee (ann)",
            ),
            (format!("Lab 4_ann_{word}_{stamp}_a.asm"), RIGHT),
            (format!("Lab 4_bo_{word}_{stamp}_a.asm"), WRONG),
        ]));
        assert_eq!(outcome.students(), ["ann Ann Lee pass", "bo bo fail"]);
    }
    for path in ["lab_4_WHO_STAMP_a.asm", "WHO/my_lab_backup_STAMP_a.asm"] {
        let own = |who| (path.replace("WHO", who).replace("STAMP", stamp), RIGHT);
        let outcome = mark(files(&["ann", "bo"].map(own)));
        assert_eq!((outcome.marks.len(), outcome.class.system), (2, None));
    }
}

#[test]
fn a_moodle_group_is_not_the_participant_of_its_number() {
    let outcome = mark(files(&[
        ("Ann_3_assignsubmission_file/a.asm", WRONG),
        ("Blue_3_assignsubmission_file/a.asm", RIGHT),
    ]));
    assert_eq!(outcome.students(), ["3 (2) Blue pass", "3 Ann fail"]);
    let group = &outcome.of("3 (2)").student;
    assert_eq!(
        group.moodle_participant_or_group(),
        Some(("Blue".into(), "3".into()))
    );
    assert_eq!(
        group.feedback_prefix().unwrap(),
        "Blue_3_assignsubmission_file_"
    );
}

#[test]
fn a_later_upload_counts_though_it_is_called_a_copy() {
    let outcome = mark(files(&[
        ("ann_1_10_a.asm", WRONG),
        ("ann_1_20_a copy.asm", RIGHT),
    ]));
    assert_eq!(outcome.students(), ["1 ann pass"]);
}
