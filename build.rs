//! Turns the manual's pages for students into the page's Help, so that both have one source.

use std::path::Path;
use std::{env, fs, io};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// The file in `docs/` and the title of each page.
const PAGES: [(&str, &str); 6] = [
    ("students.md", "Guide"),
    ("keys.md", "Keys"),
    ("c.md", "C"),
    ("lc3.md", "LC-3"),
    ("ascii.md", "ASCII"),
    ("lc3-messages.md", "Messages"),
];

fn main() -> io::Result<()> {
    let mut code = String::from("&[");
    for (file, title) in PAGES {
        println!("cargo::rerun-if-changed=docs/{file}");
        let page = to_html(&fs::read_to_string(Path::new("docs").join(file))?);
        code += &format!("({file:?}, {title:?}, {page:?}),");
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("help.rs"), code + "]")
}

/// Headings go below the dialog's own, and a link to a page that Help lacks becomes plain text.
fn to_html(markdown: &str) -> String {
    let lower = |level| HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6);
    let mut is_link_kept = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = events.filter_map(|(event, range)| match event {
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
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_link_kept = dest_url.starts_with('#')
                || PAGES.iter().any(|(file, _)| dest_url.starts_with(file));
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
