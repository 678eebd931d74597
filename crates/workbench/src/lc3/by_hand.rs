//! Calling one subroutine with inputs of the person's own.

use gridstep_course::Assignment;
use gridstep_course::check::Input;
use gridstep_course::simba::{self, Outcome};
use gridstep_lc3::Reg;

use super::{checker_options, debugger};
use crate::code::CodeScreen;

/// A register that a call asks for.
pub struct Field {
    pub register: Reg,
    /// What it holds, such as "row".
    pub meaning: &'static str,
    /// The value that an empty field stands for. With none, the register gets garbage.
    pub example: &'static str,
}

/// The subroutines of the assignment that was last checked.
pub fn routines(screen: &CodeScreen) -> Vec<&'static str> {
    let routines = assignment(screen)
        .into_iter()
        .flat_map(|assignment| assignment.routines);
    routines.map(|routine| routine.name).collect()
}

pub fn fields(screen: &CodeScreen, label: &str) -> Vec<Field> {
    let field = |register, meaning, example| Field {
        register,
        meaning,
        example,
    };
    let Some(routine) = assignment(screen).and_then(|assignment| assignment.routine(label)) else {
        return Reg::ALL[..7]
            .iter()
            .map(|&register| field(register, "", ""))
            .collect();
    };
    let asked = |&(register, input)| match input {
        Input::Row => Some(field(register, "row", "0")),
        Input::Column => Some(field(register, "column", "0")),
        Input::Key | Input::Move => Some(field(register, "key", "i")),
        Input::List => None,
    };
    routine.inputs.iter().filter_map(asked).collect()
}

/// `typed` holds the text of each register's field. An error is a sentence.
pub fn call(screen: &CodeScreen, label: &str, typed: &[String; 7]) -> Result<Outcome, String> {
    let program = debugger(screen)
        .ok_or("Fix the errors in the source first.")?
        .machine()
        .program();
    let mut registers = Vec::new();
    for Field {
        register,
        meaning,
        example,
    } in fields(screen, label)
    {
        let text = match &*typed[register.index()] {
            "" => example,
            text => text,
        };
        let word = match (text.as_bytes(), text.trim().as_bytes()) {
            ([], _) => continue,
            // One character is itself, even a space, unless it is a digit where no key is asked for.
            (&[key], _) | (_, &[key]) if meaning == "key" || !key.is_ascii_digit() => {
                Some(key.into())
            }
            _ => program.word(text.trim()),
        };
        let help =
            || format!("For {register}, write a number such as 3 or x1F, or a key such as i.");
        registers.push((register, word.ok_or_else(help)?));
    }
    let level = &screen.document().level;
    let position = level
        .rules
        .start(&level.board)
        .map_err(|lack| crate::sentences(&lack))?;
    let options = checker_options(
        screen.checking().options(),
        screen.code().settings.second_edition,
    );
    simba::call_by_hand(screen.code(), label, &position, &registers, &options)
}

fn assignment(screen: &CodeScreen) -> Option<&'static Assignment> {
    Assignment::from_id(&screen.checking().report()?.assignment.as_ref()?.id)
}
