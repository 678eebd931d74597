//! From a heap of files to a row for each submission.
//!
//! [`Class::new`] sorts the files by student without opening any. A [`Marking`] then unpacks, reads
//! and checks one student's, a slice at a time. Students are independent, so any thread may take one.
//!
//! ```
//! use gridstep_course::check::Options;
//! use gridstep_course::class::{Class, File, Marking};
//!
//! let class = Class::new(vec![File::new("student-001.asm", b"HALT".to_vec())])?;
//! for student in class.students {
//!     let marked = Marking::new(student, &Options::default()).finish();
//!     assert!(marked.rows[0].report.headline().starts_with("It does not assemble"));
//! }
//! # Ok::<(), String>(())
//! ```

mod file;
mod marking;
mod points;
pub mod sheet;
mod zip;

use gridstep_lc3::sort;

pub use file::File;
pub use marking::{Marked, Marking, Row};
pub use points::Points;

pub const MAX_STUDENTS: usize = 10_000;
pub const MAX_FILES: usize = 50_000;
/// For a class's zip, and for all the files that are read. One that is too large to read is not counted.
pub const MAX_BYTES: u64 = 500 << 20;
/// A larger file is not read. A real submission is about 30 kB.
pub const MAX_SOURCE_BYTES: u64 = 512 << 10;
/// For a student's own zip, and for all that is read from it.
pub const MAX_STUDENT_BYTES: u64 = 32 << 20;

/// How many files of one name, but for the extension, are searched for an object file's source.
const MAX_NAMESAKES: usize = 16;

pub struct Class {
    /// By name.
    pub students: Vec<Student>,
    /// Loose object files that lie beside their source.
    pub passed_over: Vec<String>,
}

/// A file, a folder or a zip of the class's.
pub struct Student {
    pub name: String,
    /// With their paths from the top of the class.
    files: Vec<File>,
    /// Whether it is the only one, and so gets a row whatever it holds.
    is_alone: bool,
}

impl Class {
    /// Takes all that was dropped or named. One folder or one zip is the class; of several, each
    /// file, folder or zip is a student. An error is a sentence, and comes before any file is read.
    pub fn new(files: Vec<File>) -> Result<Class, String> {
        refuse_past(files.len() as u64, MAX_FILES as u64, "files")?;
        let mut files = without_litter(files);
        let is_folder = enter_only_folder(&mut files);
        let is_whole = is_folder || files.len() == 1;
        if let [only] = &files[..]
            && only.is_zip()
            && (!is_folder || only.size > MAX_STUDENT_BYTES)
        {
            refuse_past(only.size >> 20, MAX_BYTES >> 20, "MB")?;
            let listed = only
                .bytes()
                .and_then(|bytes| zip::list(&bytes, "", MAX_FILES));
            files =
                without_litter(listed.map_err(|why| format!("Cannot open {}: {why}.", only.path))?);
            enter_only_folder(&mut files);
        }
        while holds_students(&files) && enter_only_folder(&mut files) {}
        if is_whole {
            enter_folder_among_papers(&mut files);
        }
        let read = files
            .iter()
            .filter(|file| file.is_read())
            .map(|file| file.size);
        refuse_past(read.sum::<u64>() >> 20, MAX_BYTES >> 20, "MB of files")?;
        let class = Class::by_student(files);
        refuse_past(class.students.len() as u64, MAX_STUDENTS as u64, "students")?;
        if class.students.is_empty() {
            return Err("There are no files to check.".into());
        }
        Ok(class)
    }

