//! One function's registers, variables and labels, while its instructions are written.

use std::collections::{HashMap, HashSet};

use super::link::Linker;
use crate::front::Unit;
use crate::parser::ir::{self, Body, ObjectId, Ty};
use crate::parser::{SourceRange, TARGET, written_name};
use crate::program::{Home, Loop, Op, Pc, Reg, Scalar, Span, Variable, WINDOW};

/// Variables beyond this many go in memory, which leaves registers for expressions.
const VARIABLE_REGISTERS: Reg = 512;

const CODE_LIMIT: usize = 1 << 21;

/// Deeper trees are refused, since lowering them recurses.
const DEPTH_LIMIT: usize = 600;

/// A call with an object this large is itself to blame when the stack is full.
const LARGE_OBJECT: u32 = 1 << 20;

/// A jump's target, which stands in for its position until the function is finished.
pub type Label = Pc;

/// Where `break`, `continue` or `goto` goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Exit {
    Loop(ir::LoopId),
    Switch(ir::SwitchId),
    NextTurn(ir::LoopId),
    Goto(ir::LabelId),
}

pub struct Builder<'a, 'b> {
    pub linker: &'b mut Linker<'a>,
    pub unit: usize,
    pub index: usize,
    pub function: &'a ir::Function,
    pub exits: HashMap<Exit, Label>,
    /// Registers are taken and given back like a stack.
    pub next_register: Reg,
    /// The line of the last step, if that was a declaration which others may join.
    pub declaring_on: Option<usize>,
    pub homes: HashMap<ObjectId, Home>,
    /// The variables that must be in memory, because their addresses are taken.
    pub addressed: HashSet<ObjectId>,
    /// The variables to which the program has made a pointer so far.
    pub lent: HashSet<ObjectId>,
    /// The blocks that a `break`, `continue` or `goto` leaves are those opened since this.
    pub exit_scopes: HashMap<Exit, BlockStart>,
    /// Holds the address of the values that were given for `...`.
    pub rest: Option<Reg>,
    labels: Vec<Pc>,
    in_scope: Vec<usize>,
    depth: usize,
}

/// What to give back when a block ends.
#[derive(Clone, Copy)]
pub struct BlockStart {
    registers: Reg,
    variables: usize,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(
        linker: &'b mut Linker<'a>,
        unit: usize,
        index: usize,
        function: &'a ir::Function,
    ) -> Self {
        linker.program.functions[index].entry = linker.program.code.len() as Pc;
        Builder {
            linker,
            unit,
            index,
            function,
            exits: HashMap::new(),
            next_register: 0,
            declaring_on: None,
            homes: HashMap::new(),
            addressed: HashSet::new(),
            lent: HashSet::new(),
            exit_scopes: HashMap::new(),
            rest: None,
            labels: Vec::new(),
            in_scope: Vec::new(),
            depth: 0,
        }
    }

    /// Writes the code that a run begins with.
    pub fn start(linker: &'b mut Linker<'a>, unit: usize, index: usize, main: &'a ir::Function) {
        let mut builder = Builder::new(linker, unit, 0, main);
        let switches = builder.linker.program.switches.len();
        builder.emit_unplaced(Op::Enter);
        builder.initialise_statics();
        builder.unit = unit;
        builder.call_main(index);
        builder.resolve_labels(switches);
    }

    /// Writes a function. Whose addresses are taken is known only at its end, so a first try
    /// that finds any is thrown away.
    pub fn function(
        linker: &'b mut Linker<'a>,
        unit: usize,
        index: usize,
        function: &'a ir::Function,
    ) {
        let mut addressed = HashSet::new();
        loop {
            let program = &linker.program;
            let (code, variables) = (program.code.len(), program.variables.len());
            let (switches, calls) = (program.switches.len(), program.calls.len());
            let known = addressed.len();
            let mut builder = Builder::new(linker, unit, index, function);
            builder.addressed = addressed;
            builder.body();
            if builder.addressed.len() == known || !builder.linker.failure.errors.is_empty() {
                return builder.resolve_labels(switches);
            }
            addressed = builder.addressed;
            let program = &mut linker.program;
            program.code.truncate(code);
            program.spans.truncate(code);
            program.accesses.split_off(&(code as Pc));
            program.casts.split_off(&(code as Pc));
            program.variables.truncate(variables);
            program.switches.truncate(switches);
            program.calls.truncate(calls);
            program.loops.retain(|kept| kept.test < code as Pc);
            program.functions[index]
                .variables
                .retain(|&kept| kept < variables);
            program.functions[index].objects.clear();
        }
    }

