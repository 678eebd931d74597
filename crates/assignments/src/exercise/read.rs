//! From a file's text to an exercise, or to the first thing that is wrong with it.

use std::sync::OnceLock;

use gridstep_judge::Points;
use gridstep_judge::lc3::Target;
use gridstep_judge::output::{MAX_OUTPUT, OutputMatch};
use gridstep_language::Language;
use gridstep_lc3::Reg;
use gridstep_text::quote;

use super::c::{CCase, CPart};
use super::constraints::Constraints;
use super::part::{OwnCase, OwnPart};
use super::pattern::Pattern;
use super::{ExerciseFile, MAX_BYTES, machine, memory};
use crate::Assembler;
use crate::synopsis::Synopsis;
use crate::toml_file::{self, Field, MAX_LINE, MAX_TEXT, Read, Table, TomlError};

const MAX_PARTS: usize = 50;
/// The most cases in one part.
const MAX_CASES: usize = 200;
/// The longest name of a part, a kind, a label or a file.
pub(super) const MAX_NAME: usize = 64;
const MAX_LIMIT: i64 = 20_000_000;
/// Without a `limit`, a case that is expected to run out has this one, and any other the greatest.
const SHORT_LIMIT: i64 = 1_000_000;

pub(super) fn contents(text: &str, assembler: Option<Assembler>) -> Read<ExerciseFile> {
    toml_file::read(text, MAX_BYTES, |table| exercise(table, assembler))
}

fn exercise(table: &Table, assembler: Option<Assembler>) -> Read<ExerciseFile> {
    let names = [
        "gridstep",
        "id",
        "title",
        "language",
        "based_on",
        "brief",
        "starter",
        "solution",
        "compare",
        "provide",
        "submit",
        "edition",
        "privileged",
        "part",
    ];
    table.allow("an exercise", &names)?;
    let base = table.optional("based_on", base)?;
    let language = language(table, base.map(|base| base.language))?;
    let assembler = match language {
        Language::C => None,
        Language::Lc3 => Some(assembler.ok_or_else(|| {
            (table.whole).error(
                "the LC-3 tools have not been downloaded",
                "check the connection",
            )
        })?),
    };
    let built_in = base.map_or(Vec::new(), Synopsis::parts);
    let title = match (table.get("title"), &base) {
        (None, Some(base)) => base.name.into(),
        _ => (table
            .required("title", "\"Sum an array\"")?
            .line(MAX_LINE)?)
        .into(),
    };
    let mut makeup = super::files::makeup(table, language, assembler)?;
    machine::read(table, language, &mut makeup)?;
    let sources = |name| {
        table.optional(name, |field| {
            super::files::sources(field, language, &makeup)
        })
    };
    let mut contents = ExerciseFile {
        text: table.whole.file.into(),
        id: table.id()?,
        title,
        language,
        assembler,
        brief: (table
            .optional("brief", |field| field.text(MAX_TEXT))?
            .unwrap_or_default())
        .into(),
        starter: sources("starter")?.unwrap_or_default(),
        solution: sources("solution")?.unwrap_or_default(),
        makeup,
        base,
        parts: Vec::new(),
        points: Points::default(),
        awaited: OnceLock::new(),
        told: OnceLock::new(),
        unready: None,
    };
    add_parts(&mut contents, table, &built_in)?;
    if contents.base.is_none() && contents.parts.is_empty() {
        let help = "add a [[part]] with a name, and a [[part.case]] under it";
        return Err(table.whole.error("the exercise has no part to check", help));
    }
    machine::allow_machine_code(table, &mut contents)?;
    contents.unready = unanswered(&contents);
    Ok(contents)
}

fn base(field: &Field) -> Read<&'static Synopsis> {
    let id = field.value.as_str().unwrap_or_default();
    let mut all = crate::SYNOPSES.iter();
    (all.find(|one| one.id.eq_ignore_ascii_case(id))).ok_or_else(|| {
        let ids = crate::SYNOPSES.iter().map(|one| format!("\"{}\"", one.id));
        field.wrong(&format!("one of {}", Vec::from_iter(ids).join(", ")))
    })
}

