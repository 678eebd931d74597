//! A breakpoint's condition means what it would in the program, or is explained.

use gridstep_c::Debugger;
use gridstep_language::Stop;
use proptest::prelude::*;

use crate::running::{PLENTY, debugger, line};

/// The breakpoint is on line 17, where the program tests `CONDITION` for itself.
const PROGRAM: &str = "#include <limits.h>
#include <stdio.h>
#define SIZE 8
#define LAST SIZE - 1
#define COUNT (sizeof cells / sizeof cells[0])
#define ENDLESS ENDLESS + 1
enum { LOW = -2, HIGH = 3 };
struct node { int value; struct node *next; unsigned flag : 1; };
int cells[SIZE] = {3, 1, 4, 1, 5, 9, 2, 6};
int main(void) {
    struct node end = {2}, start = {1, &end, 1};
    char word[] = \"up\\nleft\";
    for (int r = -2; r < 3; r++)
        for (int c = 0; c < SIZE; c++) {
            int *p = cells + c; unsigned u = r; double half = c / 2.0;
            struct node *node = c % 2 ? &start : NULL;
            putchar((CONDITION) ? 'y' : 'n');
        }
#undef SIZE
#define SIZE 1
    int later = 0;
}";

fn running(condition: &str) -> Debugger {
    debugger(&PROGRAM.replace("CONDITION", condition))
}

#[test]
fn it_stops_exactly_where_the_program_finds_it_true() {
    for condition in [
        "c < SIZE - 4",
        "(r == 1) && (c == 6)",
        "c == LAST * 2",
        "c >= COUNT - 2",
        "!(r < 0 || c > HIGH) && r != LOW",
        "r == LOW",
        "r <= -1 && c != 0",
        "u > 1",
        "u == -1",
        "u != 2",
        "r < 1u",
        "r + INT_MAX / 2 > 0x3fffffff",
        "(c & 1) << 2 == 04",
        "~c % 3 == -1",
        "cells[(c + 1) % SIZE] > *p",
        "p == &cells[3] || p - cells > 6",
        "c && *(p - 1) == 1",
        "word[c] == '\\n'",
        "node && node->next->value == 2 && (*node).flag",
        "node == NULL",
        "half >= 1.5",
        "(double)c / 2 == half && (int)half == 1",
        "(r ? 1:c) > 6",
        "c == sizeof(int)",
        "c % 3 == 1 && (r == 0 || cells[c] > r + 3) || c * r == -14",
        "(r < 0 || c == 2) && (u + c) % 2 && half != 2.5",
        "node && start.next->value + node->value == c",
        "(char)(c * 40) < 0 == (r > 0)",
        "r < c - 5 || start.flag && c == 1",
    ] {
        let mut debugger = running(condition);
        assert_eq!(debugger.check_condition(line(17), condition), Ok(()));
        debugger.set_breakpoints(&[(line(17), condition.into())]);
        let mut stops = Vec::new();
        while debugger.run(PLENTY) == Stop::Breakpoint {
            stops.push(debugger.output().len());
        }
        let turns = 0..debugger.output().len();
        let held = Vec::from_iter(turns.filter(|&turn| debugger.output()[turn] == b'y'));
        assert_eq!(stops, held, "{condition}");
        assert!((1..40).contains(&stops.len()), "{condition}");
    }
}

#[test]
fn a_bad_condition_is_explained_and_always_stops() {
    for (bad, problem) in [
        ("r = 1", "compare with `==`, not `=`"),
        ("r <", "expected a name at the end"),
        ("cells[1 == 2", "expected `]` at the end"),
        ("r && ", "expected a name at the end"),
        ("r c", "did not expect `c`"),
        (
            "c == 'é'",
            "put one character between the quotes, as in `'a'`",
        ),
        ("c == 09x", "`09x` is not a number"),
        (
            "word == \"up\"",
            "use one character at a time, as in `word[0]` and `'a'`",
        ),
        (
            "c < SIZ",
            "there is no variable `SIZ` here, but there is `SIZE`",
        ),
        (
            "r || cels[0]",
            "there is no variable `cels` here, but there is `cells`",
        ),
        ("later", "there is no variable `later` here"),
        ("node->valeu == 1", "there is no member `valeu`"),
        ("r[0]", "only an array or a pointer has elements"),
        ("cells[8]", "indexes go from 0 to 7"),
        ("start == 1", "use one member of a struct at a time"),
        ("half % 2", "`%` does not work on these values"),
        (
            "abs(r) > 1",
            "`abs` cannot be called here, so use only variables and constants",
        ),
        ("ENDLESS", "this is too long to work out"),
        (&"(".repeat(199), "this is too long to work out"),
        (&"(".repeat(9999), "this is longer than 200 characters"),
    ] {
        let mut debugger = running("1");
        assert_eq!(debugger.check_condition(line(17), bad), Err(problem.into()));
        debugger.set_breakpoints(&[(line(17), bad.into())]);
        assert_eq!(
            (debugger.run(PLENTY), debugger.output()),
            (Stop::Breakpoint, &[][..])
        );
    }
}

#[test]
fn what_cannot_be_worked_out_is_false_and_a_loop_may_name_its_own_counter() {
    for (number, condition, count) in [
        (17, "node->value == 1", 20),
        (17, "8 / c == 8 || r == 2", 12),
        (17, "!(r < 9 && word[c + 1] >= 0)", 5),
        (14, "c == 3", 5),
    ] {
        let mut debugger = running("1");
        assert_eq!(debugger.check_condition(line(number), condition), Ok(()));
        debugger.set_breakpoints(&[(line(number), condition.into())]);
        let stops = std::iter::from_fn(|| (debugger.run(PLENTY) == Stop::Breakpoint).then_some(()));
        assert_eq!(stops.count(), count, "{condition}");
    }
}

#[test]
fn no_text_breaks_the_debugger() {
    let words = "r c p u half node cells word start next flag value SIZE ENDLESS INT_MIN sizeof (int) (void 0 1 -1 1e999 \
        99999999999999999999 'a' ' \" ( ) [ ] -> . * & / % << - + ! ? : # 1: 9: && || == < é \\ /* in main()";
    let words = prop::sample::select(Vec::from_iter(words.split(' ')));
    let program = running("1").program().clone();
    proptest!(|(words in prop::collection::vec(words, 0..8), gap in " ?")| {
        let (text, mut debugger) = (words.join(&gap), Debugger::new(program.clone(), Default::default()));
        debugger.run(20);
        let _ = (debugger.value(&text), debugger.items(&text, 1), debugger.last_write(&text, 99));
        let _ = (debugger.set_value(&text, "1"), debugger.set_value("c", &text));
        debugger.set_watches(&[debugger.watch_name(&text).unwrap_or(text.clone())]);
        debugger.set_breakpoints(&[(line(17), text)]);
        debugger.run(999);
    });
}
