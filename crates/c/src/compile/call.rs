//! Both ends of a call.

use gridstep_text::quote;

use super::builder::Builder;
use crate::front::uncast;
use crate::library::of_character;
use crate::parser::SourceRange;
use crate::parser::ir::{Callee, Expr, ExprKind, LvalueKind, Ty};
use crate::program::{CallTypes, Home, Op, Passing, Reg, Scalar, pointer};

/// Holds the address to which a function copies the struct that it returns.
const RESULT_ADDRESS: Reg = 0;

impl Builder<'_, '_> {
    pub fn call(&mut self, whole: &Expr, callee: &Callee, arguments: &[Expr], to: Reg) {
        let range = whole.range;
        let passing = |argument: &Expr| (Passing::of(argument.ty), self.span(argument.range));
        let mut call = CallTypes {
            arguments: arguments.iter().map(passing).collect(),
            result: whole.ty,
            parts: (arguments.iter().enumerate())
                .filter_map(|(index, argument)| Some((index, self.size_of_part(argument)?)))
                .collect(),
            of_character: None,
        };
        let (mut direct, mut pointer) = (None, 0);
        match callee {
            Callee::Indirect(expression) => pointer = self.value(expression),
            Callee::Direct(id) if self.source().ir.function(*id).name == "__va_start" => {
                return self.start_of_rest(to, range);
            }
            Callee::Direct(id) => match self.linker.function(self.unit, *id, range) {
                Some(index) if self.linker.program.functions[index].library.is_some() => {
                    pointer = self.constant(pointer::to_function(index));
                    if matches!(call.arguments[..], [(Passing::Int, _)]) && whole.ty == Ty::Int {
                        call.of_character =
                            of_character(&self.linker.program.functions[index].name);
                    }
                }
                found => direct = found,
            },
        }
        let first = self.next_register;
        if Passing::of(whole.ty).is_by_address() {
            let address = self.register();
            self.temporary(whole.ty, range, address);
        }
        let registers: Vec<Reg> = arguments.iter().map(|_| self.register()).collect();
        for (argument, register) in arguments.iter().zip(registers).rev() {
            self.value_into(argument, register);
        }
        if let Some(named) = self
            .named_count(callee, direct)
            .filter(|&named| named <= arguments.len())
        {
            self.pack(&arguments[named..], range);
            call.arguments.splice(named.., [(Passing::Rest, None)]);
        }
        let Some(index) = direct else {
            let calls = &mut self.linker.program.calls;
            calls.push(call);
            let call = calls.len() as u32 - 1;
            return self.emit(
                Op::CallPointer {
                    pointer,
                    call,
                    to,
                    first,
                },
                range,
            );
        };
        let function = &self.linker.program.functions[index];
        if !function.accepts(&call) {
            let name = quote(&function.name);
            let message = format!("this call does not fit the way that {name} is defined");
            let help = "declare the function above the call, with the same types as its definition";
            self.linker
                .error(self.unit, "wrong-arguments", range, message, help);
        }
        let function = index as u32;
        self.emit(
            Op::Call {
                function,
                to,
                first,
            },
            range,
        );
    }

    /// The size of a row or a member that is passed with no cast of the student's.
    fn size_of_part(&self, argument: &Expr) -> Option<u32> {
        let ExprKind::AddrOf(place) = &uncast(argument).kind else {
            return None;
        };
        let is_part = matches!(
            place.kind,
            LvalueKind::Field { .. } | LvalueKind::Index { .. } | LvalueKind::Deref(_)
        );
        let is_fixed = place.ty.is_array() && !self.types().is_vm(place.ty);
        // An array of one byte, or of none, ends a struct that is meant to run on.
        (is_part && is_fixed)
            .then(|| self.size_of(place.ty))
            .filter(|&size| size > 1)
    }

    pub fn call_main(&mut self, main: usize) {
        let first = self.next_register;
        if Passing::of(self.function.sig.ret).is_by_address() {
            self.refuse(
                "a `main` that returns a struct or a `long double`",
                self.function.range,
            );
        }
        if !self.function.params.is_empty() {
            let arguments = self.linker.add_variable(self.unit, None, Ty::Void, 24);
            self.linker.program.arguments = Some(arguments);
            for offset in [0, 8] {
                let to = self.constant(arguments);
                self.emit_unplaced(Op::Load {
                    scalar: Scalar::I64,
                    to,
                    address: to,
                    offset,
                });
            }
            self.constant(arguments + 16);
        }
        for function in [Some(main), self.linker.exit_with_handlers()]
            .into_iter()
            .flatten()
        {
            let function = function as u32;
            self.emit_unplaced(Op::Call {
                function,
                to: first,
                first,
            });
        }
        self.emit_unplaced(Op::Exit { status: first });
    }

    pub fn receive_parameters(&mut self) {
        let function = self.function;
        if function.is_nested() {
            self.refuse("a function inside a function", function.range);
        }
        if function.init_kind.is_some() {
            self.refuse(
                "the `constructor` and `destructor` attributes",
                function.range,
            );
        }
        if Passing::of(function.sig.ret).is_by_address() {
            self.register();
        }
        let registers: Vec<Reg> = function.params.iter().map(|_| self.register()).collect();
        self.rest = function.sig.variadic.then(|| self.register());
        for (&id, from) in function.params.iter().zip(registers) {
            let object = self.source().ir.object(id);
            let (variable, home) = self.declare_in(id, self.fits_a_register(id).then_some(from));
            if let Home::Local(index) = home {
                self.nested(object.range, |this| {
                    let to = this.register();
                    this.emit(Op::Local { to, index }, object.range);
                    this.store_at(to, 0, object.ty, from, object.range);
                });
            }
            self.bring_into_scope(variable);
        }
    }

    pub fn return_statement(&mut self, value: Option<&Expr>, range: SourceRange) {
        // The front end ends a function with a `return` of its own, which spans the body. So does
        // every `return` in a body that a macro wrote, but there the text is the macro's name.
        if self.body_range() == Some(range) && self.source().text(range).starts_with('{') {
            return self.fall_off_the_end();
        }
        self.step(range);
        self.nested(range, |this| match value {
            Some(value) if Passing::of(value.ty).is_by_address() => {
                let from = this.value(value);
                this.store_at(RESULT_ADDRESS, 0, value.ty, from, range);
                this.hand_back(RESULT_ADDRESS, range);
            }
            Some(value) => {
                let value = this.value(value);
                this.hand_back(value, range);
            }
            None => this.return_nothing(range),
        });
    }

    /// The closing brace is a step, so that what the last statement did can be seen.
    pub fn fall_off_the_end(&mut self) {
        let brace = self.body_range().map_or(self.function.range, |body| {
            SourceRange::new(body.end.saturating_sub(1), body.end)
        });
        self.step(brace);
        self.nested(brace, |this| this.return_nothing(brace));
    }

    fn body_range(&self) -> Option<SourceRange> {
        self.source().body_from(self.function.range)
    }

    pub fn return_nothing(&mut self, range: SourceRange) {
        let result = self.function.sig.ret;
        let value = match Scalar::of(result) {
            _ if self.function.name == "main" => self.constant(0),
            Some(scalar) => {
                let to = self.register();
                self.emit(Op::Unset { to, scalar }, self.function.range);
                to
            }
            None => RESULT_ADDRESS,
        };
        self.hand_back(value, range);
    }

    fn hand_back(&mut self, value: Reg, range: SourceRange) {
        if self.function.name == "main" && self.linker.exit_with_handlers().is_none() {
            self.emit(Op::Exit { status: value }, range);
        }
        self.emit(Op::Return { value }, range);
    }
}
