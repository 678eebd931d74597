//! Exercises whose programs are in several files, or are machine code.

use gridstep_assignments::exercise::Exercise;

use crate::*;

/// A folder with an exercise as `e.toml`, and its solution's files.
fn folder(exercise: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    write(&folder, "e.toml", exercise);
    for file in Exercise::read(exercise).unwrap().solution().unwrap().files {
        write(&folder, &file.name, &file.text);
    }
    folder
}

#[test]
fn any_of_a_students_files_brings_the_others_and_those_that_are_provided() {
    let folder = folder(include_str!(
        "../../../assignments/tests/assignments/exercise/set/stack.toml"
    ));
    for files in ["stack.c", "stack.h", "stack.h stack.c"] {
        let call = format!("check {files} --exercise e.toml");
        let (status, out, err) = run_in(&folder, call.split(' '), "");
        assert_eq!((status, &*err), (0, ""), "{out}");
    }
}

#[test]
fn an_object_file_fills_in_a_picture_and_a_wrong_one_is_drawn_in_letters() {
    let exercise = include_str!("../../../assignments/tests/assignments/exercise/set/box.toml");
    let folder = folder(exercise);
    let run = |call: &str| run_in(&folder, call.split(' '), "");
    for call in [
        "asm box.asm -o box.obj",
        "exercise fill e.toml box.obj",
        "check box.obj --exercise e.toml",
    ] {
        assert_eq!(run(call).0, 0, "{call}");
    }
    let source = fs::read_to_string(folder.path().join("box.asm")).unwrap();
    write(&folder, "green.asm", &source.replace("x7C00", "x03E0"));
    let (_, out, _) = run("check green.asm --exercise e.toml");
    assert!(
        out.contains("row 6, column 4") && out.contains("RRRR  ....GGGG"),
        "{out}"
    );
}
