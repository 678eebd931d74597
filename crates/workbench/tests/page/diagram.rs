//! The diagram of a C program's memory: what is on it, where, and what it is called.

use std::collections::BTreeMap;

use gridstep_c::map::{AreaId, AreaKind, Content, LineNow, More};
use gridstep_c::{Debugger, Setup, compile};
use gridstep_language::{Goal, Place, SourceFile, Stop};
use gridstep_workbench::code::diagram::{Diagram, Point, Rect, Zoom, words};

macro_rules! programs {
    ($($name:ident $file:literal)*) => {
        $(const $name: &str = include_str!(concat!("../diagrams/", $file));)*
    };
}
programs! {
    LIST "list.c" DOUBLY "doubly.c" TREE "tree.c" MATRIX "matrix.c" STRINGS "strings.c"
    STACK "stack.c" MISTAKES "mistakes.c" TABLE "table.c" LONG "long.c" ODD "odd.c"
}

/// The large pane in a window of 1366 by 650.
const PANE: Point = Point { x: 890, y: 550 };

struct Watched {
    debugger: Debugger,
    diagram: Diagram,
}

impl Watched {
    fn new(source: &str) -> Self {
        let compilation = compile(&[SourceFile::new("test.c", source.to_owned())]);
        let program =
            (compilation.program).unwrap_or_else(|| panic!("{:?}", compilation.diagnostics));
        Watched {
            debugger: Debugger::new(program, Setup::default()),
            diagram: Diagram::default(),
        }
    }

    /// Stopped at the line that says "Look here".
    fn at_mark(source: &str) -> Self {
        let mut watched = Self::new(source);
        let line = source
            .lines()
            .position(|line| line.contains("Look here"))
            .unwrap()
            + 1;
        assert_eq!(watched.go(Goal::RunTo(Place { file: 0, line })), Stop::Done);
        watched
    }

    fn go(&mut self, goal: Goal) -> Stop {
        self.debugger.set_goal(goal);
        let stop = self.debugger.run(10_000_000);
        self.redraw();
        stop
    }

    fn redraw(&mut self) {
        self.redraw_with(&|place| Some(place.line));
    }

    fn redraw_with(&mut self, line_now: LineNow) {
        let width = Zoom::new(PANE, 13, false).width();
        self.diagram.follow(&self.debugger, line_now, width);
    }

    fn sentences(&self) -> Vec<String> {
        let map = &self.diagram.map;
        let parts = map
            .areas
            .iter()
            .flat_map(|area| words::listed_parts(map, area));
        parts
            .map(|part| words::value(map, part).replace('`', ""))
            .collect()
    }

    #[track_caller]
    fn assert_says(&self, expected: &[&str]) {
        let said = self.sentences();
        for sentence in expected {
            assert!(
                said.iter().any(|it| it == sentence),
                "{sentence}\n{said:#?}"
            );
        }
    }

    fn part(&self, name: &str) -> usize {
        (self
            .diagram
            .map
            .parts
            .iter()
            .rposition(|part| part.name.text == name))
        .expect(name)
    }

    fn rect(&self, name: &str) -> Rect {
        self.diagram.rect_of(self.part(name)).unwrap()
    }

    fn blocks(&self) -> BTreeMap<AreaId, Point> {
        let figures = self.diagram.map.areas.iter().zip(&self.diagram.figures);
        let blocks = figures.filter(|(area, _)| !area.kind.is_frame());
        let corner = |rect: Rect| Point::new(rect.x - self.diagram.heap_left, rect.y);
        blocks
            .map(|(area, figure)| (area.id, corner(figure.rect)))
            .collect()
    }

    fn count(&self, kind: AreaKind) -> usize {
        self.diagram
            .map
            .areas
            .iter()
            .filter(|area| area.kind == kind)
            .count()
    }

    fn changed(&self) -> Vec<&str> {
        let changed = self.diagram.changed_parts().into_iter();
        changed
            .map(|part| &*self.diagram.map.parts[part].name.text)
            .collect()
    }

