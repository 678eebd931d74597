//! Whatever a marker does, and whenever results come, the marks follow from what was given.

use gridstep_assignments::exercise::Exercise;
use gridstep_judge::Options;
use gridstep_marking::{Credit, FixedCopy, Mark};
use gridstep_workbench::marks::{MarkAction, Marks};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::any_sequence::pick;
use crate::exercises::{SUM, solution_of};
use crate::marks::{SAVED_V1, add, do_task, files, mark_one, mark_rest, reopened};

/// Each takes a number, with which it chooses among several things to do.
const ACTIONS: [fn(&Marks, usize) -> Option<MarkAction>; 17] = [
    |_, n| {
        let id = pick(n, [None, Some("exercise"), Some("jungle")]);
        Some(MarkAction::ChooseAssignment(id.map(String::from)))
    },
    |_, n| {
        let strict = n % 2 == 0;
        Some(MarkAction::SetOptions(Options {
            strict,
            ..Options::default()
        }))
    },
    |_, n| {
        let students = Exercise::read(SUM).unwrap().students_copy().unwrap();
        let stricter = SUM.replace("R2 = 7 }", "R2 = 8 }");
        Some(MarkAction::UseExercise(pick(
            n,
            [SUM.into(), stricter, SUM.into(), students],
        )))
    },
    |_, n| Some(MarkAction::SetCredit(pick(n, Credit::ALL))),
    |_, n| {
        Some(MarkAction::SetPoints(
            "SUM".into(),
            pick(n, ["5", "20", "", "x"]).into(),
        ))
    },
    |_, n| Some(MarkAction::Override(pick(n, ["7,5", "15", "", "x"]).into())),
    |_, _| Some(MarkAction::ConfirmOverride),
    |_, n| Some(MarkAction::Comment(format!("Comment {n}"))),
    |_, n| Some(MarkAction::ChooseSubmission(n % 3)),
    |_, n| {
        Some(pick(
            n,
            [MarkAction::UseOriginal, MarkAction::RemoveStudent],
        ))
    },
    |marks, n| {
        let (id, copy) = copy_of_chosen(marks, n)?;
        Some(MarkAction::MarkCopy(id, copy))
    },
    |marks, n| {
        let (id, copy) = copy_of_chosen(marks, n)?;
        Some(MarkAction::SetDraft(id, copy.of, Some(copy.code)))
    },
    |marks, n| {
        let question = marks.questions().first()?;
        let (_, answers) = question.choices[n % question.choices.len()].clone();
        Some(MarkAction::Answer(question.upload, answers))
    },
    |marks, n| Some(MarkAction::RemoveUpload(marks.uploads().nth(n % 4)?.0)),
    |marks, _| Some(MarkAction::PutBack(marks.removed().next()?.id.clone())),
    |_, n| Some(pick(n, [MarkAction::Cancel, MarkAction::Resume])),
    |_, n| {
        Some(pick(
            n,
            [MarkAction::Undo, MarkAction::Undo, MarkAction::Redo],
        ))
    },
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_marks_are_those_of_a_fresh_class_and_everything_can_be_undone(
        is_restored in prop::bool::weighted(0.1),
        steps in prop::collection::vec((0..ACTIONS.len() + 5, 0..600_usize, 0..6), 1..30),
    ) {
        let mut marks = match is_restored {
            true => Marks::open(SAVED_V1.as_bytes()).unwrap(),
            false => Marks::default(),
        };
        let first = marks.save().bytes;
        marks.update(MarkAction::UseExercise(SUM.into()));
        upload(&mut marks, 0);
        let mut on_their_way = Vec::new();
        for (action, n, pace) in steps {
            let given = marks.save().bytes;
            match pace {
                0 => on_their_way.extend(do_task(&mut marks)),
                1 => on_their_way.drain(..).for_each(|(ticket, marked)| marks.finish(ticket, marked)),
                _ => while mark_one(&mut marks) {},
            }
            prop_assert!(marks.save().bytes == given, "a result changed what was given");
            marks.look(|table| table.chosen = Some(n / 60 % 3));
            match ACTIONS.get(action).map(|action| action(&marks, n)) {
                Some(action) => action.into_iter().for_each(|action| marks.update(action)),
                None => upload(&mut marks, n),
            }
            prop_assert!(marks.listed().iter().all(|&index| marks.mark(index).is_some()));
        }
        on_their_way.into_iter().for_each(|(ticket, marked)| marks.finish(ticket, marked));
        mark_rest(&mut marks);
        let last = outcome(&marks);
        prop_assert!(outcome(&reopened(&mut marks)) == last, "a fresh class has other marks");

        let mut undone = 0;
        while marks.can_undo() {
            marks.update(MarkAction::Undo);
            undone += 1;
        }
        prop_assert!(marks.save().bytes == first, "something was not undone");
        (0..undone).for_each(|_| marks.update(MarkAction::Redo));
        mark_rest(&mut marks);
        prop_assert!(outcome(&marks) == last, "something was not redone");
    }
}

fn program(n: usize) -> String {
    let right = solution_of(SUM);
    pick(
        n,
        [
            right.replace("BRn", "BRnz"),
            right.replace("RET", "RETT"),
            right,
        ],
    )
}

fn upload(marks: &mut Marks, n: usize) {
    let (one, other) = (&*program(n / 6), &*program(n / 6 + 1));
    let data = ".ORIG x6000\n.FILL 0\n.END";
    let class: [&[_]; 6] = [
        &[
            ("ann_1_10_sum.asm", one),
            ("bo_2_11_sum.asm", other),
            ("cy_3_12_a.pdf", "\0"),
        ],
        &[("ann_LATE_1_20_sum-1.asm", other)],
        &[("sum.asm", one)],
        &[("sum.asm", other), ("Jungle.asm", data), ("di.asm", one)],
        &[("eve/sum.asm", one), ("eve/essay.docx", "PK")],
        &[("bo_2_30_sum-1.asm", one), ("bo_2_31_other.asm", other)],
    ];
    add(marks, files(pick(n, class)));
}

fn copy_of_chosen(marks: &Marks, n: usize) -> Option<(String, FixedCopy)> {
    let mut own = marks.submission(marks.mark(marks.table.chosen?)?, 0)?;
    own.code.files[0].text = program(n);
    Some((
        own.student,
        FixedCopy {
            code: own.code,
            of: own.of,
        },
    ))
}

/// All that the screen shows of the class.
fn outcome(marks: &Marks) -> impl PartialEq + use<> {
    let student = |(_, mark): (_, &std::rc::Rc<Mark>)| {
        (
            mark.clone(),
            marks.total_text(mark),
            marks.draft(mark).cloned(),
        )
    };
    (
        Vec::from_iter(marks.marks().map(student)),
        (marks.terms().clone(), marks.progress(), marks.problem()),
        (marks.questions().to_vec(), marks.passed_over()),
    )
}
