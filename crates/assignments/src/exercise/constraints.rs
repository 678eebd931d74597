//! How a part must be written: `recursive`, `uses` and `forbid`.

pub(super) mod lc3;

use gridstep_c::Definition;
use gridstep_judge::{Build, Makeup};
use gridstep_language::{Language, Place};
use gridstep_text::quote;

use super::c::CSubject;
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
    names: Vec<String>,
    /// Machine code has no lines.
    place: Option<Place>,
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
    /// The first of a part's rules that the program breaks. Recursion is looked for in these cases.
    pub(super) async fn broken_rule(
        &mut self,
        part: &OwnPart,
        cases: &[&OwnCase],
        makeup: &Makeup,
    ) -> Option<Complaint> {
        if let Some(complaint) = self.wrong_use(part, makeup).await {
            return Some(complaint);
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

    async fn wrong_use(&self, part: &OwnPart, makeup: &Makeup) -> Option<Complaint> {
        let Constraints { uses, forbid, .. } = &part.constraints;
        if uses.is_empty() && forbid.is_empty() {
            return None;
        }
        let [written, reached] = self.machine.uses(part, makeup).await;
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

/// What a part answers for, and the share of that which its cases can reach. Where each case has
/// `code`, both are only the functions that those lead to, so another part's loop is no fault.
pub(super) async fn c_uses(
    subject: &CSubject<'_>,
    part: &OwnPart,
    build: &Build,
    makeup: &Makeup,
) -> [Vec<Use>; 2] {
    let names = subject.names_used_by(part).await;
    let outline = subject.outline();
    let uses = |definitions: &[&Definition]| {
        let is_students = |own: &&&Definition| makeup.is_own(build.code(), own.place.file);
        let all = definitions
            .iter()
            .filter(is_students)
            .flat_map(|own| &own.uses);
        let is_replaced = |name: &str| outline.replaced(name).is_some_and(|own| is_students(&&own));
        let mut all = Vec::from_iter(all.filter(|(name, _)| !is_replaced(name)));
        all.sort_by_key(|(_, place)| **place);
        Vec::from_iter(all.into_iter().map(|(name, &place)| Use {
            names: vec![name.clone()],
            place: Some(place),
        }))
    };
    let mut reached = outline.reached_from(names.iter().map(String::as_str));
    reached.extend(subject.macros_used_by(part));
    match names.contains("main") {
        true => [uses(&Vec::from_iter(&outline.definitions)), uses(&reached)],
        false => [uses(&reached), uses(&reached)],
    }
}
