//! Uploads are joined into one class, and what only the marker can know is a question.

use crate::*;

type Sent<'a> = &'a [(&'a str, &'a str)];

fn join(uploads: &[(u32, Sent, &Answers)]) -> Joined {
    let sort = |&(_, sent, answers): &(_, _, &Answers)| {
        Class::new(files(sent), &assignments(), answers.grouping).unwrap()
    };
    let classes = Vec::from_iter(uploads.iter().map(sort));
    Joined::new(
        (uploads.iter().zip(&classes)).map(|(&(number, _, answers), class)| Upload {
            number,
            class,
            answers,
        }),
    )
}

/// Each student's id, their uploads and whether they pass.
fn students(joined: &Joined) -> Vec<String> {
    let words = |(student, uploads): &(Student, Vec<u32>)| {
        let coursework = Coursework::Assignment(assignments().remove(0));
        let marked = coursework.mark(student.clone(), Options::default());
        let passed = Vec::from_iter(marked.rows.iter().map(|row| row.report.passed()));
        format!("{} {uploads:?} {passed:?}", student.identity().id)
    };
    joined.students.iter().map(words).collect()
}

#[test]
fn a_second_file_of_one_name_is_nobodys_until_the_marker_says_whose() {
    let (first, second, none) = (
        &[("a.asm", RIGHT)],
        &[("a.asm", WRONG)],
        &Answers::default(),
    );
    let open = join(&[(1, first, none), (2, second, none)]);
    assert_eq!(students(&open), ["a.asm [1] [true]"]);
    let [
        Question {
            upload: 2, choices, ..
        },
    ] = &open.questions[..]
    else {
        panic!("{:?}", open.questions)
    };
    let (other, same) = (&choices[0].1, &choices[1].1);
    let two = join(&[(1, first, none), (2, second, other)]);
    assert_eq!(
        students(&two),
        ["a.asm [1] [true]", "a.asm (2) [2] [false]"]
    );
    assert_eq!(two.questions, []);
    assert_eq!(
        students(&join(&[(2, second, other)])),
        ["a.asm (2) [2] [false]"]
    );
    assert_eq!(
        students(&join(&[(1, first, none), (2, second, same)])),
        ["a.asm [1, 2] [false]"]
    );

    let third = &[("a.asm", STARTER)];
    let open = join(&[(1, first, none), (2, second, other), (3, third, none)]);
    let (label, answer) = &open.questions[0].choices[2];
    assert_eq!(label, "New work from a.asm (2)");
    let three = join(&[(1, first, none), (2, second, other), (3, third, answer)]);
    assert_eq!(
        students(&three),
        ["a.asm [1] [true]", "a.asm (2) [2, 3] [false]"]
    );
}

#[test]
fn the_same_files_again_ask_nothing_and_many_changed_ones_take_one_answer() {
    let class = |text| [("ann.asm", text), ("bo.asm", text), ("cy.asm", RIGHT)];
    let (before, after, none) = (&class(WRONG), &class(RIGHT), &Answers::default());
    let open = join(&[(1, before, none), (2, after, none)]);
    assert_eq!(open.questions.len(), 2);
    let all = &open.questions[0].choices[2].1;
    assert_eq!(
        students(&join(&[(1, before, none), (2, after, all)])),
        ["ann.asm", "bo.asm", "cy.asm"].map(|id| format!("{id} [1, 2] [true]"))
    );
}

#[test]
fn a_systems_id_joins_attempts_unless_the_name_differs() {
    let none = &Answers::default();
    let joined = join(&[
        (1, &[("ann_1_10_a.asm", WRONG)], none),
        (2, &[("ann_1_11_a.asm", RIGHT)], none),
        (3, &[("Blue_1_assignsubmission_file/a.asm", RIGHT)], none),
    ]);
    assert_eq!(students(&joined), ["1 [1, 2] [false, true]"]);
    assert_eq!(joined.questions[0].upload, 3);
}

#[test]
fn an_upload_that_could_be_grouped_two_ways_has_no_students_yet() {
    let sent = &[("x/ann.asm", RIGHT), ("x/bo.docx", "PK")];
    let open = join(&[(1, sent, &Answers::default())]);
    assert!(open.students.is_empty());
    let count = |(_, answer): &(_, Answers)| join(&[(1, sent, answer)]).students.len();
    assert_eq!(
        Vec::from_iter(open.questions[0].choices.iter().map(count)),
        [2, 1]
    );
}
