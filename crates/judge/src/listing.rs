//! A program that comes with Gridstep.

use gridstep_grid::Rules;
use gridstep_language::{Code, Inputs, Settings, SourceFile};

/// A starter, an example or a worked solution. All but its code comes from its first comments, such
/// as `; Title: Hello` in LC-3 or `// Title: Hello` in C.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub title: String,
    pub about: String,
    pub rules: Option<Rules>,
    /// It lacks the opening comments that describe it to the gallery.
    pub code: Code,
}

impl Listing {
    /// A gallery file's name without its number and extension.
    pub fn id_of(file_name: &str) -> &str {
        let name = file_name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        crate::names::stem(name)
    }

    pub fn read(file_name: &str, source: &str) -> Listing {
        let has = |setting| header(source, SETTINGS).contains(setting);
        let is_header = |line: &&str| {
            comment(line).is_some_and(|text| HEADERS.iter().any(|name| text.starts_with(name)))
        };
        let lines = source.split_inclusive('\n').skip_while(is_header);
        let rules = Rules::from_id(header(source, RULES));
        let file = SourceFile::new(
            match (source.starts_with(C_COMMENT), rules) {
                (true, Some(rules)) => format!("{}.c", rules.id),
                (true, None) => format!("{}.c", Listing::id_of(file_name)),
                (false, _) => format!("{}.asm", Listing::id_of(file_name)),
            },
            (lines.skip_while(|line| matches!(line.trim(), "" | ";"))).collect::<String>(),
        );
        Listing {
            title: header(source, TITLE).into(),
            about: header(source, ABOUT).into(),
            rules,
            code: Code {
                inputs: Inputs::default(),
                files: vec![file],
                settings: Settings {
                    second_edition: has("second-edition"),
                    ignore_privilege: has("ignore-privilege"),
                    ..Settings::default()
                },
            },
        }
    }
}

const TITLE: &str = "Title:";
const ABOUT: &str = "About:";
const RULES: &str = "Rules:";
const SETTINGS: &str = "Settings:";
const HEADERS: [&str; 4] = [TITLE, ABOUT, RULES, SETTINGS];
const C_COMMENT: &str = "//";

/// The rest of the opening comment that starts with `name`, or nothing.
fn header<'a>(source: &'a str, name: &str) -> &'a str {
    let mut comments = source.lines().map_while(comment);
    (comments.find_map(|line| line.strip_prefix(name))).map_or("", str::trim)
}

/// The text of a line that is a comment, in either language.
fn comment(line: &str) -> Option<&str> {
    let text = line.strip_prefix(';').or(line.strip_prefix(C_COMMENT));
    text.map(str::trim_start)
}
