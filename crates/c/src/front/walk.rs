//! Visits the syntax tree in the order that it was written.

use std::collections::HashSet;

use crate::parser::SourceRange;
use crate::parser::ast::{
    ArraySize, Block, BlockItem, Decl, Designator, Expr, ExprKind, ExternalDecl, ForInit,
    FunctionDef, Ident, InitItem, Initializer, InitializerKind, Stmt, StmtKind, TranslationUnit,
    Type, TypeKind, TypeofOperand,
};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Function(&'a FunctionDef),
    Decl(&'a Decl),
    Block(&'a Block),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Type(&'a Type),
}

/// Gives `visit` each node before those inside it.
pub fn walk<'a>(tree: &'a TranslationUnit, visit: &mut dyn FnMut(Node<'a>)) {
    walk_while(tree, &mut |node| {
        visit(node);
        true
    });
}

/// As [`walk`], but goes inside only the nodes for which `visit` is true.
pub fn walk_while<'a>(tree: &'a TranslationUnit, visit: &mut dyn FnMut(Node<'a>) -> bool) {
    let items = tree.items.iter().filter_map(|item| match item {
        ExternalDecl::Function(function) => Some(Node::Function(function)),
        ExternalDecl::Decl(declaration) => Some(Node::Decl(declaration)),
        ExternalDecl::StaticAssert(_) => None,
    });
    // A struct's fields, and the operand of a `typeof`, are shared by all that is declared with it.
    let (mut seen_records, mut seen_operands) = (HashSet::new(), HashSet::new());
    let mut pending: Vec<_> = items.rev().collect();
    while let Some(node) = pending.pop() {
        if !visit(node) {
            continue;
        }
        let first_child = pending.len();
        node.children(&mut pending);
        if let Node::Type(ty) = node {
            match ty.kind {
                TypeKind::Record(id) if seen_records.insert(id.index()) => {
                    let fields = tree.record(id).fields.iter().flatten();
                    pending.extend(fields.map(|field| Node::Type(&field.ty)));
                }
                TypeKind::Typeof { id, .. } if seen_operands.insert(id.index()) => {
                    pending.push(match tree.typeof_operand(id) {
                        TypeofOperand::Type(name) => Node::Type(&name.ty),
                        TypeofOperand::Expr(operand) => Node::Expr(operand),
                    });
                }
                _ => {}
            }
        }
        pending[first_child..].reverse();
    }
}

impl<'a> Node<'a> {
    /// Whether this node, or one inside it, passes the test.
    pub fn any(self, test: impl Fn(Node<'a>) -> bool) -> bool {
        self.find(test).is_some()
    }

    pub fn find(self, test: impl Fn(Node<'a>) -> bool) -> Option<Node<'a>> {
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if test(node) {
                return Some(node);
            }
            node.children(&mut pending);
        }
        None
    }

    pub fn range(self) -> SourceRange {
        match self {
            Node::Function(FunctionDef { range, .. })
            | Node::Decl(Decl { range, .. })
            | Node::Block(Block { range, .. })
            | Node::Stmt(Stmt { range, .. })
            | Node::Expr(Expr { range, .. })
            | Node::Type(Type { range, .. }) => *range,
        }
    }

    pub fn children(self, into: &mut Vec<Node<'a>>) {
        match self {
            Node::Function(function) => {
                into.push(Node::Type(&function.ty));
                into.extend(function.kr_decls.iter().map(Node::Decl));
                into.push(Node::Block(&function.body));
            }
            Node::Decl(declaration) => {
                into.push(Node::Type(&declaration.specifiers.base));
                for declarator in &declaration.declarators {
                    into.push(Node::Type(&declarator.ty));
                    declarator
                        .init
                        .iter()
                        .for_each(|init| in_initialiser(init, into));
                }
            }
            Node::Block(block) => into.extend(block.items.iter().filter_map(|item| match item {
                BlockItem::Decl(declaration) => Some(Node::Decl(declaration)),
                BlockItem::Stmt(statement) => Some(Node::Stmt(statement)),
                BlockItem::NestedFunction(function) => Some(Node::Function(function)),
                BlockItem::StaticAssert(_) => None,
            })),
            Node::Stmt(statement) => in_statement(statement, into),
            Node::Expr(expr) => in_expression(expr, into),
            Node::Type(ty) => match &ty.kind {
                TypeKind::Pointer(target) => into.push(Node::Type(target)),
                TypeKind::Array { elem, size, .. } => {
                    into.push(Node::Type(elem));
                    if let ArraySize::Expr(length) = size {
                        into.push(Node::Expr(length));
                    }
                }
                TypeKind::Function(function) => {
                    into.push(Node::Type(&function.ret));
                    into.extend(
                        function
                            .params
                            .iter()
                            .map(|parameter| Node::Type(&parameter.ty)),
                    );
                }
                _ => {}
            },
        }
    }
}

fn in_initialiser<'a>(init: &'a Initializer, into: &mut Vec<Node<'a>>) {
    match &init.kind {
        InitializerKind::Expr(expr) => into.push(Node::Expr(expr)),
        InitializerKind::List(items) => in_list(items, into),
    }
}

fn in_list<'a>(items: &'a [InitItem], into: &mut Vec<Node<'a>>) {
    for item in items {
        into.extend(
            item.designators
                .iter()
                .filter_map(|designator| match designator {
                    Designator::Index(index) => Some(Node::Expr(index)),
                    _ => None,
                }),
        );
        in_initialiser(&item.init, into);
    }
}

fn in_statement<'a>(statement: &'a Stmt, into: &mut Vec<Node<'a>>) {
    use Node::{Expr, Stmt};
    match &statement.kind {
        StmtKind::Labeled { body, .. } | StmtKind::Default { body } => into.push(Stmt(body)),
        StmtKind::Case {
            value: cond, body, ..
        }
        | StmtKind::Switch { cond, body }
        | StmtKind::While { cond, body } => into.extend([Expr(cond), Stmt(body)]),
        StmtKind::DoWhile { body, cond } => into.extend([Stmt(body), Expr(cond)]),
        StmtKind::Compound(block) => into.push(Node::Block(block)),
        StmtKind::Expr(value) | StmtKind::Return(value) => into.extend(value.iter().map(Expr)),
        StmtKind::If {
            cond,
            then_branch,
            else_branch,
        } => {
            into.extend([Expr(cond), Stmt(then_branch)]);
            into.extend(else_branch.as_deref().map(Stmt));
        }
        StmtKind::For {
            init,
            cond,
            step,
            body,
        } => {
            match init {
                ForInit::Expr(first) => into.push(Expr(first)),
                ForInit::Decl(declaration) => into.push(Node::Decl(declaration)),
                ForInit::None | ForInit::StaticAssert(_) => {}
            }
            into.extend(cond.iter().chain(step).map(Expr).chain([Stmt(body)]));
        }
        StmtKind::GotoPtr(target) => into.push(Expr(target)),
        StmtKind::Goto(_) | StmtKind::Continue | StmtKind::Break | StmtKind::Error => {}
    }
}

