//! The only module that names `cinrs-core`, the library that lexes, parses and types C.
//!
//! It makes every call that starts a stage of the library, works round its habits, and lists the
//! types that the rest of the crate may use.

use std::sync::Arc;

use cinrs_core::{Diagnostics, Level, Options, Standard, TargetModel, pp};
use gridstep_text::Encoding;

pub use cinrs_core::include::bundled as bundled_header;
pub use cinrs_core::lex::{Keyword, Punct, Token as WrittenToken, TokenKind};
pub use cinrs_core::pp::Token as ParserToken;
pub use cinrs_core::{Diagnostic as ParserError, SourceRange};

/// The tree of a file as it was written.
pub mod ast {
    pub use cinrs_core::ast::{
        ArraySize, BinaryOp, Block, BlockItem, Decl, DeclSpecifiers, Designator, Expr, ExprKind,
        ExternalDecl, ForInit, FunctionDef, Ident, InitItem, Initializer, InitializerKind, Stmt,
        StmtKind, StorageClass, TranslationUnit, Type, TypeKind, TypeofOperand, UnaryOp,
    };
}

/// The tree of a file once its names and types are known.
pub mod ir {
    pub use cinrs_core::ir::{
        ArrayType, BinOp, BitField, Body, BreakTarget, BuiltinOp, Callee, CaseRange, CmpOp, Expr,
        ExprKind, Field, FuncId, Function, LabelId, LogicalOp, LoopId, Object, ObjectId,
        Place as Lvalue, PlaceKind as LvalueKind, Program as TypedFile, RecordId, RecordKind,
        Region, RegionKind, Stmt, Storage, StrId, Switch, SwitchId, Ty, Types, VlaDef, VmDim,
        always_terminates, calls_a_function,
    };
}

/// The body of a function whose jumps do not fit a tree, as blocks.
pub mod cfg {
    pub use cinrs_core::cfg::{BlockId, Cfg, Terminator};
}

/// The sizes of C's types, which are those of 64-bit Linux.
pub const TARGET: TargetModel = TargetModel::LP64;

/// What the library starts a name with when it makes one up.
const MADE_UP: &str = "__cinrs";

/// A token as it was written. Macros and headers use each one many times.
pub type Lexed = Arc<WrittenToken>;

/// GNU C89 takes both old habits, such as a `main` with no type, and all of C99.
fn options() -> Options {
    let mut options = Options::gnu(Standard::C89).for_target(TARGET);
    // A function may take `...`, whichever Rust built this.
    options.c_variadic = true;
    options
}

/// The tokens of a text whose first byte is at `start`. The last is the end of the text.
pub fn lex(text: &str, start: u32) -> Vec<Lexed> {
    // Each replacement keeps the length, so that positions hold.
    let mut clean = text.replace("\r\n", "\0\n").replace('\r', "\n");
    if clean.contains('\0') {
        let restore = |(new, old): (char, char)| if new == '\0' { old } else { new };
        clean = clean.chars().zip(text.chars()).map(restore).collect();
    }
    if clean.starts_with('\u{FEFF}') {
        clean.replace_range(..3, "   ");
    }
    let mut tokens = Vec::new();
    let (mut starts_line, mut after_blank) = (false, false);
    for mut token in cinrs_core::lex::lex_text(&clean, start, &(&options()).into()) {
        token.bol |= starts_line;
        token.preceded_by_space |= after_blank;
        after_blank = matches!(&token.kind, TokenKind::Error(text) if text.chars().all(gridstep_text::is_blank));
        starts_line = after_blank && token.bol;
        if !after_blank {
            tokens.push(Arc::new(token));
        }
    }
    tokens
}

/// Whether a token is a plain string or character whose bytes depend on its file's encoding.
pub fn needs_encoding(token: &WrittenToken) -> bool {
    let kind = match &token.kind {
        TokenKind::Str(literal) => literal.kind,
        TokenKind::Char(literal) => literal.kind,
        _ => return false,
    };
    kind == cinrs_core::lex::StrKind::Narrow && !token.kind.spelling().is_ascii()
}