fn language(table: &Table, of_base: Option<Language>) -> Read<Language> {
    if let (None, Some(language)) = (table.get("language"), of_base) {
        return Ok(language);
    }
    let field = table.required("language", "\"lc3\"")?;
    match (field.value.as_str().and_then(Language::from_id), of_base) {
        (None, _) => Err(field.wrong("\"lc3\" or \"c\"")),
        (Some(own), Some(other)) if own != other => Err(field.wrong(&format!(
            "\"{}\", which is the language of the assignment in `based_on`",
            other.id()
        ))),
        (Some(own), _) => Ok(own),
    }
}

/// `built_in` are the names of the base's parts.
fn add_parts(contents: &mut ExerciseFile, exercise: &Table, built_in: &[String]) -> Read<()> {
    const WANTED: &str = "[[part]], with two pairs of brackets, above each part";
    let compare = exercise.optional("compare", compare)?.unwrap_or_default();
    let items = exercise.optional("part", |field| field.list(MAX_PARTS, WANTED))?;
    let allowance = memory::Allowance::new(&contents.makeup);
    let mut names: Vec<String> = Vec::new();
    for (index, item) in items.unwrap_or_default().iter().enumerate() {
        let table = item.table(WANTED)?;
        table.allow("this part", part_fields(contents.language))?;
        let field = table.required("name", "\"SUM\"")?;
        let name = field.line(MAX_NAME)?;
        let is_same = |other: &&String| other.eq_ignore_ascii_case(name);
        // These marks separate the parts in a list of points.
        if name.contains([',', ';', '=']) {
            return Err(field.wrong("a name without a comma, a semicolon or an equals sign"));
        }
        if names.iter().any(|other| is_same(&other)) {
            let message = format!("there is already a part named {}", quote(name));
            return Err(field.error(message, "give each part a name of its own"));
        }
        match built_in.iter().find(is_same) {
            Some(own) => {
                table.allow(
                    &format!("the built-in part {}", quote(own)),
                    &["name", "points"],
                )?;
                names.push(own.clone());
            }
            None => {
                let part = part(
                    &table,
                    (index, name),
                    contents.language,
                    compare,
                    &allowance,
                )?;
                if part.cases.is_empty() && part.withheld == 0 {
                    return Err(no_cases(field, name, built_in));
                }
                contents.parts.push(part);
                names.push(name.into());
            }
        }
        if let Some(points) = table.get("points") {
            set_points(&mut contents.points, points, name, &names)?;
        }
    }
    Ok(())
}

fn no_cases(field: &Field, name: &str, built_in: &[String]) -> TomlError {
    let mut help = String::from("add a [[part.case]] under it");
    if !built_in.is_empty() {
        help += &format!(", or name a built-in part: {}", built_in.join(", "));
    }
    field.error(format!("the part {} has no case", quote(name)), help)
}

fn set_points(points: &mut Points, field: &Field, part: &str, names: &[String]) -> Read<()> {
    let digits = field.source().replace('_', "");
    (points.set(part, digits.trim_start_matches('+'), names)).map_err(|_| {
        field.wrong("a number from 0 to 100000 with at most two decimals, without quotes")
    })
}

#[rustfmt::skip]
fn part_fields(language: Language) -> &'static [&'static str] {
    match language {
        Language::Lc3 => &[
            "name", "about", "points", "call", "halts", "keeps", "results", "compare", "limit",
            "recursive", "uses", "forbid", "withheld", "case",
        ],
        Language::C => &[
            "name", "about", "points", "support", "leaks", "compare", "limit",
            "recursive", "uses", "forbid", "withheld", "case",
        ],
    }
}

