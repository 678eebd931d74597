//! One student's files: unpacked, read, sifted for submissions, and checked.

use gridstep_lc3::{Format, Unit};

use super::file::{Bytes, Contents, File};
use super::zip::{self, Unpacking};
use super::{MAX_STUDENT_BYTES, Student, without_litter};
use crate::check::{Check, Options, Report, SLICE};
use crate::layout::defines_grid;
use crate::{Code, SourceFile, list};

/// The marking of one student, which can be done a slice at a time.
pub struct Marking {
    name: String,
    options: Options,
    /// Whether the student is one loose file, which is the submission whatever it is called.
    is_loose: bool,
    is_alone: bool,
    /// The next is the last.
    waiting: Vec<File>,
    work: Option<(File, Work)>,
    /// Of what the student's zips have held so far.
    unpacked: (usize, u64),
    /// Why the likeliest of the files that were passed over is no submission.
    excuse: Option<String>,
    marked: Marked,
}

#[derive(Default)]
pub struct Marked {
    /// One for each source that defines `GRID`, or else one that says why there is none. Only a
    /// loose file of data, such as `Jungle.asm`, has no row at all.
    pub rows: Vec<Row>,
    pub passed_over: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    /// The file's path from the top of the class, or the student's folder.
    pub name: String,
    pub report: Report,
    /// The source, for the editor and for [`Replay::debug`](crate::check::Replay::debug).
    pub code: Option<Code>,
}

enum Work {
    Unpacking(Unpacking),
    Checking(Box<Check>, Code),
}

/// For all of one student's zips together, so that a zip which holds itself comes to an end.
const MAX_ZIPPED_FILES: usize = 5_000;
const MAX_ROWS: usize = 1_000;

impl Marking {
    pub fn new(student: Student, options: &Options) -> Marking {
        let Student {
            name,
            mut files,
            is_alone,
        } = student;
        files.reverse();
        Marking {
            is_loose: matches!(&files[..], [only] if only.path == name && !only.is_zip()),
            name,
            options: *options,
            is_alone,
            waiting: files,
            work: None,
            unpacked: (0, 0),
            excuse: None,
            marked: Marked::default(),
        }
    }

    /// Does one short piece of work, a few milliseconds at most. Call it until it gives the result.
    pub fn advance(&mut self) -> Option<Marked> {
        match self.work.take() {
            Some((file, Work::Unpacking(mut unpacking))) => match unpacking.step().transpose() {
                Some(bytes) => self.open(file, bytes),
                None => self.work = Some((file, Work::Unpacking(unpacking))),
            },
            Some((file, Work::Checking(mut check, code))) => match check.advance(SLICE) {
                Some(report) => self.add_row(file.path, report, Some(code)),
                None => self.work = Some((file, Work::Checking(check, code))),
            },
            None => match self.waiting.pop() {
                Some(file) => self.fetch(file),
                None => return Some(self.conclude()),
            },
        }
        None
    }

    /// Does all the rest at once.
    pub fn finish(mut self) -> Marked {
        loop {
            if let Some(marked) = self.advance() {
                return marked;
            }
        }
    }

    fn fetch(&mut self, file: File) {
        match &file.contents {
            _ if !self.is_loose && file.object_stem().is_some() => {
                self.marked.passed_over.push(file.path);
            }
            _ if !file.is_read() => {
                let limit = match file.limit() >> 10 {
                    kilobytes @ ..1024 => format!("{kilobytes} kB"),
                    kilobytes => format!("{} MB", kilobytes >> 10),
                };
                self.open(file, Err(format!("it is larger than the limit of {limit}")));
            }
            Contents::Packed(packed) => {
                let unpacking = Unpacking::new(packed, file.size);
                self.work = Some((file, Work::Unpacking(unpacking)));
            }
            _ => {
                let bytes = file.bytes();
                self.open(file, bytes);
            }
        }
    }

    fn open(&mut self, file: File, bytes: Result<Bytes, String>) {
        let refusal = match bytes {
            Ok(bytes) if file.is_zip() => self.add_zipped(&file, &bytes).err(),
            Ok(bytes) => self.sift(&file, &bytes).err(),
            Err(reason) => Some(reason),
        };
        // What cannot be looked into may be the submission, if its name says so.
        match refusal {
            Some(reason) if self.is_loose || file.is_zip() || file.has_extension("asm") => {
                self.add_row(file.path, Report::refused(reason), None);
            }
            Some(_) => self.marked.passed_over.push(file.path),
            None => {}
        }
    }

