//! Blocks: a C program that reads a level from a file, plays its moves and prints a report.

mod blame;
mod board_array;
mod counts;
mod failure;
mod fault;
mod follower;
mod form;
mod layout;
mod orientation;
mod parts;
mod symbols;
mod tester;
mod trials;
mod verdict;

use gridstep_c::Setup;
use gridstep_grid::{Level, Rules, read};
use gridstep_judge::{Assignment, AssignmentName, Build, Case, Fit, Judging, Loaded, Options, c};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use gridstep_text::{Encoding, RawFile};

pub use fault::{Fault, FaultKind, OUTPUT_LIMIT};
pub use tester::Tester;
pub use trials::{Results, Runner, test};

use crate::synopsis::Synopsis;
use follower::BoardFollower;
use parts::Topic;

pub(crate) struct Blocks;

const RULES: Rules = Rules::BLOCKS;
const STARTER: &str = include_str!("../../../levels/programs/21-blocks-starter.c");

const IS_PLAYABLE: &str = "the test set's levels, and smaller ones, can all be played";

impl Blocks {
    pub const fn synopsis() -> Synopsis {
        let (mut parts, mut index) = ([None; _], 0);
        while index < Topic::ALL.len() {
            parts[index] = Some(Topic::ALL[index].name());
            index += 1;
        }
        Synopsis {
            id: "blocks",
            name: "Blocks",
            language: Language::C,
            rules: RULES,
            starter: STARTER,
            parts,
        }
    }
}

impl Assignment for Blocks {
    fn name(&self) -> AssignmentName {
        Blocks::synopsis().name()
    }

    fn language(&self) -> Language {
        Language::C
    }

    fn starter(&self) -> Code {
        Blocks::synopsis().starter()
    }

    fn parts(&self) -> Vec<String> {
        Blocks::synopsis().parts()
    }

    fn fit(&self, build: &Build) -> Fit {
        match is_blocks_program(build.code()) {
            true => Fit::Own,
            false => Fit::Foreign(format!(
                "it is not a program that reads {}",
                RULES.file_name
            )),
        }
    }

    fn judge<'a>(&'a self, build: &'a Build, options: Options) -> Judging<'a> {
        Box::pin(verdict::parts(build, options.seed))
    }

    fn debug(&self, build: &Build, case: &Case, _: Options) -> Result<Loaded, String> {
        failure::debug(build, case)
    }

    fn load(
        &self,
        build: &Build,
        level: Option<&Level>,
        files: &[SourceFile],
    ) -> Result<Loaded, Vec<Diagnostic>> {
        const REFUSAL: &str = "The program gets no `blocks1.txt`, as that needs a Blocks board with a man, and moves with no error.";
        let input = level.and_then(input_file);
        let mut loaded = c::load(build, &[input.as_slice(), files].concat())?;
        loaded.level_refusal = input.is_none().then(|| REFUSAL.into());
        loaded.follower = level.map(|level| Box::new(BoardFollower::new(level)) as _);
        Ok(loaded)
    }

    fn rules(&self) -> Option<Rules> {
        Some(RULES)
    }

    fn no_submission(&self) -> String {
        format!("no C file here reads {}", RULES.file_name)
    }

    fn is_named_for(&self, file_name: &str) -> bool {
        file_name.to_ascii_lowercase().contains(RULES.id)
    }

    fn is_input_file(&self, name: &str, file: &RawFile) -> bool {
        name.to_ascii_lowercase().starts_with(RULES.id)
            && Language::of_file(name) != Language::C
            && read::text(file).is_ok_and(|text| read::level(text, Some(RULES)).is_ok())
    }
}

/// Whether C code names the level's file, or has several of the report's phrases. Any one of those
/// may be in another game.
pub fn is_blocks_program(code: &Code) -> bool {
    const PHRASES: [&str; 4] = [
        "final layout",
        "total commands",
        "valid moves",
        "valid pushes",
    ];
    let texts = Vec::from_iter(code.files.iter().map(|file| file.text.to_ascii_lowercase()));
    let has = |sign: &str| texts.iter().any(|text| text.contains(sign));
    has("blocks1.txt") || has("\"blocks1") || PHRASES.into_iter().filter(|one| has(one)).count() > 1
}

/// The level as `blocks1.txt`. `None` unless it is a Blocks level that can be played.
fn input_file(level: &Level) -> Option<SourceFile> {
    Some(SourceFile::new(
        RULES.file_name,
        (level.exercise_file().ok()).filter(|_| level.rules == RULES)?,
    ))
}

/// What a run on a level starts with.
fn setup(level: &Level, garbage_seed: Option<u64>) -> Option<Setup> {
    Some(c::setup(
        &[input_file(level)?],
        Encoding::UTF_8,
        garbage_seed,
    ))
}
