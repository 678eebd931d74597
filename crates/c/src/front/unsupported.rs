//! The parts of C that Gridstep refuses by name.

use gridstep_text::quote;

use super::Parsed;
use super::headers::has_word;
use super::raw_diagnostic::RawDiagnostic;
use super::walk::{Node, walk};
use crate::parser::ast::{BlockItem, ExprKind, Stmt, StmtKind};
use crate::parser::{ParserToken, SourceRange, spelling};

/// Refuses a word that only an unsupported feature uses.
pub fn check_words(tokens: &[ParserToken]) -> Result<(), Box<RawDiagnostic>> {
    for (index, token) in tokens.iter().enumerate() {
        let is_applied = || matches!(spelling(tokens, index + 1), "(" | "volatile");
        let (what, help) = match token.kind.spelling() {
            "_Complex" | "_Imaginary" | "__complex__" => {
                ("complex numbers", "keep the two parts in a struct")
            }
            "_Atomic" | "_Thread_local" | "__thread" => ("threads", "use an ordinary variable"),
            "__int128" | "__int128_t" | "__uint128_t" | "_BitInt" => {
                ("integers of this width", "use `long`, which has 64 bits")
            }
            "asm" | "__asm" | "__asm__" if is_applied() => ("assembly language", "write it in C"),
            "__auto_type" => ("`__auto_type`", "write the type itself"),
            "_Pragma" => ("`_Pragma`", "write it as `#pragma`"),
            _ => continue,
        };
        return Err(RawDiagnostic::unsupported(token.range, what, help).into());
    }
    Ok(())
}

pub fn check_tree(parsed: &Parsed) -> Result<(), Box<RawDiagnostic>> {
    let mut found = None;
    walk(parsed.tree, &mut |node| {
        found = found.take().or_else(|| refusal(node))
    });
    found.map_or(Ok(()), |problem| Err(problem.into()))
}

fn refusal(node: Node) -> Option<RawDiagnostic> {
    let jump = |range| {
        RawDiagnostic::unsupported(
            range,
            "the address of a label",
            "use `switch` or a plain `goto`",
        )
    };
    match node {
        Node::Block(block) => block.items.iter().find_map(|item| match item {
            BlockItem::NestedFunction(inner) => {
                let help = "move it out, or add the `}` that is missing before it";
                Some(RawDiagnostic::unsupported(
                    inner.name.range,
                    "a function inside another function",
                    help,
                ))
            }
            _ => None,
        }),
        Node::Stmt(Stmt {
            kind: StmtKind::GotoPtr(_),
            range,
        }) => Some(jump(*range)),
        Node::Expr(expr) => matches!(expr.kind, ExprKind::LabelAddr(_)).then(|| jump(expr.range)),
        _ => None,
    }
}

/// Refuses a name that is unknown here, if it is of a kind that gcc or glibc may define.
pub fn system_name(name: &str, range: SourceRange) -> Option<RawDiagnostic> {
    const PREFIXES: &str = "__ _Float _Decimal _SC_ _POSIX FP_ FLT_ DBL_ LDBL_ CLOCK_ LC_ SA_ SIG_ PRId \
        PRIi PRIo PRIu PRIx PRIXFAST PRIXLEAST SCNd SCNi SCNo SCNu SCNx SI_ SIGEV_ \
        SEGV_ ILL_ FPE_ CLD_ ITIMER_ PTHREAD_ XATTR_";
    const OTHERS: &str = include_str!("glibc/constants.txt");
    (PREFIXES.split(' ').any(|it| name.starts_with(it)) || has_word(OTHERS, name))
        .then(|| RawDiagnostic::unsupported(range, &quote(name), "write this another way"))
}

/// Refuses a function that other systems have. `is_standard` says that a standard header declares it.
pub fn function(name: &str, range: SourceRange, is_standard: bool) -> Option<RawDiagnostic> {
    const KNOWN: &[(&str, &str)] = &[
        (
            "fork wait waitpid pipe popen execl execlp execv execvp kill signal sigaction raise",
            "a program runs alone here, so use ordinary functions",
        ),
        (
            "pthread_create pthread_join thrd_create thrd_join",
            "there are no threads here, so call the function directly",
        ),
        ("setjmp longjmp", "return a value that says what went wrong"),
        (
            "open read write close lseek stat mmap",
            "use `fopen` and the other functions of `<stdio.h>`",
        ),
        (
            "getch _getch getche kbhit clrscr gotoxy Sleep",
            "it is only on Windows or DOS, so use `getchar` and `printf`",
        ),
        (
            "scanf_s fscanf_s printf_s fopen_s gets_s strcpy_s strcat_s",
            "it is only on Windows, so use the standard function without `_s`",
        ),
        (
            "itoa strrev strlwr strupr stricmp strcmpi",
            "it is not standard C, so use `sprintf` or a loop of your own",
        ),
    ];
    let known = KNOWN
        .iter()
        .find(|(names, _)| has_word(names, name))
        .map(|known| known.1);
    let help = known.or(is_standard.then_some("use another function, or write your own"))?;
    Some(RawDiagnostic::unsupported(range, &quote(name), help))
}
