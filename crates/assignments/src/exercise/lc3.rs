//! Judges an LC-3 subroutine, or a whole program, on a case.

use gridstep_judge::lc3::{Clue, Entry, Harness, NamedWord, Setting, Symptom, number, wrong_value};
use gridstep_judge::{Build, Value};
use gridstep_language::SourceFile;
use gridstep_lc3::{Location, Machine, WordKind};
use gridstep_text::counted;

use super::outcome::{Complaint, Outcome, input, wrong_output};
use super::part::{OwnCase, OwnPart};
use super::picture::Picture;
use super::strings::{ExpectedString, in_words};
use crate::Assembler;

/// The most words of one list that a report shows.
const MOST_SHOWN: usize = 32;

pub(super) fn entry<'a>(part: &'a OwnPart, case: &'a OwnCase, seed: u32) -> Entry<'a> {
    Entry {
        call: part.call.as_deref(),
        set: &case.set,
        keys: &case.input,
        halts: part.halts,
        limit: part.limit,
        // The garbage differs between cases, and is the same in every copy of the file.
        seed: seed.wrapping_add(case.size() as u32),
    }
}

pub(super) async fn run(
    harness: &mut Harness,
    build: &Build,
    (part, case): (&OwnPart, &OwnCase),
    seed: u32,
    limit: u64,
) -> Outcome {
    let (entry, mut values) = (
        entry(part, case, seed),
        Vec::from_iter(case.set.iter().map(given)),
    );
    let mut expected = match harness
        .enter(&entry)
        .and_then(|()| harness.resolve(&case.expect))
    {
        Ok(expected) => expected,
        Err(words) => {
            let complaint = Some(Complaint::new(words));
            return Outcome {
                complaint,
                values,
                ..Outcome::default()
            };
        }
    };
    let strings = ExpectedString::take_from(&mut expected, &case.expect);
    let kept = Vec::from_iter(part.keeps.iter().map(|&register| NamedWord {
        name: register.to_string(),
        location: Location::Register(register),
        value: harness.machine().register(register),
    }));
    let picture = Picture::take_from(&mut expected, &case.expect);
    let ran = harness.run(&entry, limit).await;
    let has_finished = ran.symptom.is_none();
    let subject = entry.call.map_or("program", |_| "routine");
    let machine = harness.machine();
    let (in_picture, displays) = picture.and_then(|own| own.fault(machine)).unzip();
    let symptom = (ran.symptom)
        .or_else(|| compare(machine, &expected, &strings, &kept, subject, &mut values))
        .or(in_picture);
    let of_symptom = |symptom: Symptom| {
        let seen = harness.blame(symptom.clue, ran.from);
        let (crash, lead) = (
            seen.filter(|it| it.is_crash()),
            seen.filter(|it| !it.is_crash()),
        );
        let words = match lead.and_then(|lead| lead.in_words(machine.program())) {
            Some(aside) => format!("{}. {}", symptom.words, aside.trim_end_matches('.')),
            None => symptom.words,
        };
        Complaint {
            line: crash.and_then(|crash| crash.line(machine.program())),
            help: symptom.help,
            ..Complaint::new(words)
        }
    };
    let mut complaint = symptom.map(of_symptom).or_else(|| {
        Some(with_digit_advice(
            wrong_output(case, &ran.output)?,
            case,
            &ran.output,
        ))
    });
    if let (Some(complaint), Some(first)) = (&mut complaint, ran.findings.first()) {
        let noticed = || {
            format!(
                "{}; {}",
                build.placed(first.site.place, &first.message),
                first.help
            )
        };
        complaint.help.get_or_insert_with(noticed);
    }
    let is_stopped = ran.is_endless && !part.halts;
    if let (Some(complaint), true) = (&mut complaint, is_stopped) {
        complaint
            .help
            .get_or_insert_with(|| match harness.machine().queued_keys().len() {
                0 => "it was still running when the case ended".into(),
                keys => format!(
                    "it was still running when the case ended, with {} unread",
                    counted(keys, "key")
                ),
            });
    }
    Outcome {
        complaint,
        has_finished,
        // A program that need not halt may use up the part's limit. A shorter try proves nothing.
        is_endless: ran.is_endless && (part.halts || limit < part.limit),
        was_stopped: is_stopped,
        displays,
        output: ran.output,
        values,
        findings: ran.findings,
        ..Outcome::default()
    }
}

