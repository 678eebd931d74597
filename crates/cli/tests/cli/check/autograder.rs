//! `gridstep exercise gradescope`, and its zip as Gradescope would run it.

use super::*;

const ECHO: &str = "gridstep = 1\ntitle = 'Echo'\nlanguage = 'lc3'\n\
    [[part]]\nname = \"Ann's echo\"\npoints = 4\n[[part.case]]\ninput = 'a'\noutput = 'a'\n\
    [[part.case]]\ninput = 'b'\noutput = 'b'\nhidden = true\n";
const X86_64: u8 = 62;
const ARM_64: u8 = 183;
const LOAD: u8 = 1;
const INTERPRETER: u8 = 3;

/// The headers of a Linux program that has one segment.
fn program(machine: u8, segment: u8) -> Vec<u8> {
    let mut bytes = vec![0; 120];
    bytes[..7].copy_from_slice(b"\x7FELF\x02\x01\x01");
    // The table of segments starts at 64, and has one entry of 56 bytes.
    for (place, value) in [(18, machine), (32, 64), (54, 56), (56, 1), (64, segment)] {
        bytes[place] = value;
    }
    bytes
}

/// The exit status, and all that was printed.
fn make(folder: &Folder, command: &[u8], arguments: &[&str]) -> (i32, String) {
    fs::write(folder.path("linux"), command).unwrap();
    let call = ["exercise", "gradescope", "--command", "linux"];
    let (status, out, err) = run_in(&folder.0, call.iter().chain(arguments).copied(), "");
    (status, out + &err)
}

#[test]
fn an_autograder_that_would_fail_or_mark_wrongly_is_not_written() {
    let folder = Folder::with(&[("echo.toml", ECHO), ("old.zip", "mine")]);
    run_in(
        &folder.0,
        "exercise students echo.toml -o copy.toml".split(' '),
        "",
    );
    let right = program(X86_64, LOAD);
    for (command, arguments, status, words) in [
        (
            &program(X86_64, INTERPRETER)[..],
            "echo.toml",
            1,
            "needs the libraries",
        ),
        (
            &program(ARM_64, LOAD),
            "echo.toml",
            1,
            "not a program for x86-64 Linux",
        ),
        (
            &right[..100],
            "echo.toml",
            1,
            "not a program for x86-64 Linux",
        ),
        (b"MZ", "echo.toml", 1, "not a program for x86-64 Linux"),
        (&right, "copy.toml", 1, "is the students' copy"),
        (&right, "absent.toml", 1, "cannot read absent.toml"),
        (&right, "echo.toml -o old.zip", 1, "would replace old.zip"),
        (
            &right,
            "echo.toml --assignment simba",
            2,
            "cannot be used with",
        ),
        (&right, "--assignment blocks --points game=1", 2, "`game`"),
        (&right, "--strict", 2, "FILE.toml"),
    ] {
        let (found, said) = make(&folder, command, &Vec::from_iter(arguments.split(' ')));
        assert!(
            found == status && said.contains(words),
            "{arguments}: {said}"
        );
        assert!(!folder.path("autograder.zip").exists(), "{arguments}");
    }
}

#[cfg(unix)]
mod on_gradescope {
    use super::super::exports::results;
    use super::*;

    /// Makes the zip, unpacks it and runs its scripts. It gives what making it printed, and the results.
    fn grade(files: &[(&str, &str)], arguments: &[&str]) -> (String, Value) {
        let (folder, command) = (Folder::with(files), program(X86_64, LOAD));
        let (status, said) = make(&folder, &command, arguments);
        assert_eq!(status, 0, "{said}");
        let zip = fs::File::open(folder.path("autograder.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(zip).unwrap();
        zip.extract(folder.path("source")).unwrap();
        let packed = folder.path("source/gridstep");
        assert_eq!(fs::read(&packed).unwrap(), command);
        fs::remove_file(&packed).unwrap();
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_gridstep"), packed).unwrap();
        fs::create_dir_all(folder.path("submission")).unwrap();
        for script in ["setup.sh", "run_autograder"] {
            assert_eq!(zip.by_name(script).unwrap().unix_mode(), Some(0o100_755));
            let mut shell = Command::new("sh");
            shell.arg(folder.path("source").join(script));
            shell.env("AUTOGRADER", folder.0.path()).assert().success();
        }
        (said, results(&folder))
    }

    fn sum(results: &Value, field: &str) -> u64 {
        let tests = results["tests"].as_array().unwrap().iter();
        tests.filter_map(|test| test[field].as_u64()).sum()
    }

    #[test]
    fn a_built_in_assignment_is_scored_whatever_is_sent() {
        let wrong = without_an_edge_test();
        let right = [
            ("submission/Program4.asm", SIMBA),
            ("submission/Jungle.asm", JUNGLE),
        ];
        for (sent, score, words) in [
            (&right[..], 100, "Everything passes."),
            (&[("submission/work/p4.asm", &wrong)], 70, "SAFE_MOVE: "),
            (&[("submission/essay.docx", "PK\0\0")], 0, "essay.docx"),
            (&[], 0, "no files"),
        ] {
            let call = format!("--assignment simba {POINTS}");
            let (said, results) = grade(sent, &Vec::from_iter(call.split(' ')));
            assert!(said.contains("set Autograder Points to 100."), "{said}");
            assert_eq!(
                (sum(&results, "score"), sum(&results, "max_score")),
                (score, 100),
                "{results}"
            );
            assert_eq!(results["score"], score);
            assert!(
                results["output"].as_str().unwrap().contains(words),
                "{results}"
            );
        }
    }

    #[test]
    fn the_flags_reach_the_check() {
        let wrong = without_an_edge_test();
        let call = format!("--assignment simba {POINTS} --credit whole");
        let sent = [("submission/p4.asm", &*wrong)];
        let (_, results) = grade(&sent, &Vec::from_iter(call.split(' ')));
        assert!(sum(&results, "score") < 70, "{results}");
    }

    #[test]
    fn an_exercise_or_a_course_goes_with_its_hidden_cases() {
        let course = "gridstep = 1\ntitle = 'Week 1'\n[[lesson]]\nfile = 'echo.toml'\n";
        let right = ".ORIG x3000\nGETC\nOUT\nHALT\n.END\n";
        let cheat = ".ORIG x3000\nGETC\nLD R0, A\nOUT\nHALT\nA .FILL x61\n.END\n";
        for (sent, arguments, score, total) in [
            (right, &["echo.toml"][..], 4, 4),
            (cheat, &["course.toml"], 0, 4),
            (right, &["course.toml", "--points", "Ann's echo=9"], 9, 9),
        ] {
            let files = [
                ("echo.toml", ECHO),
                ("course.toml", course),
                ("submission/a.asm", sent),
            ];
            let (said, results) = grade(&files, arguments);
            assert!(said.contains(&format!("Points to {total}.")), "{said}");
            assert_eq!(
                (sum(&results, "score"), sum(&results, "max_score")),
                (score, total),
                "{results}"
            );
            assert_eq!(
                column(&results["tests"], "visibility"),
                json!(["visible", "after_due_date"])
            );
        }
    }
}