fn in_expression<'a>(expr: &'a Expr, into: &mut Vec<Node<'a>>) {
    use Node::{Expr, Type};
    match &expr.kind {
        ExprKind::Unary { operand, .. }
        | ExprKind::PostIncDec { operand, .. }
        | ExprKind::PreIncDec { operand, .. }
        | ExprKind::Member { base: operand, .. }
        | ExprKind::SizeofExpr(operand)
        | ExprKind::AlignofExpr(operand) => into.push(Expr(operand)),
        ExprKind::Binary { lhs, rhs, .. }
        | ExprKind::Assign { lhs, rhs, .. }
        | ExprKind::Comma { lhs, rhs }
        | ExprKind::Index {
            base: lhs,
            index: rhs,
        } => into.extend([Expr(lhs), Expr(rhs)]),
        ExprKind::Conditional {
            cond,
            then_expr,
            else_expr,
        } => {
            into.extend(
                [cond]
                    .into_iter()
                    .chain(then_expr)
                    .chain([else_expr])
                    .map(|each| Expr(each)),
            );
        }
        ExprKind::ChooseExpr {
            cond,
            then_expr,
            else_expr,
        } => {
            into.extend([Expr(cond), Expr(then_expr), Expr(else_expr)]);
        }
        ExprKind::Call { callee, args } => {
            into.extend([&**callee].into_iter().chain(args).map(Expr))
        }
        ExprKind::Cast { ty, expr } | ExprKind::VaArg { ap: expr, ty } => {
            into.extend([Type(&ty.ty), Expr(expr)])
        }
        ExprKind::SizeofType(ty) | ExprKind::AlignofType(ty) | ExprKind::OffsetOf { ty, .. } => {
            into.push(Type(&ty.ty))
        }
        ExprKind::Generic {
            controlling,
            assocs,
        } => {
            into.push(Expr(controlling));
            into.extend(assocs.iter().map(|choice| Expr(&choice.value)));
        }
        ExprKind::CompoundLiteral { ty, init } => {
            into.push(Type(&ty.ty));
            in_list(init, into);
        }
        ExprKind::StmtExpr(block) => into.push(Node::Block(block)),
        _ => {}
    }
}

pub fn declared_names(declaration: &Decl) -> impl Iterator<Item = &str> {
    (declaration.declarators.iter()).filter_map(|one| Some(&*one.name.as_ref()?.name))
}

/// The name and arguments of a call of a named function.
pub fn call(expr: &Expr) -> Option<(&Ident, &[Expr])> {
    match &expr.kind {
        ExprKind::Call { callee, args } => match &callee.kind {
            ExprKind::Ident(name) => Some((name, args)),
            _ => None,
        },
        _ => None,
    }
}

/// Whether running a node may change something.
pub fn has_effect(node: Node) -> bool {
    use ExprKind::{Assign, Call, PostIncDec, PreIncDec, StmtExpr};
    node.any(|node| {
        matches!(
            node,
            Node::Expr(Expr {
                kind: Assign { .. }
                    | Call { .. }
                    | PostIncDec { .. }
                    | PreIncDec { .. }
                    | StmtExpr(_),
                ..
            })
        )
    })
}