    /// Nothing overlaps, each arrow joins its pointer to its target, and each name reads back.
    fn assert_is_sound(&self) {
        let Diagram {
            map,
            figures,
            arrows,
            size,
            ..
        } = &self.diagram;
        let step = self.debugger.steps();
        for (index, figure) in figures.iter().enumerate() {
            let end = Point::new(figure.rect.right(), figure.rect.bottom());
            assert!(
                [figure.rect.corner(), end]
                    .iter()
                    .all(|&it| Rect::of_size(*size).holds(it))
            );
            assert!(
                !figures[..index]
                    .iter()
                    .any(|it| it.rect.overlaps(&figure.rect)),
                "step {step}"
            );
        }
        assert_eq!(
            arrows.len(),
            map.parts.iter().filter_map(|part| part.target()).count()
        );
        for arrow in arrows {
            let (points, target) = (&arrow.route.points, map.parts[arrow.from].target().unwrap());
            let (end, rect) = (
                points[points.len() - 1],
                self.diagram.bounds_of(target).unwrap(),
            );
            assert!(
                self.diagram.rect_of(arrow.from).unwrap().holds(points[0]),
                "step {step}"
            );
            assert!(rect.holds(end) && !rect.grown(-7).holds(end), "step {step}");
        }
        for path in map
            .parts
            .iter()
            .filter(|it| matches!(it.content, Content::Value(_) | Content::Pointer(_)))
            .filter_map(|it| it.name.path())
        {
            assert!(self.debugger.value(&path).is_ok(), "{path} at step {step}");
        }
    }

    /// No arrow runs through a block that it neither starts nor ends in, or over a number.
    fn assert_arrows_go_round(&self) {
        let Diagram {
            map,
            figures,
            arrows,
            ..
        } = &self.diagram;
        for arrow in arrows {
            let from = &map.parts[arrow.from];
            let ends = [from.area, map.parts[from.target().unwrap()].area];
            for pair in arrow.route.points.windows(2) {
                let (a, b) = (pair[0], pair[1]);
                let stretch = Rect::new(
                    a.x.min(b.x),
                    a.y.min(b.y),
                    (a.x - b.x).abs(),
                    (a.y - b.y).abs(),
                );
                let mut others = (0..figures.len())
                    .filter(|it| !ends.contains(it) && !map.areas[*it].kind.is_frame());
                assert!(
                    !others.any(|it| figures[it].rect.overlaps(&stretch)),
                    "{}",
                    from.name.text
                );
                for (index, part) in map.parts.iter().enumerate() {
                    if let Content::Value(_) = part.content {
                        let digits = self.diagram.rect_of(index).unwrap().grown(-5);
                        let is_slant = a.x != b.x && a.y != b.y;
                        assert!(is_slant || !digits.overlaps(&stretch), "{}", part.name.text);
                    }
                }
            }
        }
    }
}

#[test]
fn every_step_of_every_kind_of_program_is_drawn_soundly() {
    for source in [
        LIST, DOUBLY, TREE, MATRIX, STRINGS, STACK, MISTAKES, TABLE, ODD,
    ] {
        let mut watched = Watched::new(source);
        while watched.go(Goal::StepInto) != Stop::Halted {
            watched.assert_is_sound();
            watched.assert_arrows_go_round();
        }
        for step in [7, 30, 2, 19] {
            watched.go(Goal::Seek(step));
            watched.assert_is_sound();
        }
    }
}

#[test]
fn a_list_of_ten_and_a_tree_of_fifteen_fit_the_large_pane_at_full_size() {
    for (source, blocks) in [(LIST, 10), (TREE, 15)] {
        let watched = Watched::at_mark(source);
        assert_eq!(watched.count(AreaKind::Heap), blocks);
        assert!(Zoom::new(PANE, 13, false).fitting(watched.diagram.size) >= 1.0);
    }
}

#[test]
fn a_list_runs_to_the_right_and_a_tree_downwards() {
    let list = Watched::at_mark(LIST);
    let (first, second) = (list.rect("*head"), list.rect("*head->next"));
    assert!(first.y == second.y && first.right() < second.x);
    list.assert_says(&[
        "head->next->value is 4",
        "head points to a block of type struct node",
    ]);

    let mut tree = Watched::at_mark(TREE);
    tree.go(Goal::Continue);
    let [root, left, right] =
        ["root->key", "root->left->key", "root->right->key"].map(|name| tree.rect(name));
    assert!(left.x < root.x && root.x < right.x && root.bottom() < left.y && left.y == right.y);
}

#[test]
fn links_that_point_at_each_other_make_a_list_whatever_they_are_called() {
    let source = DOUBLY
        .replace("*next, *prev", "*prev, *next")
        .replace("next", "right")
        .replace("prev", "left");
    let watched = Watched::at_mark(&source);
    assert_eq!(watched.rect("*middle").y, watched.rect("*deque->first").y);
}

