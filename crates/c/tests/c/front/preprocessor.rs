use gridstep_c::front::analyse;

use super::{analyse_files, assert_clean, codes};

/// What `code` becomes after `definitions`, with its blanks left out.
fn expanded(definitions: &str, code: &str) -> String {
    let text = format!(
        "{definitions}\n#define QUOTE(...) #__VA_ARGS__\n#define SHOW(...) QUOTE(__VA_ARGS__)\n\
        int main(void) {{ return *SHOW({code}); }}"
    );
    let found = analyse_files(&[("a.c", &text)]);
    assert_eq!(found.diagnostics, []);
    let letters = found.units[0].ir.strings[0]
        .values
        .iter()
        .map(|&value| value as u8 as char);
    letters.filter(|&letter| letter != ' ').collect()
}

#[test]
fn macros_expand_as_in_the_examples_of_the_standard() {
    let rescanning = "#define x 2\n#define f(a) f(x * (a))\n#define g f\n#define z z[0]\n\
        #define m(a) a(w)\n#define w 0,1\n#define t(a) a\n#define p() int\n#define q(x) x\n\
        #define r(x,y) x ## y\n#define str(x) # x";
    for (code, result) in [
        (
            "f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);",
            "f(2*(y+1))+f(2*(f(2*(z[0]))))%f(2*(0))+t(1);",
        ),
        (
            "g(x+(3,4)-w) & m(f)^m(m);",
            "f(2*(2+(3,4)-0,1))&f(2*(0,1))^m(0,1);",
        ),
        (
            "p() i[q()] = { q(1), r(2,3), r(4,), r(,5), r(,) };",
            "inti[]={1,23,4,5,};",
        ),
        (
            r#"str(hello), str(), str("a\n")"#,
            r#""hello","","\"a\\n\"""#,
        ),
    ] {
        assert_eq!(expanded(rescanning, code), result);
    }
    let joining = "#define t(x,y,z) x ## y ## z";
    assert_eq!(
        expanded(
            joining,
            "t(1,2,3), t(,4,5), t(6,,7), t(8,9,), t(,,12), t(,,)"
        ),
        "123,45,67,89,12,"
    );
    let logging = "#define say(format, ...) log(format, ## __VA_ARGS__)";
    assert_eq!(expanded(logging, "say(1) say(1, 2, 3)"), "log(1)log(1,2,3)");
    assert_eq!(expanded("", "__FILE__ __LINE__"), "\"a.c\"4");
    assert_eq!(expanded("#line 100", "__LINE__"), "102");
}

#[test]
fn conditions_are_worked_out_as_gcc_does() {
    for (condition, holds) in [
        ("SIZE * 2 + 1 == 17", true),
        ("defined SIZE && !defined(OTHER)", true),
        ("OTHER || int", false),
        ("-1 < 0u", false),
        ("-7 / 2 == -3 && -8 >> 1 == -4", true),
        ("0 && 1 / 0", false),
        ("(1 ? -1 : 0u) > 0", true),
        ("'a' == 97", true),
    ] {
        let text = format!(
            "#define SIZE 8\n#if 0\n#if 1\n#else\n#error\n#endif\n#elif {condition}\n#define R true\n#else\n#define R false\n#endif"
        );
        assert_eq!(expanded(&text, "R"), holds.to_string(), "{condition}");
    }
}

#[test]
fn given_headers_are_found_and_read_once() {
    let found = analyse_files(&[
        (
            "a.c",
            "#define NAME \"b.h\"\n#include NAME\n#include \"./c.h\"\nint main(void) { return b + c; }",
        ),
        ("b.h", "#pragma once\n#include \"c.h\"\nint b = 1;"),
        (
            "c.h",
            "#ifndef C_H\n#define C_H\n#include \"b.h\"\nint c = 1;\n#endif",
        ),
    ]);
    assert_eq!((found.diagnostics, found.units.len()), (vec![], 1));
}

#[test]
fn a_real_file_is_reached_by_no_route() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let path = format!("{folder}/real.h");
    std::fs::write(&path, "int from_the_disk;").unwrap();
    for (lines, code) in [
        (format!("#include \"{path}\""), "unknown-header"),
        (format!("#include <{path}>"), "unsupported"),
        (
            format!("#define PATH \"{path}\"\n#include PATH"),
            "unknown-header",
        ),
        (
            format!("#pragma cinrs include_path \"{folder}\"\n#include <real.h>"),
            "unsupported",
        ),
        (format!("#include_next \"{path}\""), "unsupported"),
        (
            format!("char bytes[] = {{\n#embed \"{path}\"\n}};"),
            "unsupported",
        ),
        (
            format!("#if __has_include(\"{path}\")\n#endif"),
            "unsupported",
        ),
        (
            format!("#if __has_embed(\"{path}\")\n#endif"),
            "unsupported",
        ),
        ("_Pragma(\"cinrs system_include\")".into(), "unsupported"),
    ] {
        assert_eq!(
            codes(&format!("{lines}\nint main(void) {{ return 0; }}")),
            [code],
            "{lines}"
        );
    }
    assert_clean(
        "#pragma cinrs target \"i686-unknown-linux-gnu\"\n_Static_assert(sizeof(long) == 8, \"\");\nint main(void) {}",
    );
}

#[test]
fn no_files_are_no_program() {
    assert_eq!(analyse(&[]).diagnostics[0].code, "missing-main");
}
