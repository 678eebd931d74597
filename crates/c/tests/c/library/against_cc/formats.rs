//! Generated formats for `printf` and `scanf`. Each line of output starts with its own case.

use fastrand::Rng;

use super::super::HEADERS;
use super::{assert_same_as_cc, pick};

const CASES: usize = 3000;

/// The statements, in functions of a size that a person might write.
fn program(preamble: &str, statements: Vec<String>) -> String {
    let (mut functions, mut calls) = (String::new(), String::new());
    for (index, group) in statements.chunks(50).enumerate() {
        functions += &format!("void part{index}(void) {{\n{}\n}}\n", group.join("\n"));
        calls += &format!("part{index}();\n");
    }
    format!("{HEADERS}{preamble}\n{functions}int main(void) {{\n{calls}}}\n")
}

fn double(random: &mut Rng) -> String {
    const EDGES: &[&str] = &[
        "0.0",
        "-0.0",
        "0.5",
        "2.5",
        "999999.4",
        "0.00009999995",
        "1e15",
        "5e-324",
        "INFINITY",
        "-INFINITY",
        "1.7976931348623157e308",
    ];
    match random.u8(..4) {
        0 => pick(random, EDGES).to_owned(),
        // Eighths are exact, so they test how ties round.
        1 => format!("{:?}", f64::from(random.i16(..)) / 8.0),
        2 => format!("{:e}", random.f64() * 10f64.powi(random.i32(-8..12))),
        _ => format!("{:e}", f64::from_bits(random.u64(..0x7FF << 52))),
    }
}

fn printf_case(random: &mut Rng) -> String {
    let mut format: String = "%"
        .chars()
        .chain("-+ #0".chars().filter(|_| random.u8(..4) == 0))
        .collect();
    let mut values = Vec::new();
    for lead in ["", "."] {
        match random.u8(..6) {
            0 => {
                format += &format!("{lead}*");
                values.push(random.i8(-12..12).to_string());
            }
            1 => format += lead,
            2 | 3 => format += &format!("{lead}{}", random.u8(..25)),
            _ => {}
        }
    }
    let integer = random.i64(..) >> random.u32(..64);
    let (lengths, letters, value): (&[&str], &[&str], _) = match random.u8(..10) {
        0 | 1 => (
            &["", "", "h", "hh"],
            &["d", "i", "u", "o", "x", "X"],
            format!("(int){integer}L"),
        ),
        2 | 3 => (
            &["l", "ll", "z", "j", "t"],
            &["d", "i", "u", "o", "x", "X"],
            format!("{integer}L"),
        ),
        4 => (
            &[""],
            &["s"],
            pick(random, &["\"\"", "\"a\"", "\"two words\""]).to_owned(),
        ),
        5 => (&[""], &["c", "%"], random.u8(32..127).to_string()),
        6 => (&[""], &["p"], format!("(void *){}L", integer & 0xF0F)),
        _ => (
            &["", "l"],
            &["f", "F", "e", "E", "g", "G", "a", "A"],
            double(random),
        ),
    };
    format += pick(random, lengths);
    format += pick(random, letters);
    values.push(value);
    let values = values.join(", ");
    format!(
        r#"fputs({:?}, stdout); printf(" %d\n", printf("[{format}]", {values}));"#,
        format!("{format} {values} ")
    )
}

#[test]
fn printf_formats() {
    let mut random = Rng::with_seed(1);
    assert_same_as_cc(
        &program("", (0..CASES).map(|_| printf_case(&mut random)).collect()),
        &[],
    );
}

/// Shows the result, every byte stored, and where the stream was left.
const TRY_SCANF: &str = r#"
void try(const char *label, const char *input, const char *format) {
    unsigned long stored[3][16];
    int result, index, next;
    FILE *file = tmpfile();
    memset(stored, 0x55, sizeof stored);
    fputs(input, file);
    rewind(file);
    result = fscanf(file, format, stored[0], stored[1], stored[2]);
    printf("%s: %d, end %d,", label, result, feof(file));
    next = fgetc(file);
    printf(" next %d at %ld,", next, ftell(file));
    for (index = 0; index < 3; index++) printf(" %lx %lx", stored[index][0], stored[index][1]);
    printf(", from a string %d\n", sscanf(input, format, stored[0], stored[1], stored[2]));
    fclose(file);
}"#;

fn scanf_case(random: &mut Rng) -> String {
    const INTEGERS: &[&str] = &[
        "0",
        "7",
        "-12",
        "+345",
        "089",
        "0x1F",
        "0XaBc",
        "4294967297",
        "-99999999999999999999",
        "99999999999999999999",
    ];
    const FLOATS: &[&str] = &[
        "1.5",
        "-.25",
        "3.",
        "1e3",
        "2.5E-3",
        "0.1",
        "1e999",
        "1e-46",
        "0x1.8p1",
        "inf",
        "-Infinity",
        "nan",
        "16777217",
    ];
    const OTHERS: &[&str] = &["", "-", ".", "abc", "a-z]", "%", ",", "x", "in"];
    let (mut format, mut input) = (String::new(), String::new());
    for _ in 0..random.u8(1..=3) {
        let (lengths, letters, fitting): (&[&str], &[&str], _) = match random.u8(..3) {
            0 => (
                &["", "", "h", "hh", "l", "ll"],
                &["d", "d", "i", "u", "o", "x", "n"],
                INTEGERS,
            ),
            1 => (&["", "l"], &["f", "e", "g"], FLOATS),
            _ => (
                &[""],
                &[
                    "s", "c", "[a-c]", "[^,\n]", "[]a-]", "[^]0-9]", "[z-a]", "%",
                ],
                OTHERS,
            ),
        };
        let separator = pick(random, &["", " ", " ", ",", "\n", " ,"]);
        let (star, width) = (
            pick(random, &["", "", "", "*"]),
            pick(random, &["", "", "", "", "1", "2", "3", "5"]),
        );
        format += &format!(
            "%{star}{width}{}{}{separator}",
            pick(random, lengths),
            pick(random, letters)
        );
        let words = [fitting, fitting, fitting, INTEGERS, FLOATS, OTHERS][random.usize(..6)];
        input += pick(random, words);
        input += pick(random, &[separator, separator, separator, "", " \t"]);
    }
    format!(
        "try({:?}, {input:?}, {format:?});",
        format!("{input:?} {format:?}")
    )
}

#[test]
fn scanf_formats() {
    let mut random = Rng::with_seed(2);
    assert_same_as_cc(
        &program(
            TRY_SCANF,
            (0..CASES).map(|_| scanf_case(&mut random)).collect(),
        ),
        &[],
    );
}