/// Gives such a token the bytes that its file has on disk, where the library gives it UTF-8.
pub fn encode_literal(token: &mut Lexed, encoding: Encoding) {
    let mut escaped = String::new();
    let mut characters = token.kind.spelling().chars().peekable();
    while let Some(character) = characters.next() {
        if character.is_ascii() {
            escaped.push(character);
            continue;
        }
        // An unknown escape stands for its character, and its backslash must not join the next.
        if escaped
            .bytes()
            .rev()
            .take_while(|&byte| byte == b'\\')
            .count()
            % 2
            == 1
        {
            escaped.pop();
        }
        // In Big5, GBK and Shift_JIS a character may end in the byte of `\`, which gcc takes as one.
        let starts_escape =
            (characters.peek()).is_some_and(|&next| "abfnrtv01234567\\".contains(next));
        for byte in encoding.encode(character.encode_utf8(&mut [0; 4])) {
            match byte {
                b'\\' if starts_escape => escaped.push('\\'),
                _ => escaped += &format!("\\{byte:03o}"),
            }
        }
    }
    let (encoded, token) = (&lex(&escaped, 0)[0], Arc::make_mut(token));
    match (&mut token.kind, &encoded.kind) {
        (TokenKind::Str(old), TokenKind::Str(new)) => old.values.clone_from(&new.values),
        (TokenKind::Char(old), TokenKind::Char(new)) => old.value = new.value,
        _ => {}
    }
    if encoded.errors.is_empty() {
        (token.errors).retain(|error| !error.message.starts_with("multi-character"));
    }
}

/// A token for the parser, which wants GNU's spellings of keywords made plain.
pub fn for_parser(kind: &TokenKind, range: SourceRange) -> ParserToken {
    let keyword = match kind.macro_name().unwrap_or_default() {
        "__attribute__" | "__attribute" => Some(Keyword::Attribute),
        "__extension__" => Some(Keyword::Extension),
        "__inline__" | "__inline" => Some(Keyword::InlineGnu),
        "__restrict__" | "__restrict" => Some(Keyword::RestrictGnu),
        "__alignof__" | "__alignof" => Some(Keyword::AlignofGnu),
        "typeof" | "__typeof__" | "__typeof" => Some(Keyword::TypeofGnu),
        "__const" => Some(Keyword::Const),
        "__volatile__" => Some(Keyword::Volatile),
        _ => None,
    };
    ParserToken {
        kind: keyword.map_or_else(|| kind.clone(), TokenKind::Keyword),
        range,
        origin: pp::Origin::Source,
    }
}

/// How the token at `index` is written. It is empty where there is none.
pub fn spelling(tokens: &[ParserToken], index: usize) -> &str {
    tokens.get(index).map_or("", |token| token.kind.spelling())
}

/// The tree and its errors. The parser recurses, so the tokens' nesting must have been bounded.
pub fn parse(tokens: &[ParserToken]) -> (ast::TranslationUnit, Vec<ParserError>) {
    let (packing, mut found) = (pp::PackMap::default(), Diagnostics::new());
    let tree =
        cinrs_core::parse::parse(tokens, SourceRange::at(0), &packing, &options(), &mut found);
    (tree, of_level(&found, Level::Error))
}

/// The typed tree, the errors in its names and types, and the mistakes that some gcc lets pass.
pub fn check_meaning(
    tree: &ast::TranslationUnit,
) -> (ir::TypedFile, Vec<ParserError>, Vec<ParserError>) {
    let (typed, found) = cinrs_core::sema::analyze(tree, &options(), 0);
    (
        typed,
        of_level(&found, Level::Error),
        of_level(&found, Level::Warning),
    )
}

fn of_level(found: &Diagnostics, level: Level) -> Vec<ParserError> {
    found
        .items()
        .iter()
        .filter(|each| each.level == level)
        .cloned()
        .collect()
}

/// Whether an error is about what the library cannot do, and not about a mistake in the C.
pub fn is_beyond_the_parser(error: &ParserError) -> bool {
    ["Rust", "cinrs", "not supported"]
        .iter()
        .any(|word| error.message.contains(word))
}

/// An object's name, unless the library made the object up.
pub fn written_name(object: &ir::Object) -> Option<String> {
    (!object.name.starts_with(MADE_UP)).then(|| object.name.clone())
}

/// A type's name. A struct with no tag goes by its `typedef`, or else is only `struct`.
pub fn type_name(types: &ir::Types, ty: ir::Ty) -> String {
    match ty {
        ir::Ty::Record(id) if types.record(id).tag.is_none() => match &types.record(id).rust_name {
            name if name.starts_with(MADE_UP) => types.record(id).kind.as_str().to_owned(),
            name => name.clone(),
        },
        _ => types.name(ty),
    }
}