    fn by_student(files: Vec<File>) -> Class {
        let paths: Vec<_> = files.iter().map(File::student_and_rest).collect();
        let order = sort::indices(files.len(), &|a, b| paths[a].cmp(&paths[b]));
        let has_source = |stem: &str| {
            let start = format!("{stem}.");
            let first = order.partition_point(|&index| paths[index].0 < &*start);
            let mut near = order[first..].iter().take(MAX_NAMESAKES);
            near.any(|&index| {
                let file = &files[index];
                let extension = file.path.strip_prefix(&start);
                extension.is_some_and(|own| !own.contains(['.', '/']))
                    && file.object_stem().is_none()
            })
        };
        let (mut students, mut passed_over) = (Vec::<Student>::new(), Vec::new());
        for &index in &order {
            let (file, (name, rest)) = (&files[index], paths[index]);
            if rest.is_none() && file.object_stem().is_some_and(has_source) {
                passed_over.push(file.path.clone());
                continue;
            }
            // Two loose files of one name, from two folders, are two students.
            if rest.is_none() || students.last().is_none_or(|last| last.name != name) {
                students.push(Student {
                    name: name.into(),
                    files: Vec::new(),
                    is_alone: false,
                });
            }
            if let Some(student) = students.last_mut().filter(|_| !file.is_folder()) {
                student.files.push(file.clone());
            }
        }
        if let [only] = &mut students[..] {
            only.is_alone = true;
        }
        Class {
            students,
            passed_over,
        }
    }
}

/// Refuses a class by the count and size of its files, for a caller that has yet to fetch them.
pub fn check_size(files: usize, bytes: u64) -> Result<(), String> {
    refuse_past(files as u64, MAX_FILES as u64, "files")?;
    refuse_past(bytes >> 20, MAX_BYTES >> 20, "MB of files")
}

fn refuse_past(count: u64, limit: u64, what: &str) -> Result<(), String> {
    if count > limit {
        return Err(format!(
            "That is more than the limit of {limit} {what}. Mark the class in parts."
        ));
    }
    Ok(())
}

/// Drops what archivers and file browsers leave behind. A folder that held nothing else remains.
fn without_litter(mut files: Vec<File>) -> Vec<File> {
    let is_litter = |name: &str| {
        name.starts_with('.')
            || name.ends_with('~')
            || ["__MACOSX", "Thumbs.db", "desktop.ini"]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name))
    };
    for file in &mut files {
        let names = file.path.split_inclusive('/');
        file.path = names
            .take_while(|name| !is_litter(name.trim_end_matches('/')))
            .collect();
    }
    files.retain(|file| !file.path.is_empty());
    files
}

/// If everything is in one folder, takes that folder's name off the paths.
fn enter_only_folder(files: &mut Vec<File>) -> bool {
    let Some((name, Some(_))) = files.first().map(File::student_and_rest) else {
        return false;
    };
    let folder = format!("{name}/");
    if !files.iter().all(|file| file.path.starts_with(&folder)) {
        return false;
    }
    for file in files.iter_mut() {
        (file.path, file.outer) = (file.path[folder.len()..].into(), 0);
    }
    files.retain(|file| !file.path.is_empty());
    true
}

/// A course system may put a list of its own, such as `grades.csv`, beside the folder of students.
fn enter_folder_among_papers(files: &mut Vec<File>) {
    let is_paper = |file: &File| {
        file.student_and_rest().1.is_none() && !file.is_zip() && !file.has_extension("asm")
    };
    let mut inside: Vec<File> = files
        .iter()
        .filter(|file| !is_paper(file))
        .cloned()
        .collect();
    if holds_students(&inside) && enter_only_folder(&mut inside) {
        files.retain(|file| file.student_and_rest().1 != Some(""));
        for file in files.iter_mut().filter(|file| !is_paper(file)) {
            file.outer += 1;
        }
    }
}

/// Whether the folder that everything is in has several folders or zips in it. Such a folder wraps
/// the class, where one with only files is the one student of a very small class.
fn holds_students(files: &[File]) -> bool {
    let mut inner = files.iter().filter_map(|file| {
        let rest = file.student_and_rest().1?;
        let folder = rest.split_once('/').map(|(folder, _)| folder);
        folder.or(file.is_zip().then_some(rest))
    });
    inner
        .next()
        .is_some_and(|first| inner.any(|other| other != first))
}
