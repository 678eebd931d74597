//! The standard headers, which are all in memory.

use std::sync::OnceLock;

use gridstep_text::quote;

use super::Parsed;
use super::files::{SYSTEM_START, is_system};
use super::raw_diagnostic::{RawDiagnostic, nearest};
use crate::library::LIBRARY;
use crate::parser::{Lexed, SourceRange, bundled_header, lex};

/// The header that is read before every file.
pub const PREDEFINED: &str = "gridstep/predefined.h";

/// Each header's name, and what we add to the text that the parser's crate has for it, if any.
const HEADERS: &[(&str, &str)] = &[
    ("stdio.h", include_str!("include/stdio.h")),
    ("stdlib.h", include_str!("include/stdlib.h")),
    ("string.h", include_str!("include/string.h")),
    ("math.h", include_str!("include/math.h")),
    ("ctype.h", "int isascii(int c); int toascii(int c);"),
    ("assert.h", include_str!("include/assert.h")),
    ("values.h", include_str!("include/values.h")),
    ("locale.h", include_str!("include/locale.h")),
    ("malloc.h", "#include <stdlib.h>"),
    ("memory.h", "#include <string.h>"),
    ("alloca.h", ""),
    ("errno.h", ""),
    ("float.h", ""),
    ("inttypes.h", ""),
    ("iso646.h", ""),
    ("limits.h", include_str!("include/limits.h")),
    ("signal.h", ""),
    ("stdalign.h", ""),
    ("stdarg.h", include_str!("include/stdarg.h")),
    ("stdbool.h", ""),
    ("stddef.h", ""),
    ("stdint.h", ""),
    ("stdnoreturn.h", ""),
    ("strings.h", ""),
    ("sys/time.h", include_str!("include/sys/time.h")),
    ("sys/types.h", ""),
    ("time.h", include_str!("include/time.h")),
    ("unistd.h", ""),
    ("wchar.h", ""),
    ("wctype.h", ""),
    (PREDEFINED, include_str!("include/predefined.h")),
];

/// What else glibc's headers declare, so that a program's own name clashes here as it does there.
const GLIBC: &[(&str, &str)] = &[
    ("stdio.h", include_str!("glibc/stdio.h")),
    ("stdlib.h", include_str!("glibc/stdlib.h")),
    ("string.h", include_str!("glibc/string.h")),
    ("math.h", include_str!("glibc/math.h")),
    (
        "time.h",
        "extern int daylight; extern long timezone; int dysize(int);",
    ),
    ("unistd.h", include_str!("glibc/unistd.h")),
    ("sys/types.h", include_str!("glibc/types.h")),
];

/// Each header has this many positions: the first half for its bundled text, the rest for ours.
const ROOM: u32 = 1 << 17;

/// A header's index and tokens.
pub fn find(name: &str) -> Option<(usize, &'static [Lexed])> {
    static LEXED: [OnceLock<Vec<Lexed>>; HEADERS.len()] = [const { OnceLock::new() }; _];
    let index = HEADERS.iter().position(|header| header.0 == name)?;
    let tokens = LEXED[index].get_or_init(|| {
        let start = SYSTEM_START + index as u32 * ROOM;
        // The bundled `assert` would look like any other call of `abort`, and its `va_list` is Rust's.
        let bundled = bundled_header(name).filter(|_| !matches!(name, "assert.h" | "stdarg.h"));
        let mut tokens = lex(bundled.unwrap_or_default(), start);
        tokens.pop();
        let glibc = GLIBC
            .iter()
            .find(|header| header.0 == name)
            .map_or("", |header| header.1);
        tokens.extend(lex(
            &format!("{}\n{glibc}", HEADERS[index].1),
            start + ROOM / 2,
        ));
        tokens
    });
    Some((index, tokens))
}

/// Whether gcc leaves a program free to use a name that is declared here at `range`.
///
/// It does where the header is only `implied`, and where glibc has a macro or nothing.
pub fn is_free(name: &str, range: SourceRange, is_type: bool, implied: &[&str]) -> bool {
    let Some(offset) = range.start.checked_sub(SYSTEM_START) else {
        return false;
    };
    match HEADERS[(offset / ROOM) as usize].0 {
        "sys/types.h" => implied.contains(&"stdlib.h") || implied.contains(&"unistd.h"),
        // The header's later lines need its types.
        _ if is_type => false,
        header => {
            has_word("gets isfinite signbit", name)
                || (implied.contains(&header) && offset % ROOM >= ROOM / 2)
        }
    }
}

