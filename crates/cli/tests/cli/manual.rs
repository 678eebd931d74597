//! The manual's commands work, and its links and paths lead somewhere.

use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Default)]
struct Page {
    /// From the top of the repository.
    path: PathBuf,
    /// The names by which links know the headings.
    anchors: Vec<String>,
    links: Vec<String>,
    /// The code inside sentences and tables.
    spans: Vec<String>,
    sessions: Vec<Session>,
}

/// A block of commands, and what they print if the page shows that.
struct Session {
    commands: Vec<String>,
    output: Option<String>,
}

impl Session {
    fn of(language: &str, text: &str) -> Option<Session> {
        let text = text.replace("\\\n", "");
        let (commands, output) = match language {
            "sh" => (text.lines().map(String::from).collect(), None),
            "console" => {
                let (typed, printed): (Vec<_>, Vec<_>) =
                    (text.split_inclusive('\n')).partition(|line| line.starts_with("$ "));
                let commands = typed.iter().map(|line| line[2..].to_owned());
                (commands.collect(), Some(printed.concat()))
            }
            _ => return None,
        };
        Some(Session { commands, output })
    }
}

impl Page {
    fn read(path: &Path) -> Page {
        let markdown = fs::read_to_string(in_repository(path)).unwrap();
        let mut page = Page {
            path: path.into(),
            ..Page::default()
        };
        let (mut text, mut language) = (String::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => {
                    text.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                    page.anchors.push(text.to_lowercase().replace(' ', "-"));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    (text, language) = (String::new(), name.into());
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.sessions.extend(Session::of(&language, &text))
                }
                Event::Text(more) => text += &more,
                Event::Code(span) => {
                    text += &span;
                    page.spans.push(span.into());
                }
                _ => {}
            }
        }
        page
    }

    /// Each span and each line of a session.
    fn code(&self) -> impl Iterator<Item = &String> {
        let commands = self.sessions.iter().flat_map(|session| &session.commands);
        commands.chain(&self.spans)
    }
}

fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(ROOT).join(path)
}

/// The path of each file under a folder, from that folder.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    (WalkDir::new(folder).into_iter().map(Result::unwrap))
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.path().strip_prefix(folder).unwrap().into())
        .collect()
}

/// The README, and then the pages under `docs`.
fn pages() -> Vec<Page> {
    let docs = (files_under(&in_repository("docs")).into_iter())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| Path::new("docs").join(path));
    let paths = ["README.md".into()].into_iter().chain(docs);
    paths.map(|path: PathBuf| Page::read(&path)).collect()
}

/// Runs a script that must succeed, with `gridstep` on its PATH, and gives what it prints.
#[cfg(unix)]
fn shell(folder: &Path, script: &str) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_gridstep")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-exc", script]).current_dir(folder);
    shell.env("PATH", path).env("ROOT", ROOT);
    // This key quits a game.
    let ended = shell.write_stdin("q").assert().success();
    String::from_utf8_lossy(&ended.get_output().stdout).into()
}

#[cfg(unix)]
fn samples() -> TempDir {
    let samples = TempDir::new().unwrap();
    shell(samples.path(), include_str!("samples.sh"));
    let entries = fs::read_dir(&samples).unwrap();
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    for folder in paths.iter().filter(|path| path.is_dir()) {
        let entry = |path: PathBuf| {
            (
                path.display().to_string(),
                fs::read(folder.join(path)).unwrap(),
            )
        };
        let files: Vec<_> = files_under(folder).into_iter().map(entry).collect();
        let zip = gridstep_marking::zip::write(&files).unwrap();
        fs::write(folder.with_extension("zip"), zip).unwrap();
    }
    samples
}

