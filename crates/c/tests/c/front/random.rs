//! No text makes the front end panic, or point outside the text.

use fastrand::Rng;

use super::{cases, diagnostics};

const PIECES: &str = "int char void double long unsigned struct union enum typedef static extern \
    const auto if else for while do switch case default break continue return goto sizeof main n \
    man at word board printf scanf feof NULL FILE defined __VA_ARGS__ __LINE__ __attribute__ \
    _Generic _Alignas __builtin_offsetof ( ( ) ) [ ] { } ; ; , : ? . -> ... * & + - / % << >> = == \
    < ! ~ ++ += && # ## \\ \" ' /* */ // 0 1 -1 08 1e999 0x 4294967296 18446744073709551615 1.5 \
    'a' '\\é' \"%\" \"%é%[\" \"\\x\" \"\\u12\" L\"é\" é “ ” \u{A0} \u{FEFF} \0 \r \n \n#define \
    \n#if \n#else\n \n#endif\n \n#include \n#line \n#pragma \n#undef <stdio.h> \"a.c\"";

fn check(text: &str) {
    let outcome = std::panic::catch_unwind(|| {
        for found in diagnostics(text) {
            assert!(!found.message.is_empty() && !found.help.is_empty());
            assert!(text.get(found.range).is_some());
            assert!(
                found
                    .fixes
                    .into_iter()
                    .all(|fix| text.get(fix.range).is_some())
            );
        }
    });
    assert!(outcome.is_ok(), "{text:?}");
}

/// `GRIDSTEP_ROUNDS` asks for a longer search.
fn rounds() -> u64 {
    std::env::var("GRIDSTEP_ROUNDS").map_or(1_500, |rounds| rounds.parse().unwrap())
}

#[test]
fn changed_programs() {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let all = cases(include_str!("correct.txt")).chain(cases(include_str!("mistakes.txt")));
    let programs: Vec<_> = all.map(|(_, text)| text).collect();
    for seed in 0..rounds() {
        let mut random = Rng::with_seed(seed);
        let program = random.choice(&programs).unwrap();
        let mut words: Vec<_> = program
            .split_inclusive(|c: char| !c.is_alphanumeric())
            .collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(words.len() / 2..words.len());
            let other = random.usize(..words.len());
            match random.u8(..5) {
                0 => drop(words.remove(at)),
                1 => words.swap(at, other),
                2 => words.insert(at, words[other]),
                3 => words[at] = random.choice(&pieces).unwrap(),
                _ => words.insert(at, random.choice(&pieces).unwrap()),
            }
        }
        check(&words.concat());
    }
}

#[test]
fn random_tokens() {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    for seed in 0..rounds() {
        let mut random = Rng::with_seed(seed);
        let words: Vec<_> = (0..random.usize(..12))
            .map(|_| *random.choice(&pieces).unwrap())
            .collect();
        let text = words.join(if random.bool() { " " } else { "" });
        check(&text);
        check(&format!("int n, word[2];\nint main(void) {{ {text}; }}"));
        check(&format!(
            "#define M(n, ...) {text}\nint main(void) {{ M(1, 2); M(); }}"
        ));
    }
}
