//! Bounds types and initialisers, which a few lines can make huge by naming one another.

use std::collections::HashMap;

use crate::front::constant;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::walk::{Node, walk};
use crate::parser::SourceRange;
use crate::parser::ast::{
    ArraySize, BinaryOp, Decl, Designator, Expr, ExprKind, InitItem, InitializerKind, StorageClass,
    TranslationUnit, Type, TypeKind, TypeofOperand, UnaryOp,
};

const TYPE_DEPTH: u64 = 40;
const TYPE_PARTS: u64 = 5_000;
/// A function's type is written out in full in each error that mentions it.
const FUNCTION_PARTS: u64 = 200;
/// The type checker lays out each element of an array that has an initialiser.
const ELEMENTS: u64 = 2_200_000;
/// Its sums of sizes overflow not far past this.
const TYPE_ELEMENTS: u64 = 1 << 48;
/// What a length counts as when nothing bounds it.
const UNKNOWN: i64 = 1 << 23;

/// The size of a type once every name in it is written out.
#[derive(Clone, Copy, Default)]
struct Shape {
    depth: u64,
    parts: u64,
    /// All its elements and fields.
    elements: u64,
    /// The most that are laid out to reach one of them.
    path: u64,
}

impl Shape {
    fn holding(inner: impl Iterator<Item = Shape>) -> Shape {
        let start = Shape {
            depth: 1,
            parts: 1,
            elements: 1,
            path: 1,
        };
        let (mut whole, mut count) = (start, 0);
        for part in inner {
            whole.depth = whole.depth.max(part.depth + 1);
            whole.parts = whole.parts.saturating_add(part.parts);
            whole.elements = whole.elements.saturating_add(part.elements);
            whole.path = whole.path.max(part.path);
            count += 1;
        }
        Shape {
            path: whole.path.saturating_add(count),
            ..whole
        }
    }

    /// A name may mean several types in several scopes, and counts as the largest.
    fn widen(&mut self, other: Shape) {
        self.depth = self.depth.max(other.depth);
        self.parts = self.parts.max(other.parts);
        self.elements = self.elements.max(other.elements);
        self.path = self.path.max(other.path);
    }
}

struct Measurer<'a> {
    tree: &'a TranslationUnit,
    typedefs: HashMap<&'a str, Shape>,
    tags: HashMap<&'a str, Shape>,
    records: HashMap<usize, Shape>,
    /// What each `typeof` stands for.
    operands: HashMap<usize, Shape>,
    /// The tag of each `typedef struct Tag Name;`, which may be defined later.
    aliases: HashMap<&'a str, &'a str>,
    constants: HashMap<&'a str, i64>,
    /// No type so far exceeds it in any way.
    largest: Shape,
    elements: u64,
    refusal: Option<RawDiagnostic>,
}

pub fn check_types(tree: &TranslationUnit) -> Result<(), Box<RawDiagnostic>> {
    let mut measurer = Measurer {
        tree,
        typedefs: HashMap::new(),
        tags: HashMap::new(),
        records: HashMap::new(),
        operands: HashMap::new(),
        aliases: HashMap::new(),
        constants: HashMap::new(),
        largest: Shape::holding(std::iter::empty()),
        elements: 0,
        refusal: None,
    };
    measurer.read_constants();
    walk(tree, &mut |node| match node {
        Node::Decl(declaration) => measurer.declare(declaration),
        Node::Type(ty) => drop(measurer.shape(ty)),
        Node::Expr(Expr {
            kind: ExprKind::CompoundLiteral { ty, init },
            range,
        }) => {
            measurer.initialise(&ty.ty, init, *range);
        }
        _ => {}
    });
    measurer
        .refusal
        .map_or(Ok(()), |problem| Err(problem.into()))
}

impl<'a> Measurer<'a> {
    /// A value that is not known until types are checked counts as the most that it could be.
    fn value(&mut self, expr: &'a Expr) -> i64 {
        // Any other name makes a variable-length array, which can have no initialiser.
        let name = |name: &str| Some(self.constants.get(name).copied().unwrap_or(1));
        if let Some(exact) = constant::value(expr, &name) {
            return exact;
        }
        let bytes = |elements: u64| 8 * elements.min(UNKNOWN as u64) as i64;
        match &expr.kind {
            ExprKind::SizeofType(name) => bytes(self.shape(&name.ty).elements),
            ExprKind::SizeofExpr(_) => bytes(self.largest.elements),
            ExprKind::Cast { expr, .. } => self.value(expr),
            ExprKind::Float(literal) => literal.value as i64,
            ExprKind::Call { .. } | ExprKind::Member { .. } | ExprKind::Index { .. } => 1,
            ExprKind::Unary {
                op: UnaryOp::Deref, ..
            } => 1,
            ExprKind::Binary { op, lhs, rhs } => match (op, self.value(lhs), self.value(rhs)) {
                (BinaryOp::Add, left @ 0.., right @ 0..) => left.saturating_add(right),
                (BinaryOp::Mul, left @ 0.., right @ 0..) => left.saturating_mul(right),
                (BinaryOp::Div | BinaryOp::Sub, left @ 0.., 0..=1) => left,
                (BinaryOp::Div, left @ 0.., 0..) => left,
                _ => UNKNOWN,
            },
            _ => UNKNOWN,
        }
    }