/// Tells of a number that was printed as it is, where its digit was wanted.
fn with_digit_advice(mut complaint: Complaint, case: &OwnCase, printed: &str) -> Complaint {
    let mut pairs = (case.output.iter().flat_map(|own| own.bytes())).zip(printed.bytes());
    if let Some((wanted, found)) = pairs.find(|(wanted, found)| wanted != found)
        && wanted.is_ascii_digit()
        && wanted - b'0' == found
    {
        complaint.help =
            Some("`OUT` prints a character, so add x30 to a digit's value first".into());
    }
    complaint
}

/// Adds the results to `values`, and gives the first that is wrong, or else a register that was not kept.
fn compare(
    machine: &Machine,
    expected: &[NamedWord],
    strings: &[ExpectedString],
    kept: &[NamedWord],
    subject: &str,
    values: &mut Vec<Value>,
) -> Option<Symptom> {
    let (rows, in_strings): (Vec<_>, Vec<_>) = strings.iter().map(|own| own.judge(machine)).unzip();
    values.extend(
        rows.into_iter()
            .filter(|row| strings.len() <= MOST_SHOWN || row.is_wrong())
            .take(MOST_SHOWN),
    );
    let differs = |one: &&NamedWord| machine.value(one.location) != one.value;
    let results = (expected.iter()).filter(|one| expected.len() <= MOST_SHOWN || differs(one));
    let shown = results.take(MOST_SHOWN).chain(kept.iter().filter(differs));
    values.extend(shown.map(|one| Value {
        name: one.name.clone(),
        expected: Some(number(one.value)),
        actual: number(machine.value(one.location)),
    }));
    let wrong =
        |one: &NamedWord| wrong_value(machine, (&one.name, one.location), one.value, subject);
    let lost = |one: &NamedWord| {
        let words = format!("it changes {} and does not restore it", one.name);
        Symptom::new(words, Clue::Value(one.location))
    };
    (expected.iter().find_map(wrong))
        .or(in_strings.into_iter().flatten().next())
        .or_else(|| kept.iter().find(differs).map(lost))
}

/// Puts a stub before the first `.END` for each subroutine that the file lacks, and that is not provided.
pub(super) fn add_stubs(
    file: &mut SourceFile,
    parts: &[OwnPart],
    provided: &[SourceFile],
    assembler: Assembler,
) {
    let units_of = |file: &SourceFile| (assembler.assemble_all)(std::slice::from_ref(file));
    let is_written = |file: &SourceFile, label: &str| {
        let program = (assembler.link)(units_of(file)).ok();
        let kind = program.and_then(|own| own.kind_at(own.symbol(label)?.address));
        kind == Some(WordKind::Instruction)
    };
    for (part, label) in parts
        .iter()
        .filter_map(|part| Some((part, part.call.as_ref()?)))
    {
        if units_of(file)[0].assembly.symbols.get(label).is_none()
            && !provided.iter().any(|file| is_written(file, label))
        {
            let lines = file.text.split_inclusive('\n');
            let end = lines
                .take_while(|line| line.trim() != ".END")
                .map(str::len)
                .sum();
            let stub = format!(
                "; {}\n{label}\n        ; Your code goes here.\n        RET\n\n",
                part.about
            );
            file.text.insert_str(end, &stub);
        }
    }
}

fn given(setting: &Setting) -> Value {
    input(&setting.target.name(0), in_words(setting))
}
