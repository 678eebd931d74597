//! Programs that must print here what they print when `cc` builds them against glibc.

mod formats;
mod generator;

use std::fs;
use std::process::Command;

use super::{codes, in_main, printed, run};

fn printed_under_cc(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.c"), text).unwrap();
    let mut cc = Command::new("cc");
    cc.args([
        "-O0",
        "-w",
        "-fwrapv",
        "-fno-builtin",
        "test.c",
        "-o",
        "test",
        "-lm",
    ]);
    assert!(
        cc.current_dir(&folder).status().unwrap().success(),
        "{text}"
    );
    let output = Command::new(folder.path().join("test"))
        .current_dir(&folder)
        .env("TZ", "UTC")
        .output()
        .unwrap();
    assert!(output.status.success(), "{text}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Compares the two outputs, and allows only findings with the `expected` codes.
fn assert_same_as_cc(text: &str, expected: &[&str]) {
    let debugger = run(text, "");
    let unexpected: Vec<_> = debugger
        .findings()
        .iter()
        .filter(|finding| !expected.contains(&finding.code))
        .collect();
    assert!(unexpected.is_empty(), "{unexpected:#?}");
    let (ours, theirs) = (printed(&debugger), printed_under_cc(text));
    let differing: Vec<_> = ours
        .lines()
        .zip(theirs.lines())
        .filter(|(ours, theirs)| ours != theirs)
        .take(20)
        .collect();
    assert!(differing.is_empty(), "ours, then cc's: {differing:#?}");
    assert_eq!(ours, theirs, "{:?}", codes(&debugger));
}

fn pick<'a>(random: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

#[test]
fn files() {
    assert_same_as_cc(include_str!("programs/files.c"), &[]);
}

#[test]
fn buffers() {
    assert_same_as_cc(include_str!("programs/buffers.c"), &[]);
}

#[test]
fn functions_that_take_any_number_of_values() {
    let text = include_str!("programs/variadic.c");
    assert_eq!(
        gridstep_c::compile(&[crate::running::source(text)]).diagnostics,
        []
    );
    assert_same_as_cc(text, &[]);
}

#[test]
fn long_doubles() {
    assert_same_as_cc(include_str!("programs/long_double.c"), &[]);
}

/// The last of the 64 bits depends on the processor, so it is left out.
#[test]
fn long_double_mathematics_has_the_same_first_16_digits() {
    let calls = "sqrtl(y) cbrtl(x) hypotl(x,y) powl(y,x) expl(x) exp2l(x) expm1l(x) logl(y) log2l(y) \
        log10l(y) log1pl(y) sinl(x) cosl(x*y) tanl(x) asinl(x/10) acosl(x/10) atanl(x) atan2l(x,y-20) \
        sinhl(x) coshl(x) tanhl(x)";
    let statements = calls
        .split(' ')
        .map(|call| format!(r#"printf("{call} %.15Le\n", {call});"#));
    let body = format!(
        "for (long double x = -9.7L, y = 0.003L; x < 10; x += 1.3L, y *= 2.1L) {{ {} }}",
        statements.collect::<String>()
    );
    assert_same_as_cc(&in_main(&body), &[]);
}

#[test]
fn dates() {
    assert_same_as_cc(include_str!("programs/dates.c"), &[]);
}

/// glibc's own last digit is wrong in a few results of a thousand, and newer versions mend some.
#[test]
fn mathematics_nearly_always_has_the_same_last_digit() {
    let calls = "exp(x) exp2(x) log(y) log2(y) log10(y) pow(y,x) sin(x) cos(x) tan(x) asin(x/10) \
        acos(x/10) atan(x) atan2(x,y) hypot(x,y) sinh(x) cosh(x) tanh(x) sqrt(y) expf(x) logf(y) \
        powf(y,x) cbrt(x) expm1(x) log1p(y) asinh(x) acosh(y+1) atanh(x/10)";
    let statements = calls
        .split(' ')
        .map(|call| format!(r#"printf("%a ", (double){call});"#));
    let text = in_main(&format!(
        r#"for (int i = 0; i < 2000; i++) {{
            double x = rand() * 20.0 / RAND_MAX - 10, y = rand() * 1.0 / (rand() / 50 + 1);
            {}
        }}"#,
        statements.collect::<String>()
    ));
    let (ours, theirs) = (printed(&run(&text, "")), printed_under_cc(&text));
    let pairs: Vec<_> = ours.split(' ').zip(theirs.split(' ')).collect();
    for (index, call) in calls.split(' ').enumerate() {
        let own = pairs.iter().skip(index).step_by(calls.split(' ').count());
        let same = own.filter(|(ours, theirs)| ours == theirs).count();
        assert!(same >= 1990, "{call}: {same}");
    }
}

#[test]
fn strings_and_characters() {
    assert_same_as_cc(include_str!("programs/strings.c"), &[]);
}

#[test]
fn numbers_sorting_and_leaving() {
    assert_same_as_cc(include_str!("programs/numbers.c"), &[]);
}

#[test]
fn a_small_bit_field_shifts_as_an_int() {
    let body = r#"struct { int bits : 5; } s = {3}; printf("%d", s.bits << 4);"#;
    assert_same_as_cc(&in_main(body), &[]);
}

#[test]
fn a_function_that_a_macro_wrote_returns_its_value() {
    let twice =
        "#define TIMES(name, factor) int name(int n) { return factor * n; }\nTIMES(twice, 2)\n";
    assert_same_as_cc(
        &(twice.to_owned() + &in_main(r#"printf("%d", twice(21));"#)),
        &[],
    );
}

#[test]
fn generated_programs() {
    for seed in 0..4 {
        assert_same_as_cc(&generator::program(seed), &["overflow"]);
    }
}