#[test]
fn no_block_moves_while_a_list_is_reversed_and_freed() {
    let mut watched = Watched::at_mark(LIST);
    let places = watched.blocks();
    while watched.go(Goal::StepInto) != Stop::Halted {
        for (id, place) in watched.blocks() {
            assert_eq!(places[&id], place, "step {}", watched.debugger.steps());
        }
    }
    assert_eq!(watched.count(AreaKind::Heap), 0);
}

#[test]
fn what_a_step_changed_is_marked_until_the_next() {
    let mut watched = Watched::at_mark(STACK);
    assert!(watched.changed().is_empty());
    watched.go(Goal::StepBack);
    watched.redraw();
    assert_eq!(watched.changed(), ["a[2]"]);
    watched.go(Goal::StepBack);
    assert_eq!(watched.changed(), ["calls"]);
    watched.go(Goal::Seek(0));
    watched.go(Goal::StepInto);
    assert!(watched.changed().contains(&"a[5]"));
}

#[test]
fn a_chosen_value_stays_chosen_when_its_name_changes() {
    let mut watched = Watched::at_mark(LIST);
    let (part, place) = (
        watched.part("head->next->value"),
        watched.rect("head->next->value"),
    );
    watched.diagram.press(part);
    watched.go(Goal::StepInto);
    let chosen = watched.part("list->next->value");
    assert_eq!(watched.diagram.chosen(), Some(chosen));
    assert_eq!(watched.diagram.rect_of(chosen).unwrap().y, place.y);
    watched.diagram.press(chosen);
    assert_eq!(watched.diagram.chosen(), None);
}

#[test]
fn pointers_lead_into_the_stack_and_into_the_middle_of_blocks() {
    Watched::at_mark(STACK).assert_says(&[
        "a points to a[2] in main",
        "b points to grid[1][1] in main",
        "corner in main points to corners[1] in main",
        "total in main points to count",
        "end in main points just past the end of its array",
        "act in main is swap",
        "calls is 1",
    ]);
    Watched::at_mark(MATRIX).assert_says(&[
        "cell points to m[2][2]",
        "m[1][3] is 3",
        "m[1][4] was never set",
        "inner points to flat[1][2]",
        "flat points to a block of type double[3][4]",
    ]);
}

#[test]
fn an_arrow_to_a_member_or_an_inner_item_rings_it() {
    let watched = Watched::at_mark(
        "struct point { int x, y; };
        int main(void) {
            int grid[3][3] = {{1, 2, 3}, {40, 50, 60}, {7, 8, 9}}, line[2] = {0};
            struct point at = {1, 2}, *whole = &at;
            int *member = &at.x, *cell = &grid[1][1], (*row)[3] = grid + 1, *first = line;
            return 0; // Look here.
        }",
    );
    watched.assert_arrows_go_round();
    let rings = watched.diagram.arrows.iter().filter_map(|arrow| arrow.ring);
    let ringed = ["at.x", "grid[1][1]", "grid[1]"].map(|name| watched.rect(name));
    assert_eq!(Vec::from_iter(rings), ringed);
}

#[test]
fn a_list_that_ends_in_a_ring_is_drawn_from_its_head() {
    let watched = Watched::at_mark(
        "#include <stdlib.h>
        struct node { int value; struct node *next; } *head, *tail;
        int main(void) {
            for (int i = 0; i < 4; i++) {
                struct node *new = malloc(sizeof *new);
                *new = (struct node){i, head};
                head = new;
                if (!tail) tail = new;
            }
            tail->next = head->next;
            return 0; // Look here.
        }",
    );
    let names = ["*head", "*head->next", "*head->next->next", "*tail"];
    assert!(names.map(|name| watched.rect(name).x).is_sorted());
}

#[test]
fn a_static_variable_outlasts_its_call_and_a_hiding_variable_is_its_own() {
    let mut watched = Watched::at_mark(
        "int next(void) { static int count; return ++count; }
        int main(void) {
            int i = next();
            for (int i = 5; i < 7; i++)
                next(); // Look here.
        }",
    );
    watched.assert_says(&["count in next is 1", "i is 5"]);
    let inner = watched.part("i");
    watched.diagram.press(inner);
    assert_eq!(watched.diagram.chosen(), Some(inner));
    watched.go(Goal::Continue);
    watched.assert_says(&["count in next is 3"]);
}

