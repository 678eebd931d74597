//! Turns the manual's pages for students into the page's Help, so that both have one source.

use std::path::Path;
use std::{env, fs, io};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// The folder in `docs/`, the file and the title of each page.
const PAGES: [(&str, &str, &str); 6] = [
    ("students", "guide.md", "Guide"),
    ("students", "keys.md", "Keys"),
    ("reference", "c.md", "C"),
    ("reference", "lc3.md", "LC-3"),
    ("reference", "ascii.md", "ASCII"),
    ("reference", "lc3-messages.md", "Messages"),
];

fn main() -> io::Result<()> {
    let mut code = String::from("&[");
    for (folder, file, title) in PAGES {
        let path = format!("docs/{folder}/{file}");
        println!("cargo::rerun-if-changed={path}");
        let page = to_html(file, &fs::read_to_string(path)?);
        code += &format!("({file:?}, {title:?}, {page:?}),");
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("help.rs"), code + "]")
}

/// Headings go below the dialog's own, and a link to a page that Help lacks becomes plain text.
fn to_html(own_file: &str, markdown: &str) -> String {
    let lower = |level| HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6);
    let mut is_link_kept = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = events.filter_map(|(mut event, range)| match event {
        Event::Start(Tag::Heading {
            level,
            classes,
            attrs,
            ..
        }) => {
            let id = Some(format!("help-{}", anchor(&markdown[range])).into());
            Some(Event::Start(Tag::Heading {
                level: lower(level),
                id,
                classes,
                attrs,
            }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lower(level)))),
        Event::Start(Tag::Link {
            ref mut dest_url, ..
        }) => {
            // Help knows a page by its file alone.
            let target = match dest_url.starts_with('#') {
                true => format!("{own_file}{dest_url}"),
                false => dest_url.rsplit('/').next().unwrap_or_default().to_owned(),
            };
            is_link_kept = PAGES.iter().any(|(_, file, _)| target.starts_with(file));
            *dest_url = target.into();
            is_link_kept.then_some(event)
        }
        Event::End(TagEnd::Link) => is_link_kept.then_some(event),
        event => Some(event),
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

/// The name by which links in Markdown know a heading.
fn anchor(heading: &str) -> String {
    let words = heading
        .trim_matches(['#', ' ', '\n'])
        .to_lowercase()
        .replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}
