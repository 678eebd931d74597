use super::{analyse_files, assert_clean, codes, diagnostics};

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|last| line(last, last + 1) + "\n").collect()
}

#[test]
fn macros_cannot_grow_without_bound() {
    let doubling = lines(40, |last, this| format!("#define M{this} M{last} M{last}"));
    let nested = |name: &str| format!("{}x{}", format!("{name}(").repeat(40), ")".repeat(40));
    for text in [
        format!("{doubling}M40"),
        format!("#define M0\n{doubling}M40"),
        format!("{doubling}#if M40\n#endif"),
        format!("#define TWO(x) x x\n{}", nested("TWO")),
        format!(
            "#define JOIN(x) x##x\n#define TWO(x) JOIN(x)\n{}",
            nested("TWO")
        ),
        format!(
            "#define QUOTE(x) #x\n#define Q(x) QUOTE(x)\n{}",
            nested("Q")
        ),
    ] {
        assert_eq!(codes(&text), ["too-large"], "{text}");
    }
}

#[test]
fn headers_cannot_repeat_without_bound() {
    assert_eq!(codes("#include \"a.c\""), ["too-deep"]);
    let names: Vec<_> = (0..15).map(|index| format!("{index}.h")).collect();
    let texts: Vec<_> = names[1..]
        .iter()
        .map(|next| format!("#include \"{next}\"\n").repeat(9))
        .collect();
    let mut files: Vec<_> = names
        .iter()
        .zip(&texts)
        .map(|(name, text)| (&**name, &**text))
        .collect();
    files.extend([("14.h", ""), ("a.c", "#include \"0.h\"")]);
    assert_eq!(analyse_files(&files).diagnostics[0].code, "too-large");
}

#[test]
fn sizes_are_limited() {
    assert_eq!(codes(&" ".repeat(500_001)), ["too-large"]);
    let rows = format!("int rows[100][1000000] = {{{}}};", "{1},".repeat(100));
    let ranges = "int cube[1000][1000][1000] = {[0 ... 999][0 ... 999][0 ... 999] = 1};";
    let many = lines(9, |_, this| format!("int row{this}[] = {{[999999] = 1}};"));
    for text in [
        &rows,
        ranges,
        &many,
        "int row[2000000] = {1};",
        "char text[2000000000] = \"\";",
        "char text[sizeof(int) * 500000000] = \"\";",
        "char text[-1u] = \"\";",
        "struct { char a[1ul << 62][3], b[1ul << 62][3]; } both;",
        &"n".repeat(101),
    ] {
        assert_eq!(
            codes(&format!("{text} int main(void) {{}}")),
            ["too-large"],
            "{text}"
        );
    }
    let copied = "int (*row)[9000000]; typeof(*row) copy = {1};";
    assert_eq!(codes(copied), ["too-large"]);
    let pointers = lines(3000, |last, this| format!("typeof(&p{last}) p{this};"));
    assert_eq!(codes(&format!("int p0;\n{pointers}")), ["too-deep"]);
    let nested = (0..7).fold("1".to_owned(), |inner, _| {
        format!("({{ typeof({inner}) a, b, c, d, e, f, g, h; a + b + c + d + e + f + g + h; }})")
    });
    assert!(codes(&format!("int main(void) {{ return {nested}; }}")).is_empty());
    let named = "constexpr int half = 9000000; enum { ALL = 2 * half }; int row[ALL] = {1};";
    assert_eq!(codes(named), ["gcc-version", "too-large"]);
    let unused = lines(300, |_, this| format!("int spare{this};"));
    let found = diagnostics(&format!("int main(void) {{\n{unused}missing();\n}}"));
    assert_eq!((found.len(), found[99].code), (100, "undefined-function"));
}

#[test]
fn types_cannot_grow_by_naming_one_another() {
    for line in [
        |last, this| format!("typedef T{last} *T{this};"),
        |last, this| format!("typedef T{last} (*T{this})(T{last}, T{last});"),
        |last, this| format!("typedef struct {{ T{last} a, b; }} T{this};"),
        |last, this| format!("typedef struct S{this} T{this}; struct S{this} {{ T{last} a, b; }};"),
    ] {
        assert_eq!(
            codes(&format!("typedef int T0;\n{}", lines(100, line))),
            ["too-deep"]
        );
    }
}

/// A statement is the start, the opening many times, the middle, the closing many times, and the end.
const NESTS: &[[&str; 5]] = &[
    ["n = ", "(", "n", ")", ";"],
    ["n = ", "", "n", " + n", ";"],
    ["n = ", "", "n", " && n", ";"],
    ["", "", "n++", ", n++", ";"],
    ["n = ", "!", "n", "", ";"],
    ["n = ", "(int)", "n", "", ";"],
    ["n = ", "sizeof ", "n", "", ";"],
    ["", "n = ", "n", "", ";"],
    ["", "n += ", "n", "", ";"],
    ["n = ", "n ? n : ", "n", "", ";"],
    ["n = ", "f(", "n", ")", ";"],
    ["n = ", "a[", "n", "]", ";"],
    ["n = p", "", "", "->next", "->n;"],
    ["n = ", "(int){", "n", "}", ";"],
    ["n = ", "({ ", "n", "; })", ";"],
    ["n = ", "sizeof(int[", "1", "])", ";"],
    ["int b[] = {n ? n", ", n", "", "", " : n};"],
    ["", "{", "n++;", "}", ""],
    ["", "if (n) ", "n++;", "", ""],
    ["", "if (n) { n++; } else while (n) ", "n++;", "", ""],
    ["", "for (;;) ", "n++;", "", ""],
    ["", "do ", "n++;", " while (n);", ""],
    ["", "switch (n) { case 1: ", "n++;", "}", ""],
    ["int ", "(", "b", ")", ";"],
    ["int ", "*", "b", "", ";"],
    ["int b", "", "", "[1]", ";"],
    ["int b(", "int (*)(", "int", ")", ");"],
    ["", "struct { ", "int b;", " } b;", ""],
    ["\n#if ", "(", "1", ")", "\n#endif\n"],
    ["\n#define SAME(x) x\nn = ", "SAME(", "n", ")", ";"],
];

