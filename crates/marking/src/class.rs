//! Sorts a class's files by student, without opening any but the class's own zip.

use crate::{ClassError, File, Grader, MAX_BYTES, MAX_FILES, MAX_STUDENT_BYTES, MAX_STUDENTS, zip};

/// How many files that differ only in their extension are searched for an object file's source.
const MAX_NAMESAKES: usize = 16;

pub struct Class {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// Loose object files that lie beside their source.
    pub passed_over: Vec<String>,
}

/// What one student sent: a file, a folder or a zip.
pub struct Student {
    pub name: String,
    /// With their paths from the top of the class.
    pub(crate) files: Vec<File>,
    /// Whether this is the only student, who then gets a row whatever the files are.
    pub(crate) is_alone: bool,
}

impl Class {
    /// Takes all that was dropped or named. One folder or one zip is the class; of several, each
    /// file, folder or zip is a student. A class that is too large is refused before it is read.
    pub fn new(files: Vec<File>, grader: &dyn Grader) -> Result<Class, ClassError> {
        check_size(files.len(), 0)?;
        let mut files = without_litter(files);
        let is_folder = enter_only_folder(&mut files);
        let is_one_download = is_folder || files.len() == 1;
        if let [only] = &files[..]
            && only.is_zip()
            && (!is_folder || only.size > MAX_STUDENT_BYTES)
        {
            check_size(1, only.size)?;
            let listed = only
                .bytes()
                .and_then(|bytes| zip::list(bytes, "", MAX_FILES));
            files = without_litter(listed.map_err(|why| ClassError::CannotOpen {
                path: only.path.clone(),
                why,
            })?);
            enter_only_folder(&mut files);
        }
        while holds_students(&files) && enter_only_folder(&mut files) {}
        if is_one_download {
            enter_folder_beside_documents(&mut files, grader.source_extensions());
        }
        check_size(files.len(), File::bytes_to_read(&files))?;
        let class = Class::by_student(files, grader.object_extensions());
        match class.students.len() {
            0 => Err(ClassError::NoFiles),
            1..=MAX_STUDENTS => Ok(class),
            _ => Err(ClassError::TooManyStudents),
        }
    }

    fn by_student(mut files: Vec<File>, object_extensions: &[&str]) -> Class {
        files.sort_by(|a, b| a.student_and_rest().cmp(&b.student_and_rest()));
        let is_object = |file: &File| file.has_extension_in(object_extensions);
        let has_source = |object: &File| {
            let start = object.path.trim_end_matches(|character| character != '.');
            let first = files.partition_point(|file| file.student_and_rest().0 < start);
            files[first..].iter().take(MAX_NAMESAKES).any(|file| {
                let extension = file.path.strip_prefix(start);
                extension.is_some_and(|own| !own.contains(['.', '/'])) && !is_object(file)
            })
        };
        let (mut students, mut passed_over) = (Vec::<Student>::new(), Vec::new());
        for file in &files {
            let (name, rest) = file.student_and_rest();
            if rest.is_none() && is_object(file) && has_source(file) {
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
pub fn check_size(files: usize, bytes: u64) -> Result<(), ClassError> {
    if files > MAX_FILES {
        Err(ClassError::TooManyFiles)
    } else if bytes >> 20 > MAX_BYTES >> 20 {
        Err(ClassError::TooLarge)
    } else {
        Ok(())
    }
}

/// Drops what archivers and file browsers leave behind. A folder that held nothing else remains.
pub(crate) fn without_litter(mut files: Vec<File>) -> Vec<File> {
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
        (file.path, file.outer_folders) = (file.path[folder.len()..].into(), 0);
    }
    files.retain(|file| !file.path.is_empty());
    true
}

/// A course system may put a list of its own, such as `grades.csv`, beside the folder of students.
fn enter_folder_beside_documents(files: &mut Vec<File>, source_extensions: &[&str]) {
    let is_document = |file: &File| {
        file.student_and_rest().1.is_none()
            && !file.is_zip()
            && !file.has_extension_in(source_extensions)
    };
    let mut inside: Vec<File> = files
        .iter()
        .filter(|file| !is_document(file))
        .cloned()
        .collect();
    if holds_students(&inside) && enter_only_folder(&mut inside) {
        files.retain(|file| file.student_and_rest().1 != Some(""));
        for file in files.iter_mut().filter(|file| !is_document(file)) {
            file.outer_folders += 1;
        }
    }
}

/// Whether the folder that everything is in has several folders or zips in it. Such a folder wraps
/// the class. A folder with only files in it is one student's.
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