#[test]
fn strings_and_untyped_pointers_are_read_as_they_were_meant() {
    Watched::at_mark(STRINGS).assert_says(&[
        "words[1] is \"be\"",
        "ann->name is \"Ann Lee\"",
        "ann->mark was never set",
        "motto points to a string constant",
        "rest points to motto[6]",
    ]);
    Watched::at_mark(TABLE).assert_says(&["*((int *)buckets[4]->next->data) is 1"]);
}

#[test]
fn the_rarer_kinds_of_data_are_read_too() {
    Watched::at_mark(ODD).assert_says(&[
        "square[1][0] is 4",
        "pair[0] is 9",
        "board[2][2] is 'x'",
        "names[1] is \"Betty\"",
        "flags.level is 5",
        "flags.whole is 7",
        "packet->data is \"hi\"",
        "Items 3–18 are NULL, from trie->child[3] on",
        "mum->right->parent points to *mum",
        "first.next points to last",
        "wild is not valid: 0xc",
    ]);
}

#[test]
fn mistakes_can_be_seen() {
    let watched = Watched::at_mark(MISTAKES);
    watched.assert_says(&[
        "second dangles: it points to a block that was freed on line 13",
        "head->next dangles: it points to a block that was freed on line 13",
        "stale dangles: it points to gone, which no longer exists",
        "ring->next points to *ring",
        "unset was never set",
        "far is not valid: out of bounds",
        "small->next is past the end",
    ]);
    assert_eq!(
        (watched.count(AreaKind::Gone), watched.count(AreaKind::Lost)),
        (2, 2)
    );
    assert!(
        watched
            .sentences()
            .iter()
            .any(|it| it.ends_with(").value is 4"))
    );
}

#[test]
fn a_block_that_only_an_unfinished_statement_holds_is_not_lost() {
    let source = "#include <stdlib.h>
        int *make(void) { int *p = malloc(4); *p = 1; return p; }
        int both(int *a, int *b) { int sum = *a + *b; free(a); free(b); return sum; }
        int main(void) { return both(make(), make()); }";
    for source in [source, LIST, TREE, DOUBLY, TABLE] {
        let mut watched = Watched::new(source);
        while watched.go(Goal::StepInto) != Stop::Halted {
            let map = &watched.diagram.map;
            assert_eq!((map.lost_blocks, map.blocks_left_out), (0, 0));
        }
    }
}

#[test]
fn a_huge_structure_shows_what_is_near_its_variables_and_more_on_request() {
    let mut watched = Watched::at_mark(LONG);
    assert_eq!(
        (
            watched.count(AreaKind::Heap),
            watched.diagram.map.blocks_left_out
        ),
        (40, 99_961)
    );
    watched.assert_says(&[
        "middle->next->value is 50001",
        "far points to numbers[70000]",
    ]);
    for shown in [80, 120] {
        let mut requests = watched
            .diagram
            .map
            .parts
            .iter()
            .filter_map(|part| part.more());
        let more = requests
            .rfind(|more| matches!(more, More::From(_)))
            .unwrap();
        watched.diagram.show(more);
        watched.redraw();
        watched.assert_is_sound();
        assert_eq!(
            (watched.count(AreaKind::Heap), watched.changed().len()),
            (shown, 0)
        );
    }
}

#[test]
fn a_deep_recursion_shows_its_first_call_and_its_last_few() {
    let source = "int down(int n, int *p) {\nif (n) return down(n - 1, n > 900 ? &n : p);\nreturn *p; // Look here.\n}\nint main(void) { return down(1000, 0); }";
    let mut watched = Watched::at_mark(source);
    assert_eq!(
        (
            watched.diagram.map.calls_left_out,
            watched.count(AreaKind::OuterCall)
        ),
        (996, 5)
    );
    watched.assert_says(&["*p is 901", "n in down (call 1001) is 1"]);
    watched.diagram.show(More::Calls);
    watched.redraw();
    watched.assert_is_sound();
    assert_eq!(
        (watched.diagram.map.calls_left_out, watched.changed().len()),
        (991, 0)
    );
}

#[test]
fn lines_have_the_numbers_that_an_edit_has_given_them() {
    let mut watched = Watched::at_mark(
        "#include <stdlib.h>
        int main(void) {
            int *kept = malloc(4), *gone = malloc(4);
            free(gone);
            return *kept = 0; // Look here
        }",
    );
    watched.redraw_with(&|place| (place.line != 4).then_some(place.line + 10));
    let origins = Vec::from_iter(watched.diagram.map.areas.iter().map(|area| &*area.origin));
    assert_eq!(
        origins,
        [
            "line 15",
            "4 bytes allocated on line 13",
            "a block that was freed"
        ]
    );
}
