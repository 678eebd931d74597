//! What a program has from outside: its file's encoding, its arguments and its files.

use gridstep_c::{Debugger, Interactive, Setup, compile};
use gridstep_language::{Debugger as _, Goal, SourceFile, Stop};
use gridstep_text::Encoding;

use crate::running::{program, source};

fn saved_in(encoding: &str, body: &str) -> SourceFile {
    let mut file = source(body);
    file.saved_as.encoding = encoding.to_owned().try_into().unwrap();
    file
}

fn finished(file: SourceFile, setup: Setup) -> Debugger {
    let mut debugger = Debugger::new(program(&[file]), setup);
    assert_eq!(debugger.run(10_000), Stop::Halted);
    assert_eq!(debugger.findings(), []);
    debugger
}

#[test]
fn literals_have_the_bytes_of_their_file() {
    let latin = "#define TEXT(x) #x\n\
        printf(\"%s %zu %d %s %s\", \"nã\" \"o\\n\", sizeof \"é1\", 'é', TEXT(\"à\"), \"\\\\é\\é\");";
    for (encoding, body, printed) in [
        (
            "windows-1252",
            latin,
            &b"n\xE3o\n 3 -23 \"\xE0\" \\\xE9\xE9"[..],
        ),
        ("GBK", r#"printf("和%zu", strlen("和"));"#, b"\xBA\xCD2"),
        (
            "Big5",
            r#"printf("功\能功n功");"#,
            b"\xA5\\\xAF\xE0\xA5\n\xA5\\",
        ),
        ("UTF-8", r#"printf("%x %x", L"a你"[1], L'é');"#, b"4f60 e9"),
        ("UTF-16LE", r#"printf("é");"#, "é".as_bytes()),
        ("windows-1252", r#"printf("é"); // →"#, "é".as_bytes()),
    ] {
        let debugger = finished(saved_in(encoding, body), Setup::default());
        assert_eq!(debugger.output(), printed, "{body}");
    }
}

#[test]
fn a_letter_of_one_byte_is_one_character() {
    let warnings = |encoding| compile(&[saved_in(encoding, "putchar('é');")]).diagnostics;
    assert_eq!(warnings("windows-1252"), []);
    assert_eq!(warnings("UTF-8")[0].code, "long-character");
}

#[test]
fn the_console_types_and_shows_in_the_encoding_of_the_strings() {
    let body = r#"char word[9]; scanf("%8s", word); puts(strcmp(word, "是") ? "错" : "对");"#;
    let debugger = Debugger::new(program(&[saved_in("GBK", body)]), Setup::default());
    let mut person = Interactive::new(debugger);
    person.type_keys("是\n");
    assert_eq!(person.run(10_000), Stop::Halted);
    assert_eq!(person.console(99).1, "是\n对\n");

    let only_a_comment = program(&[saved_in("GBK", "// 是\n")]);
    assert_eq!(only_a_comment.encoding, Encoding::UTF_8);
}

#[test]
fn main_gets_arguments_that_it_may_change() {
    let text = r#"int main(int argc, char **argv, char **environment) {
        argv[1][0] = 'A';
        for (char **word = argv; *word; word++) printf("[%s]", *word);
        printf("%d %d", argc, !*environment);
    }"#;
    let setup = Setup {
        arguments: ["ab", "", "c d"].map(String::from).into(),
        ..Setup::default()
    };
    assert_eq!(
        finished(source(text), setup).output(),
        b"[./a.out][Ab][][c d]4 1"
    );
}

#[test]
fn the_written_files_are_those_made_or_changed_so_far() {
    let body = r#"fclose(fopen("read", "r"));
        FILE *log = fopen("log", "a"), *made = fopen("./made", "w");
        fputs("2", log); fputs("3", made); fputs("4", tmpfile());
        fclose(fopen("gone", "w")); remove("gone");"#;
    let setup = Setup {
        files: ["read", "log"]
            .map(|name| (name.into(), b"1".into()))
            .into(),
        ..Setup::default()
    };
    let mut debugger = finished(source(body), setup);
    let written = Vec::from_iter(debugger.written_files());
    assert_eq!(written, [("log", &b"12"[..]), ("made", b"3")]);
    debugger.set_goal(Goal::Seek(0));
    debugger.run(10_000);
    assert_eq!(debugger.written_files().count(), 0);
}

#[test]
fn files_are_named_in_the_encoding_of_the_strings() {
    let body = r#"FILE *out = fopen("结果.txt", "w"); putc(getc(fopen("数据.txt", "r")), out);"#;
    let setup = Setup {
        files: vec![("数据.txt".into(), b"7".into())],
        ..Setup::default()
    };
    let debugger = finished(saved_in("GBK", body), setup);
    let written = Vec::from_iter(debugger.written_files());
    assert_eq!(written, [("结果.txt", &b"7"[..])]);
}
