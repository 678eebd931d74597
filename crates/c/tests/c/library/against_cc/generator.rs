//! Random programs whose only undefined behaviour is signed overflow, which `-fwrapv` defines.
//! No expression has a side effect, so the order in which it is worked out cannot matter.

use fastrand::Rng;

use super::pick;

const TYPES: &[&str] = &[
    "char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "_Bool",
];
const CONSTANTS: &[&str] = &[
    "0",
    "1",
    "2",
    "7",
    "-1",
    "-128",
    "255",
    "'a'",
    "65535",
    "2147483647",
    "0x80000000",
    "3u",
    "-5L",
    "4294967296",
    "0xFFFFFFFFFFFFFFFF",
];
const OPERATORS: &[&str] = &["+", "-", "*", "&", "|", "^"];
const TESTS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "&&", "||"];
const FUNCTIONS: usize = 30;

struct Generator {
    random: Rng,
    labels: usize,
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        pick(&mut self.random, choices)
    }

    fn index(&mut self, depth: u8, length: u8) -> String {
        format!(
            "(unsigned){} % {length}",
            self.value(depth.saturating_sub(1))
        )
    }

    fn place(&mut self, depth: u8) -> String {
        match self.random.u8(..if depth == 0 { 3 } else { 9 }) {
            0 | 1 => self
                .pick(&["a", "b", "c", "d", "global", "kept"])
                .to_owned(),
            2 => self
                .pick(&[
                    "s.x",
                    "s.y",
                    "s.bits",
                    "s.flags",
                    "r->x",
                    "r->bits",
                    "(*p)",
                    "u.byte[1]",
                    "u.whole",
                ])
                .to_owned(),
            3 => format!("row[{}]", self.index(depth, 4)),
            4 => format!("grid[{}][{}]", self.index(depth, 3), self.index(depth, 4)),
            5 => format!("(*(&grid[0][0] + {}))", self.index(depth, 12)),
            6 => format!("records[{}].y", self.index(depth, 2)),
            7 => format!("r->list[{}]", self.index(depth, 3)),
            _ => format!("heap[{}]", self.index(depth, 4)),
        }
    }

    fn value(&mut self, depth: u8) -> String {
        if depth == 0 {
            return if self.random.u8(..3) == 0 {
                format!("({})", self.pick(CONSTANTS))
            } else {
                self.place(0)
            };
        }
        let (left, right) = (self.value(depth - 1), self.value(depth - 1));
        match self.random.u8(..13) {
            0..=2 => format!("({left} {} {right})", self.pick(OPERATORS)),
            3 | 4 => format!("({left} {} {right})", self.pick(TESTS)),
            5 => format!("({left} {} (({right} & 63) + 1))", self.pick(&["/", "%"])),
            6 => format!("({left} {} ({right} & 31))", self.pick(&["<<", ">>"])),
            7 => format!("({}{left})", self.pick(&["-", "~", "!"])),
            8 => format!("(({}){left})", self.pick(TYPES)),
            9 => format!("({} ? {left} : {right})", self.value(depth - 1)),
            10 => format!(
                "((long)(({})(short){left} * 0.3f + (int){right} / 7.0))",
                self.pick(&["float", "double"])
            ),
            11 => format!("mix({left}, {right}, s).y"),
            _ => self.place(depth),
        }
    }

    fn block(&mut self, depth: u8, in_loop: bool) -> String {
        let statements: Vec<_> = (0..self.random.u8(1..4))
            .map(|_| self.statement(depth, in_loop))
            .collect();
        format!("{{\n{}\n}}", statements.join("\n"))
    }

    fn simple_statement(&mut self, in_loop: bool) -> String {
        let (place, value) = (self.place(2), self.value(3));
        match self.random.u8(..10) {
            0..=2 => format!("{place} = {value};"),
            3 | 4 => format!("{place} {}= {value};", self.pick(OPERATORS)),
            5 => format!(
                "{place} {}= ({value} & 15) + 1;",
                self.pick(&["/", "%", "<<", ">>"])
            ),
            6 => format!("note({}({place}));", self.pick(&["++", "--"])),
            7 => format!("note({place}{});", self.pick(&["++", "--"])),
            8 if in_loop => format!("if ({value}) {};", self.pick(&["break", "continue"])),
            _ => match self.random.u8(..4) {
                0 => format!("p = row + {};", self.index(2, 4)),
                1 => format!("r = {value} ? &s : &records[1];"),
                2 => format!("records[0] = mix({value}, p - row, *r);"),
                _ => "s = records[0];".to_owned(),
            },
        }
    }

    fn statement(&mut self, depth: u8, in_loop: bool) -> String {
        if depth == 0 {
            return format!(
                "{} note({});",
                self.simple_statement(in_loop),
                self.value(2)
            );
        }
        let (kind, test, turns) = (self.random.u8(..7), self.value(2), self.random.u8(1..4));
        let body = self.block(depth - 1, in_loop || kind < 3);
        self.labels += 1;
        let (i, label) = (format!("i{depth}"), self.labels);
        match kind {
            0 => format!("for (int {i} = 0; {i} < {turns}; {i}++) {body}"),
            1 => format!("{{ int {i} = {turns}; while ({i}-- && {test}) {body} }}"),
            2 => format!("{{ int {i} = {turns}; do {body} while (--{i}); }}"),
            3 => format!("if ({test}) goto skip{label}; {body} skip{label}:;"),
            4 => format!(
                "switch ({test} & 3) {{ case 0: {body} default: note(1); break; case 2: {} }}",
                self.block(0, in_loop)
            ),
            _ => format!("if ({test}) {body} else {}", self.block(depth - 1, in_loop)),
        }
    }

    fn function(&mut self, index: usize) -> String {
        let [a, b, c, d, kept, row, heap] = [(); 7].map(|()| self.pick(TYPES));
        let [first, second, third] = [(); 3].map(|()| self.pick(CONSTANTS));
        let body = [(); 3].map(|()| self.statement(2, false)).join("\n");
        format!(
            "void part{index}({a} a, {b} b) {{
                static {kept} kept = {first};
                {c} c = {second}; {d} d = {third};
                {row} row[4] = {{a, {first}}}, *p = row;
                {heap} *heap = calloc(4, sizeof *heap);
                Record s = {{b, {third}, 3, .list = {{1, c}}}}, *r = &s;
                {body}
                note(a); note(b); note(c); note(d); note(*p); note(r->bits); note(heap[1]);
                printf(\"part{index} %lx\\n\", hash);
                free(heap);
            }}\n"
        )
    }
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        labels: 0,
    };
    let [x, y, list, global, grid, left, right] = [(); 7].map(|()| generator.pick(TYPES));
    let functions: String = (0..FUNCTIONS)
        .map(|index| generator.function(index))
        .collect();
    let calls: String = (0..2 * FUNCTIONS)
        .map(|turn| format!("part{}(hash, hash >> 20);\n", turn % FUNCTIONS))
        .collect();
    format!(
        "#include <stdio.h>
        #include <stdlib.h>
        typedef struct {{ {x} x; {y} y; int bits : 5; unsigned flags : 11; {list} list[3]; }} Record;
        union {{ unsigned whole; unsigned char byte[4]; }} u;
        Record records[2] = {{{{1, 2}}, {{3, 4, -5}}}};
        {global} global = 9;
        {grid} grid[3][4] = {{{{1, 2, 3}}, {{-4}}}};
        unsigned long hash = {seed} + sizeof(Record);
        void note(unsigned long value) {{ hash = hash * 1099511628211 ^ value; }}
        Record mix({left} left, {right} right, Record record) {{ record.y ^= left + right; return record; }}
        {functions}
        int main(void) {{ {calls} }}"
    )
}
