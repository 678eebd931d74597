//! Reads what an exercise says of the LC-3 that it runs on, and works out what else it needs.

use gridstep_judge::{Build, Makeup};
use gridstep_language::Language;
use gridstep_lc3::Format;
use gridstep_text::quote;

use super::ExerciseFile;
use crate::Assembler;
use crate::toml_file::{Field, Read, Table};

/// Reads `edition` and `privileged`.
pub(super) fn read(table: &Table, language: Language, makeup: &mut Makeup) -> Read<()> {
    if language == Language::C {
        return match table.get("edition").or(table.get("privileged")) {
            Some(field) => Err(field.name_error(
                format!("{} is for the LC-3", quote(field.name)),
                "leave it out of an exercise in C",
            )),
            None => Ok(()),
        };
    }
    let edition = table.optional("edition", |field| field.integer(2..=3))?;
    let privileged = |field: &Field| match field.flag()? {
        true if table.get("based_on").is_some() => Err(field.error(
            "the assignment in `based_on` is checked without privilege",
            "leave `privileged` out",
        )),
        false if edition == Some(2) => Err(field.error(
            "the 2nd edition keeps no address from a program",
            "leave `privileged` out, or write `edition = 3`",
        )),
        is_privileged => Ok(is_privileged),
    };
    makeup.second_edition = edition.map(|edition| edition == 2);
    makeup.ignore_privilege = Some(table.optional("privileged", privileged)? == Some(true));
    Ok(())
}

/// Reads a part's `halts`.
pub(super) fn halts(part: &Table) -> Read<bool> {
    match (part.get("halts"), part.get("call")) {
        (Some(field), Some(_)) => Err(field.name_error(
            "`halts` is for a whole program, and a subroutine must return",
            "leave out `halts` or `call`",
        )),
        (field, _) => field.map_or(Ok(true), Field::flag),
    }
}

/// Takes machine code where no case needs a label of the student's, and refuses to ask for it elsewhere.
pub(super) fn allow_machine_code(table: &Table, exercise: &mut ExerciseFile) -> Read<()> {
    let Some(Assembler { assemble_all, .. }) = exercise.assembler else {
        return Ok(());
    };
    let provided = assemble_all(&exercise.makeup.provided);
    let is_own =
        |label: &&str| (provided.iter()).all(|unit| unit.assembly.symbols.get(label).is_none());
    let needs_label = exercise.base.is_some()
        || exercise.parts.iter().any(|part| part.call.is_some())
        || (exercise.parts.iter())
            .flat_map(|part| part.labels().chain(part.constraints.labels()))
            .any(|label| is_own(&label.as_str()));
    exercise.makeup.takes_machine_code = !needs_label;
    let mut names = exercise.makeup.submitted.iter();
    let words = names.find(|name| needs_label && Format::named(name) != Some(Format::Source));
    match words.zip(table.get("submit")) {
        Some((name, field)) => Err(field.error(
            format!("{} is machine code, which has no labels", quote(name)),
            "give the cases addresses in place of labels, and no `call` or `based_on`",
        )),
        None => Ok(()),
    }
}

/// A file is read by what it holds, so a source could otherwise be handed in under a name in `.bin`.
pub(super) fn refuse_source_as_machine_code(build: &Build, makeup: &Makeup) -> Result<(), String> {
    let is_for_words = |name: &String| Format::named(name).is_some_and(|own| own != Format::Source);
    if !makeup.submitted.iter().any(is_for_words) {
        return Ok(());
    }
    let mut own = (build.units().iter()).filter(|unit| !makeup.provides(&unit.name));
    match own.find(|unit| unit.format == Format::Source && is_for_words(&unit.name)) {
        Some(unit) => Err(format!(
            "{} holds assembly language, and the exercise asks for machine code",
            quote(&unit.name)
        )),
        None => Ok(()),
    }
}
