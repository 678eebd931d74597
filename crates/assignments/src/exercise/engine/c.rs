//! Exercises in C.

use gridstep_language::Language;

use super::Engine;
use crate::exercise::Exercise;
use crate::exercise::c::CSubject;

pub const ENGINE: Engine = Engine {
    language: Language::C,
    harness: |examiner, build, options| {
        Ok(Box::new(CSubject::new(
            &examiner.exercise,
            build,
            options.seed,
        )?))
    },
    load: Exercise::load_c,
    check_code: Exercise::check_code,
    prints_for_students: Exercise::prints_for_students,
    excuses: Exercise::excuses,
    lacks_every_routine: Exercise::lacks_every_function,
    called_functions: Exercise::called_functions,
    is_data: |_, _| false,
};
