//! Calling one subroutine with inputs of the person's own: on the board, if the program has one.

use gridstep_course::Assignment;
use gridstep_course::check::Input;
use gridstep_course::exercise::Call;
use gridstep_course::simba::{self, Outcome};
use gridstep_lc3::Reg;

use super::{checker_options, debugger};
use crate::code::CodeScreen;

/// What the person has typed.
#[derive(Clone, Default)]
pub struct Inputs {
    /// The text of each register's field.
    pub registers: [String; 7],
    /// Such as `x4000 = 1, 2, -4; COUNT = 3`. Only a program with no board takes this and the keys.
    pub memory: String,
    pub keys: String,
}

/// A register that a call asks for.
pub struct Field {
    pub register: Reg,
    /// What it holds, such as "row".
    pub meaning: &'static str,
    /// The value that an empty field stands for. With none, the register gets garbage.
    pub example: &'static str,
}

/// The subroutines of the assignment, or else those that the program calls or the check is about.
pub fn routines(screen: &CodeScreen) -> Vec<String> {
    if let Some(assignment) = assignment(screen) {
        return assignment
            .routines
            .iter()
            .map(|routine| routine.name.into())
            .collect();
    }
    let is_checked = |name: &str| {
        screen
            .checking()
            .report()
            .is_some_and(|report| report.part(name).is_some())
    };
    let names = screen.build().files.iter().flat_map(|file| &file.names);
    let routines = names.filter(|name| name.is_routine || is_checked(&name.name));
    routines.map(|name| name.name.clone()).collect()
}

/// Whether a call is made on the level's board.
pub fn is_on_board(screen: &CodeScreen) -> bool {
    assignment(screen).is_some()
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

/// An error is a sentence.
pub fn call(screen: &CodeScreen, label: &str, inputs: &Inputs) -> Result<Outcome, String> {
    match is_on_board(screen) {
        true => call_on_board(screen, label, &inputs.registers),
        false => plain_call(label, inputs)?.make(screen.code()),
    }
}

fn plain_call(label: &str, inputs: &Inputs) -> Result<Call, String> {
    let registers = Reg::ALL.iter().zip(&inputs.registers);
    let given = registers.filter(|(_, text)| !text.trim().is_empty());
    let mut set = Vec::from_iter(
        given.map(|(register, text)| (register.to_string(), vec![text.trim().into()])),
    );
    for setting in inputs
        .memory
        .split(';')
        .filter(|text| !text.trim().is_empty())
    {
        let (place, words) = (setting.split_once(['=', ':']))
            .ok_or("For memory, write a place and its words, such as `x4000 = 1, 2, -4`.")?;
        set.push((
            place.trim().into(),
            words.split(',').map(|word| word.trim().into()).collect(),
        ));
    }
    Ok(Call {
        subroutine: label.into(),
        set,
        keys: inputs.keys.replace("\\n", "\n"),
    })
}

fn call_on_board(screen: &CodeScreen, label: &str, typed: &[String; 7]) -> Result<Outcome, String> {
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

/// The assignment that was last checked, or else the one that an exercise with a board builds on.
fn assignment(screen: &CodeScreen) -> Option<&'static Assignment> {
    let checked = &screen.checking().report()?.assignment.as_ref()?.id;
    let units = || debugger(screen).map(|debugger| debugger.machine().program().units());
    let built_on = || {
        units()
            .filter(|_| screen.uses_board())?
            .iter()
            .find_map(Assignment::of)
    };
    Assignment::from_id(checked).or_else(built_on)
}