    fn length(&mut self, expr: &'a Expr) -> u64 {
        let value = self.value(expr);
        // The type checker names a length that is plainly negative.
        let is_negated = matches!(&expr.kind, ExprKind::Unary { op: UnaryOp::Minus, operand }
            if matches!(&operand.kind, ExprKind::Int(literal) if !literal.unsigned));
        u64::try_from(value).unwrap_or(if is_negated { 1 } else { UNKNOWN as u64 })
    }

    /// Reads the members of enums and the `constexpr` objects as they were written, since each may name the last.
    fn read_constants(&mut self) {
        let mut constants = Vec::new();
        for list in (self.tree.enums.iter()).filter_map(|each| each.enumerators.as_ref()) {
            let members = list.iter().enumerate();
            constants.extend(members.map(|(at, one)| (&one.name, one.value.as_ref(), at > 0)));
        }
        walk(self.tree, &mut |node| {
            let Node::Decl(declaration) = node else {
                return;
            };
            let storage = declaration.specifiers.storage.as_ref();
            if storage.is_some_and(|storage| storage.node == StorageClass::Constexpr) {
                constants.extend(declaration.declarators.iter().filter_map(|one| {
                    let value = match &one.init.as_ref()?.kind {
                        InitializerKind::List(items) => &items.first()?.init.kind,
                        value => value,
                    };
                    let InitializerKind::Expr(value) = value else {
                        return None;
                    };
                    Some((one.name.as_ref()?, Some(value), false))
                }));
            }
        });
        constants.sort_by_key(|(name, ..)| name.range.start);
        let mut last = 0i64;
        for (name, value, follows) in constants {
            let next = if follows { last.saturating_add(1) } else { 0 };
            last = value.map_or(next, |expr| self.value(expr));
            let known = self.constants.entry(&name.name).or_insert(last);
            *known = last.max(*known);
        }
    }

    fn declare(&mut self, declaration: &'a Decl) {
        for declarator in &declaration.declarators {
            if let Some(name) = declarator
                .name
                .as_ref()
                .filter(|_| declaration.specifiers.is_typedef())
            {
                let shape = self.shape(&declarator.ty);
                self.typedefs.entry(&name.name).or_default().widen(shape);
                let tag = match &declarator.ty.kind {
                    TypeKind::Record(id) => {
                        self.tree.record(*id).name.as_ref().map(|tag| &*tag.name)
                    }
                    TypeKind::Typedef(other) => self.aliases.get(&*other.name).copied(),
                    _ => None,
                };
                self.aliases.extend(tag.map(|tag| (&*name.name, tag)));
            }
            let is_array = matches!(
                declarator.ty.kind,
                TypeKind::Array {
                    size: ArraySize::Expr(_),
                    ..
                }
            );
            match declarator.init.as_ref().map(|init| &init.kind) {
                Some(value) if is_array && value.is_plain_zero() => {}
                Some(InitializerKind::List(items)) => {
                    self.initialise(&declarator.ty, items, declarator.range)
                }
                // A string fills its array, as a list does.
                Some(InitializerKind::Expr(Expr {
                    kind: ExprKind::Str(_),
                    ..
                })) => {
                    self.initialise(&declarator.ty, &[], declarator.range);
                }
                _ => {}
            }
        }
    }

    fn initialise(&mut self, ty: &'a Type, items: &'a [InitItem], range: SourceRange) {
        let shape = self.shape(ty);
        let values = self.values(items);
        let is_open = matches!(
            ty.kind,
            TypeKind::Array {
                size: ArraySize::Unspecified,
                ..
            }
        );
        let most = shape
            .elements
            .saturating_mul(if is_open { values } else { 1 });
        let laid_out = most.min(values.saturating_mul(shape.path));
        self.elements = self.elements.saturating_add(laid_out);
        if self.elements > ELEMENTS {
            self.refusal
                .get_or_insert_with(|| super::large_initialiser(range));
        }
    }