/// The tests of glibc's `ctype.h` are macros too, which garble a definition of the same name.
pub fn hidden_by_macro(parsed: &Parsed) -> Option<RawDiagnostic> {
    let from_headers = parsed.own_tokens().iter().filter(|it| is_system(it.range));
    let name = (from_headers.filter_map(|token| parsed.functions.get(token.ident()?)))
        .map(|function| &function.name)
        .filter(|_| !parsed.text.implied.contains(&"ctype.h"))
        .find(|name| name.name.starts_with("is") && declaring(&name.name) == Some("ctype.h"))?;
    let message = format!(
        "{} is already defined in the standard library",
        quote(&name.name)
    );
    Some(RawDiagnostic::error(
        "redefined",
        name.range,
        message,
        "choose another name",
    ))
}

/// gcc finds a function without its header, but not a macro.
pub fn missing_macro(parsed: &Parsed) -> Option<RawDiagnostic> {
    let (name, range) = parsed.own_tokens().windows(2).find_map(|pair| {
        let name = pair[0].ident().filter(|_| pair[1].kind.spelling() == "(")?;
        has_word("assert va_start va_arg va_copy va_end", name).then_some((name, pair[0].range))
    })?;
    let is_own = parsed.names.iter().any(|own| own.name == name);
    let header = declaring(name).filter(|_| !is_own)?;
    Some(parsed.missing_include(name, range, header))
}

/// The header that declares a function, type or constant of the library.
pub fn declaring(name: &str) -> Option<&'static str> {
    const OTHER_NAMES: &[(&str, &str)] = &[
        (
            "stdio.h",
            "FILE EOF NULL stdin stdout stderr size_t BUFSIZ SEEK_SET SEEK_CUR SEEK_END",
        ),
        ("stdlib.h", "EXIT_SUCCESS EXIT_FAILURE RAND_MAX div_t"),
        ("stdbool.h", "bool true false"),
        (
            "sys/types.h",
            "uint ulong ushort u_char u_short u_int u_long",
        ),
        (
            "limits.h",
            "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN CHAR_MAX CHAR_MIN CHAR_BIT",
        ),
        (
            "float.h",
            "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON",
        ),
        (
            "stdint.h",
            "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
        ),
        ("math.h", "M_PI M_E INFINITY NAN HUGE_VAL"),
        ("time.h", "time_t clock_t CLOCKS_PER_SEC"),
        ("errno.h", "errno ERANGE EDOM ENOENT"),
        ("locale.h", "LC_ALL LC_CTYPE LC_NUMERIC"),
        ("assert.h", "assert"),
        ("stdarg.h", "va_list va_start va_arg va_copy va_end"),
    ];
    let other = OTHER_NAMES.iter().find(|(_, names)| has_word(names, name));
    let named = |name| LIBRARY.iter().find(move |function| function.name == name);
    let twin =
        || named(name.strip_suffix(['f', 'l'])?).filter(|_| crate::library::find(name).is_some());
    let function = named(name).or_else(twin);
    other.map(|entry| entry.0).or(function.map(|f| f.header))
}

pub fn has_word(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|each| each == word)
}

/// Why `#include` cannot have `name`, which is written at `range` between its quotes or brackets.
pub fn refusal<'a>(
    name: &str,
    range: SourceRange,
    is_angled: bool,
    given: impl Iterator<Item = &'a str>,
) -> RawDiagnostic {
    const WINDOWS: &str = "conio.h windows.h dos.h io.h process.h graphics.h stdafx.h tchar.h";
    const CPP: &str = "iostream fstream string vector cstdio cstdlib cstring cmath bits/stdc++.h";
    const BEYOND: &str = "threads.h pthread.h stdatomic.h semaphore.h setjmp.h complex.h \
        tgmath.h fenv.h uchar.h fcntl.h dirent.h termios.h curses.h ncurses.h getopt.h \
        stdio_ext.h stdbit.h stdckdint.h error.h";
    let meant = nearest(name, given.chain(HEADERS.iter().map(|header| header.0)));
    let header = quote(&format!("<{name}>"));
    let missing =
        |message: String, help| RawDiagnostic::error("unknown-header", range, message, help);
    if has_word(WINDOWS, name) {
        let help =
            "remove this line, and use only standard functions, such as `getchar` for `getch`";
        missing(
            format!("{header} is for Windows or DOS, and is not part of C"),
            help,
        )
    } else if has_word(CPP, name) {
        let help = "use C's headers, such as `<stdio.h>` with `printf` and `scanf`";
        missing(format!("{header} is C++, and Gridstep runs C"), help)
    } else if has_word(BEYOND, name) || name.starts_with("sys/") || is_angled && meant.is_none() {
        // A course may have headers of its own, such as `<cs50.h>`.
        let help = "remove this line if the program uses nothing from it";
        RawDiagnostic::unsupported(range, &header, help)
    } else {
        let help = "a program can include only the standard headers and the files given with it";
        missing(format!("there is no header {}", quote(name)), help).suggest(meant)
    }
}