    fn add_zipped(&mut self, file: &File, bytes: &Bytes) -> Result<(), String> {
        let mut files = without_litter(zip::list(
            bytes,
            &format!("{}/", file.path),
            MAX_ZIPPED_FILES,
        )?);
        files.retain(|file| !file.is_folder());
        let size: u64 = files
            .iter()
            .filter(|file| file.is_read())
            .map(|file| file.size)
            .sum();
        self.unpacked = (self.unpacked.0 + files.len(), self.unpacked.1 + size);
        if self.unpacked.0 > MAX_ZIPPED_FILES || self.unpacked.1 > MAX_STUDENT_BYTES {
            let megabytes = MAX_STUDENT_BYTES >> 20;
            return Err(format!(
                "it unpacks to more than {MAX_ZIPPED_FILES} files or {megabytes} MB"
            ));
        }
        self.waiting.extend(files.into_iter().rev());
        Ok(())
    }

    /// Starts to check a file if it is a submission, and otherwise passes over it.
    fn sift(&mut self, file: &File, bytes: &[u8]) -> Result<(), String> {
        let is_named_source = file.has_extension("asm");
        let name = file.path.rsplit('/').next().unwrap_or_default();
        if !is_named_source
            && Format::detect(name, bytes) == Format::Source
            && !gridstep_lc3::has_origin(&gridstep_text::decode(bytes))
        {
            return Err("it is neither an LC-3 source file nor a .zip".into());
        }
        let unit = Unit::read(name, bytes);
        let (assembly, is_source) = (&unit.assembly, unit.format == Format::Source);
        let is_sound = !assembly.has_errors();
        let is_data = is_sound
            && !defines_grid(&unit)
            && match is_source {
                true => {
                    !assembly.blocks.is_empty()
                        && !assembly.blocks.iter().any(|block| block.holds_code())
                }
                false => list::is_in(&unit),
            };
        // Notes may quote a program, but then they do not assemble.
        let is_submission =
            defines_grid(&unit) && (is_sound || is_named_source || file.has_extension("txt"));
        if is_data && !(self.is_loose && self.is_alone) {
            self.marked.passed_over.push(file.path.clone());
        } else if !is_source {
            return Err(
                "it is an object file, which has no labels: the checker needs the source".into(),
            );
        } else if unit.text.trim().is_empty() {
            return Err(if bytes.iter().all(u8::is_ascii_whitespace) {
                "it is empty"
            } else {
                "it is not a text file"
            }
            .into());
        } else if is_submission || self.is_loose {
            let files = vec![SourceFile {
                name: name.into(),
                text: unit.text.clone(),
            }];
            let check = Check::of_unit(unit, &self.options).into();
            self.work = Some((
                file.clone(),
                Work::Checking(
                    check,
                    Code {
                        files,
                        ..Code::default()
                    },
                ),
            ));
        } else {
            if self.excuse.is_none() || !is_sound && is_named_source {
                let reason = Check::of_unit(unit, &self.options).finish().error;
                self.excuse = reason.map(|reason| format!("{}: {reason}", file.path));
            }
            self.marked.passed_over.push(file.path.clone());
        }
        Ok(())
    }

    fn add_row(&mut self, name: String, report: Report, code: Option<Code>) {
        self.marked.rows.push(Row { name, report, code });
        if self.marked.rows.len() == MAX_ROWS && !self.waiting.is_empty() {
            self.waiting.clear();
            let reason = format!(
                "it holds more than {MAX_ROWS} submissions: check it as a class of its own"
            );
            self.add_row(self.name.clone(), Report::refused(reason), None);
        }
    }

    fn conclude(&mut self) -> Marked {
        if self.marked.rows.is_empty() && !self.is_loose {
            let found = match (self.excuse.take(), &self.marked.passed_over[..]) {
                (Some(excuse), _) => excuse,
                (None, []) => "it is empty".into(),
                (None, [only]) => format!("it holds only {only}"),
                (None, [first, rest @ ..]) => format!("it holds {first} and {} more", rest.len()),
            };
            let reason = format!("no source file here defines `GRID` ({found})");
            self.add_row(self.name.clone(), Report::refused(reason), None);
        }
        std::mem::take(&mut self.marked)
    }
}
