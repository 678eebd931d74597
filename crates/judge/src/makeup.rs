//! Which files make up a program for an assignment, and which machine it runs on.

use gridstep_language::{Code, Language, Settings, SourceFile};
use gridstep_text::{listed, quote};

use crate::names::is_header;
use crate::{Build, Options, Unchecked};

/// The extensions of an LC-3 program. Tools build each from those before it.
const LC3_EXTENSIONS: [&str; 4] = ["asm", "bin", "hex", "obj"];

/// What an assignment fixes about a program. Whatever it leaves open is the student's to choose.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Makeup {
    /// The lecturer's files, which are built after the student's and win over any of the same name.
    pub provided: Vec<SourceFile>,
    /// The names of the files to hand in. Without any, the student's files may have any names.
    pub submitted: Vec<String>,
    /// Whether an LC-3 program may come without its source, since nothing needs its labels.
    pub takes_machine_code: bool,
    pub second_edition: Option<bool>,
    pub ignore_privilege: Option<bool>,
    pub start: Option<u16>,
}

/// How a file's name answers one of the names to hand in. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// Whether more than capitals sets the name apart, as in `ann_isr.asm` for `isr.asm`.
    has_more: bool,
    /// How far its format is from the one that was asked for.
    format: usize,
}

impl Makeup {
    /// Fixes nothing.
    pub const OPEN: &Makeup = &Makeup {
        provided: Vec::new(),
        submitted: Vec::new(),
        takes_machine_code: false,
        second_edition: None,
        ignore_privilege: None,
        start: None,
    };

    pub fn provides(&self, name: &str) -> bool {
        (self.provided.iter()).any(|file| file.name.eq_ignore_ascii_case(name))
    }

    /// Whether the file of a program that has this index is the student's.
    pub fn is_own(&self, code: &Code, file: usize) -> bool {
        !self.provides(&code.files[file].name)
    }

    /// Whether it provides or asks for a file of this very name.
    pub fn names(&self, name: &str) -> bool {
        self.provides(name) || (self.submitted.iter()).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The files of a program that are the student's.
    pub fn own_files<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = &'a SourceFile> {
        code.files.iter().filter(|file| !self.provides(&file.name))
    }

    /// The whole program: the student's files in the order that was asked for, and then the lecturer's.
    pub fn complete(&self, code: &Code) -> Code {
        let mut files = Vec::new();
        for slot in (0..self.submitted.len()).map(Some).chain([None]) {
            let own = self.own_files(code);
            files.extend(own.filter(|file| self.slot_of(&file.name) == slot).cloned());
        }
        self.name_headers(&mut files);
        files.extend(self.provided.iter().cloned());
        let own = code.settings;
        Code {
            files,
            settings: Settings {
                second_edition: self.second_edition.unwrap_or(own.second_edition),
                ignore_privilege: self.ignore_privilege.unwrap_or(own.ignore_privilege),
                start: self.start.or(own.start),
                ..own
            },
            inputs: code.inputs.clone(),
        }
    }

    /// An `#include` finds a header only by its very name, so `Stack.h` or `ann_stack.h` becomes `stack.h`.
    fn name_headers(&self, files: &mut [SourceFile]) {
        for (slot, wanted) in self.submitted.iter().enumerate() {
            let names = Vec::from_iter(files.iter().map(|file| &*file.name));
            let sent = match self.best_for(slot, &names)[..] {
                [only] if only != wanted && is_header(wanted) => only.to_owned(),
                _ => continue,
            };
            for file in &mut *files {
                if file.name == sent {
                    file.name.clone_from(wanted);
                }
                let renamed = |line: &str| match line.trim_start().starts_with('#') {
                    true => line.replace(&format!("\"{sent}\""), &format!("\"{wanted}\"")),
                    false => line.into(),
                };
                file.text = file.text.split_inclusive('\n').map(renamed).collect();
            }
        }
    }

    /// A build of the whole program, unless this is one already.
    pub fn rebuilt(&self, build: &Build) -> Option<Build> {
        let whole = self.complete(build.code());
        (whole != *build.code()).then(|| Build::new(whole))
    }

