//! A mark under the marker's decisions.

use crate::*;

fn only(sent: &[(&str, &str)]) -> Mark {
    mark(files(sent)).marks.remove(0)
}

#[test]
fn a_decision_outlives_a_resubmission_with_a_flag() {
    let first = only(&[("doe_1_10_a.asm", WRONG)]);
    let copy = only(&[("a.asm", RIGHT)]).original().clone();
    let mut decision = Decision {
        fixed: Some(FixedCopy {
            code: copy.code.clone().unwrap(),
            of: first.fingerprint(),
        }),
        overridden: Some(Override {
            score: 500,
            against: first.fingerprint(),
        }),
        ..Decision::default()
    };
    let decided = first.clone().decided(&decision, Some(copy.clone()));
    assert!(decided.report().passed() && decided.flags().is_empty());
    assert_eq!(decided.decision(), decision);
    assert_eq!(decided.decided(&Decision::default(), None), first);

    let both = only(&[
        ("doe_1_10_a.asm", WRONG),
        ("doe_1_11_a-1.asm", &format!("{WRONG} again")),
    ]);
    let later = both.clone().decided(&decision, Some(copy.clone()));
    assert_eq!((later.score(&scheme()), &later.fixed), (Some(500), &None));
    assert_eq!(
        later.flags(),
        [
            "The fixed copy was made from another submission, so it does not count.",
            "The score was set by hand for another submission than the one that now counts.",
            "There are 2 attempts, and the latest counts.",
        ]
    );
    assert!(!feedback::page(&later, &scheme()).contains("another submission"));

    decision.chosen = Some("doe_1_10_a.asm".into());
    let earlier = both.decided(&decision, Some(copy));
    assert!(earlier.report().passed());
    assert_eq!(
        earlier.flags(),
        ["There are 2 attempts, and an earlier one counts."]
    );
}

#[test]
fn a_student_who_needs_a_person_has_no_score_until_one_is_given() {
    let mark = with_report(
        &only(&[("a.asm", RIGHT)]),
        Report::needing_person("it uses threads"),
    );
    assert_eq!(mark.score(&scheme()), None);
    assert_eq!(
        mark.flags(),
        ["Needs a person, and has no score. It uses threads."]
    );
    let mut csv = sheet::Sheet::new(sheet::Format::Csv, scheme(), vec!["MOVE".into()]);
    assert_eq!(csv.student(&mark), "a.asm,,false,,,,0,It uses threads.\r\n");

    let overridden = Some(Override {
        score: 900,
        against: mark.fingerprint(),
    });
    let mark = mark.decided(
        &Decision {
            overridden,
            ..Decision::default()
        },
        None,
    );
    assert_eq!((mark.score(&scheme()), mark.flags()), (Some(900), vec![]));
}

#[test]
fn a_later_upload_counts_even_if_it_is_called_a_copy_or_gridstep_cannot_read_it() {
    let mark = only(&[("doe_1_10_a.asm", WRONG), ("doe_1_11_a copy.asm", RIGHT)]);
    assert!(mark.report().passed());

    let mut marked = Marked::default();
    marked.rows.extend_from_slice(mark.submissions());
    marked.rows[1].code = None;
    marked.rows[1].report = Report::needing_person("it is too large");
    assert!(Mark::new(mark.student, marked).unwrap().needs_person());
}
