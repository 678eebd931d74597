//! Reads an exercise's files: those that it provides, those to hand in, the starter and the solution.

use gridstep_judge::Makeup;
use gridstep_judge::c::has_main;
use gridstep_language::{Code, Language, SourceFile};
use gridstep_lc3::Format;
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_text::quote;
use toml::de::DeValue;

use super::read::MAX_NAME;
use super::{ExerciseFile, MAX_BYTES, lc3};
use crate::Assembler;
use crate::toml_file::{Field, Read, Table};

/// The most files to provide, and the most to hand in. Together they fit one program.
const MAX_FILES: usize = Code::MAX_FILES / 2;

/// Reads `provide` and `submit`.
pub(super) fn makeup(
    table: &Table,
    language: Language,
    assembler: Option<Assembler>,
) -> Read<Makeup> {
    let provided = table.optional("provide", |field| provided(field, language, assembler))?;
    let mut makeup = Makeup {
        provided: provided.unwrap_or_default(),
        ..Makeup::default()
    };
    if let Some(Assembler { assemble_all, .. }) = assembler {
        let units = assemble_all(&makeup.provided);
        let mut blocks = units.iter().flat_map(|unit| &unit.assembly.blocks);
        let has_driver =
            blocks.any(|block| block.origin == USER_MEMORY.start && block.holds_code());
        makeup.start = has_driver.then_some(USER_MEMORY.start);
    }
    let wanted = format!("a list such as [\"{}\"]", language.empty_program().name);
    let items = table.optional("submit", |field| field.list(MAX_FILES, &wanted))?;
    for item in items.iter().flatten() {
        let name = own_name(item, language, &makeup, &makeup.submitted)?;
        makeup.submitted.push(name);
    }
    Ok(makeup)
}

/// Reads `starter` or `solution`, which is one file or a list of them.
pub(super) fn sources(field: &Field, language: Language, makeup: &Makeup) -> Read<Vec<SourceFile>> {
    let example = format!("\"{}\"", language.empty_program().name);
    let wanted = format!("{{ name = {example}, text = '''…''' }}");
    let items = match field.value {
        DeValue::Array(_) => field.list(MAX_FILES, &wanted)?,
        _ => vec![field.clone()],
    };
    let (mut names, mut files) = (Vec::new(), Vec::new());
    for item in &items {
        let table = item.table(&wanted)?;
        table.allow(&quote(field.name), &["name", "text"])?;
        let name_field = table.required("name", &example)?;
        let name = own_name(name_field, language, makeup, &names)?;
        let needs_listing = items.len() > 1 || !makeup.submitted.is_empty();
        if needs_listing && !makeup.submitted.contains(&name) {
            let help = "name each of the student's files in `submit`, at the top of the file";
            return Err(name_field.error(format!("{} is not in `submit`", quote(&name)), help));
        }
        let text = table.required("text", "'''…'''")?.text(MAX_BYTES)?;
        files.push(SourceFile::new(&name, text));
        names.push(name);
    }
    Ok(files)
}

/// The starter's own files, and a nearly empty one for each that it lacks. The first of those has a
/// stub for each subroutine.
pub(super) fn starter(exercise: &ExerciseFile) -> Code {
    let (makeup, language) = (&exercise.makeup, exercise.language);
    let of_base = exercise.base.and_then(|base| base.starter().files.pop());
    let mut code = Code {
        files: exercise.starter.clone(),
        ..Code::default()
    };
    let usual_name = of_base.clone().unwrap_or(language.empty_program()).name;
    let names = match &makeup.submitted[..] {
        [] if !code.files.is_empty() => Vec::new(),
        [] if makeup.provides(&usual_name) => vec![format!("my-{usual_name}")],
        [] => vec![usual_name],
        names => names.to_vec(),
    };
    for name in names {
        if code.files.iter().all(|file| file.name != name) {
            let others = makeup.complete(&code).files;
            let text = match &of_base {
                Some(file) if code.files.is_empty() => file.text.clone(),
                _ => empty_text(&name, &others, exercise.assembler),
            };
            let mut file = SourceFile::new(name, text);
            if let Some(assembler) = exercise.assembler
                && code.files.is_empty()
                && Format::named(&file.name) == Some(Format::Source)
            {
                lc3::add_stubs(&mut file, &exercise.parts, &makeup.provided, assembler);
            }
            code.files.push(file);
        }
    }
    makeup.complete(&code)
}

