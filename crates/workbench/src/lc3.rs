//! LC-3 assembly behind the face that every language shows. The page downloads it when it is needed.

mod analysis;
pub mod by_hand;
mod debugger;

use std::any::Any;
use std::rc::Rc;

use gridstep_course::check::Options;
use gridstep_course::exercise::Call;
use gridstep_course::open::{self, Opened};
use gridstep_course::{Assignment, Layout, list, simba};
use gridstep_document::gallery::{self, Listing};
use gridstep_document::{Code, SourceFile};
use gridstep_grid::{InputError, Level, Rules};
use gridstep_lc3::asm::MNEMONICS;
use gridstep_lc3::{Unit, object};
use gridstep_marking::{Case, Check};

pub use debugger::{Lc3Debugger, hex};

use crate::code::{CodeScreen, Driver, Tab};
use crate::downloads::{self, Download, Offer};
use crate::language::{Build, CaseRun, CheckOptions, Keyword, Language, LanguageId, OpenedCode};
use crate::session::Session;

pub struct Lc3;

impl Language for Lc3 {
    fn id(&self) -> LanguageId {
        LanguageId::Lc3
    }

    fn code_screen(self: Rc<Self>, session: &Session) -> Box<dyn Driver> {
        Box::new(CodeScreen::new(self, session, Tab::Console))
    }

    fn keywords(&self) -> Vec<Keyword> {
        let keywords = MNEMONICS.iter();
        keywords
            .map(|one| Keyword {
                name: one.name,
                operands: one.operands,
                summary: one.summary,
            })
            .collect()
    }

    fn examples(&self) -> Vec<Listing> {
        gallery::lc3_examples()
            .map(|example| example.listing())
            .collect()
    }

    fn starter(&self, rules: Rules) -> Code {
        let first_for = |game| gallery::lc3_examples().find(|program| program.rules == game);
        let example = first_for(Some(rules)).or_else(|| first_for(None));
        example
            .expect("levels/programs has a general example")
            .student_code()
    }

    fn new_file(&self) -> SourceFile {
        SourceFile {
            name: "new.asm".into(),
            text: "\t.ORIG x6000\n\n\t.END\n".into(),
        }
    }

    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError> {
        let Opened::Code {
            mut files,
            is_program,
            jungle,
        } = open::file(name, bytes)?
        else {
            return Err(InputError::new(
                "found a level, expected code",
                "open it by itself",
            ));
        };
        for file in files.iter_mut().filter(|file| file.name == crate::PASTED) {
            file.name = "pasted.asm".into();
        }
        let units: Vec<Unit> = files.iter().map(SourceFile::unit).collect();
        let assignment = units.iter().find_map(Assignment::of);
        Ok(OpenedCode {
            files,
            is_program,
            is_submission: units.iter().any(simba::defines_grid),
            game: assignment.map(|assignment| assignment.rules),
            level: (jungle.and_then(Result::ok))
                .filter(|level| !(is_program && analysis::is_sample(level))),
        })
    }

    fn build(&self, code: &Code, level: &Level) -> Build {
        analysis::build(code, level)
    }

    fn assignments(&self) -> Vec<(&'static str, &'static str)> {
        Assignment::ALL
            .iter()
            .map(|one| (one.id, one.name))
            .collect()
    }

    fn check(&self, code: &Code, options: &CheckOptions) -> Option<Box<dyn Check>> {
        Some(simba::check(
            code,
            &checker_options(options, code.settings.second_edition),
        ))
    }

    fn debug_case(
        &self,
        code: &Code,
        case: &Case,
        options: &CheckOptions,
    ) -> Result<CaseRun, String> {
        let options = checker_options(options, code.settings.second_edition);
        let (loaded, verdict) = match case.read::<Call>() {
            Some(call) => {
                let words = call.make(code)?.words;
                (
                    call.debug(code)?,
                    format!("{}, called by hand: {words}", call.subroutine),
                )
            }
            None => (
                simba::debug(code, case, &options)?,
                simba::retry(code, case, &options)?.words,
            ),
        };
        let debugger = Box::new(Lc3Debugger::new(loaded, code.settings, Vec::new()));
        Ok(CaseRun { debugger, verdict })
    }

    fn products(&self, code: &Code) -> Vec<Offer> {
        let units = code.files.iter().map(SourceFile::unit);
        units
            .filter(|unit| !unit.assembly.has_errors())
            .flat_map(|unit| products_of(&unit))
            .collect()
    }

    fn level_as_data(&self, code: &Code, level: &Level) -> Option<Offer> {
        let units: Vec<Unit> = code.files.iter().map(SourceFile::unit).collect();
        let head =
            Layout::find(&units, None).map_or(list::usual_head(level.rules), |layout| layout.head);
        downloads::jungle_list(level, head)
    }
}

/// The machine of a code screen, for the views that only LC-3 has.
pub fn debugger(screen: &CodeScreen) -> Option<&Lc3Debugger> {
    (screen.run()?.debugger() as &dyn Any).downcast_ref()
}

pub fn checker_options(options: &CheckOptions, second_edition: bool) -> Options {
    Options {
        assignment: options.assignment.as_deref().and_then(Assignment::from_id),
        strict: options.warnings_fail,
        second_edition,
        ..Options::default()
    }
}

fn products_of(unit: &Unit) -> [Offer; 3] {
    /// More buttons than this help nobody. `gridstep asm` writes them all.
    const MOST_BLOCKS: usize = 16;
    let stem = unit
        .name
        .rsplit_once('.')
        .map_or(&*unit.name, |(stem, _)| stem);
    let file = |ending: &str, bytes: Vec<u8>| Download::new(format!("{stem}{ending}"), bytes);
    let blocks = unit.assembly.blocks.iter().take(MOST_BLOCKS).enumerate();
    let objects = blocks.map(|(index, block)| match index {
        0 => file("-lc3sim.obj", object::write_obj(block)),
        _ => file(
            &format!("-lc3sim-x{:04X}.obj", block.origin),
            object::write_obj(block),
        ),
    });
    let symbols = file("-lc3sim.sym", object::write_sym(&unit.assembly).into());
    let name = &unit.name;
    [
        Offer::new(
            format!("`{name}` for lc3tools, the 3rd edition's simulator."),
            vec![file("-lc3tools.obj", object::write_lc3tools(unit))],
        ),
        Offer::new(
            format!("`{name}` for lc3sim: a classic object file for each block, and the symbols."),
            objects.chain([symbols]).collect(),
        ),
        Offer::new(
            format!("A listing of `{name}`, with each line's address and words."),
            vec![file(".lst", object::write_listing(unit).into())],
        ),
    ]
}
