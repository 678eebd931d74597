//! What the debugger shows of a program's memory.

use gridstep_c::{Debugger, Setup, ShownValue, Variable};
use gridstep_language::{Goal, SourceFile};

use crate::running::{PLENTY, debugger, go, line, program};

fn show(value: &ShownValue) -> String {
    match value {
        ShownValue::Unset => "?".to_owned(),
        ShownValue::Scalar(text)
        | ShownValue::Text(text)
        | ShownValue::Pointer { text, target: None } => text.clone(),
        ShownValue::Pointer {
            text,
            target: Some(target),
        } => format!("{text} -> {}", show(target)),
        ShownValue::Array { items, left_out } => {
            let more = (*left_out > 0).then(|| format!("{left_out} more"));
            format!(
                "[{}]",
                items
                    .iter()
                    .map(show)
                    .chain(more)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        ShownValue::Struct(members) => {
            let members = members
                .iter()
                .map(|(name, value)| format!("{name}: {}", show(value)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
    }
}

fn list(variables: &[Variable]) -> String {
    let lines = variables
        .iter()
        .map(|it| format!("  {} ({}) = {}\n", it.path, it.type_name, show(&it.value)));
    lines.collect()
}

#[test]
fn frames_and_globals_show_every_kind_of_value() {
    let mut debugger = debugger(
        r#"#include <stdio.h>
#include <stdlib.h>
typedef struct { int row, col; } Cell;
struct Node { char tag; struct Node *next; } ring = {'a', &ring};
int n = 9, many[130];
void look(int n, int grid[2][n], Cell *man) {
    static int calls;
    int later = calls++;
}
int main(void) {
    int n = 3, never, grid[2][n], *cell = &grid[1][2], *heap = calloc(2, 4), *freed = malloc(4);
    char word[8] = "up\n", cells[2][2] = {{'.', 'O'}, {0, 1}}, *text = "left", *null = NULL;
    Cell man; FILE *out = stdout; float half = 0.1f; _Bool yes = 1;
    struct { unsigned low : 2; int high : 4; } bits = {3, -2};
    int (*say)(const char *) = puts;
    { int gone = 1; man.row = gone; }
    *cell = 5; free(freed);
    look(n, grid, &man);
}"#,
    );
    go(&mut debugger, Goal::RunTo(line(8)));
    let frames = debugger.frames().into_iter();
    let frames = frames.map(|it| {
        format!(
            "{}, line {}\n{}",
            it.function,
            it.place.unwrap().line,
            list(&it.variables)
        )
    });
    let page = frames.collect::<String>() + "globals\n" + &list(&debugger.globals());
    insta::assert_snapshot!(page);
}

#[test]
fn any_item_or_character_can_be_reached_and_set() {
    let mut debugger = debugger(
        "int many[200] = {[199] = 9}, *heap = calloc(300, 4), (*row)[200] = &many;
        char rows[2][3] = {\"ab\", \"cd\"};
        puts(rows[0]);",
    );
    go(&mut debugger, Goal::RunTo(line(9)));
    for (path, value) in [
        ("many[198]", "5"),
        ("rows[1][0]", "'x'"),
        ("heap[299]", "many[199] + 1"),
    ] {
        debugger.set_value(path, value).unwrap();
    }
    for (path, first, items) in [
        ("many", 197, "[0, 5, 9]"),
        ("row[0]", 198, "[5, 9]"),
        ("rows[1]", 0, "['x', 'd', 0]"),
        ("heap", 298, "[0, 10]"),
    ] {
        assert_eq!(show(&debugger.items(path, first).unwrap()), items);
    }
    assert!(show(&debugger.items("heap", 100).unwrap()).ends_with("0, 72 more]"));
    assert!(debugger.items("heap", 300).is_err());
}

#[test]
fn a_static_variable_is_in_scope_only_in_its_block() {
    let mut debugger = debugger("int n = 1;\n{ static int n = 2;\nn++; }\nn++;");
    for (number, shown) in [(9, "  n (int) = 2\n"), (10, "  n (int) = 1\n")] {
        go(&mut debugger, Goal::RunTo(line(number)));
        assert_eq!(list(&debugger.frames()[0].variables), shown);
    }
}

#[test]
fn two_files_may_each_have_a_global_of_one_name() {
    let files = [
        (
            "a.c",
            "static int n = 1; int get(void);\nint main(void) { return n + get(); }",
        ),
        ("b.c", "static int n = 2;\nint get(void) { return n; }"),
    ];
    let files = files.map(|(name, text)| SourceFile::new(name, text));
    let mut debugger = Debugger::new(program(&files), Setup::default());
    assert_eq!(
        list(&debugger.globals()),
        "  n (int) = 1\n  0:n#2 (int) = 2\n"
    );
    go(&mut debugger, Goal::StepInto);
    assert_eq!(show(&debugger.value("n").unwrap()), "2");
    assert_eq!(debugger.watch_name("n").unwrap(), "n#2");
}

#[test]
fn only_the_innermost_fifty_calls_are_shown() {
    let mut debugger = debugger("int main(void) { return main(); }");
    debugger.run(200);
    assert_eq!((debugger.frames().len(), debugger.depth()), (50, 201));
}

#[test]
fn arrays_give_their_bytes_and_rows_until_they_end() {
    let mut debugger = debugger(
        "short board[2][4], small[2]; char *rows[8] = {0};
        board[0][1] = 258; small[0] = 1; rows[1] = calloc(8, 1);
        free(rows[1]);",
    );
    go(&mut debugger, Goal::RunTo(line(9)));
    let [board, rows, heap] = &debugger.arrays()[..] else {
        panic!("{:?}", debugger.arrays());
    };
    assert_eq!(board.name, "board");
    assert_eq!(board.bytes[1..5], [None, Some(2), Some(1), None]);
    assert_eq!(rows.pointers[..3], [None, Some(heap.id), None]);
    assert_eq!(heap.pointers, []);
    debugger.run(PLENTY);
    assert_eq!(debugger.array(heap.id), None);
    assert_eq!(debugger.array(board.id).as_ref(), Some(board));
}

#[test]
fn numbers_that_spell_an_address_are_not_pointers() {
    let mut debugger = debugger("int cells[8] = {0, 1, 0, 1};\nputs(\"here\");");
    go(&mut debugger, Goal::RunTo(line(8)));
    assert_eq!(debugger.arrays()[0].pointers, []);
}

#[test]
fn an_enum_is_shown_by_name_and_its_constants_can_be_typed() {
    let mut debugger = debugger(
        "enum suit { CLUBS, HEARTS } suit = HEARTS, odd = 7;
        typedef enum { OFF, ON } State;
        int main(void) {
            enum { LOW, HIGH } level = LOW;
            State state = ON;
            return 0;
        }",
    );
    go(&mut debugger, Goal::RunTo(line(6)));
    assert_eq!(debugger.set_value("level", "HIGH"), Ok(()));
    let shown = ["suit", "odd", "state", "level"].map(|name| show(&debugger.value(name).unwrap()));
    assert_eq!(shown, ["HEARTS", "7", "ON", "HIGH"]);
}