/// The least that builds with the other files.
fn empty_text(name: &str, others: &[SourceFile], assembler: Option<Assembler>) -> String {
    let empty = Language::of_file(name).empty_program().text;
    let Some(Assembler { assemble_all, .. }) = assembler else {
        let is_main = name.ends_with(".c") && !others.iter().any(|file| has_main(&file.text));
        return match is_main {
            true => empty,
            false => "// Your code goes here.\n".into(),
        };
    };
    let units = assemble_all(others);
    let blocks = || units.iter().flat_map(|unit| &unit.assembly.blocks);
    let is_free = |origin: &u16| blocks().all(|block| !block.contains(*origin));
    let origin = (USER_MEMORY.step_by(0x1000).find(is_free)).unwrap_or(USER_MEMORY.start);
    match Format::named(name) {
        Some(Format::Bin) => format!("{origin:016b} ; the origin\n{:016b} ; HALT\n", 0xF025),
        Some(Format::Hex) => format!("{origin:04X} ; the origin\nF025 ; HALT\n"),
        _ => empty.replace("x3000", &format!("x{origin:04X}")),
    }
}

fn provided(
    field: &Field,
    language: Language,
    assembler: Option<Assembler>,
) -> Read<Vec<SourceFile>> {
    let example = format!("given.{}", language.extension());
    let wanted = format!("{{ \"{example}\" = '''…''' }}, with the file's name in quotes");
    let table = field.table(&wanted)?;
    field.within(table.fields.len(), MAX_FILES, "files")?;
    let (mut names, mut files) = (Vec::new(), Vec::new());
    for file in &table.fields {
        // TOML reads a name with a dot and no quotes as a table.
        if file.value.is_table() {
            return Err(file.wrong(&wanted));
        }
        check_name(file.name, language, &names)
            .map_err(|(message, help)| file.name_error(message, help))?;
        files.push(SourceFile::new(file.name, file.text(MAX_BYTES)?));
        names.push(file.name.into());
    }
    // A mistake here would otherwise be told as every student's.
    if let Some(Assembler {
        assemble_all, link, ..
    }) = assembler
        && let Err(error) = link(assemble_all(&files))
    {
        let (file, line) = (&table.fields[error.file], error.line);
        let message = format!("line {line} of {}: {}", quote(file.name), error.message);
        return Err(file.name_error(message, error.help));
    }
    Ok(files)
}

/// The name of one of the student's files.
fn own_name(field: &Field, language: Language, makeup: &Makeup, taken: &[String]) -> Read<String> {
    let name = field.line(MAX_NAME)?;
    if makeup.provides(name) {
        let help = "a file is either the lecturer's or the student's, so rename or remove one";
        return Err(field.error(format!("{} is in `provide` too", quote(name)), help));
    }
    check_name(name, language, taken).map_err(|(message, help)| field.error(message, help))?;
    Ok(name.into())
}

/// An error is what is wrong, and what to try.
fn check_name(name: &str, language: Language, taken: &[String]) -> Result<(), (String, String)> {
    let (fits, endings) = match language {
        Language::Lc3 => (
            Format::named(name).is_some_and(|format| format != Format::Obj),
            ".asm, .bin or .hex",
        ),
        Language::C => (Language::of_file(name) == language, ".c or .h"),
    };
    let is_odd = |one: char| one.is_control() || "/\\".contains(one);
    if !fits || name.len() > MAX_NAME || name.starts_with('.') || name.contains(is_odd) {
        return Err((
            format!("a file cannot be named {}", quote(name)),
            format!("write a short name with no folder that ends in {endings}"),
        ));
    }
    match taken.iter().any(|other| other.eq_ignore_ascii_case(name)) {
        true => Err((
            format!("{} is given twice", quote(name)),
            "remove one of them".into(),
        )),
        false => Ok(()),
    }
}