    pub fn options(&self, options: Options) -> Options {
        Options {
            second_edition: self.second_edition.unwrap_or(options.second_edition),
            ..options
        }
    }

    /// Gives the names to hand in that no file has. A file that answers to none of them may be one
    /// of those under another name, and only a person can tell.
    pub fn missing_from(&self, code: &Code) -> Result<Vec<&str>, Unchecked> {
        let mut own = Vec::from_iter(self.own_files(code).map(|file| &*file.name));
        // A header of the student's own is only part of the file that includes it.
        let is_sent = |slot: usize| {
            !is_header(&self.submitted[slot]) || !self.best_for(slot, &own).is_empty()
        };
        if (0..self.submitted.len()).all(is_sent) {
            own.retain(|name| !is_header(name) || self.slot_of(name).is_some());
        }
        match (&self.submitted[..], &own[..]) {
            ([], _) => return Ok(Vec::new()),
            ([wanted], [only]) if self.format_for(wanted, only).is_some() => return Ok(Vec::new()),
            _ => {}
        }
        let mut missing = Vec::new();
        let mut taken = Vec::new();
        for (slot, wanted) in self.submitted.iter().enumerate() {
            match &self.best_for(slot, &own)[..] {
                [] => missing.push(&**wanted),
                // An object file is read as a `.hex` file for each of its blocks.
                all if all.iter().all(|name| name.ends_with(".hex")) => taken.extend(all),
                [first, ..] => taken.push(*first),
            }
        }
        match own.iter().find(|name| !taken.contains(*name)) {
            None => Ok(missing),
            Some(stray) => Err(Unchecked::by_gridstep(format!(
                "the exercise asks for {}, and not for {}",
                listed(self.submitted.iter().map(|name| quote(name))),
                quote(stray)
            ))),
        }
    }

    /// The index of the name to hand in that a file answers to. `list.c` is the better answer to
    /// `list.c`, but `ann_list_test.c` to `list_test.c`.
    pub fn slot_of(&self, name: &str) -> Option<usize> {
        let slots = (0..self.submitted.len()).filter(|&slot| self.likeness(slot, name).is_some());
        slots.max_by_key(|&slot| {
            let wanted = &self.submitted[slot];
            (wanted.eq_ignore_ascii_case(name), parts_of(wanted).0.len())
        })
    }

    /// Those of the names that answer best to one of the names to hand in.
    pub(crate) fn best_for<'a>(&self, slot: usize, names: &[&'a str]) -> Vec<&'a str> {
        let rivals = (names.iter().copied()).filter(|name| self.slot_of(name) == Some(slot));
        let best = rivals.clone().map(|name| self.likeness(slot, name)).min();
        Vec::from_iter(rivals.filter(|name| Some(self.likeness(slot, name)) == best))
    }

    fn likeness(&self, slot: usize, name: &str) -> Option<Likeness> {
        let wanted = &self.submitted[slot];
        let (wanted_stem, stem) = (parts_of(wanted).0, parts_of(name).0);
        stem.contains(&wanted_stem).then_some(Likeness {
            has_more: stem != wanted_stem,
            format: self.format_for(wanted, name)?,
        })
    }

    /// Machine code may stand for the source that it was built from, but never the other way round.
    fn format_for(&self, wanted: &str, name: &str) -> Option<usize> {
        let (wanted, own) = (parts_of(wanted).1, parts_of(name).1);
        let stand_ins = LC3_EXTENSIONS.iter().skip_while(|one| **one != wanted);
        match self.takes_machine_code {
            true => stand_ins.into_iter().position(|one| *one == own),
            false => (wanted == own).then_some(0),
        }
    }

    /// The extensions of the files that may be handed in as a program.
    pub fn program_extensions(&self, language: Language) -> &'static [&'static str] {
        match language {
            Language::C => &["c"],
            Language::Lc3 if self.takes_machine_code => &LC3_EXTENSIONS,
            Language::Lc3 => &LC3_EXTENSIONS[..1],
        }
    }
}

/// A name's stem and its extension, in small letters.
fn parts_of(name: &str) -> (String, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem.to_lowercase(), extension.to_lowercase())
}