    fn body(&mut self) {
        let scope = self.open_scope();
        self.emit_unplaced(Op::Enter);
        self.receive_parameters();
        match &self.function.body {
            Some(Body::Structured(statements)) => {
                statements
                    .iter()
                    .for_each(|statement| self.statement(statement));
                if !ir::always_terminates(statements, &self.source().ir.functions) {
                    self.fall_off_the_end();
                }
            }
            Some(Body::Cfg(graph)) => self.graph(graph),
            None => {}
        }
        // A function that is declared never to return still may.
        self.return_nothing(self.function.range);
        self.close_scope(scope);
        let function = &mut self.linker.program.functions[self.index];
        if function.objects.is_empty() {
            function.entry += 1;
        }
    }

    fn resolve_labels(self, first_switch: usize) {
        let program = &mut self.linker.program;
        let entry = program.functions[self.index].entry as usize;
        let resolve = |label: &mut Label| *label = self.labels[*label as usize];
        for op in program.code.iter_mut().skip(entry) {
            if let Op::Jump { target }
            | Op::Branch { target, .. }
            | Op::BranchConstant { target, .. } = op
            {
                resolve(target);
            }
        }
        for switch in &mut program.switches[first_switch..] {
            resolve(&mut switch.default);
            switch
                .cases
                .iter_mut()
                .for_each(|(_, target)| resolve(target));
        }
    }