fn nest([start, opening, middle, closing, end]: [&str; 5], depth: usize) -> String {
    let (opening, closing) = (opening.repeat(depth), closing.repeat(depth));
    format!(
        "struct link {{ struct link *next; int n; }} *p; int n, a[1]; int f(int m) {{ return m; }}\n\
        int main(void) {{ {start}{opening}{middle}{closing}{end} }}"
    )
}

#[test]
fn nesting_is_taken_up_to_a_limit_and_refused_past_it() {
    // Unoptimised code takes many times the stack that the page's does.
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    let test = thread.spawn(|| {
        for &parts in NESTS {
            let errors = |depth| {
                let found = diagnostics(&nest(parts, depth)).into_iter();
                found
                    .filter(|each| each.is_error())
                    .map(|each| each.code)
                    .collect::<Vec<_>>()
            };
            assert_eq!(errors(10), [""; 0], "{parts:?}");
            let refused = (1..12)
                .map(|step| errors(16 * step))
                .find(|codes| !codes.is_empty());
            assert_eq!(refused, Some(vec!["too-deep"]), "{parts:?}");
            assert!(
                matches!(errors(5_000)[..], ["too-deep" | "too-large"]),
                "{parts:?}"
            );
        }
    });
    test.unwrap().join().unwrap();
}

#[test]
fn long_flat_programs_are_not_deep() {
    let cases = lines(500, |_, this| format!("case {this}: n++; break;"));
    let loops = "while (n) { n--; } do n++; while (n < 2); if (n) n++; else n--;\n".repeat(250);
    let table = "{1, -2},".repeat(2_000);
    assert_clean(&format!(
        "int n, table[][2] = {{{table}}};\nint main(void) {{ switch (n) {{ {cases} }} {loops} }}"
    ));
}

/// The errors of a program whose `main` calls nothing, with a file for each of these bodies.
fn errors_of_bodies(bodies: &[String]) -> Vec<String> {
    let file = |(index, body)| {
        (
            format!("{index}.c"),
            format!("void f{index}(int n) {{ {body} }}"),
        )
    };
    let owned: Vec<_> = bodies.iter().enumerate().map(file).collect();
    let mut files = vec![("main.c", "int main(void) {}")];
    files.extend(owned.iter().map(|(name, text)| (&**name, &**text)));
    let found = analyse_files(&files).diagnostics.into_iter();
    found
        .filter(|each| each.is_error())
        .map(|each| each.message)
        .collect()
}

#[test]
fn what_is_slow_to_check_is_taken_up_to_its_count_and_refused_past_it() {
    // Each piece comes `each` times in each of the files, and then once more in the last.
    for (piece, each, files, refusal) in [
        (
            "{ int s; }",
            5_000,
            1,
            "function has more than 5,000 local variables",
        ),
        (
            "for (int r, s, t, u;;);",
            1_250,
            1,
            "function has more than 5,000 local variables",
        ),
        ("past@: ;", 50, 1, "function has more than 50 labels"),
        (
            "case @: n++;",
            5_000,
            2,
            "program has more than 10,000 cases",
        ),
        (
            "goto end;",
            1_000,
            2,
            "program has more than 2,000 `goto` statements",
        ),
    ] {
        let body = |count| {
            let pieces = lines(count, |_, this| piece.replace('@', &this.to_string()));
            let end = if piece.contains("end") { "end: ;" } else { "" };
            format!("switch (n) {{ default: ; {pieces} }} {end}")
        };
        let mut bodies = vec![body(each); files];
        assert_eq!(errors_of_bodies(&bodies), [""; 0], "{piece}");
        bodies[files - 1] = body(each + 1);
        assert_eq!(errors_of_bodies(&bodies), [format!("this {refusal}")]);
    }
}

#[test]
fn a_large_project_is_within_every_limit() {
    let function = |_, this| {
        format!(
            "struct s{this} {{ int a; }}; int g{this};\n\
            static int f{this}(int n) {{ static int calls; struct s{this} s = {{n}};\n\
            for (int i = 0; i < n; i++) {{ if (i) break; if (n) continue; }} return s.a + calls; }}"
        )
    };
    assert_clean(&format!("{}int main(void) {{}}", lines(2_500, function)));
    let names: Vec<_> = (0..40).map(|index| format!("{index}.c")).collect();
    let headers = ["stdio", "stdlib", "string", "math"]
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    let mut files = vec![("main.c", "int main(void) {}")];
    files.extend(names.iter().map(|name| (&**name, &*headers)));
    assert_eq!(analyse_files(&files).diagnostics, []);
}

#[test]
fn a_chain_of_else_if_is_long_before_it_is_refused_as_one() {
    let chain = |arms| {
        let arms = lines(arms, |_, this| format!("if (n == {this}) {{ n++; }} else"));
        errors_of_bodies(&[format!("{arms} n--;")])
    };
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    let test = thread.spawn(move || {
        assert_eq!(chain(1_000), [""; 0]);
        assert_eq!(chain(1_500), ["this chain of `else if` is too long"]);
    });
    test.unwrap().join().unwrap();
}