/// A page's commands are run in order, in a folder of samples. Those of other tools, such as `cargo`
/// and `git`, would build or publish, and are left out.
#[cfg(unix)]
#[test]
fn every_gridstep_command_succeeds() {
    let is_ours = |line: &&String| {
        let first = line.split([' ', '=']).next().unwrap();
        let sets_a_variable =
            line.starts_with(&format!("{first}=")) && first == first.to_lowercase();
        first == "gridstep" || first.starts_with("./") || sets_a_variable
    };
    // A span is a whole command if it names a file, and has no word such as FILE to fill in.
    let is_whole = |span: &&String| {
        span.starts_with("gridstep ") && span.contains('.') && **span == span.to_lowercase()
    };
    let mut count = 0;
    for page in pages() {
        let samples = std::cell::LazyCell::new(samples);
        let spans = page.spans.iter().filter(is_whole).cloned().collect();
        let spans = Session {
            commands: spans,
            output: None,
        };
        for session in page.sessions.iter().chain([&spans]) {
            let ours: Vec<_> = session.commands.iter().filter(is_ours).cloned().collect();
            if !ours.is_empty() {
                println!("{}", page.path.display());
                let printed = shell(samples.path(), &ours.join("\n"));
                if let Some(shown) = &session.output {
                    assert_eq!(&printed, shown);
                }
                count += ours.len();
            }
        }
    }
    assert!(count > 30, "only {count} commands were found");
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|c: char| !c.is_alphanumeric() && c != '-')).filter(|word| {
        word.strip_prefix("--")
            .is_some_and(|name| name.starts_with(char::is_alphabetic))
    })
}

/// Each command that begins with these words, and its help.
fn helps(words: &str) -> Vec<(String, String)> {
    let (_, help, _) = run_in(ROOT, words.split(' ').skip(1).chain(["-h"]), "");
    let list = help.split_once("Commands:\n").unwrap_or_default().1;
    let mut all: Vec<_> = (list.lines().take_while(|line| !line.is_empty()))
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .flat_map(|name| helps(&format!("{words} {name}")))
        .collect();
    all.push((words.into(), help));
    all
}

#[test]
fn the_manual_and_the_command_have_the_same_commands_and_flags() {
    let (pages, helps) = (pages(), helps("gridstep"));
    let for_users = pages
        .iter()
        .filter(|page| !page.path.starts_with("docs/internals"));
    let code: Vec<_> = for_users.flat_map(Page::code).collect();
    for (command, help) in &helps {
        assert!(
            code.iter().any(|code| code.contains(command)),
            "the manual lacks {command}"
        );
        for flag in flags(help) {
            let is_shown = code
                .iter()
                .any(|code| flags(code).any(|shown| shown == flag));
            assert!(is_shown, "the manual lacks {command} {flag}");
        }
    }
    for code in code {
        // A flag by itself may be any command's. `gridstep = 1` is a field of a file.
        let is_call = code.starts_with("gridstep ") && !code.starts_with("gridstep =");
        let meant: Vec<_> = (helps.iter())
            .filter(|(command, _)| !is_call || command.contains(' ') && code.starts_with(command))
            .collect();
        assert!(!meant.is_empty(), "`{code}` is no command");
        for flag in flags(code).filter(|_| is_call || code.starts_with("--")) {
            let is_known = meant
                .iter()
                .any(|(_, help)| flags(help).any(|known| known == flag));
            assert!(is_known, "`{code}` has an unknown flag");
        }
    }
}

#[test]
fn every_cargo_command_names_real_tasks_and_packages() {
    let tasks = fs::read_to_string(in_repository("crates/xtask/src/main.rs")).unwrap();
    for page in pages() {
        for code in page.code().filter(|code| code.contains("cargo ")) {
            let words: Vec<_> = code.split([' ', '(', ')']).collect();
            for pair in words.windows(2) {
                let exists = match *pair {
                    ["xtask", task] => tasks.contains(&format!("[\"{task}\"")),
                    ["-p", package] => {
                        in_repository(package.replace("gridstep-", "crates/")).is_dir()
                    }
                    ["--path", folder] => in_repository(folder).is_dir(),
                    _ => true,
                };
                assert!(exists, "{}: `{code}` names nothing", page.path.display());
            }
        }
    }
}

#[test]
fn every_link_and_path_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages().iter().chain([&Page::read("CHANGELOG.md".as_ref())]) {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                _ => page.path.with_file_name(file),
            };
            let has_anchor = || Page::read(&target).anchors.iter().any(|own| own == anchor);
            if !(in_repository(&target).exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
        let folders = ["crates/", "docs/", "e2e/", "levels/", "src/", "web/"];
        for span in page.spans.iter().filter(|span| !span.contains('*')) {
            if folders.iter().any(|top| span.starts_with(top)) && !in_repository(span).exists() {
                broken.push(format!("{}: {span}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let pages = pages();
    for page in &pages[1..] {
        let is_listed = pages[0]
            .links
            .iter()
            .any(|link| page.path == Path::new(link));
        assert!(is_listed, "the README lacks {}", page.path.display());
    }
}