    pub fn source(&self) -> &'a Unit {
        &self.linker.units[self.unit]
    }

    pub fn types(&self) -> &'a ir::Types {
        &self.source().ir.types
    }

    pub fn span(&self, range: SourceRange) -> Option<Span> {
        self.source().locate(range).map(Span::new)
    }

    pub fn pc(&self) -> Pc {
        self.linker.program.code.len() as Pc
    }

    pub fn emit(&mut self, op: Op, range: SourceRange) {
        if self.is_full() {
            return self.too_large("this program", range);
        }
        let span = self.span(range);
        self.linker.program.code.push(op);
        self.linker.program.spans.push(span);
    }

    /// For an instruction that stands for nothing that was written.
    pub fn emit_unplaced(&mut self, op: Op) {
        self.linker.program.code.push(op);
        self.linker.program.spans.push(None);
    }

    pub fn is_full(&self) -> bool {
        self.linker.program.code.len() >= CODE_LIMIT
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label as usize] = self.pc();
        self.declaring_on = None;
    }

    pub fn jump(&mut self, target: Label) {
        self.emit_unplaced(Op::Jump { target });
    }

    pub fn register(&mut self) -> Reg {
        if usize::from(self.next_register) == WINDOW {
            self.too_large("an expression in this function", self.function.range);
            return 0;
        }
        self.next_register += 1;
        let used = &mut self.linker.program.functions[self.index].registers;
        *used = self.next_register.max(*used);
        self.next_register - 1
    }

    pub fn constant(&mut self, bits: u64) -> Reg {
        let to = self.register();
        self.emit_unplaced(Op::Constant { to, bits });
        to
    }

    /// Lowers one level of the tree, and gives back the registers that it took.
    pub fn nested(&mut self, range: SourceRange, lower: impl FnOnce(&mut Self)) {
        let registers = self.next_register;
        self.deeper(range, lower);
        self.next_register = registers;
    }

    /// Lowers one level of the tree, unless that is too deep.
    pub fn deeper<T>(
        &mut self,
        range: SourceRange,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.depth == DEPTH_LIMIT {
            self.too_large("the nesting here", range);
            return None;
        }
        self.depth += 1;
        let result = lower(self);
        self.depth -= 1;
        Some(result)
    }

    pub fn too_large(&mut self, what: &str, range: SourceRange) {
        let message = format!("{what} is more than Gridstep can run");
        let help = "split it into smaller pieces";
        self.linker
            .error(self.unit, "too-large", range, message, help);
    }

    pub fn refuse(&mut self, what: &str, range: SourceRange) {
        let message = format!("Gridstep does not run {what}");
        let help = "write this another way, or compile it with gcc";
        self.linker
            .error(self.unit, "unsupported", range, message, help);
    }

    pub fn scalar(&mut self, ty: Ty, range: SourceRange) -> Scalar {
        Scalar::of(ty).unwrap_or_else(|| {
            self.refuse(
                &format!("values of type `{}`", self.types().name(ty)),
                range,
            );
            Scalar::I64
        })
    }

    /// Sizes stop at 2 GB, which is beyond every object that can exist.
    pub fn size_of(&self, ty: Ty) -> u32 {
        let size = self.types().size_of(ty, &TARGET);
        size.unwrap_or(0).min(i32::MAX as u64) as u32
    }

    pub fn open_scope(&self) -> BlockStart {
        BlockStart {
            registers: self.next_register,
            variables: self.in_scope.len(),
        }
    }

    /// Ends the variables that were declared since `scope`, if a pointer may outlive them.
    pub fn expire(&mut self, scope: BlockStart) {
        for position in scope.variables..self.in_scope.len() {
            let variable = &self.linker.program.variables[self.in_scope[position]];
            let is_lent = variable.object.is_some_and(|id| self.lent.contains(&id));
            if let (Home::Local(index), true) = (variable.home, is_lent && !self.is_full()) {
                self.emit_unplaced(Op::Expire { index });
            }
        }
    }

    /// Notes the loop that ends here.
    pub fn add_loop(&mut self, top: Label, test: Label) {
        let code = self.labels[top as usize]..self.pc();
        let test = self.labels[test as usize];
        self.linker.program.loops.push(Loop { code, test });
    }

    pub fn close_scope(&mut self, scope: BlockStart) {
        let end = self.pc();
        for variable in self.in_scope.drain(scope.variables..) {
            self.linker.program.variables[variable].scope.end = end;
        }
        self.next_register = scope.registers;
    }

    pub fn fits_a_register(&self, id: ObjectId) -> bool {
        Scalar::of(self.source().ir.object(id).ty).is_some() && !self.addressed.contains(&id)
    }

    /// Finds a variable a home. It is not in scope until [`Builder::bring_into_scope`].
    pub fn declare(&mut self, id: ObjectId) -> (usize, Home) {
        let register = (self.fits_a_register(id) && self.next_register < VARIABLE_REGISTERS)
            .then(|| self.register());
        self.declare_in(id, register)
    }

    pub fn declare_in(&mut self, id: ObjectId, register: Option<Reg>) -> (usize, Home) {
        let object = self.source().ir.object(id);
        let home = match register {
            Some(register) => Home::Register(register),
            None => Home::Local(self.add_object(self.size_of(object.ty), object.range)),
        };
        self.homes.insert(id, home);
        (self.add_variable(Some(id), object.ty, home), home)
    }

    pub fn bring_into_scope(&mut self, variable: usize) {
        self.linker.program.variables[variable].scope.start = self.pc();
        self.in_scope.push(variable);
    }

    /// The address of a nameless object, to hold a struct that is on its way somewhere.
    pub fn temporary(&mut self, ty: Ty, range: SourceRange, to: Reg) {
        self.sized_temporary(ty, self.size_of(ty), range, to);
    }

    pub fn sized_temporary(&mut self, ty: Ty, size: u32, range: SourceRange, to: Reg) {
        let index = self.add_object(size, range);
        self.add_variable(None, ty, Home::Local(index));
        self.emit(Op::Local { to, index }, range);
    }

    /// Adds the object of the variable that is added next.
    fn add_object(&mut self, size: u32, range: SourceRange) -> u32 {
        let span = self.span(range);
        let program = &mut self.linker.program;
        let function = &mut program.functions[self.index];
        if size >= LARGE_OBJECT {
            program.spans[function.entry as usize] = span;
        }
        function.objects.push((program.variables.len(), size));
        function.objects.len() as u32 - 1
    }

    fn add_variable(&mut self, object: Option<ObjectId>, ty: Ty, home: Home) -> usize {
        let name = object.and_then(|id| written_name(self.source().ir.object(id)));
        let program = &mut self.linker.program;
        let index = program.variables.len();
        program.functions[self.index].variables.push(index);
        program.variables.push(Variable {
            name,
            unit: self.unit,
            ty,
            object,
            home,
            scope: 0..0,
        });
        index
    }
}
