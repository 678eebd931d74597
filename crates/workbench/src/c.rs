//! C behind the face that every language shows. The page downloads it when it is needed.

mod debugger;

use std::any::Any;
use std::rc::Rc;

use gridstep_c::{Compilation, Diagnostic, LIBRARY, Setup, compile};
use gridstep_course::{blocks, open};
use gridstep_document::gallery::{self, Listing};
use gridstep_document::{Code, SourceFile};
use gridstep_grid::{InputError, Level, Rules};
use gridstep_marking::{Case, Check};
use gridstep_text::sentence;

pub use debugger::{CDebugger, Scope};

use crate::code::{CodeScreen, Driver, Tab};

use crate::language::{
    Build, CaseRun, CheckOptions, FileAnalysis, Keyword, Language, LanguageId, Name, OpenedCode,
    Problem, SourceLine,
};
use crate::session::Session;

pub struct C;

impl Language for C {
    fn id(&self) -> LanguageId {
        LanguageId::C
    }

    fn code_screen(self: Rc<Self>, session: &Session) -> Box<dyn Driver> {
        Box::new(CodeScreen::new(self, session, Tab::Console))
    }

    fn keywords(&self) -> Vec<Keyword> {
        let functions = LIBRARY.iter();
        functions
            .map(|one| Keyword {
                name: one.name,
                operands: one.parameters,
                summary: one.summary,
            })
            .collect()
    }

    fn examples(&self) -> Vec<Listing> {
        gallery::c_examples()
            .map(|example| example.listing())
            .collect()
    }

    fn starter(&self, _: Rules) -> Code {
        gallery::c_examples()
            .next()
            .expect("levels/programs has a starter in C")
            .student_code()
    }

    fn new_file(&self) -> SourceFile {
        SourceFile {
            name: "new.c".into(),
            text: String::new(),
        }
    }

    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError> {
        let mut code = Code {
            files: vec![open::c_file(name, bytes)?],
            ..Code::default()
        };
        let is_blocks = blocks::is_blocks_program(&code);
        if name == crate::PASTED {
            code.files[0].name = if is_blocks { "blocks.c" } else { "pasted.c" }.into();
        }
        // A file with no `main` is a header or a helper, which joins the open program.
        let mut words = (code.files[0].text).split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_program = words.any(|word| word == "main");
        Ok(OpenedCode {
            is_program,
            is_submission: is_program && is_blocks,
            game: is_blocks.then_some(Rules::BLOCKS),
            level: None,
            files: code.files,
        })
    }

    fn build(&self, code: &Code, level: &Level) -> Build {
        build_with_files(code, level, &[])
    }

    fn check(&self, code: &Code, options: &CheckOptions) -> Option<Box<dyn Check>> {
        let options = blocks::Options {
            strict: options.warnings_fail,
            ..Default::default()
        };
        Some(blocks::check(code, &options))
    }

    fn debug_case(&self, code: &Code, case: &Case, _: &CheckOptions) -> Result<CaseRun, String> {
        let case = blocks::retry(code, case)?;
        Ok(CaseRun {
            debugger: Box::new(CDebugger::in_case(code, case.setup, "", Some(case.level))?),
            verdict: case.words,
        })
    }
}

/// As [`Language::build`], with more files for the program to open.
pub(crate) fn build_with_files(code: &Code, level: &Level, more: &[(String, String)]) -> Build {
    let Compilation {
        diagnostics,
        names,
        program,
    } = compile(&blocks::sources(code));
    let mut files: Vec<FileAnalysis> = code.files.iter().map(|_| FileAnalysis::default()).collect();
    for found in diagnostics {
        files[found.file].problems.push(problem(found));
    }
    for gridstep_c::Name {
        file,
        name,
        line,
        detail,
        is_function,
    } in names
    {
        files[file].names.push(Name {
            name,
            line,
            detail,
            is_routine: is_function,
        });
    }
    let uses_board = blocks::is_blocks_program(code);
    let mut setup = Setup {
        garbage_seed: code.settings.random_seed.map(u64::from),
        ..blocks::setup(level).unwrap_or_default()
    };
    setup.files.extend(
        more.iter()
            .map(|(name, text)| (name.clone(), text.clone().into())),
    );
    let debugger = program
        .map(|program| CDebugger::new(program, setup, code, uses_board.then(|| level.clone())));
    Build {
        files,
        uses_board,
        takes_moves_as_keys: false,
        first_task: None,
        work_begins: SourceLine::first_with(code, "// TODO"),
        starts: Vec::new(),
        debugger: debugger.map(|debugger| Box::new(debugger) as _),
    }
}

/// The machine of a code screen, for the views that only C has.
pub fn debugger(screen: &CodeScreen) -> Option<&CDebugger> {
    (screen.run()?.debugger() as &dyn Any).downcast_ref()
}

fn problem(found: Diagnostic) -> Problem {
    Problem {
        is_error: found.is_error(),
        text: format!("{} {}", sentence(&found.message), sentence(&found.help)),
        range: found.range,
        line: found.line,
        fixes: Vec::from_iter(found.fix),
    }
}
