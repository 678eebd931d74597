//! No command writes over a source, or over a file of another kind than it writes.

use crate::*;

const PROGRAM: &str = ".ORIG x3000\nHALT\n.END\n";

fn folder_with_exercise() -> TempDir {
    let folder = folder_of(&[("p.asm", PROGRAM)]);
    for call in [
        "new lc3 -o master.toml",
        "fill master.toml",
        "students master.toml -o handout.toml",
    ] {
        assert_eq!(
            run_in(&folder, format!("exercise {call}").split(' '), "").0,
            0
        );
    }
    folder
}

#[test]
fn other_work_is_left_as_it_is() {
    let folder = folder_with_exercise();
    let master = fs::read_to_string(folder.path().join("master.toml")).unwrap();
    for (call, name, text) in [
        (
            "check --gradescope s/blocks.c s/util.c",
            "s/blocks.c",
            "int main(void) {}\n",
        ),
        ("check --gradescope s/empty.c p.asm", "s/empty.c", ""),
        (
            "check p.asm --gradescope marks.json",
            "marks.json",
            "{\"marks\": []}",
        ),
        (
            "check p.asm --feedback pages",
            "pages/p.html",
            "<!DOCTYPE html>My essay",
        ),
        ("check p.asm --sources s", "s/p/p.asm", "; Mine\n"),
        (
            "exercise students handout.toml -o master.toml",
            "master.toml",
            &master,
        ),
        (
            "exercise students handout.toml --link x -o master.toml",
            "master.toml",
            &master,
        ),
        (
            "exercise students master.toml -o mine.asm",
            "mine.asm",
            PROGRAM,
        ),
        (
            "asm p.asm -o new.obj -o mine.bin",
            "mine.bin",
            "0011000000000000 ; Mine\n",
        ),
        ("asm p.asm -o mine.hex", "mine.hex", "3000\nF025 ; Halt\n"),
        ("asm p.asm -o mine.obj", "mine.obj", PROGRAM),
        ("asm p.asm -o mine.sym", "mine.sym", "Notes\n"),
        ("asm p.asm -o class.lst", "class.lst", "Ann\nBo\n"),
        ("cases s/new/..", "s/README.md", "Mine\n"),
    ] {
        write(&folder, name, text);
        let (status, _, messages) = run_in(&folder, call.split(' '), "");
        let is_refused = messages.contains("would replace") || messages.contains("is not empty");
        assert!(status == 1 && is_refused, "{call}: {messages}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert!(!folder.path().join("new.obj").exists());
}

#[test]
fn a_command_can_be_run_again() {
    let folder = folder_with_exercise();
    for call in [
        "asm p.asm -o p.obj -o p.hex -o p.bin -o p.sym -o p.lst",
        "asm p.asm -o p.obj --format lc3tools",
        "exercise students master.toml -o handout.toml",
        "exercise students master.toml --link x -o link.txt",
        "check p.asm --gradescope results.json --feedback pages",
    ] {
        let [first, second] = [(); 2].map(|()| run_in(&folder, call.split(' '), ""));
        assert!(!first.2.contains("error"), "{call}: {}", first.2);
        assert_eq!(first, second);
    }
}
