//! A C program's arguments and files, and the bytes of its source.

use std::rc::Rc;

use gridstep_workbench::code::{Tab as Pane, inputs};
use gridstep_workbench::{ChosenFile, Control, FileAction, Message, Purpose};

use crate::browser::{Tab, assert_says};

const COPY: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[argc - 1], "w");
    for (int c; (c = getc(in)) != EOF;) putc(c, out);
    fclose(out);
}
"#;

fn data_names(tab: &Tab) -> Vec<&str> {
    let files = tab.workbench.code().inputs.files.iter();
    files.map(|file| &*file.name).collect()
}

fn set_arguments(tab: &mut Tab, line: &str) {
    let arguments = inputs::read_arguments(line).unwrap();
    tab.send(FileAction::SetArguments(arguments));
}

#[test]
fn a_program_reads_the_data_that_came_with_it_and_its_files_can_be_read() {
    let mut tab = Tab::new();
    tab.open(&[("copy.c", COPY), ("in.txt", "3000\r\n1234\r\n")]);
    assert_eq!(tab.editing().tab(), Pane::Data);
    set_arguments(&mut tab, "in.txt \"my copy\"");
    tab.reload();
    assert_eq!(inputs::arguments(tab.screen()), "in.txt 'my copy'");
    tab.finish(Message::Control(Control::RunOrPause));
    let written = inputs::written(tab.screen());
    assert_eq!(written, [("my copy".into(), &b"3000\r\n1234\r\n"[..])]);
    let preview = |bytes| inputs::preview(tab.screen(), bytes);
    assert_eq!(preview(written[0].1), Some(("3000\n1234\n".into(), false)));
    assert_eq!(preview(&[0; 8]), None);

    set_arguments(&mut tab, "in.txt other");
    assert!(tab.screen().is_out_of_date());
    assert!(inputs::read_arguments("in.txt 'other").is_err());
}

#[test]
fn data_files_are_added_replaced_and_removed_and_nothing_is_lost() {
    let mut tab = Tab::new();
    tab.open(&[("copy.c", COPY)]);
    tab.add(&[("marks.csv", "ann,7")]);
    tab.choose(&[("text.c", COPY), ("marks.csv", "bob,8")], Purpose::Data);
    assert_eq!(tab.file_names(), ["copy.c"]);
    assert_eq!(data_names(&tab), ["marks.csv", "text.c"]);
    tab.click("Undo that");
    assert_eq!(tab.workbench.code().inputs.files[0].bytes, b"ann,7");

    tab.choose(&[("large", &"x".repeat(1 << 20))], Purpose::Data);
    assert_says(tab.notice(), "1 MB in all");
    tab.send(FileAction::RemoveData("marks.csv".into()));
    assert!(data_names(&tab).is_empty());
    tab.click("Undo that");
    assert_eq!(data_names(&tab), ["marks.csv"]);
}

#[test]
fn a_source_is_downloaded_as_it_came_after_an_edit_and_a_reload() {
    for (name, bytes) in [
        (
            "p.c",
            &b"// N\xE3o h\xE1 solu\xE7\xE3o\r\nint main(void) {}\r\n"[..],
        ),
        (
            "p.asm",
            b"; N\xE3o h\xE1 solu\xE7\xE3o\r\n.ORIG x3000\r\nHALT\r\n.END\r\n",
        ),
    ] {
        let mut tab = Tab::new();
        let file = ChosenFile {
            path: name.into(),
            size: bytes.len() as u64,
            handle: Rc::new(bytes.to_vec()),
        };
        tab.send(Message::FilesChosen(vec![file], Purpose::Open));
        assert_says(tab.text(), "Não há solução\n");
        tab.append("é\n");
        tab.reload();
        let downloads = tab.workbench.downloads();
        assert_eq!(*downloads[0].files[0].bytes, [bytes, b"\xE9\r\n"].concat());
    }
}
