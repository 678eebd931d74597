//! Tells C from levels and from LC-3, without compiling it.

use gridstep_grid::read;
use gridstep_lc3::has_origin;

/// The words that can start a declaration.
const TYPE_WORDS: [&str; 16] = [
    "void", "char", "short", "int", "long", "float", "double", "unsigned", "bool", "struct",
    "enum", "typedef", "static", "extern", "const", "FILE",
];

/// Whether text is a C program or a piece of one. It need not compile.
pub fn looks_like_c(text: &str) -> bool {
    let has = |sign: fn(&str) -> bool| text.lines().map(code_on).any(sign);
    // LC-3 may have a label called `char`, and a level may have any title.
    has_main(text)
        || (has(is_directive) || has(is_declaration))
            && !has_origin(text)
            && read::level(text, None).is_err()
}

/// Whether C text has a line that starts `main`. A module often keeps one for testing, in a comment or behind `#ifdef`.
pub fn has_main(text: &str) -> bool {
    let (mut is_in_comment, mut is_left_out) = (false, false);
    text.lines().map(code_on).any(|line| {
        let is_main = !is_in_comment && !is_left_out && starts_main(line);
        if let Some(directive) = line.strip_prefix('#') {
            is_left_out = match split_word(directive.trim_start()) {
                ("ifdef", _) | ("if", "0") => true,
                ("else" | "elif" | "endif", _) => false,
                _ => is_left_out,
            };
        }
        let opens = line.starts_with("/*");
        is_in_comment = (is_in_comment || opens) && !line.contains("*/");
        is_main
    })
}

/// A line without its indent, the line number that came with it from a handout, or a first comment.
fn code_on(line: &str) -> &str {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit());
    let line = line.trim_start_matches(['.', ':', '|']).trim_start();
    match line
        .strip_prefix("/*")
        .and_then(|rest| rest.split_once("*/"))
    {
        Some((_, code)) => code.trim_start(),
        None => line,
    }
}

fn starts_main(line: &str) -> bool {
    let (name, rest) = match split_word(line) {
        ("int" | "void" | "signed", rest) => split_word(rest),
        other => other,
    };
    name == "main" && rest.starts_with('(')
}

fn is_directive(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|rest| match split_word(rest.trim_start()) {
            ("include", file) => file.starts_with(['<', '"', '“']),
            (word, _) => matches!(word, "define" | "ifndef" | "pragma"),
        })
}

/// Such as `int board[8][8];` or `static void play(int code)`.
fn is_declaration(line: &str) -> bool {
    let (first, rest) = split_word(line);
    let is_in_name = |c: char| is_in_word(c) || c.is_whitespace() || c == '*';
    let after_name = rest.trim_start_matches(is_in_name);
    TYPE_WORDS.contains(&first) && after_name.starts_with(['(', '[', '{', '=', ';', ','])
}

/// The first word, and what follows the spaces after it.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
