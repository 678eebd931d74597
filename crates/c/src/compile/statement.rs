//! Statements, and where each step begins.

use super::builder::{Builder, Exit, Label};
use crate::parser::cfg::{Cfg, Terminator};
use crate::parser::ir::{self, BreakTarget, CaseRange, Expr, ObjectId, RegionKind, Stmt};
use crate::parser::{SourceRange, written_name};
use crate::program::{Home, Op, Scalar, Switch};

impl Builder<'_, '_> {
    pub fn step(&mut self, range: SourceRange) {
        self.declaring_on = None;
        if self.span(range).is_some() {
            self.emit(Op::Step, range);
        }
    }

    pub fn statement(&mut self, statement: &Stmt) {
        self.deeper(self.function.range, |this| this.lower_statement(statement));
    }

    fn lower_statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Nop => {}
            Stmt::Expr(expression) => {
                self.step(expression.range);
                self.effect(expression);
            }
            Stmt::Let {
                object,
                init,
                explicit,
            } => {
                if *explicit {
                    self.declaration_step(*object, init);
                }
                self.define(*object, explicit.then_some(init));
            }
            Stmt::Vla(array) => self.variable_length_array(array),
            Stmt::Block(statements) => self.block(statements),
            Stmt::If { .. } => self.if_chain(statement),
            Stmt::While { id, cond, body, .. } => {
                let test = self.label();
                self.jump(test);
                let top = self.loop_body(*id, body);
                self.bind(test);
                self.step(cond.range);
                self.loop_test(*id, Some(cond), top);
            }
            Stmt::DoWhile { id, body, cond, .. } => {
                let top = self.loop_body(*id, body);
                self.step(cond.range);
                self.loop_test(*id, Some(cond), top);
            }
            Stmt::For {
                id,
                init,
                cond,
                step,
                body,
                range,
            } => {
                // The parts in brackets are one step each time that the loop comes to them.
                let (scope, test) = (self.open_scope(), self.label());
                self.step(*range);
                init.iter().for_each(|part| self.loop_start(part));
                self.jump(test);
                let top = self.loop_body(*id, body);
                self.step(*range);
                step.iter().for_each(|step| self.effect(step));
                self.bind(test);
                self.loop_test(*id, cond.as_ref(), top);
                self.expire(scope);
                self.close_scope(scope);
            }
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Label { body, .. } => self.statement(body),
            Stmt::Region(region) => self.region(region, &[]),
            Stmt::Goto { id, range } => self.leave(Exit::Goto(*id), *range),
            Stmt::Break { target, range } => match *target {
                BreakTarget::Loop(id) => self.leave(Exit::Loop(id), *range),
                BreakTarget::Switch(id) => self.leave(Exit::Switch(id), *range),
            },
            Stmt::Continue { id, range } => self.leave(Exit::NextTurn(*id), *range),
            Stmt::Return { value, range } => self.return_statement(value.as_ref(), *range),
            Stmt::Cleanup(cleanup) => self.refuse("the `cleanup` attribute", cleanup.range),
            Stmt::GotoPtr { range, .. } => self.refuse("`goto` through a pointer", *range),
            Stmt::Case { range, .. } => self.refuse("this `case` inside an expression", *range),
            Stmt::SwitchTree(switch) => {
                self.refuse("this `switch` inside an expression", switch.range)
            }
        }
    }

    fn block(&mut self, statements: &[Stmt]) {
        let scope = self.open_scope();
        statements
            .iter()
            .for_each(|statement| self.statement(statement));
        self.expire(scope);
        self.close_scope(scope);
        self.declaring_on = None;
    }

    /// The declarations on one line are one step, and those that the front end made are none.
    fn declaration_step(&mut self, id: ObjectId, init: &Expr) {
        let object = self.source().ir.object(id);
        let line = self.span(object.range).map(|span| span.place().line);
        let is_written = written_name(object).is_some();
        if ir::calls_a_function(init) || is_written && self.declaring_on != line {
            self.step(object.range);
            self.declaring_on = line;
        }
    }

    fn define(&mut self, id: ObjectId, init: Option<&Expr>) {
        let ir::Object { ty, range, .. } = *self.source().ir.object(id);
        let (variable, home) = self.declare(id);
        match (home, init) {
            (Home::Register(to), Some(init)) => self.value_into(init, to),
            (Home::Register(to), None) => {
                let scalar = self.scalar(ty, range);
                self.emit(Op::Unset { to, scalar }, range);
            }
            (Home::Local(index), Some(init)) => self.nested(range, |this| {
                let to = this.register();
                this.emit(Op::Local { to, index }, range);
                this.initialise(to, init);
            }),
            (Home::Local(index), None) => self.emit(Op::Forget { index }, range),
            (Home::Static(_), _) => {}
        }
        self.bring_into_scope(variable);
    }

    fn variable_length_array(&mut self, array: &ir::VlaDef) {
        self.step(array.range);
        if !self.homes.contains_key(&array.object) {
            self.define(array.object, None);
        }
        let ir::Object { ty, range, .. } = *self.source().ir.object(array.object);
        if let Home::Local(index) = self.homes[&array.object] {
            self.nested(range, |this| {
                let size = this.variable_size(ty, range);
                this.emit(Op::Resize { index, size }, range);
            });
        }
    }

    /// A long chain of `else if` is a deep tree, so this goes along it in a loop.
    fn if_chain(&mut self, first: &Stmt) {
        let (end, mut rest) = (self.label(), Some(first));
        while let Some(Stmt::If {
            cond,
            then_branch,
            else_branch,
        }) = rest
        {
            let otherwise = self.label();
            self.step(cond.range);
            self.branch(cond, false, otherwise);
            self.block(std::slice::from_ref(then_branch));
            rest = else_branch.as_deref();
            if rest.is_some() {
                self.jump(end);
            }
            self.bind(otherwise);
        }
        self.block(rest.map_or(&[], std::slice::from_ref));
        self.bind(end);
    }

    fn loop_start(&mut self, part: &Stmt) {
        match part {
            Stmt::Expr(expression) => self.effect(expression),
            Stmt::Let {
                object,
                init,
                explicit,
            } => self.define(*object, explicit.then_some(init)),
            _ => self.statement(part),
        }
    }

    /// Gives the label of the body's top. A loop's test comes after its body, to save a jump.
    fn loop_body(&mut self, id: ir::LoopId, body: &Stmt) -> Label {
        let [top, next, end] = [(); 3].map(|()| self.label());
        self.exits.insert(Exit::NextTurn(id), next);
        self.exits.insert(Exit::Loop(id), end);
        for exit in [Exit::NextTurn(id), Exit::Loop(id)] {
            self.exit_scopes.insert(exit, self.open_scope());
        }
        self.bind(top);
        if !self.linker.program.functions[self.index].is_visible {
            self.emit_unplaced(Op::Turn);
        }
        self.block(std::slice::from_ref(body));
        self.bind(next);
        top
    }

    fn loop_test(&mut self, id: ir::LoopId, condition: Option<&Expr>, top: Label) {
        match condition {
            Some(condition) => self.branch(condition, true, top),
            None => self.jump(top),
        }
        self.add_loop(top, self.exits[&Exit::NextTurn(id)]);
        self.bind(self.exits[&Exit::Loop(id)]);
    }

    fn leave(&mut self, exit: Exit, range: SourceRange) {
        self.step(range);
        if let Some(&scope) = self.exit_scopes.get(&exit) {
            self.expire(scope);
        }
        match self.exits.get(&exit) {
            Some(&target) => self.jump(target),
            None => self.refuse("this jump out of an expression", range),
        }
    }

    /// A region is no block, so a `goto` ends nothing that is declared in it, or in those `around` it in its block.
    fn region(&mut self, region: &ir::Region, around: &[Exit]) {
        let (label, exit) = (self.label(), Exit::Goto(region.label));
        self.exits.insert(exit, label);
        if region.kind == RegionKind::Loop {
            self.bind(label);
        }
        let exits = [around, &[exit]].concat();
        for statement in &region.body {
            let scope = self.open_scope();
            (self.exit_scopes).extend(exits.iter().map(|&exit| (exit, scope)));
            match statement {
                Stmt::Region(inner) => self.region(inner, &exits),
                _ => self.statement(statement),
            }
        }
        if region.kind == RegionKind::Block {
            self.bind(label);
        }
    }

    fn switch(&mut self, switch: &ir::Switch) {
        let (scope, end) = (self.open_scope(), self.label());
        self.exits.insert(Exit::Switch(switch.id), end);
        let labels: Vec<Label> = switch.groups.iter().map(|_| self.label()).collect();
        let groups = || switch.groups.iter().zip(labels.iter().copied());
        let cases =
            groups().flat_map(|(group, label)| group.values.iter().map(move |case| (*case, label)));
        let default = switch.default_group.map_or(end, |group| labels[group]);
        self.step(switch.range);
        switch.hoisted.iter().for_each(|&id| self.define(id, None));
        self.exit_scopes
            .insert(Exit::Switch(switch.id), self.open_scope());
        self.dispatch(&switch.scrutinee, cases.collect(), default);
        for (group, label) in groups() {
            self.bind(label);
            group
                .body
                .iter()
                .for_each(|statement| self.statement(statement));
        }
        self.bind(end);
        self.expire(scope);
        self.close_scope(scope);
    }

    fn dispatch(&mut self, chosen: &Expr, mut cases: Vec<(CaseRange, Label)>, default: Label) {
        cases.sort_by_key(|(case, _)| case.low);
        self.nested(chosen.range, |this| {
            let is_unsigned = this.scalar(chosen.ty, chosen.range) == Scalar::U64;
            let value = this.value(chosen);
            let switches = &mut this.linker.program.switches;
            let table = switches.len() as u32;
            switches.push(Switch {
                is_unsigned,
                cases,
                default,
            });
            this.emit(Op::Switch { value, table }, chosen.range);
        });
    }

    /// The front end gives a function with tangled `goto`s as blocks that jump to one another.
    pub fn graph(&mut self, graph: &Cfg) {
        for local in &graph.locals {
            self.define(local.object, None);
        }
        let labels: Vec<Label> = graph.blocks.iter().map(|_| self.label()).collect();
        let label = |block: &crate::parser::cfg::BlockId| labels[block.0 as usize];
        for (block, &start) in graph.blocks.iter().zip(&labels) {
            self.bind(start);
            block
                .stmts
                .iter()
                .for_each(|statement| self.statement(statement));
            match &block.term {
                Terminator::Jump { target, range } => {
                    if label(target) <= start {
                        self.step(*range);
                    }
                    self.jump(label(target));
                }
                Terminator::Branch {
                    cond,
                    then_blk,
                    else_blk,
                } => {
                    self.step(cond.range);
                    self.branch(cond, true, label(then_blk));
                    self.jump(label(else_blk));
                }
                Terminator::Switch {
                    value,
                    cases,
                    default,
                    range,
                } => {
                    let cases = cases.iter().map(|(case, block)| (*case, label(block)));
                    self.step(*range);
                    self.dispatch(value, cases.collect(), label(default));
                }
                Terminator::Return { value, range } => {
                    self.return_statement(value.as_ref(), *range)
                }
                Terminator::IndirectJump { range, .. } => {
                    self.refuse("`goto` through a pointer", *range)
                }
                Terminator::Unreachable => self.fall_off_the_end(),
            }
        }
    }
}
