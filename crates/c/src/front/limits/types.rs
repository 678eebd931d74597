//! Bounds types and initialisers, which a few lines can make huge by naming one another.

use std::collections::HashMap;

use cinrs_core::SourceRange;
use cinrs_core::ast::{
    ArraySize, Decl, Designator, Expr, ExprKind, InitItem, InitializerKind, TranslationUnit, Type,
    TypeKind,
};

use crate::front::constant;
use crate::front::problem::Problem;
use crate::front::walk::{Node, walk};

const TYPE_DEPTH: u64 = 40;
const TYPE_PARTS: u64 = 5_000;
/// The type checker lays out each element of an array that has an initialiser.
const ELEMENTS: u64 = 2_200_000;
/// It refuses longer arrays than this itself, so a length that is not known counts as this.
const LONGEST_ARRAY: u64 = 1 << 20;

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
    /// The tag of each `typedef struct Tag Name;`, which may be defined later.
    aliases: HashMap<&'a str, &'a str>,
    constants: HashMap<&'a str, Option<i64>>,
    elements: u64,
    refusal: Option<Problem>,
}

pub fn check_types(tree: &TranslationUnit) -> Result<(), Box<Problem>> {
    let mut measurer = Measurer {
        tree,
        typedefs: HashMap::new(),
        tags: HashMap::new(),
        records: HashMap::new(),
        aliases: HashMap::new(),
        constants: HashMap::new(),
        elements: 0,
        refusal: None,
    };
    measurer.read_enums();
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
    fn value(&self, expr: &Expr) -> Option<i64> {
        constant::value(expr, &|name| *self.constants.get(name)?)
    }

    fn length(&self, expr: &Expr) -> u64 {
        self.value(expr)
            .map_or(LONGEST_ARRAY, |value| LONGEST_ARRAY.min(value as u64))
    }

    fn read_enums(&mut self) {
        for list in self
            .tree
            .enums
            .iter()
            .filter_map(|each| each.enumerators.as_ref())
        {
            let mut next = Some(0);
            for constant in list {
                let value = constant
                    .value
                    .as_ref()
                    .map_or(next, |expr| self.value(expr));
                let known = self.constants.entry(&constant.name.name).or_insert(value);
                *known = known.zip(value).map(|(one, other)| one.max(other));
                next = value.map(|value| value.wrapping_add(1));
            }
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
            if let Some(InitializerKind::List(items)) =
                declarator.init.as_ref().map(|init| &init.kind)
            {
                self.initialise(&declarator.ty, items, declarator.range);
            }
        }
    }

    fn initialise(&mut self, ty: &'a Type, items: &[InitItem], range: SourceRange) {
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
    fn values(&self, items: &[InitItem]) -> u64 {
        let count = |item: &InitItem| {
            let own = match &item.init.kind {
                InitializerKind::List(inner) => self.values(inner),
                InitializerKind::Expr(_) => 1,
            };
            item.designators
                .iter()
                .fold(own, |count, designator| match designator {
                    Designator::Field(_) => count,
                    Designator::Index(index) => count.saturating_add(self.length(index)),
                    Designator::Range(_, last) => count.saturating_mul(self.length(last) + 1),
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
            _ => Shape::holding(std::iter::empty()),
        };
        if shape.depth > TYPE_DEPTH || shape.parts > TYPE_PARTS {
            self.refusal.get_or_insert_with(|| {
                let message = "this type is built from too many others";
                Problem::error(
                    "too-deep",
                    ty.range,
                    message,
                    "use fewer levels of struct, array and pointer",
                )
            });
        }
        shape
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
