//! What a name means at a point in the program.

use gridstep_text::quote;

use super::expression::Expression;
use crate::front::nearest;
use crate::machine::State;
use crate::program::{Function, Pc, Program};

/// These need no header.
const ALWAYS_DEFINED: [(&str, &str); 4] =
    [("NULL", "0"), ("false", "0"), ("true", "1"), ("EOF", "-1")];

/// An instruction, and the function that it is in.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
    pub pc: Pc,
}

impl<'a> Viewpoint<'a> {
    /// The variables of the function that are in scope, in the order of their declarations.
    pub fn locals(self) -> impl DoubleEndedIterator<Item = usize> + 'a {
        let variables = self.function.variables.iter().copied();
        variables.filter(move |&index| self.program.variables[index].scope.contains(&self.pc))
    }

    /// The locals with this name, or else the globals.
    pub fn namesakes(self, name: &str) -> Vec<usize> {
        let is_named = |&index: &usize| self.program.variables[index].name.as_deref() == Some(name);
        let locals = Vec::from_iter(self.locals().filter(is_named));
        match locals.is_empty() {
            true => (self.program.globals.iter().copied().filter(is_named)).collect(),
            false => locals,
        }
    }

    /// With no rank, it is the variable that C means by the name.
    pub fn variable(self, name: &str, rank: Option<usize>) -> Option<usize> {
        let namesakes = self.namesakes(name);
        let is_own = |index: &&usize| self.program.variables[**index].unit == self.function.unit;
        let found = match rank {
            Some(rank) => namesakes.get(rank.checked_sub(1)?),
            None => namesakes.iter().rfind(is_own).or(namesakes.first()),
        };
        found.copied()
    }

    /// The text of a macro or the value of an `enum` constant, unless a variable has the name.
    fn constant(self, name: &str) -> Option<String> {
        let here = self.program.place(self.pc);
        let constants = self.program.constants.iter().filter(|it| it.name == name);
        // The last definition above this line comes before any in another file.
        let defined = constants.max_by_key(|it| match (it.place, here) {
            (Some(own), Some(here)) if own.file == here.file => 2 * u8::from(own <= here),
            _ => 1,
        });
        let text = (defined.map(|it| it.body.clone()))
            .or_else(|| Some(ALWAYS_DEFINED.iter().find(|it| it.0 == name)?.1.to_owned()));
        text.filter(|_| self.variable(name, None).is_none())
    }

    /// Reads an expression that may use the program's constants, and finds its variables.
    pub fn expression(self, text: &str) -> Result<Expression, String> {
        let mut expression = Expression::parse(text, Some(&|name| self.constant(name)))?;
        for name in &mut expression.names {
            name.variable = self.require(&name.text, name.rank)?;
        }
        Ok(expression)
    }

    pub fn require(self, name: &str, rank: Option<usize>) -> Result<usize, String> {
        self.variable(name, rank).ok_or_else(|| {
            let program = self.program;
            let variables = self.locals().chain(program.globals.iter().copied());
            let names = variables.filter_map(|index| program.variables[index].name.as_deref());
            let constants = program.constants.iter().filter(|it| it.place.is_some());
            let meant = nearest(name, names.chain(constants.map(|it| &*it.name)));
            let meant = meant.map(|meant| format!(", but there is {}", quote(meant)));
            let meant = meant.unwrap_or_default();
            format!("there is no variable {} here{meant}", quote(name))
        })
    }
}

impl State {
    /// The depth of the innermost of the student's calls.
    pub(super) fn innermost_call(&self) -> usize {
        self.visible_calls().next().unwrap_or(0)
    }

    /// Where the call at this depth is. Beyond the calls, only the globals are in scope.
    pub(super) fn viewpoint(&self, depth: usize) -> Viewpoint<'_> {
        let function = self.stack.calls.get(depth).map_or(0, |call| call.function);
        Viewpoint {
            program: &self.program,
            function: &self.program.functions[function as usize],
            pc: self.pc_at(depth),
        }
    }

    /// Reads a path, and finds each name in its own call, or else in the innermost.
    pub(super) fn path(&self, text: &str) -> Result<Expression, String> {
        let mut path = Expression::parse(text, None)?;
        for name in &mut path.names {
            let depth = *name.depth.get_or_insert_with(|| self.innermost_call());
            name.variable = self.viewpoint(depth).require(&name.text, name.rank)?;
        }
        Ok(path)
    }
}
