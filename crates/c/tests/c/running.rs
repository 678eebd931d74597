//! What the tests of the machine share.

use std::sync::Arc;

use gridstep_c::{Debugger, Program, Setup, compile};
use gridstep_language::{Goal, Place, SourceFile, Stop};

/// More steps than any test's program takes, unless it never ends.
pub const PLENTY: u64 = 3_000_000;

/// A file of this text. Without a `main` it is the body of one, which starts on line 7.
pub fn source(text: &str) -> SourceFile {
    let headers =
        ["ctype", "math", "stdio", "stdlib", "string"].map(|name| format!("#include <{name}.h>\n"));
    let text = match text.contains("main(") {
        true => text.to_owned(),
        false => format!(
            "{}int main(void) {{\n{text}\nreturn 0;\n}}\n",
            headers.concat()
        ),
    };
    SourceFile::new("test.c", text)
}

pub fn program(sources: &[SourceFile]) -> Arc<Program> {
    let compilation = compile(sources);
    let diagnostics = compilation.diagnostics;
    compilation
        .program
        .unwrap_or_else(|| panic!("{diagnostics:#?}"))
}

pub fn debugger(text: &str) -> Debugger {
    Debugger::new(program(&[source(text)]), Setup::default())
}

pub fn go(debugger: &mut Debugger, goal: Goal) -> Stop {
    debugger.set_goal(goal);
    debugger.run(PLENTY)
}

pub fn line(line: usize) -> Place {
    Place { file: 0, line }
}