    /// How many elements an initialiser may give a value, or pass over to reach one.
    fn values(&mut self, items: &'a [InitItem]) -> u64 {
        let count = |item: &'a InitItem| {
            let own = match &item.init.kind {
                InitializerKind::List(inner) => self.values(inner),
                InitializerKind::Expr(_) => 1,
            };
            item.designators
                .iter()
                .fold(own, |count, designator| match designator {
                    Designator::Field(_) => count,
                    Designator::Index(index) => count.saturating_add(self.length(index)),
                    Designator::Range(_, last) => {
                        count.saturating_mul(self.length(last).saturating_add(1))
                    }
                })
        };
        items.iter().map(count).fold(1, u64::saturating_add)
    }

    fn shape(&mut self, ty: &'a Type) -> Shape {
        let shape = match &ty.kind {
            TypeKind::Pointer(target) => Shape {
                elements: 1,
                path: 1,
                ..Shape::holding([self.named(target)].into_iter())
            },
            TypeKind::Array { elem, size, .. } => {
                let length = match size {
                    ArraySize::Expr(length) => self.length(length),
                    _ => 1,
                };
                let one = Shape::holding([self.shape(elem)].into_iter());
                Shape {
                    elements: one.elements.saturating_mul(length),
                    path: one.path.saturating_add(length),
                    ..one
                }
            }
            TypeKind::Function(function) => {
                let types = function.params.iter().map(|parameter| &parameter.ty);
                Shape::holding(types.chain([&function.ret]).map(|ty| self.named(ty)))
            }
            TypeKind::Typedef(name) => {
                let mut shape = self.typedefs.get(&*name.name).copied().unwrap_or_default();
                let tagged = self
                    .aliases
                    .get(&*name.name)
                    .and_then(|tag| self.tags.get(tag));
                shape.widen(tagged.copied().unwrap_or_default());
                shape
            }
            TypeKind::Record(id) => {
                let record = self.tree.record(*id);
                let mut shape = self.records.get(&id.index()).copied().unwrap_or_default();
                if let Some(fields) = record.fields.as_ref().filter(|_| shape.depth == 0) {
                    shape = Shape::holding(fields.iter().map(|field| self.shape(&field.ty)));
                    self.records.insert(id.index(), shape);
                }
                record.name.as_ref().map_or(shape, |tag| {
                    let widest = self.tags.entry(&tag.name).or_default();
                    widest.widen(shape);
                    *widest
                })
            }
            TypeKind::Typeof { id, .. } => {
                let known = self.operands.get(&id.index()).copied();
                let shape = known.unwrap_or_else(|| match self.tree.typeof_operand(*id) {
                    TypeofOperand::Type(name) => self.shape(&name.ty),
                    TypeofOperand::Expr(operand) => self.shape_of_value(operand),
                });
                self.operands.insert(id.index(), shape);
                shape
            }
            _ => Shape::holding(std::iter::empty()),
        };
        self.largest.widen(shape);
        if shape.elements > TYPE_ELEMENTS {
            self.refusal.get_or_insert_with(|| {
                RawDiagnostic::error(
                    "too-large",
                    ty.range,
                    "this array is too large",
                    "make it shorter",
                )
            });
        }
        let is_function = matches!(ty.kind, TypeKind::Function(_));
        if shape.depth > TYPE_DEPTH
            || shape.parts
                > if is_function {
                    FUNCTION_PARTS
                } else {
                    TYPE_PARTS
                }
        {
            self.refusal.get_or_insert_with(|| {
                let message = "this type is built from too many others";
                RawDiagnostic::error(
                    "too-deep",
                    ty.range,
                    message,
                    "use fewer levels of struct, array and pointer",
                )
            });
        }
        shape
    }

    /// A value's type is one that has been written, or else a pointer to one.
    fn shape_of_value(&mut self, value: &'a Expr) -> Shape {
        let (mut pending, mut pointers) = (vec![Node::Expr(value)], 0);
        while let Some(node) = pending.pop() {
            match node {
                Node::Type(ty) => drop(self.shape(ty)),
                _ => node.children(&mut pending),
            }
            pointers += u64::from(matches!(
                node,
                Node::Expr(Expr {
                    kind: ExprKind::Unary {
                        op: UnaryOp::AddrOf,
                        ..
                    },
                    ..
                })
            ));
        }
        Shape {
            depth: self.largest.depth + pointers,
            ..self.largest
        }
    }

    /// The shape of a type that is only referred to, so that a struct's fields do not count.
    fn named(&mut self, ty: &'a Type) -> Shape {
        match &ty.kind {
            TypeKind::Record(_) => Shape::default(),
            TypeKind::Typedef(name) if self.aliases.contains_key(&*name.name) => Shape::default(),
            _ => self.shape(ty),
        }
    }
}