fn part(
    table: &Table,
    (index, name): (usize, &str),
    language: Language,
    usual: OutputMatch,
    allowance: &memory::Allowance,
) -> Read<OwnPart> {
    const WANTED: &str = "[[part.case]], with two pairs of brackets, above each case";
    let call = table.optional("call", memory::label)?;
    let about = table.optional("about", |field| field.line(MAX_LINE))?;
    let compare = table.optional("compare", compare)?.unwrap_or(usual);
    let items = table.optional("case", |field| field.list(MAX_CASES, WANTED))?;
    let cases = (items.iter().flatten()).map(|item| {
        case(
            &item.table(WANTED)?,
            language,
            compare,
            call.is_some(),
            allowance,
        )
    });
    let limit = table.optional("limit", |field| field.integer(1..=MAX_LIMIT))?;
    let withheld = table.optional("withheld", |field| field.integer(0..=MAX_CASES as i64))?;
    let cases: Vec<OwnCase> = cases.collect::<Read<_>>()?;
    let about = match (about, &call) {
        (Some(about), _) => about.into(),
        (None, Some(label)) => format!("Calls {label}, and checks what it gives."),
        _ if cases.iter().any(|case| case.c.code.is_some()) => {
            "Calls your code, and checks what it gives.".into()
        }
        _ => "Runs your whole program, and checks what it gives.".into(),
    };
    let halts = machine::halts(table)?;
    Ok(OwnPart {
        index,
        name: name.into(),
        about,
        halts,
        keeps: table
            .optional("keeps", memory::registers)?
            .unwrap_or_default(),
        results: table
            .optional("results", |field| memory::results(field, allowance))?
            .unwrap_or_default(),
        limit: limit.unwrap_or(if halts { MAX_LIMIT } else { SHORT_LIMIT }) as u64,
        limit_after_endless: limit.unwrap_or(SHORT_LIMIT) as u64,
        withheld: withheld.unwrap_or(0) as usize,
        constraints: Constraints::read(table, language)?,
        c: CPart::read(table, cases.iter().map(|case| &case.c))?,
        cases,
        call,
    })
}

fn case(
    table: &Table,
    language: Language,
    usual: OutputMatch,
    is_call: bool,
    allowance: &memory::Allowance,
) -> Read<OwnCase> {
    match language {
        Language::Lc3 => table.allow(
            "a case in LC-3",
            &[
                "set", "expect", "input", "output", "matches", "compare", "kind", "hidden",
            ],
        ),
        Language::C => table.allow(
            "a case in C",
            &[
                "code", "args", "input", "files", "output", "matches", "prints", "exit", "writes",
                "compare", "kind", "hidden",
            ],
        ),
    }?;
    let text = |name, most| table.optional(name, |field| field.text(most).map(String::from));
    let set = table.optional("set", |field| {
        let set = memory::settings(field, allowance)?;
        match is_call
            && set
                .iter()
                .any(|one| one.target == Target::Register(Reg::R7))
        {
            true => Err(field.error(
                "R7 holds the return address of a call",
                "use another register",
            )),
            false => Ok(set),
        }
    })?;
    Ok(OwnCase {
        range: table.whole.range.clone(),
        set: set.unwrap_or_default(),
        expect: table
            .optional("expect", |field| memory::settings(field, allowance))?
            .unwrap_or_default(),
        input: text("input", MAX_TEXT)?.unwrap_or_default(),
        output: text("output", MAX_OUTPUT)?,
        matches: Pattern::of_case(table)?,
        c: CCase::read(table)?,
        compare: table.optional("compare", compare)?.unwrap_or(usual),
        kind: text("kind", MAX_NAME)?,
        is_hidden: table.optional("hidden", Field::flag)?.unwrap_or(false),
    })
}

fn compare(field: &Field) -> Read<OutputMatch> {
    match field.value.as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("exact") => Ok(OutputMatch::Exact),
        Some("lines") => Ok(OutputMatch::Lines),
        Some("trimmed") => Ok(OutputMatch::Trimmed),
        _ => Err(field.wrong("\"exact\", \"trimmed\" or \"lines\"")),
    }
}

/// The first case that any program would pass, or that lacks one of its part's results.
fn unanswered(contents: &ExerciseFile) -> Option<TomlError> {
    contents.parts.iter().find_map(|part| {
        let case = part.cases.iter().find(|case| !part.is_answered(case))?;
        Some(TomlError::new(
            &contents.text,
            case.range.clone(),
            format!("this case of {} has no answer yet", quote(&part.name)),
            match (contents.language, &part.call, part.results.is_empty()) {
                _ if !case.c.writes_to_fill.is_empty() => "give what each file of its `writes` must hold, or fill that in from a solution",
                (_, Some(_), true) if !part.keeps.is_empty() => "a routine that does nothing passes `keeps`, so give the case's `expect`, or name the part's `results` and fill them in from a solution",
                (Language::Lc3, Some(_), true) => "give its `expect`, or name the part's `results` and fill them in from a solution",
                (.., false) => "give each of the part's `results` in `expect`, or fill them in from a solution",
                _ => "give its `output`, or fill it in from a solution",
            },
        ))
    })
}
