//! How a part must be written: `recursive`, `uses` and `forbid`.

pub(super) mod lc3;

use gridstep_language::{Language, Place};
use gridstep_text::quote;

use super::memory;
use super::outcome::{Complaint, Subject};
use super::part::{OwnCase, OwnPart};
use super::read::MAX_NAME;
use crate::toml_file::{Field, Read, Table};

const MAX_NAMES: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Constraints {
    recursive: Vec<String>,
    uses: Vec<String>,
    forbid: Vec<String>,
}

/// Something that the student's own code does, under each name that a lecturer may have for it.
#[derive(Clone)]
pub(super) struct Use {
    pub names: Vec<String>,
    /// Machine code has no lines.
    pub place: Option<Place>,
}

impl Constraints {
    pub fn read(table: &Table, language: Language) -> Read<Constraints> {
        let names = |field: &str, name: &dyn Fn(&Field) -> Read<String>| {
            let wanted = "a list of names, each in quotes";
            let items = table.optional(field, |field| field.list(MAX_NAMES, wanted))?;
            items.iter().flatten().map(name).collect::<Read<Vec<_>>>()
        };
        let word = |item: &Field| match language {
            Language::C => c_name(item),
            Language::Lc3 => lc3::name(item),
        };
        let uses = names("uses", &word)?;
        let forbid = names("forbid", &|item| match word(item)? {
            name if uses.contains(&name) => Err(item.error(
                format!("{} is in both `uses` and `forbid`", quote(&name)),
                "take it out of one",
            )),
            name => Ok(name),
        })?;
        let recursive = names("recursive", &|item| match language {
            Language::C => c_name(item),
            Language::Lc3 => memory::label(item),
        })?;
        Ok(Constraints {
            recursive,
            uses,
            forbid,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.recursive.is_empty() && self.uses.is_empty() && self.forbid.is_empty()
    }

    /// The LC-3 labels that it names.
    pub fn labels(&self) -> impl Iterator<Item = &String> {
        let named = self.uses.iter().chain(&self.forbid);
        (named.filter(|name| lc3::is_label(name))).chain(&self.recursive)
    }
}

fn c_name(item: &Field) -> Read<String> {
    let name = item.line(MAX_NAME)?;
    let is_in_word = |one: char| one.is_alphanumeric() || "_$".contains(one);
    match name.chars().all(is_in_word) && name.starts_with(|first: char| !first.is_ascii_digit()) {
        true => Ok(name.into()),
        false => Err(item.wrong("a function's name or a keyword, such as \"strlen\" or \"for\"")),
    }
}

impl Subject<'_> {
    /// The first of a part's rules that the program breaks. Recursion and polling are looked for in these cases.
    pub(super) async fn broken_rule(
        &mut self,
        part: &OwnPart,
        cases: &[&OwnCase],
    ) -> Option<Complaint> {
        if let Some(complaint) = self.wrong_use(part).await {
            return Some(complaint);
        }
        for case in cases {
            if let Some(complaint) = self.machine.fails_to_poll(part, case).await {
                return Some(complaint);
            }
        }
        'routines: for name in &part.constraints.recursive {
            for case in cases {
                if self.machine.recurses(part, case, name).await {
                    continue 'routines;
                }
            }
            let place = self.machine.place_of(name);
            let name = quote(name);
            if place.is_none() {
                return Some(Complaint {
                    help: Some("write it, with the name that the brief gives".into()),
                    ..Complaint::new(format!(
                        "{name} must be recursive, but the program has nothing of that name"
                    ))
                });
            }
            return Some(Complaint {
                help: Some(format!(
                    "have {name} call itself on a smaller piece of the problem"
                )),
                line: place.and_then(|place| self.build.line(place)),
                ..Complaint::new(format!(
                    "{name} must be recursive, but it never calls itself"
                ))
            });
        }
        None
    }

    async fn wrong_use(&self, part: &OwnPart) -> Option<Complaint> {
        let Constraints { uses, forbid, .. } = &part.constraints;
        if uses.is_empty() && forbid.is_empty() {
            return None;
        }
        let [written, reached] = self.machine.uses(part).await;
        let forbidden = written.iter().find_map(|one| {
            Some((
                forbid.iter().find(|name| one.names.contains(name))?,
                one.place,
            ))
        });
        if let Some((name, place)) = forbidden {
            return Some(Complaint {
                help: Some("do the same job another way".into()),
                line: place.and_then(|place| self.build.line(place)),
                ..Complaint::new(format!(
                    "it uses {}, which this part does not allow",
                    quote(name)
                ))
            });
        }
        let is_used = |name: &&String| reached.iter().any(|one| one.names.contains(name));
        let unused = uses.iter().find(|name| !is_used(name))?;
        Some(Complaint::new(format!(
            "it must use {}, but does not",
            quote(unused)
        )))
    }
}
