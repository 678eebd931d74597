//! The form with which a person calls one subroutine: on the board, if the program has one.

use gridstep_judge::lc3::{Called, HandCall, Parameter, Signature};
use gridstep_lc3::{Reg, hex};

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

/// The subroutines of the assignment, or else those that the program calls or the check is about.
pub fn routines(screen: &CodeScreen) -> Vec<String> {
    if is_on_board(screen) {
        return signatures(screen).map(|one| one.name.into()).collect();
    }
    let names = screen
        .editing()
        .analyses()
        .iter()
        .flat_map(|file| &file.names);
    let routines = names.filter(|name| name.is_routine);
    routines.map(|name| name.name.clone()).collect()
}

/// Whether a call is made on the level's board.
pub fn is_on_board(screen: &CodeScreen) -> bool {
    signatures(screen).next().is_some()
}

/// The registers that a call asks for.
pub fn fields(screen: &CodeScreen, label: &str) -> Vec<Parameter> {
    let any = |&register| Parameter {
        register,
        meaning: "",
        example: "",
    };
    match signatures(screen).find(|one| one.name.eq_ignore_ascii_case(label)) {
        Some(signature) => signature.parameters,
        None => Reg::ALL[..7].iter().map(any).collect(),
    }
}

/// An error is a sentence.
pub fn call(screen: &CodeScreen, label: &str, inputs: &Inputs) -> Result<Called, String> {
    let given = |field: Parameter| {
        let value = register_value(&inputs.registers[field.register.index()], &field)?;
        Some((field.register.to_string(), vec![value]))
    };
    let mut call = HandCall {
        subroutine: label.into(),
        set: fields(screen, label)
            .into_iter()
            .filter_map(given)
            .collect(),
        keys: String::new(),
    };
    if !is_on_board(screen) {
        call.set.extend(memory_settings(&inputs.memory)?);
        call.keys = inputs.keys.replace("\\n", "\n");
    }
    let (build, options) = (screen.build(), screen.options());
    let on_board = screen.assignment().zip(screen.document().level.as_ref());
    (on_board.and_then(|(assignment, level)| assignment.call(build, &call, level, options)))
        .unwrap_or_else(|| call.make(build, options))
}

fn signatures(screen: &CodeScreen) -> impl Iterator<Item = Signature> {
    screen
        .assignment()
        .into_iter()
        .flat_map(|one| one.signatures())
}

/// Where a key is asked for, one character is that key, even a space or a digit.
fn register_value(typed: &str, field: &Parameter) -> Option<String> {
    let text = if typed.is_empty() {
        field.example
    } else {
        typed
    };
    match (text.as_bytes(), text.trim().as_bytes()) {
        (&[key], _) | (_, &[key]) if field.meaning == "key" => Some(hex(key.into())),
        (_, []) => None,
        _ => Some(text.trim().into()),
    }
}

fn memory_settings(typed: &str) -> Result<Vec<(String, Vec<String>)>, String> {
    let setting = |text: &str| {
        let (place, words) = (text.split_once(['=', ':']))
            .ok_or("For memory, write a place and its words, such as `x4000 = 1, 2, -4`.")?;
        let words = words.split(',').map(|word| word.trim().into());
        Ok((place.trim().into(), words.collect()))
    };
    let settings = typed.split(';').filter(|text| !text.trim().is_empty());
    settings.map(setting).collect()
}
