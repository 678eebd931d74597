//! A run at full speed stops exactly where one that is looked at after every step does.

use gridstep_c::Debugger;
use gridstep_language::{Goal, Stop};

use crate::running::{PLENTY, debugger, go, line};

const PROGRAM: &str = "#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { int value; struct node *next; } *head;
int calls, grid[2][3];
int depth(int n) {
    static int deepest;
    int total = n;
    calls++;
    if (n > deepest) deepest = n;
    if (n > 0) total += depth(n - 1);
    return total;
}
void bump(int *cell) { *cell += 2; }
int main(void) {
    int total = 0, kept = 1, unset, *at = &kept;
    char word[8] = \"ab\";
    for (int i = 0; i < 3; i++) {
        int square = i * i, row[2] = {i, 0};
        if (i == 1) continue;
        square++;
        total = depth(i + 1);
        grid[1][i] = row[1] = total;
        bump(at);
        at = &grid[0][i];
        { int total = 50; total++; }
        struct node *added = malloc(sizeof *added);
        *added = (struct node){i, head};
        head = added;
        head->value++; if (head->next) head->next->value++;
        strcat(word, \"c\");
        ((char *)&kept)[1]++;
    }
    total = 7, kept = unset ? 3 : 4;
    sscanf(\"9\", \"%d\", &kept);
    while (head) { struct node *next = head->next; free(head); head = next; }
    return 0;
}";

/// Each stop other than the end of a step, with its moment.
fn stops(mut debugger: Debugger, goal: Goal) -> Vec<(u64, Stop)> {
    let mut stops = Vec::new();
    loop {
        match go(&mut debugger, goal) {
            Stop::Halted => return stops,
            Stop::Done => {}
            stop => stops.push((debugger.steps(), stop)),
        }
    }
}

#[test]
fn a_watch_misses_no_change_and_invents_none() {
    let names = "total in main(), total#2 in main(), total in depth(), total in call 2 of depth(), \
        kept in main(), i in main(), square in main(), n in depth(), calls, deepest in depth(), grid, \
        grid[1][i] in main(), row in main(), row[1] in main(), *at in main(), *cell in bump(), \
        word in main(), word[3] in main(), head, head->value, head->next->value, *head";
    for name in names.split(", ") {
        let watching = || {
            let mut debugger = debugger(PROGRAM);
            debugger.set_watches(&[name.into()]);
            debugger
        };
        let stepped = stops(watching(), Goal::StepInto);
        for goal in [Goal::Continue, Goal::StepOver] {
            assert_eq!(stops(watching(), goal), stepped, "{name}");
        }
        assert_eq!(stepped.is_empty(), name == "n in depth()", "{name}");

        let mut back = watching();
        while back.run(PLENTY) != Stop::Halted {}
        for (step, stop) in stepped.into_iter().rev() {
            let found = go(&mut back, Goal::RunBack);
            assert_eq!((back.steps(), found), (step - 1, stop), "{name}");
        }
        assert_eq!(go(&mut back, Goal::RunBack), Stop::Done, "{name}");
    }
}

#[test]
fn a_breakpoint_stops_at_each_step_of_its_line() {
    let mut stepping = debugger(PROGRAM);
    let mut visits = vec![(0, stepping.place())];
    while go(&mut stepping, Goal::StepInto) == Stop::Done {
        visits.push((stepping.steps(), stepping.place()));
    }
    for place in (6..38).filter_map(|number| stepping.program().line_with_code(line(number))) {
        let mut running = debugger(PROGRAM);
        running.set_breakpoints(&[(place, String::new())]);
        let own = visits.iter().filter(|(_, visited)| *visited == Some(place));
        let expected = Vec::from_iter(own.map(|&(step, _)| (step, Stop::Breakpoint)));
        assert_eq!(stops(running, Goal::Continue), expected, "{place:?}");
    }
}
