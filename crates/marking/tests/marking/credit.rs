//! What a part earns under each rule.

use crate::*;

#[test]
fn each_rule_gives_what_it_says() {
    let points = Points::parse("MOVE=30", &["MOVE".into()]).unwrap();
    let failing = |passed, cause: Option<&str>| Part {
        kinds: Kinds { passed, all: 8 },
        cause: cause.map(String::from),
        ..part("MOVE", Status::Fail)
    };
    for (what, part, earned) in [
        ("right", part("MOVE", Status::Pass), [3000, 3000, 3000]),
        (
            "unwritten",
            part("MOVE", Status::Missing { has_label: true }),
            [0, 0, 0],
        ),
        (
            "calls a wrong routine",
            failing(8, Some("ADDRESS")),
            [0, 3000, 3000],
        ),
        ("misses one edge", failing(7, None), [0, 0, 2625]),
        ("both", failing(6, Some("ADDRESS")), [0, 0, 2250]),
        ("fails by its warnings", failing(8, None), [0, 0, 0]),
    ] {
        let under = |credit| {
            Scheme {
                points: points.clone(),
                credit,
            }
            .earned(&part)
            .unwrap()
        };
        assert_eq!(Credit::ALL.map(under), earned, "{what}");
    }
}

#[test]
fn two_parts_that_follow_say_why_they_earn_differently() {
    let scheme = Scheme {
        credit: Credit::default(),
        ..scheme()
    };
    let award = |passed| {
        let follows = Part {
            kinds: Kinds { passed, all: 8 },
            cause: Some("ADDRESS".into()),
            ..part("MOVE", Status::Fail)
        };
        let Award {
            earned,
            worth,
            reason,
        } = scheme.award(&follows).unwrap();
        format!("{earned}/{worth} {reason}")
    };
    assert_eq!(
        [8, 6].map(award),
        [
            "2250/2250 Its own code is right. It fails only because of ADDRESS.",
            "0/2250 Apart from ADDRESS, its own code passes only 6 of 8 kinds of case.",
        ]
    );
}
