//! Judges a C program on a case.

use gridstep_judge::Build;
use gridstep_judge::c::{End, Harness, Limits, Ran, reads_garbage, setup};
use gridstep_judge::output::{MAX_OUTPUT, too_much_output};
use gridstep_language::Finding;
use gridstep_lc3::machine::Console;
use gridstep_text::{Encoding, capitalised, grouped};

use super::outcome::{Complaint, Outcome, wrong_output};
use super::part::OwnCase;

/// A program that reads unset memory must pass with garbage there too, and not only by luck.
pub(super) async fn run(
    harness: &mut Harness,
    build: &Build,
    case: &OwnCase,
    seed: u32,
    steps: u64,
) -> Outcome {
    let limits = Limits {
        steps,
        output: MAX_OUTPUT,
    };
    let encoding = harness.program().encoding;
    let ran = harness
        .run(setup(&case.files, encoding, None), &case.input, limits)
        .await;
    let with_zeros = judge(build, case, ran, encoding, steps);
    if with_zeros.complaint.is_some() || !with_zeros.findings.iter().any(reads_garbage) {
        return with_zeros;
    }
    let garbage_seed = Some(u64::from(seed) + 1);
    let ran = harness
        .run(
            setup(&case.files, encoding, garbage_seed),
            &case.input,
            limits,
        )
        .await;
    match judge(build, case, ran, encoding, steps) {
        Outcome {
            complaint: None, ..
        } => with_zeros,
        with_garbage => Outcome {
            garbage_seed,
            ..with_garbage
        },
    }
}

fn judge(build: &Build, case: &OwnCase, ran: Ran, encoding: Encoding, limit: u64) -> Outcome {
    let output = match encoding {
        Encoding::UTF_8 => Console::decode(&ran.output),
        _ => encoding.show(&ran.output),
    };
    let explained = |complaint: Complaint, finding: Option<&Finding>| match finding {
        Some(finding) => Complaint {
            words: format!("{}. {}", complaint.words, capitalised(&finding.message)),
            help: Some(finding.help.clone()),
            line: finding.site.place.and_then(|place| build.line(place)),
        },
        None => complaint,
    };
    let endless = |words| {
        let complaint = Complaint {
            words,
            help: Some(
                "check that each loop ends, and that it stops at the end of the input".into(),
            ),
            line: ran.place.and_then(|place| build.line(place)),
        };
        explained(
            complaint,
            ran.findings.iter().find(|one| one.code == "stuck-input"),
        )
    };
    let complaint = match ran.end {
        End::Crashed(_) => Some(explained(Complaint::new("it crashes"), ran.findings.last())),
        End::Exited { .. } => {
            wrong_output(case, &output).map(|own| explained(own, ran.findings.first()))
        }
        End::TooMuchOutput => Some(endless(too_much_output())),
        End::OutOfTime => Some(endless(format!(
            "it is still running after {} steps, so it seems to loop forever",
            grouped(limit)
        ))),
    };
    Outcome {
        complaint,
        has_finished: ran.end.has_exited(),
        is_endless: ran.end.is_endless(),
        output,
        findings: ran.findings,
        ..Outcome::default()
    }
}
